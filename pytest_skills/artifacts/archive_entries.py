"""Walk the entries of a stranger's tar or zip file within the limits."""

import gzip
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, Any, cast

from pytest_skills.base import limits
from pytest_skills.base.errors import CouldNotCheck

# What tarfile, zipfile and gzip raise for damaged input.
DAMAGE = (
    *(tarfile.TarError, zipfile.BadZipFile, gzip.BadGzipFile, zlib.error),
    *(EOFError, ValueError, RuntimeError, OverflowError),
)

# Both libraries read headers into memory before we see an entry, whatever their size.
_TAR_HEADER_BYTES = 64 * 1024
_TAR_HEADERS_BYTES = 192 * limits.MIB
_TAR_GLOBAL_HEADERS = 100
_ZIP_DIRECTORY_BYTES = 32 * limits.MIB
_NAME_LENGTH = 1024


@dataclass(frozen=True)
class Entry:
    """A file, or a link if it has a `target`. Read it before taking the next entry."""

    name: str
    mode: int
    size: int
    open: Callable[[], IO[bytes]]
    target: str | None = None


def refuse(archive: Path, reason: str) -> CouldNotCheck:
    return CouldNotCheck(
        f"{archive.name} is refused: {reason}",
        "pack it again, whole, with only regular files inside the package",
    )


def is_zip(archive: Path) -> bool:
    with archive.open("rb") as file:
        return file.read(4) in (b"PK\3\4", b"PK\5\6")


def tar_entries(archive: Path, *, trusted: bool = False) -> Iterator[Entry]:
    """If `trusted`, links are passed on and entries that climb out are dropped."""
    with archive.open("rb") as file:
        compressed = file.read(2) == b"\x1f\x8b"
    tally = _Tally(archive)
    try:
        with gzip.open(archive) if compressed else archive.open("rb") as stream:
            meter = _Meter(cast(IO[bytes], stream), archive, _TAR_HEADER_BYTES)
            with tarfile.open(fileobj=cast(IO[bytes], meter), mode="r:", encoding="utf-8") as tar:
                for member in _members(tar, meter):
                    tally.count(member.name, member.size)
                    if entry := _tar_entry(archive, tar, member, trusted):
                        yield entry
            _check_ending(meter)
    except DAMAGE as error:
        raise tally.damaged(error) from error


def _members(tar: tarfile.TarFile, meter: "_Meter") -> Iterator[tarfile.TarInfo]:
    header_bytes = 0
    while member := tar.next():
        header_bytes += _TAR_HEADER_BYTES - meter.allowance
        if header_bytes > _TAR_HEADERS_BYTES or len(tar.pax_headers) > _TAR_GLOBAL_HEADERS:
            raise meter.past_limit()
        meter.allowance = member.size + _TAR_HEADER_BYTES
        yield member
        member.pax_headers = {}
        meter.allowance = _TAR_HEADER_BYTES


def _tar_entry(
    archive: Path, tar: tarfile.TarFile, member: tarfile.TarInfo, trusted: bool
) -> Entry | None:
    if escape := _escape(member.name):
        if trusted:
            return None
        raise refuse(archive, f"its entry {member.name!r} {escape}")
    if member.isdir():
        return None
    is_link = member.issym() or member.islnk()
    if not (member.isfile() or (is_link and trusted)):
        kind = f"a link to {member.linkname!r}" if is_link else "a device or other special file"
        raise refuse(archive, f"its entry {member.name!r} is {kind}")
    name = _tidy(member.name)
    # A hard link's target is spelled from the archive's top.
    target = "../" * name.count("/") + member.linkname if member.islnk() else member.linkname
    contents = cast(Callable[[], IO[bytes]], partial(tar.extractfile, member))
    return Entry(name, member.mode, member.size, contents, target if is_link else None)


def _check_ending(meter: "_Meter") -> None:
    """tarfile takes a damaged header for the end, and never reaches gzip's checksum."""
    if meter.last != bytes(tarfile.BLOCKSIZE):
        raise EOFError("no end-of-archive marker")
    meter.allowance = limits.FILE_BYTES
    while meter.read(_TAR_HEADER_BYTES):
        pass


