"""Unpack an entry's archive in memory, and refuse what `skills add` refuses."""

import gzip
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path

from pytest_skills.artifacts.archive_entries import DAMAGE, zip_entries
from pytest_skills.base import limits
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.problem import Rejected
from pytest_skills.discovery.skill import SKILL_FILE

# The installer's own limits, which are below ours.
_MOST_BYTES = 50 * limits.MIB
_MOST_FILES = 1000
_PACK_AGAIN = (
    f"pack it again from inside the skill's folder, as in: zip -r ../NAME.zip {SKILL_FILE}"
)
_PACK_AGAIN += " FOLDERS; then update the digest"


def unpack(archive: Path) -> dict[str, bytes]:
    """Return the archive's files by name. A Rejected's cause completes "the archive ..."."""
    with archive.open("rb") as file:
        is_zip = file.read(2) == b"PK" or archive.name.lower().endswith(".zip")
    try:
        files = dict(_zip_files(archive) if is_zip else _tar_files(archive))
    except CouldNotCheck as error:
        raise _refused(f"cannot be unpacked ({error.message})") from error
    except DAMAGE as error:
        raise _refused("is neither a whole zip file nor a whole tar.gz file") from error
    if SKILL_FILE not in files:
        inner = min((name for name in files if name.endswith(f"/{SKILL_FILE}")), default=None)
        raise _refused(f"has no {SKILL_FILE} at its top" + (f", only {inner}" if inner else ""))
    return files


def _zip_files(archive: Path) -> Iterator[tuple[str, bytes]]:
    size = 0
    for count, entry in enumerate(zip_entries(archive), 1):
        size += entry.size
        _check_size(count, size)
        with entry.open() as contents:
            yield entry.name.replace("\\", "/"), contents.read()


def _tar_files(archive: Path) -> Iterator[tuple[str, bytes]]:
    """Read plain headers only, as the installer does, so a long name arrives cut short."""
    count = size = skipped = 0
    with gzip.open(archive) as stream:
        for _ in range(limits.ARCHIVE_ENTRIES):
            header = stream.read(tarfile.BLOCKSIZE)
            if len(header) < tarfile.BLOCKSIZE or not any(header):
                return
            member = tarfile.TarInfo.frombuf(header, "utf-8", "replace")
            padding = -member.size % tarfile.BLOCKSIZE
            if member.size < 0:
                raise ValueError("negative size")
            if member.issym() or member.islnk():
                raise _refused(f"holds the link {member.name}")
            if member.type in (tarfile.REGTYPE, tarfile.AREGTYPE):
                count, size = count + 1, size + member.size
                _check_size(count, size)
                yield _tar_name(member.name), stream.read(member.size)
                stream.read(padding)
            elif (skipped := skipped + member.size) <= limits.ARCHIVE_BYTES:
                stream.seek(member.size + padding, 1)
            else:
                break
    cause = "has more folders or headers than we read"
    raise Rejected("could-not-check", cause, "leave out what the skill does not need")


def _tar_name(name: str) -> str:
    parts = [part for part in name.split("/") if part]
    if not parts or re.search(r"^/|^[A-Za-z]:|\\", name) or {".", ".."} & {*parts}:
        raise _refused(f'has the entry "{name}", and the installer takes only plain relative paths')
    return "/".join(parts)


def _check_size(count: int, size: int) -> None:
    if count > _MOST_FILES or size > _MOST_BYTES:
        cause = f"holds over {_MOST_FILES:,} files, or over {limits.megabytes(_MOST_BYTES)}"
        raise Rejected("too-large", cause, "leave out what the skill does not need")


def _refused(cause: str) -> Rejected:
    return Rejected("not-installed", cause, _PACK_AGAIN)
