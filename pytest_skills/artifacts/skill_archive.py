"""Open a .zip or .skill that holds a skill and is no package."""

import os
import zipfile
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from pytest_skills.artifacts.archive import WHEEL_METADATA
from pytest_skills.artifacts.archive_entries import DAMAGE, is_zip, refuse, zip_entries
from pytest_skills.base import limits
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import basename

_SUFFIXES = (".zip", ".skill")
# Over twice what may be uploaded.
_MAX_LISTED_BYTES = 64 * limits.MIB


class SkillArchive(NamedTuple):
    path: Path
    # The size of each file, by its path as the archive spells it.
    files: dict[str, int]
    # The path and content of the outermost SKILL.md, in any case of letters.
    entry: tuple[str, bytes] | None
    # Only where they were asked for. A file that is too large to compare has an empty one.
    digests: dict[str, bytes]


def open_skill_archive(path: Path) -> SkillArchive | None:
    """None for any other artifact, such as a wheel under one of these names."""
    try:
        is_ours = path.suffix.lower() in _SUFFIXES and os.path.isfile(path) and is_zip(path)
    except OSError as error:
        raise _unreadable(path, error) from error
    archive = read_skill_archive(path) if is_ours else None
    return None if archive and any(map(WHEEL_METADATA.fullmatch, archive.files)) else archive


def read_skill_archive(path: Path, *, with_digests: bool = False) -> SkillArchive:
    """Raises CouldNotCheck."""
    try:
        return _read(path, with_digests)
    except OSError as error:
        raise _unreadable(path, error) from error


def names_in(path: Path) -> list[str] | None:
    """Return the paths in a zip without unpacking it, or None if it is no zip of a modest size."""
    try:
        if path.stat().st_size > _MAX_LISTED_BYTES:
            return None
        with zipfile.ZipFile(path) as zipped:
            return [name for name in zipped.namelist() if not name.startswith("__MACOSX/")]
    except (OSError, *DAMAGE):
        return None


def digest(content: bytes) -> bytes:
    """Return what tells two files apart, other than their line ends."""
    return sha256(content.replace(b"\r\n", b"\n")).digest()


def _unreadable(path: Path, error: OSError) -> CouldNotCheck:
    return CouldNotCheck(f"{path} cannot be read: {error}", "check the file")


def _read(path: Path, with_digests: bool) -> SkillArchive:
    digests: dict[str, bytes] = {}
    files: dict[str, int] = {}
    outermost: tuple[str, bytes] | None = None
    for entry in zip_entries(path):
        # The Finder adds these to every archive.
        if entry.name.startswith("__MACOSX/") or entry.name == ".DS_Store":
            continue
        files[entry.name] = entry.size
        if with_digests and entry.size <= limits.FILE_BYTES:
            with entry.open() as file:
                digests[entry.name] = digest(file.read())
        elif with_digests:
            digests[entry.name] = b""
        is_outer = not outermost or entry.name.count("/") < outermost[0].count("/")
        if is_outer and basename(entry.name.replace("\\", "/")).lower() == "skill.md":
            if entry.size > limits.FILE_BYTES:
                limit = limits.megabytes(limits.FILE_BYTES)
                raise refuse(path, f"its entry {entry.name!r} passes the limit of {limit}")
            with entry.open() as file:
                outermost = entry.name, file.read()
    return SkillArchive(path, files, outermost, digests)
