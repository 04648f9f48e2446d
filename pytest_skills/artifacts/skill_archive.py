"""Open a .zip or .skill that holds a skill and is no package."""

import os
from pathlib import Path
from typing import NamedTuple

from pytest_skills.artifacts.archive import WHEEL_METADATA
from pytest_skills.artifacts.archive_entries import is_zip, refuse, zip_entries
from pytest_skills.base import limits
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import basename

_SUFFIXES = (".zip", ".skill")


class SkillArchive(NamedTuple):
    path: Path
    # The size of each file, by its path as the archive spells it.
    files: dict[str, int]
    # The path and content of the outermost SKILL.md, in any case of letters.
    entry: tuple[str, bytes] | None


def open_skill_archive(path: Path) -> SkillArchive | None:
    """None for any other artifact, such as a wheel under one of these names."""
    try:
        is_ours = path.suffix.lower() in _SUFFIXES and os.path.isfile(path) and is_zip(path)
        archive = _read(path) if is_ours else None
    except OSError as error:
        raise CouldNotCheck(f"{path} cannot be read: {error}", "check the file") from error
    return None if archive and any(map(WHEEL_METADATA.fullmatch, archive.files)) else archive


def _read(path: Path) -> SkillArchive:
    files: dict[str, int] = {}
    outermost: tuple[str, bytes] | None = None
    for entry in zip_entries(path):
        # The Finder adds these to every archive.
        if entry.name.startswith("__MACOSX/") or entry.name == ".DS_Store":
            continue
        files[entry.name] = entry.size
        is_outer = not outermost or entry.name.count("/") < outermost[0].count("/")
        if is_outer and basename(entry.name.replace("\\", "/")).lower() == "skill.md":
            if entry.size > limits.FILE_BYTES:
                limit = limits.megabytes(limits.FILE_BYTES)
                raise refuse(path, f"its entry {entry.name!r} passes the limit of {limit}")
            with entry.open() as file:
                outermost = entry.name, file.read()
    return SkillArchive(path, files, outermost)
