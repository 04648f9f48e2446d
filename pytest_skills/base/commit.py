"""List what a commit of a folder would hold, if everything in it were added now."""

import os
import stat
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from pytest_skills.base import git, limits
from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import parent, posix
from pytest_skills.base.patterns import IgnoreRules

Kind = Literal["file", "executable", "link", "submodule"]
_KINDS: dict[str, Kind] = {"100755": "executable", "120000": "link", "160000": "submodule"}


class Entry(NamedTuple):
    # Relative to the folder, with forward slashes.
    path: str
    kind: Kind
    # A file's bytes.
    size: int = 0
    # Where a link leads, as it is written.
    target: str = ""


def entries(folder: str) -> Iterator[Entry]:
    """Tracked files that still exist, and untracked ones that are not ignored.

    Where git lists nothing, as outside a repository, the folder's own .gitignore files decide,
    and `.git`, `node_modules` and virtual environments are left out.
    """
    folder = posix(os.path.realpath(folder))
    listed = _listed_by_git(folder)
    try:
        yield from _as_on_disk(folder, listed) if listed else _walk(folder, "", [])
    except OSError as error:
        raise SkillsError(f"{error.filename} cannot be read: {error.strerror}") from None


def _listed_by_git(folder: str) -> dict[str, Kind]:
    listed: dict[str, Kind] = {}
    for line in git.paths(folder, "-t", "--stage", "--others", "--exclude-standard"):
        if line.startswith("? "):
            # Git lists an untracked folder only if it is another repository.
            listed[line[2:].removesuffix("/")] = "submodule" if line.endswith("/") else "file"
        else:
            mode, _, path = line[2:].partition("\t")
            listed[path] = _KINDS.get(mode[:6], "file")
    # A folder that is itself a submodule, not checked out, is listed as "./".
    return {path: kind for path, kind in listed.items() if path.rstrip("/") != "."}


def _as_on_disk(folder: str, listed: dict[str, Kind]) -> Iterator[Entry]:
    """The disk is trusted over the index, but for what the repository says that it cannot hold."""

    @cache
    def disk_lacks(feature: str) -> bool:
        return git.output(folder, "config", "--type=bool", f"core.{feature}").strip() == "false"

    @cache
    def is_plain_folder(path: str) -> bool:
        real = f"{folder}/{path}"
        return not path or (is_plain_folder(parent(path)) and not os.path.islink(real))

    for path, kind in sorted(listed.items()):
        real = f"{folder}/{path}"
        if not (is_plain_folder(parent(path)) and os.path.lexists(real)):
            continue
        entry = _entry(folder, path)
        if entry is None:
            if kind == "submodule":
                yield Entry(path, kind)
        elif entry.kind == "link":
            yield entry
        elif kind == "link" and disk_lacks("symlinks"):
            with open(real, "rb") as file:
                yield Entry(path, "link", target=os.fsdecode(file.read(limits.FILE_BYTES)))
        elif kind in ("file", "executable") and kind != entry.kind and disk_lacks("fileMode"):
            yield entry._replace(kind=kind)
        else:
            yield entry


def _walk(folder: str, prefix: str, rules: list[tuple[str, IgnoreRules]]) -> Iterator[Entry]:
    """`rules` are those of the folders above `prefix`, nearest first, each with its own prefix."""
    if prefix.count("/") > limits.FOLDER_DEPTH:
        raise SkillsError(f"{folder} passes the limit of {limits.FOLDER_DEPTH} nested folders")
    here = f"{folder}/{prefix}"
    if os.path.isfile(f"{here}.gitignore") and not os.path.islink(f"{here}.gitignore"):
        with open(f"{here}.gitignore", encoding="utf-8-sig", errors="replace") as file:
            rules = [(prefix, IgnoreRules(file.read().split("\n"))), *rules]
    for name in sorted(set(os.listdir(here)) - {".git", "node_modules"}):
        path = prefix + name
        if os.path.isdir(here + name) and not os.path.islink(here + name):
            if not (_is_ignored(f"{path}/", rules) or os.path.exists(f"{here}{name}/pyvenv.cfg")):
                yield from _walk(folder, f"{path}/", rules)
        elif not _is_ignored(path, rules) and (entry := _entry(folder, path)):
            yield entry


def _is_ignored(path: str, rules: list[tuple[str, IgnoreRules]]) -> bool:
    verdicts = (each.verdict(path.removeprefix(prefix)) for prefix, each in rules)
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _entry(folder: str, path: str) -> Entry | None:
    """None for a folder, a pipe or the like."""
    real = f"{folder}/{path}"
    status = os.lstat(real)
    if stat.S_ISLNK(status.st_mode):
        return Entry(path, "link", target=posix(os.readlink(real)))
    if not stat.S_ISREG(status.st_mode):
        return None
    return Entry(path, "executable" if status.st_mode & stat.S_IXUSR else "file", status.st_size)
