"""Measure folders, and find what is both gitignored and large."""

import os
from collections.abc import Collection
from pathlib import Path

from pytest_skills.base import limits
from pytest_skills.scratch.selection import Selection, ignored

_SMALL_ENTRIES = 2000
_SMALL_BYTES = 16 * limits.MIB
# These have rules of their own.
_NOT_COUNTED = frozenset({".git", "node_modules"})
_INSTALLED = frozenset({"node_modules", ".yarn", ".pnp.cjs", ".pnp.data.json"})


def large_ignored(selection: Selection) -> list[Path]:
    """Return the large gitignored paths, other than installed dependencies."""
    if is_small(selection.scope):
        return []
    return [
        path
        for path in ignored(selection.scope)
        if str(path) not in selection.left_out
        and _INSTALLED.isdisjoint(path.relative_to(selection.scope).parts)
        and not (path / "pyvenv.cfg").exists()
        and not is_small(path)
    ]


def is_small(path: Path) -> bool:
    if os.path.isfile(path):
        return path.lstat().st_size <= _SMALL_BYTES
    return path.is_symlink() or fits(str(path), _SMALL_ENTRIES, _SMALL_BYTES, _NOT_COUNTED)


def fits(folder: str, entries: int, size: int, not_counted: Collection[str]) -> bool:
    """Whether `folder` is within both bounds. It is read no further than that."""
    pending = [folder]
    while pending:
        try:
            with os.scandir(pending.pop()) as listing:
                for entry in (each for each in listing if each.name not in not_counted):
                    entries -= 1
                    size -= entry.stat(follow_symlinks=False).st_size
                    if entries < 0 or size < 0:
                        return False
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except OSError:
            continue  # What cannot be read is not copied either.
    return True
