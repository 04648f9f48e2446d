"""How much of an agent's budget each plugin or collection takes."""

from collections import defaultdict
from dataclasses import dataclass

from pytest_skills.base.paths import lineage, parent, within
from pytest_skills.discovery.listing import OVER_BUDGET
from pytest_skills.discovery.open_disk import OpenDisk
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import OverLimit, dig, json_object
from pytest_skills.discovery.skill import Candidate
from pytest_skills.engine.home.agents import is_in_project
from pytest_skills.engine.home.answers import path_of

# Where `npx skills add --global` records the source of each skill.
_LOCK_FILE = ".agents/.skill-lock.json"


@dataclass(frozen=True)
class Removal:
    """What would change for one agent if a plugin or a collection were removed."""

    # "plugin", "collection" or "folder".
    kind: str
    name: str
    skills: int
    # In the budget's unit.
    frees: int
    # How many skills would still lose their description, a part of it, or their place.
    still_over_budget: int


def rank_removals(scan: Scan) -> list[Removal]:
    """Return the removals, largest first. Each is measured by a scan without its skills."""
    if scan.budget is None or not isinstance(scan.disk, OpenDisk):
        return []
    sources, groups = _installed_from(scan), defaultdict(list)
    for skill in scan.loaded:
        groups[_group(scan, skill, sources)].append(skill)
    removals = []
    for (kind, name), skills in groups.items():
        after = Scan.run(scan.client, scan.place, scan.disk.without([s.key for s in skills]))
        frees = scan.budget.needed - (after.budget.needed if after.budget else 0)
        if frees > 0:
            left = sum(map(is_over_budget, after.loaded))
            removals.append(Removal(kind, name, len(skills), frees, left))
    return sorted(removals, key=lambda removal: (-removal.frees, removal.name))


def is_over_budget(skill: Candidate) -> bool:
    problem = skill.unoffered or skill.undescribed
    return problem is not None and problem.code == OVER_BUDGET


def _installed_from(scan: Scan) -> object:
    try:
        return json_object(scan, f"{scan.place.home}/{_LOCK_FILE}").get("skills")
    except OverLimit:
        return None


def _group(scan: Scan, skill: Candidate, sources: object) -> tuple[str, str]:
    """Return the kind and name of what a user would remove to be rid of the skill."""
    if skill.plugins:
        return "plugin", " together with ".join(skill.plugins)
    if not is_in_project(scan, skill.path):
        source = dig(sources, skill.folder_name, "source")
        if isinstance(source, str):
            return "collection", source
    searched = (folder for folder in scan.searched if within(skill.path, folder))
    root = max(searched, key=len, default=parent(skill.path))
    for folder in lineage(skill.folder):
        # A repository that holds the skills folder itself is a project, or someone's dotfiles.
        if within(root, folder) or within(scan.disk.resolve(root), folder):
            break
        if scan.disk.exists(f"{folder}/.git"):
            return "collection", scan.show(folder)
    first, _, deeper = path_of(skill.path)[len(root) + 1 :].partition("/")
    return ("collection", scan.show(f"{root}/{first}")) if deeper else ("folder", scan.show(root))
