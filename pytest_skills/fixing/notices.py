"""What a person should know of a set of edits, beyond their diff."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from json import loads
from pathlib import Path

from pytest_skills.base.paths import basename, parent
from pytest_skills.discovery.settings import table
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.fixing.checked import Checked
from pytest_skills.fixing.entries import Replacement

_LOCK_FILE = "skills-lock.json"


def published(before: Checked, after: Checked) -> list[str]:
    """Each skill that an artifact or an installer newly hands out, with where."""
    places = defaultdict(list)
    for artifact, files in after.packed.items():
        earlier = before.packed.get(artifact, set())
        moved = {basename(parent(file)) for file in earlier - files if _is_skill(file)}
        for file in sorted(filter(_is_skill, files - earlier)):
            if (name := basename(parent(file))) not in moved:
                places[name or SKILL_FILE].append(f"as {file} in {artifact}")
    for route, name in sorted(after.installed - before.installed):
        places[name].append(f"through {route}")
    return [f"{name}, {' and '.join(where)}" for name, where in sorted(places.items())]


def _is_skill(file: str) -> bool:
    return basename(file) == SKILL_FILE


def undone_by_update(top: Path, replacements: list[Replacement]) -> list[str]:
    """A sentence for each edited skill that an installer manages."""
    folders = {folder for each in replacements for folder in each.path.parents[:-1]}
    return [
        f"{folder.as_posix()} is listed in {lock.as_posix()}, so an update will undo the edit; "
        "make it in the skill's source too"
        for folder in sorted(folders)
        if (top / folder / SKILL_FILE).is_file()
        for lock in _locks_that_list(top, folder)
    ]


def _locks_that_list(top: Path, skill: Path) -> Iterator[Path]:
    for lock in (folder / _LOCK_FILE for folder in skill.parents):
        with suppress(OSError, ValueError, RecursionError):
            if (top / lock).is_file():
                entries = table(table(loads((top / lock).read_bytes())).get("skills"))
                if skill.name in entries:
                    yield lock
