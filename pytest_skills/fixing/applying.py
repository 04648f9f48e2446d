"""Writing a plan into the user's repository: all of it, or nothing."""

import os
import shutil
import signal
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from pytest_skills.base.errors import SkillsError
from pytest_skills.fixing.entries import (
    File,
    Replacement,
    Symlink,
    read_entry,
    remove_empty_folders,
    write_entry,
)


def apply(top: Path, replacements: list[Replacement], checked_at: int) -> None:
    """`checked_at` is when the check began, in nanoseconds. Raises SkillsError."""
    try:
        # Inside the repository, so that each file then takes its place by a rename.
        with tempfile.TemporaryDirectory(prefix=".pytest-skills-", dir=top) as made:
            staged = Path(made)
            for number, each in enumerate(replacements):
                _stage(top, each, staged / f"{number}.new", staged / f"{number}.old")
            with _uninterrupted():
                for each in replacements:
                    _refuse_if_changed(top, each, checked_at)
                _swap(top, replacements, staged)
                shutil.rmtree(staged)
    except OSError as error:
        raise SkillsError(
            f"nothing was changed, since a file could not be written: {error}"
        ) from None


def _stage(top: Path, each: Replacement, new: Path, old: Path) -> None:
    if each.after is None:
        return
    write_entry(new, each.after)
    if isinstance(each.after, File):
        # A full disk may say so only now.
        with new.open("rb+") as file:
            os.fsync(file.fileno())
    if each.before is not None and os.path.lexists(top / each.path):
        shutil.copy2(top / each.path, old, follow_symlinks=False)
        if isinstance(each.before, File) and isinstance(each.after, File):
            shutil.copymode(top / each.path, new)


def _refuse_if_changed(top: Path, each: Replacement, checked_at: int) -> None:
    now = read_entry(top, each.path)
    if isinstance(now, File) and isinstance(each.before, File):
        is_same = now.content == each.before.content
    else:
        # The copy that was checked spells an absolute link as a relative one.
        is_same = now == each.before or type(now) is type(each.before) is Symlink
    is_touched = now and checked_at < (top / each.path).lstat().st_mtime_ns <= time.time_ns()
    if is_touched or not is_same:
        raise SkillsError(
            f"{each.path.as_posix()} has changed since the check, so nothing was changed\n"
            "  fix:   run the command again"
        )


def _swap(top: Path, replacements: list[Replacement], staged: Path) -> None:
    # What goes, goes first: a link may stand where a folder is to be.
    in_order = sorted(enumerate(replacements), key=lambda pair: pair[1].after is not None)
    with ExitStack() as undo:
        for number, each in in_order:
            real, new, old = top / each.path, staged / f"{number}.new", staged / f"{number}.old"
            if real.parent.resolve() != real.parent:
                raise OSError(f"{each.path.as_posix()} lies behind a link")
            if each.after is None:
                real.rename(old)
                undo.callback(old.rename, real)
                continue
            for folder in reversed(each.path.parents[:-1]):
                if not (top / folder).is_dir():
                    (top / folder).mkdir()
                    undo.callback((top / folder).rmdir)
            new.replace(real)
            if each.before is None:
                undo.callback(real.unlink)
            else:
                undo.callback(old.replace, real)
        undo.pop_all()
    for each in (each for each in replacements if each.after is None):
        with suppress(OSError):
            remove_empty_folders(top, each.path)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """A signal waits until the block ends. Where it cannot, its exception undoes the block."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    earlier = signal.pthread_sigmask(
        signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT}
    )
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)
