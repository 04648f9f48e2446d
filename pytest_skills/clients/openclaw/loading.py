"""Which skills OpenClaw loads. The folder that it starts in stands for its agent's workspace."""

from pytest_skills.base.problem import Problem
from pytest_skills.base.text import count
from pytest_skills.clients.openclaw.built_ins import BUILT_IN_NAMES
from pytest_skills.clients.openclaw.config import Config
from pytest_skills.clients.openclaw.listing import offer
from pytest_skills.clients.openclaw.reader import flag
from pytest_skills.clients.openclaw.requirements import entry_key, unmet
from pytest_skills.clients.openclaw.search import Root, load_root
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate


def discover(scan: Scan) -> None:
    config = Config(scan)
    found = [(root, load_root(scan, config, root)) for root in _roots(scan, config)]
    # Within a folder the last wins.
    winners = scan.first_wins(skill for _, skills in found for skill in reversed(skills))
    extras = {skill for root, skills in found if root.is_extra for skill in skills}
    for skill in winners:
        if skill in extras and skill.name in BUILT_IN_NAMES:
            cause = f'the built-in skill "{skill.name}" wins over skills.load.extraDirs'
            scan.drop(skill, Problem("shadowed", cause, "rename it, or move it into skills/"))
        elif problem := config.disabling(skill.name, entry_key(scan, skill)):
            scan.drop(skill, problem)
        else:
            scan.load([skill])
    _hide(scan, config)
    offer(scan, config, {skill.name for skill in winners if skill not in extras})


def _roots(scan: Scan, config: Config) -> list[Root]:
    """Strongest first."""
    cwd, shared = scan.place.cwd, f"{scan.place.home}/.agents/skills"
    roots = [Root(f"{cwd}/skills"), Root(f"{cwd}/.agents/skills")]
    if config.has_usual_state:
        roots.append(Root(shared, is_personal=True))
    elif cwd != scan.place.home:
        cause = f"OPENCLAW_STATE_DIR is set, so openclaw leaves out {scan.show(shared)}"
        fix = f"unset it, or move the skill into {scan.show(config.folder)}/skills"
        scan.bar(shared, Problem("outside-search-path", cause, fix))
    roots.append(Root(f"{config.folder}/skills", is_personal=True))
    extra = reversed(config.folders("extraDirs"))
    return [*roots, *(Root(folder, is_extra=True) for folder in extra)]


def _hide(scan: Scan, config: Config) -> None:
    waiting: list[Candidate] = []
    for skill in scan.loaded:
        if not flag(skill, "user-invocable", default=True):
            cause = "user-invocable: false leaves it without a command"
            skill.unlisted = Problem("disabled", cause, "remove that line")
        if flag(skill, "disable-model-invocation", default=False):
            skill.is_manual_only = True
            cause = "disable-model-invocation keeps it from the model"
            skill.unoffered = Problem("disabled", cause, "remove that line")
        # Its users may well have what it needs, so it still counts as loaded.
        if problem := unmet(scan, config, skill):
            skill.unlisted = skill.unoffered = problem
            waiting.append(skill)
    if waiting:
        others = f", like {count(len(waiting) - 1, 'other skill')}," if len(waiting) > 1 else ""
        scan.caveat(
            waiting[0].key, f"is used{others} only on a machine that has what its metadata requires"
        )
