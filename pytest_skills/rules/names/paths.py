"""The paths in AGENTS.md and CLAUDE.md that lead to no skill."""

from collections.abc import Iterator

from pytest_skills.base.paths import basename, join, parent, within
from pytest_skills.base.problem import Location
from pytest_skills.discovery.observation import Observation
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.contents import Contents
from pytest_skills.repository.hidden import hidden_in
from pytest_skills.repository.samples import DEPENDENCY_FOLDERS
from pytest_skills.repository.skill_names import skill_paths
from pytest_skills.rules.names.missing import missing


def dead_paths(contents: Contents, file: str) -> Iterator[Observation]:
    """Yield a fault for each skill's folder that the page gives, and that is not there."""
    repository, told = contents.repository, set()
    disk, show = repository.disk, repository.show
    for line, path, folder in skill_paths(disk.text(file) or ""):
        is_file = path == f"{folder}/{SKILL_FILE}"
        place = _missing_place(contents, file, folder, f"/{SKILL_FILE}" if is_file else "")
        if place is None or place in told:
            continue
        told.add(place)
        cause = f"{show(file)}:{line} gives the path {path}, and there is no skill in {show(place)}"
        skills = (skill for skill in contents.skills if not skill.passed_over)
        moved = next((s for s in skills if basename(place) in (s.name, basename(s.folder))), None)
        fix = "correct the path, take it out, or restore the skill"
        if moved:
            fix = f"give the path of {moved.path}, where a skill of that name lies"
        effect = "sends the agent to a skill that is not there"
        yield missing(Location(file, line), effect, cause, fix, show(place))


def _missing_place(contents: Contents, file: str, folder: str, ending: str) -> str | None:
    """Return the real folder that is meant, if it is plainly this repository's and is missing."""
    repository = contents.repository
    disk, steps = repository.disk, folder.removeprefix("./").split("/")
    # Authors write a path from the page, from the top, or from a package that the page is about.
    bases = disk.upward(parent(file))
    places = [join(base, folder) for base in bases]
    tail = f"/{'/'.join(steps)}"
    if (
        not DEPENDENCY_FOLDERS.isdisjoint(steps)
        or not within(places[0], repository.top)
        or any(disk.exists(place + ending) for place in places)
        or any(known.endswith(tail) for skill in contents.skills for known in skill.folders)
    ):
        return None
    started = (join(base, folder) for base in bases if disk.is_folder(join(base, steps[0])))
    is_agents_folder = steps[0].startswith(".") and steps[1:2] == ["skills"]
    place = next(started, places[0] if is_agents_folder else None)
    if place is None or hidden_in(repository).covers(f"{place}/{SKILL_FILE}"):
        return None
    # What git ignores is installed or built on each machine, as is what a link may lead to.
    is_linked = any(within(place, link) for link in repository.inventory.broken_links)
    is_ignored = repository.ignore_rule(f"{disk.resolve(place)}/{SKILL_FILE}")
    return None if is_linked or is_ignored else place