def zip_entries(archive: Path) -> Iterator[Entry]:
    """Each entry's checksum is verified."""
    tally = _Tally(archive)
    try:
        with archive.open("rb") as file:
            meter = _Meter(file, archive, _ZIP_DIRECTORY_BYTES)
            with zipfile.ZipFile(cast(IO[bytes], meter)) as zipped:
                meter.allowance = 2 * limits.ARCHIVE_BYTES
                for member in zipped.infolist():
                    tally.count(member.filename, member.file_size)
                    _check_zip_member(archive, member)
                for member in zipped.infolist():
                    tally.last = member.filename
                    if member.filename.endswith("/"):
                        continue
                    with zipped.open(member) as contents:
                        while contents.read(limits.MIB):
                            pass
                    name, mode = _tidy(member.filename), member.external_attr >> 16
                    yield Entry(name, mode, member.file_size, partial(zipped.open, member))
    except DAMAGE as error:
        raise tally.damaged(error) from error


def _check_zip_member(archive: Path, member: zipfile.ZipInfo) -> None:
    kind = stat.S_IFMT(member.external_attr >> 16)
    fault = _escape(member.filename)
    if kind not in (0, stat.S_IFREG, stat.S_IFDIR):
        fault = "is a link" if kind == stat.S_IFLNK else "is a device or other special file"
    elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # The other methods inflate without bound in memory.
        fault = "is compressed by a method other than deflate"
    if fault:
        raise refuse(archive, f"its entry {member.filename!r} {fault}")


def _escape(name: str) -> str | None:
    """How `name` would leave the folder it is unpacked in, on any platform."""
    if name.startswith(("/", "\\")) or re.search(r"(^|[/\\])[A-Za-z]:([/\\]|$)", name):
        return "has an absolute path"
    return "climbs out of the package" if ".." in re.split(r"[/\\]", name) else None


def _tidy(name: str) -> str:
    return "/".join(part for part in name.split("/") if part not in ("", "."))


@dataclass
class _Tally:
    archive: Path
    entries: int = 0
    size: int = 0
    last: str | None = None

    def count(self, name: str, size: int) -> None:
        self.entries += 1
        self.size += size
        self.last = name
        if size < 0:
            raise ValueError("negative size")
        if self.entries > limits.ARCHIVE_ENTRIES:
            limit = f"{limits.ARCHIVE_ENTRIES:,} entries"
        elif self.size > limits.ARCHIVE_BYTES:
            limit = f"{limits.megabytes(limits.ARCHIVE_BYTES)} unpacked"
        elif name.count("/") > limits.FOLDER_DEPTH:
            limit = f"{limits.FOLDER_DEPTH} nested folders"
        elif len(name) > _NAME_LENGTH:
            limit = f"{_NAME_LENGTH:,} characters in a name"
        else:
            return
        raise CouldNotCheck(
            f"{self.archive.name} passes the limit of {limit} at its entry {name[:200]!r}",
            "leave out what consumers don't need",
        )

    def damaged(self, error: Exception) -> CouldNotCheck:
        place = f" at its entry {self.last!r}" if self.last else ""
        return refuse(self.archive, f"it is truncated or corrupt{place} ({error})")


@dataclass
class _Meter:
    """A file that hands over no more than its allowance."""

    file: IO[bytes]
    archive: Path
    allowance: int
    last: bytes = b""

    def read(self, size: int = -1) -> bytes:
        self.last = self.file.read(size if 0 <= size <= self.allowance else self.allowance + 1)
        self.allowance -= len(self.last)
        if self.allowance < 0:
            raise self.past_limit()
        return self.last

    def past_limit(self) -> CouldNotCheck:
        entries = f"{limits.ARCHIVE_ENTRIES:,} entries"
        return refuse(self.archive, f"its headers or padding pass the limit for {entries}")

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)
