"""Find and spell folders of a package's tree."""

import os
from pathlib import Path

from pytest_skills.base import patterns


def relative(path: Path, folder: Path) -> str:
    return os.path.relpath(path, folder).replace(os.sep, "/")


def subfolders(folder: Path) -> list[Path]:
    """Those that a wildcard reaches: never hidden ones or installed dependencies."""
    return matching(folder, "*")


def matching(folder: Path, pattern: str) -> list[Path]:
    """The folders that `pattern` matches."""
    return [
        Path(found)
        for glob in patterns.alternatives(pattern)
        for found in patterns.matching_folders(
            folder.as_posix(), glob, _all_subfolders, os.path.isdir, os.path.islink
        )
    ]


def _all_subfolders(folder: str) -> list[str]:
    try:
        with os.scandir(folder) as entries:
            return sorted(f"{folder}/{entry.name}" for entry in entries if os.path.isdir(entry))
    except OSError:
        return []
