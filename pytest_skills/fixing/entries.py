"""What is at one path of a repository: a file, a link or nothing."""

import os
import stat
from pathlib import Path
from typing import NamedTuple


class File(NamedTuple):
    content: bytes
    mode: int = 0o644


class Symlink(NamedTuple):
    text: str
    is_folder: bool


Entry = File | Symlink | None


class Replacement(NamedTuple):
    """`path` is relative to the top, and has no link in it but perhaps its last step."""

    path: Path
    before: Entry
    after: Entry


def is_there(real: Path) -> bool:
    """Under that very spelling, also on a disk that ignores case."""
    return os.path.lexists(real) and real.name in os.listdir(real.parent)


def read_entry(top: Path, path: Path) -> Entry:
    """Behind a link there is nothing. Raises OSError for a folder, a pipe or the like."""
    real = top / path
    if real.parent.resolve() != real.parent or not is_there(real):
        return None
    if real.is_symlink():
        return Symlink(os.readlink(real), real.is_dir())
    if not real.is_file():
        raise IsADirectoryError(f"{path.as_posix()} is not a plain file")
    return File(real.read_bytes(), stat.S_IMODE(real.stat().st_mode))


def write_entry(real: Path, entry: File | Symlink) -> None:
    """Where nothing is yet."""
    if isinstance(entry, Symlink):
        os.symlink(entry.text, real, target_is_directory=entry.is_folder)
        return
    with real.open("xb") as file:
        file.write(entry.content)
    real.chmod(entry.mode)


def remove_empty_folders(top: Path, path: Path) -> None:
    """Those above `path`."""
    for folder in path.parents[:-1]:
        real = top / folder
        if real.is_symlink() or not real.is_dir() or any(real.iterdir()):
            return
        real.rmdir()
