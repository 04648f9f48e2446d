"""Which skills Cursor loads. A skill goes by its folder's name, and namesakes all stay."""

from pytest_skills.base.paths import within
from pytest_skills.base.problem import Problem
from pytest_skills.clients.cursor import NO_EDITOR, clashes, nested, plugins
from pytest_skills.clients.cursor.folders import CONFIG_FOLDERS, search, without_reserved
from pytest_skills.clients.cursor.reader import DESCRIPTION_LIMIT, MANUAL_ONLY, read, why_left_out
from pytest_skills.discovery.git import up_to_repository
from pytest_skills.discovery.listing import cut_at
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import strings
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.verdict import DOCUMENTED

# Its server makes the model's list, which therefore cannot be asked for.
_DOCUMENTED = f"{DOCUMENTED} {NO_EDITOR}"


def discover(scan: Scan) -> None:
    place = scan.place
    repository = up_to_repository(scan.disk, scan.disk.upward(place.cwd))
    workspace = repository[-1] if repository else place.cwd
    roots = [f"{base}/{top}/skills" for base in (workspace, place.home) for top in CONFIG_FOLDERS]
    built_in = f"{place.home}/.cursor/skills-cursor"
    scan.searched += roots
    # It reads two more, which no message should suggest.
    every = dict.fromkeys([f"{workspace}/.cursor/rules", *roots, built_in])
    present = [root for root in every if root in roots or scan.disk.is_folder(root)]
    at_top = without_reserved(scan, [skill for root in present for skill in search(scan, root)])
    below = without_reserved(scan, nested.search(scan, workspace)) if repository else []
    reached = _in_bounds(scan, scan.once_each([*at_top, *below]), workspace, built_in)
    readable = read(scan, reached)
    for skill in readable:
        if problem := why_left_out(skill):
            scan.drop(skill, problem)
    left_out = set(filter(why_left_out, readable))
    # A file that it cannot read still takes part in a clash.
    contenders = [skill for skill in reached if skill not in left_out]
    taken = {skill.file for skill in at_top}
    unordered = [skill for skill in below if skill.file not in taken]
    scan.load(clashes.winners(scan, contenders, set(readable), unordered))
    for skill in scan.loaded:
        _offer(scan, skill, nested.scope_of(skill) if skill.file not in taken else workspace)
    for skill in plugins.search(scan):
        scan.load([skill])
        _offer(scan, skill, place.cwd, heeds_paths=False)


def _in_bounds(
    scan: Scan, skills: list[Candidate], workspace: str, built_in: str
) -> list[Candidate]:
    home, built_in = scan.disk.resolve(scan.place.home), scan.disk.resolve(built_in)
    kept = []
    for skill in skills:
        if within(skill.file, built_in):
            cause = f"{scan.show(built_in)} is for Cursor's own skills, which come from an account"
            scan.drop(skill, Problem("skipped-folder", cause, "move it to ~/.cursor/skills"))
        elif within(skill.file, workspace) or within(skill.file, home):
            kept.append(skill)
        else:
            cause = (
                f"{scan.show(skill.path)} leads out of the workspace and the home,"
                " where Cursor's SDK follows no link"
            )
            scan.drop(skill, Problem("link-not-followed", cause, "replace the link with a copy"))
    return kept


def _offer(scan: Scan, skill: Candidate, scope: str, *, heeds_paths: bool = True) -> None:
    """`scope` is the folder whose files it is for."""
    fields = skill.header.fields
    key = "globs" if fields.get("paths") is None else "paths"
    if fields.get(MANUAL_ONLY) is True:
        cause = f"{MANUAL_ONLY}: true keeps it from the model"
        skill.unoffered = Problem("disabled", cause, "remove that line", _DOCUMENTED)
        skill.is_manual_only = True
    elif heeds_paths and any(glob.replace(",", "").strip() for glob in strings(fields.get(key))):
        cause = f"{key}: keeps it from the model until that works on a matching file"
        skill.unoffered = Problem("disabled", cause, f"remove {key}:", _DOCUMENTED)
    elif not within(scan.place.cwd, scope):
        cause = f"the model gets it only while it works on files in {scan.show(scope)}"
        fix = "move it to .cursor/skills at the top of the repository"
        skill.unoffered = Problem("disabled", cause, fix, _DOCUMENTED)
    units = (skill.header.description or "").encode("utf-16-le", "replace")
    if len(units) > 2 * DESCRIPTION_LIMIT:
        skill.offered_description = units[: 2 * DESCRIPTION_LIMIT].decode("utf-16-le", "ignore")
        skill.undescribed = cut_at(str(scan.client), DESCRIPTION_LIMIT)
