"""Globs as manifests write them: `*` stays within a folder, `**` crosses folders."""

import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from pathlib import Path

_BRACES = re.compile(r"\{([^{}]*,[^{}]*)\}")


def tidy(pattern: str) -> str:
    """Spell `./a/`, `/a` and `a` alike."""
    return posixpath.normpath(pattern.strip().replace("\\", "/").lstrip("/"))


def relative(path: Path, folder: Path) -> str:
    return os.path.relpath(path, folder).replace(os.sep, "/")


def is_literal(segment: str) -> bool:
    return not any(char in segment for char in "*?[")


@lru_cache(maxsize=4096)
def alternatives(pattern: str) -> tuple[tuple[str, ...], ...]:
    """The segments of each glob that `{a,b}` stands for."""
    braces = _BRACES.search(pattern)
    if not braces:
        return (tuple(tidy(pattern).split("/")),)
    before, after = pattern[: braces.start()], pattern[braces.end() :]
    return tuple(
        glob for choice in braces[1].split(",") for glob in alternatives(before + choice + after)
    )


def matches(pattern: str, path: str, *, dots: bool = True) -> bool:
    """Without `dots`, wildcards skip names that start with one."""
    return any(segments_match(glob, path.split("/"), dots) for glob in alternatives(pattern))


def covers(pattern: str, path: str) -> bool:
    """Whether `pattern` matches `path` or a folder above it."""
    return any(segments_match((*glob, "**"), path.split("/")) for glob in alternatives(pattern))


def segments_match(glob: Sequence[str], parts: Sequence[str], dots: bool = True) -> bool:
    if not glob:
        return not parts
    head = glob[0]
    if head == "**" and segments_match(glob[1:], parts, dots):
        return True
    if not parts or (parts[0] == ".." and head != ".."):
        return False
    if not dots and parts[0].startswith(".") and not head.startswith("."):
        return False
    if head == "**":
        return segments_match(glob, parts[1:], dots)
    if head != parts[0] and not fnmatchcase(parts[0], head):
        return False
    return segments_match(glob[1:], parts[1:], dots)


def subfolders(folder: Path) -> list[Path]:
    """Those that a wildcard reaches: never hidden ones or installed dependencies."""
    try:
        with os.scandir(folder) as entries:
            names = sorted(entry.name for entry in entries if os.path.isdir(entry))
    except OSError:
        return []
    return [folder / name for name in names if name[0] != "." and name != "node_modules"]


def expand(folder: Path, pattern: str) -> list[Path]:
    """The folders that `pattern` matches."""
    return [found for glob in alternatives(pattern) for found in _expand(folder, glob)]


def _expand(folder: Path, glob: Sequence[str]) -> Iterator[Path]:
    if not glob:
        if os.path.isdir(folder):
            yield Path(os.path.normpath(folder))
    elif glob[0] == "**":
        yield from _expand(folder, glob[1:])
        for child in subfolders(folder):
            if not os.path.islink(child):
                yield from _expand(child, glob)
    elif is_literal(glob[0]):
        yield from _expand(folder / glob[0], glob[1:])
    else:
        for child in subfolders(folder):
            if fnmatchcase(child.name, glob[0]):
                yield from _expand(child, glob[1:])
