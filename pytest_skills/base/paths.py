"""Absolute paths as strings with forward slashes, which is several times faster than pathlib."""

import os
import posixpath
from collections.abc import Iterator


def posix(path: str | os.PathLike[str]) -> str:
    return os.fspath(path).replace(os.sep, "/")


def parent(path: str) -> str:
    return path.rpartition("/")[0]


def basename(path: str) -> str:
    return path.rpartition("/")[2]


def join(folder: str, path: str) -> str:
    """`path`, taken from `folder` unless it is absolute."""
    if os.sep == "/" and folder[-1:] not in ("", "/") and path[:1] != "/":
        return posixpath.normpath(f"{folder}/{path}")
    return posixpath.normpath(posix(os.path.join(folder, path)))


def is_rooted(path: str) -> bool:
    """Return whether the path starts with a slash or, on Windows, at the top of a drive."""
    return path.startswith("/") or os.path.isabs(path)


def within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder + "/")


def lineage(path: str) -> Iterator[str]:
    """`path`, then each of its parents."""
    while path:
        yield path
        path = parent(path)
