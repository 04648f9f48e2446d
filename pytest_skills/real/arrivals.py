"""The files that an install left, in a form in which two installs can be compared."""

from collections.abc import Iterator
from typing import NamedTuple

from pytest_skills.base.paths import basename, lineage
from pytest_skills.discovery.disk import Disk, Kind, Unreadable
from pytest_skills.discovery.file_tree import File, Folder, Symlink, walk
from pytest_skills.discovery.memory_disk import MemoryDisk
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.real.installer import RealInstaller
from pytest_skills.world.installing import read_tree

_LFS_POINTER = b"version https://git-lfs.github.com/spec/v1\n"
_MOST_TOLD = 8


class Arrival(NamedTuple):
    # In words: "a file", "a link to ...".
    kind: str
    content: object = None


# By path, as users write it.
Arrivals = dict[str, Arrival]


def arrivals_on_disk(installer: RealInstaller, place: Place) -> Arrivals:
    disk = Disk(place.root)
    return arrivals(installer, MemoryDisk(place.root, disk, read_tree(disk, place.root)), place)


def arrivals(installer: RealInstaller, disk: MemoryDisk, place: Place) -> Arrivals:
    """Every file and link in the installer's folders, but for `.git` and its own records."""
    folders = dict(each for pattern in installer.installs for each in _match(pattern, disk, place))

    def show(path: str) -> str:
        top = next((step for step in lineage(path) if step in folders), None)
        return folders[top] + path[len(top) :] if top else place.show(path)

    found: Arrivals = {}
    for folder, shown in folders.items():
        for below, node in walk(disk.node(folder) or Folder(), ""):
            steps, path = below.split("/"), folder + below
            if ".git" in steps or (below and steps[1] in installer.records):
                continue
            if isinstance(node, Symlink):
                target = show(disk.resolve(path)) if disk.follow(path) else "nothing"
                found[shown + below] = Arrival(f"a link to {target}")
            elif isinstance(node, File):
                kind = "an executable file" if node.executable else "a file"
                found[shown + below] = Arrival(kind, _content(installer, disk, path, node))
    return found


def differences(real: Arrivals, simulated: Arrivals) -> list[str]:
    lines = []
    for path in sorted(real.keys() | simulated.keys()):
        theirs, ours = real.get(path), simulated.get(path)
        if theirs and ours and theirs.kind == ours.kind:
            if theirs.content != ours.content:
                real_part, our_part = _from_first_difference(theirs.content, ours.content)
                lines.append(f"{path}: real has {real_part}, simulated has {our_part}")
        elif theirs and ours:
            lines.append(f"{path}: real is {theirs.kind}, simulated is {ours.kind}")
        else:
            lines.append(f"only real:      {path}" if theirs else f"only simulated: {path}")
    more = [f"and {len(lines) - _MOST_TOLD} more"] if len(lines) > _MOST_TOLD else []
    return lines[:_MOST_TOLD] + more


def _match(pattern: str, disk: MemoryDisk, place: Place) -> Iterator[tuple[str, str]]:
    """Each folder or link that fits, and how it is shown."""
    steps = pattern.split("/")
    found = [(place.path(steps[0]), steps[0])]
    for step in steps[1:]:
        found = [
            (f"{path}/{name}", f"{shown}/{name if step == '*' else step}")
            for path, shown in found
            for name, kind in disk.entries(path).items()
            if step in ("*", "VERSION", name) and kind is not Kind.FILE
        ]
    return iter(found)


def _content(installer: RealInstaller, disk: MemoryDisk, path: str, file: File) -> object:
    try:
        content = disk.bytes_of(file)
    except Unreadable:
        return "too large to compare"
    if content.startswith(_LFS_POINTER):
        return "an LFS pointer"
    return installer.normalise(content) if basename(path) == SKILL_FILE else content


def _from_first_difference(one: object, other: object) -> tuple[str, str]:
    first, second = repr(one), repr(other)
    pairs = enumerate(zip(first, second, strict=False))
    start = max(next((index for index, (a, b) in pairs if a != b), 0) - 20, 0)
    return first[start : start + 80], second[start : start + 80]
