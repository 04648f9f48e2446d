"""A read-once view of some folders, outside which nothing exists.

Names are matched against folder listings, so answers are case-sensitive on any disk.
"""

import os
from collections.abc import Callable
from enum import Enum
from typing import Any, TypeVar

from pytest_skills.base import limits
from pytest_skills.base.paths import basename, join, lineage, parent, within

T = TypeVar("T")
# What each function has made of a file's bytes.
Readings = dict[tuple[bytes, Callable[[bytes], Any]], Any]
LINK_HOPS = 40


class Kind(Enum):
    FILE = "file"
    FOLDER = "folder"
    LINK = "link"
    SPECIAL = "special"


class Unreadable(Exception):
    """The text completes the sentence "the file ..."."""


class TooLarge(Unreadable):
    """The file passes our limit, though a client would read it."""


class Disk:
    def __init__(self, *roots: str, readings: Readings | None = None) -> None:
        """`roots` have their links resolved. Disks with many files alike may share `readings`."""
        self.roots = roots
        self.unlistable: set[str] = set()
        self.forget()
        self.readings: Readings = {} if readings is None else readings

    def forget(self) -> None:
        self._entries: dict[str, dict[str, Kind]] = {}
        self._found: dict[str, tuple[str, Kind] | None] = {
            root: (root, Kind.FOLDER) for root in self.roots
        }
        self._contents: dict[str, bytes] = {}
        self.readings = {}

    def widened(self, root: str) -> "Disk":
        """This disk and one more folder, sharing what has been read."""
        wider = Disk(*self.roots, root, readings=self.readings)
        wider._entries, wider._contents = self._entries, self._contents
        return wider

    def imagine(self, path: str, content: bytes) -> None:
        """Pretend that there is a file at `path`, in folders that hold nothing real."""
        self._contents[path] = content
        kind = Kind.FILE
        for step in self.upward(path)[:-1]:
            self._entries.setdefault(parent(step), {})[basename(step)] = kind
            kind = Kind.FOLDER

    def holds(self, path: str) -> bool:
        return any(within(path, root) for root in self.roots)

    def upward(self, path: str) -> list[str]:
        """`path` and its parents, as far as they are on this disk."""
        lengths = [len(root) for root in self.roots if within(path, root)]
        shortest = min(lengths, default=len(path) + 1)
        return [folder for folder in lineage(path) if len(folder) >= shortest]

    def entries(self, folder: str) -> dict[str, Kind]:
        """What a resolved folder holds, sorted by name."""
        entries = self._entries.get(folder)
        if entries is None:
            try:
                with os.scandir(folder) as listing:
                    entries = dict(sorted([(entry.name, _kind(entry)) for entry in listing]))
            except OSError:
                self.unlistable.add(folder)
                entries = {}
            self._entries[folder] = entries
        return entries

    def find(self, path: str, hops: int = 0) -> tuple[str, Kind] | None:
        """Where `path` leads, or None if that is nowhere, in a circle or off this disk."""
        if path in self._found:
            return self._found[path]
        folder, _, name = path.rpartition("/")
        reachable = folder and path.count("/") < 2 * limits.FOLDER_DEPTH
        above = self.find(folder, hops) if reachable else None
        found: tuple[str, Kind] | None = None
        if above and above[1] is Kind.FOLDER:
            kind = self.entries(above[0]).get(name)
            real = f"{above[0]}/{name}"
            if kind is not Kind.LINK:
                found = (real, kind) if kind else None
            elif hops < LINK_HOPS:
                found = self.find(self.link_target(real), hops + 1)
        self._found[path] = found
        return found

    def link_target(self, link: str) -> str:
        return join(parent(link), os.readlink(link).removeprefix("\\\\?\\"))

    def resolve(self, path: str) -> str:
        """`path` with links resolved as far as it exists."""
        if found := self.find(path):
            return found[0]
        missing: list[str] = []
        for known in lineage(path):
            if found := self.find(known):
                return "/".join([found[0], *reversed(missing)])
            missing.append(basename(known))
        return path

    def exists(self, path: str) -> bool:
        return self.find(path) is not None

    def is_folder(self, path: str) -> bool:
        found = self.find(path)
        return found is not None and found[1] is Kind.FOLDER

    def is_file(self, path: str) -> bool:
        found = self.find(path)
        return found is not None and found[1] is Kind.FILE

    def is_link(self, path: str) -> bool:
        return self.listing(parent(path)).get(basename(path)) is Kind.LINK

    def listing(self, folder: str) -> dict[str, Kind]:
        """What any path holds: nothing, unless it leads to a folder."""
        found = self.find(folder)
        return self.entries(found[0]) if found and found[1] is Kind.FOLDER else {}

    def subfolders(self, folder: str) -> list[str]:
        paths = [f"{folder}/{name}" for name in self.listing(folder)]
        return [path for path in paths if self.is_folder(path)]

    def read(self, path: str) -> bytes:
        found = self.find(path)
        if found is None or found[1] is not Kind.FILE:
            raise Unreadable("is not a regular file")
        real = found[0]
        if real not in self._contents:
            self._contents[real] = _read(real)
        return self._contents[real]

    def content(self, path: str) -> bytes | None:
        try:
            return self.read(path)
        except Unreadable:
            return None

    def text(self, path: str) -> str | None:
        content = self.content(path)
        return None if content is None else content.decode("utf-8", "replace")

    def derive(self, path: str, function: Callable[[bytes], T]) -> T:
        """`function` of the file's bytes, computed once."""
        return self.reading(self.read(path), function)

    def reading(self, content: bytes, function: Callable[[bytes], T]) -> T:
        key = content, function
        if key not in self.readings:
            self.readings[key] = function(content)
        made: T = self.readings[key]
        return made


def _kind(entry: os.DirEntry[str]) -> Kind:
    if entry.is_symlink():
        return Kind.LINK
    if entry.is_dir():
        return Kind.FOLDER
    return Kind.FILE if entry.is_file() else Kind.SPECIAL


def _read(path: str) -> bytes:
    try:
        with open(path, "rb", buffering=0) as file:
            if os.fstat(file.fileno()).st_size > limits.FILE_BYTES:
                raise TooLarge(f"passes the limit of {limits.megabytes(limits.FILE_BYTES)}")
            return file.read()
    except OSError as error:
        raise Unreadable(f"cannot be read ({error.strerror})") from None
