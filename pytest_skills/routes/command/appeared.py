"""What appeared in the home and the project while a command ran."""

import os
from collections.abc import Iterator, Mapping
from functools import cached_property

from pytest_skills.base import limits
from pytest_skills.base.paths import basename, parent, posix, within
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.skill import SKILL_FILE

# Packages and caches can hold 100,000 files, and no agent looks for skills in them.
_NOT_ENTERED = frozenset(
    {"node_modules", ".venv", ".git", ".cache", "__pycache__", "site-packages"}
)
# Go keeps counters of its own use here, whatever it is asked to run.
_GO_TELEMETRY = "/go/telemetry"
_MAX_NAMED = 5

# For each file and link, what changes whenever it is written.
Snapshot = dict[str, tuple[int, int, int]]


def snapshot(place: Place) -> Snapshot:
    found = {}
    for top in (place.home, place.project):
        for folder, inner, files in os.walk(top):
            if posix(folder).endswith(_GO_TELEMETRY):
                inner.clear()
                continue
            links = [name for name in inner if os.path.islink(f"{folder}/{name}")]
            inner[:] = [name for name in inner if name not in _NOT_ENTERED]
            for name in (*files, *links):
                status = os.lstat(path := posix(f"{folder}/{name}"))
                found[path] = status.st_ino, status.st_ctime_ns, status.st_size
    return found


class Appeared:
    def __init__(self, place: Place, before: Snapshot) -> None:
        self.place, self.disk = place, Disk(place.root)
        self.paths = sorted(p for p, state in snapshot(place).items() if before.get(p) != state)

    @cached_property
    def skill_files(self) -> dict[str, list[str]]:
        """Return each real SKILL.md that appeared or was linked to, with the paths to it."""
        found: dict[str, list[str]] = {}
        for path in (reached for top in self.paths for reached in self._at_or_below(top)):
            found.setdefault(f"{self.disk.resolve(parent(path))}/{SKILL_FILE}", []).append(path)
        return found

    @cached_property
    def flat_files(self) -> list[str]:
        """Return the other Markdown files in a skills folder that have a skill's frontmatter."""
        folders = {parent(path) for paths in self.skill_files.values() for path in paths}
        pages = (p for p in self.paths if p.lower().endswith(".md") and basename(p) != SKILL_FILE)
        return [
            page
            for page in pages
            if "skills" in self._steps(page)
            and not any(within(page, folder) for folder in folders)
            and as_authored(self.disk, page).description
        ]

    def agents(self, owners: Mapping[str, Client]) -> list[Client]:
        """Return the agents in whose skills folders something appeared, or else in any folder."""
        holding_skills = [path for paths in self.skill_files.values() for path in paths]
        holding_skills += (p for p in self.paths if {"skills", "skill"} & {*self._steps(p)})
        for paths in (holding_skills, self.paths):
            if found := [agent for path in paths if (agent := self.owner_of(path, owners))]:
                return list(dict.fromkeys(found))
        return []

    def owner_of(self, path: str, owners: Mapping[str, Client]) -> Client | None:
        first, second, *_ = *self._steps(path), "", ""
        if first == ".config":
            return owners.get(f".{second}")
        owner = owners.get(first)
        return owner if owner and (first not in owner.shares or second == "skills") else None

    def in_words(self) -> str:
        """Return the sentence that says what the command wrote."""
        skills = [parent(path) for paths in self.skill_files.values() for path in paths]
        others = (path for path in self.paths if not any(within(path, top) for top in skills))
        shown = list(map(self.place.show, dict.fromkeys([*skills, *self.flat_files, *others])))
        more = f", and {len(shown) - _MAX_NAMED:,} more" if len(shown) > _MAX_NAMED else ""
        listed = ", ".join(shown[:_MAX_NAMED])
        return (
            f"it wrote {listed}{more}" if shown else "it wrote nothing in the home or the project"
        )

    def _steps(self, path: str) -> list[str]:
        top = self.place.home if within(path, self.place.home) else self.place.project
        return path[len(top) + 1 :].split("/")

    def _at_or_below(self, path: str) -> Iterator[str]:
        disk = self.disk
        if not disk.is_folder(path):
            yield from [path] if basename(path) == SKILL_FILE and disk.is_file(path) else []
            return
        folders, entered = [path], set()
        for folder in folders:
            if disk.resolve(folder) not in entered and folder.count("/") < limits.FOLDER_DEPTH:
                entered.add(disk.resolve(folder))
                yield from [f"{folder}/{SKILL_FILE}"] * disk.is_file(f"{folder}/{SKILL_FILE}")
                folders += (f for f in disk.subfolders(folder) if basename(f) not in _NOT_ENTERED)
