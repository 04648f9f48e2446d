"""The skills that an agent meets in a home, and its answer about each."""

import posixpath

from pytest_skills.base.paths import basename, lineage, parent, within
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.inventory import take_inventory
from pytest_skills.discovery.listing import OVER_BUDGET
from pytest_skills.discovery.observation import Observation, best_answer
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.engine.home.agents import is_in_project, personal_folder
from pytest_skills.repository.samples import why_passed_over

# Why an agent passes over a whole plugin or folder that it would otherwise read.
_KEPT_OFF = ("disabled", "bad-config", "untrusted", "not-installed", "shadowed")


def files_met(scan: Scan) -> list[str]:
    """Return the file of each skill that the agent loads, drops, or is kept from."""
    dropped = (
        key
        for key, problem in scan.problems.items()
        # A README beside the skills is not a misnamed skill.
        if problem.code != "wrong-file-name"
        or basename(key) == SKILL_FILE
        or as_authored(scan.disk, key).description
    )
    files = [*(skill.key for skill in scan.loaded), *dropped]
    return list(dict.fromkeys([*files, *_too_deep(scan, files), *_kept_off(scan)]))


def answer_at_home(scan: Scan, keys: list[str], plugin: str | None = None) -> Observation:
    """Return the agent's answer, which also tells of a full list or a refused call.

    `plugin` names the plugin from which another agent has the skill.
    """
    answer = best_answer(scan, keys)
    loaded, problem = answer.loaded, answer.problem
    if problem and problem.code == "outside-search-path" and not loaded:
        return answer._replace(problem=_with_personal_fix(scan, answer.key, problem, plugin))
    return answer if problem else sent_answer(answer) or answer


def sent_answer(answer: Observation) -> Observation | None:
    """Return what goes amiss between an agent that has loaded a skill and its model, if any."""
    loaded, model = answer.loaded, f"{answer.client}'s model"
    if loaded is None:
        return None
    problem = loaded.unoffered or loaded.undescribed
    if loaded.refused and not loaded.unoffered:
        problem, effect = loaded.refused, f"is listed for {model}, which may not use it"
    elif problem is None or problem.code != OVER_BUDGET:
        return None
    elif loaded.unoffered:
        effect = f"is dropped from the list for {model}"
    elif loaded.offered_description:
        effect = f"has its description cut short for {model}"
    else:
        effect = f"has no description in the list for {model}"
    return answer._replace(problem=problem, step="shown", effect=effect)


def path_of(file: str) -> str:
    """Return a skill's folder or, if it is a single file, that file."""
    return parent(file) if basename(file) == SKILL_FILE else file


def name_of(scan: Scan, file: str) -> str:
    """Return the name that a skill's author gave it, or else that of its folder or file."""
    return as_authored(scan.disk, file).name or basename(path_of(file)).removesuffix(".md")


def _too_deep(scan: Scan, met: list[str]) -> list[str]:
    """Return the skills that lie further below a skills folder than the agent looks."""
    searched = list(filter(scan.disk.is_folder, map(scan.disk.resolve, scan.searched)))
    linked = (target for folder in searched for target in take_inventory(scan.disk, folder).links)
    folders = dict.fromkeys([*searched, *linked])
    of_plugins = [skill.key for skill in scan.loaded if skill.plugins]
    skill_folders = {path_of(file) for file in met}
    return [
        file
        for folder in folders
        # What a plugin leaves out is its author's choice.
        if not any(within(key, folder) for key in of_plugins)
        for file in _skills_below(scan, folder)
        # A skill inside another is that one's page, and a hidden folder is the agent's own store.
        if skill_folders.isdisjoint(lineage(parent(file))) and "/." not in file[len(folder) :]
    ]


def _kept_off(scan: Scan) -> list[str]:
    return [
        file
        for folder, problem in scan.barred.items()
        # The roots are barred when the agent does not start, and hold far more than skills.
        if problem.code in _KEPT_OFF and folder not in scan.disk.roots
        for file in _skills_below(scan, folder)
        if scan.problem(file) is problem
    ]


def _skills_below(scan: Scan, folder: str) -> list[str]:
    files = take_inventory(scan.disk, folder).skill_files if scan.disk.is_folder(folder) else []
    return [
        file
        for file in files
        if basename(file) == SKILL_FILE
        and not why_passed_over(posixpath.relpath(parent(file), parent(folder)))
    ]


def _with_personal_fix(scan: Scan, key: str, problem: Problem, plugin: str | None) -> Problem:
    """Replace the advice to move a personal skill into the project."""
    folder = personal_folder(scan)
    if folder is None or is_in_project(scan, key) or not scan.is_out_of_sight(key):
        return problem
    source = path_of(key)
    target = scan.show(f"{folder}/{basename(source).removesuffix('.md')}")
    if namesake := scan.named(name_of(scan, key)):
        is_same = scan.disk.content(namesake.key) == scan.disk.content(key)
        kind = "the same" if is_same else "a different"
        cause = f"{scan.client} does not look here, and has {kind} skill of this name"
        cause += f" in {scan.show(path_of(namesake.key))}"
        fix = "keep one copy, and make the other a link to it"
        return problem._replace(cause=cause, fix=fix)
    if plugin:
        cause = f"it comes with the plugin {plugin}, which {scan.client} does not load from here"
        fix = f"install that plugin in {scan.client} too, or copy the skill to {target}"
        return problem._replace(cause=cause, fix=fix)
    if source == key:
        fix = f"copy it to {target}/{SKILL_FILE}"
    elif scan.client.follows_links:
        # A path from the current folder would mean something else in a link.
        shown = scan.show(source) if within(source, scan.place.home) else source
        fix = f"add a link at {target} that leads to {shown}"
    else:
        fix = f"copy it to {target}"
    return problem._replace(
        cause=f"{scan.client} does not look in {scan.show(parent(source))}", fix=fix
    )
