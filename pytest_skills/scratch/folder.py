"""Run programs in a scratch folder, against one deadline."""

import errno
import os
import re
import shutil
import stat
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeVar

from pytest_skills.base import git, limits, process, temporary
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.discovery.inventory import SCRATCH_MARK
from pytest_skills.scratch.output import DISK_FIX, excerpt

SECONDS_VARIABLE = "PYTEST_SKILLS_PACK_SECONDS"
OVERLAY_VARIABLE = "PYTEST_SKILLS_OVERLAY"

# A git hook or an npm script that runs pytest sets these, and they lead back to the user's tree.
_LEADING_BACK = (
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"),
    *("GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES", "GIT_QUARANTINE_PATH"),
    *("GIT_CONFIG", "GIT_GRAFT_FILE", "GIT_SHALLOW_FILE", "GIT_IMPLICIT_WORK_TREE"),
    *("GIT_NAMESPACE", "INIT_CWD", "PROJECT_CWD", "PWD", "OLDPWD"),
    *("NPM_CONFIG_LOCAL_PREFIX", "NPM_PACKAGE_JSON"),
)


# An overlay cannot rename a folder of the original, nor change a file of another owner.
_OVERLAY_LIMIT = re.compile(r"EXDEV|EOVERFLOW|cross-device link|too large for defined", re.I)
_overlay_failed = ContextVar("overlay_failed", default=False)
_Result = TypeVar("_Result")


class _NeedsRealCopy(Exception):
    """A program failed at something that it could have done in an ordinary folder."""


@dataclass
class Copies:
    """What the copies in a scratch folder need from it."""

    count: int = 0
    closing: ExitStack = field(default_factory=ExitStack)
    # With an overlay, the words that start a program in its namespace, in a given folder.
    launcher: Callable[[Path], list[str]] | None = None
    # Waiting for another package's turn does not count against the time limit.
    seconds_waited: float = 0
    too_large: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Scratch:
    """The temporary `folder` and the deadline for packing the package named `subject`."""

    subject: str
    folder: Path
    seconds: float
    deadline: float
    copies: Copies = field(default_factory=Copies)

    @property
    def may_overlay(self) -> bool:
        return os.environ.get(OVERLAY_VARIABLE) != "0" and not _overlay_failed.get()

    def git(self, folder: Path, *arguments: str) -> str:
        """`git.output` for a folder of the copy."""
        launcher = self._launcher(folder)
        return git.output(str(folder), *arguments, ceiling=str(self.folder), launcher=launcher)

    def _launcher(self, cwd: Path) -> list[str]:
        return self.copies.launcher(cwd) if self.copies.launcher else []

    def attempt(
        self, step: str, command: Sequence[str | Path], cwd: Path, env: Mapping[str, str] = {}
    ) -> process.Finished:
        """Run a command that may fail, but must end in time."""
        ours = process.environment()
        inherited = {key: value for key, value in ours.items() if key.upper() not in _LEADING_BACK}
        inherited["GIT_CEILING_DIRECTORIES"] = str(self.folder)
        seconds = max(self.deadline + self.copies.seconds_waited - time.monotonic(), 0)
        run = partial(process.run, cwd=cwd, seconds=seconds, env={**inherited, **env})
        launcher = self._launcher(cwd)
        try:
            finished = run([*launcher, *command])
        except OSError as error:
            if error.errno != errno.ENOEXEC:
                raise
            # As a shell would. pnpm 12, installed without scripts, has no `#!` line.
            finished = run(["sh", *command])
        if finished.status is None:
            raise CouldNotCheck(
                f"{step} for {self.subject} passed the time limit of {self.seconds:g} seconds"
                f"{self.last_lines(finished)}",
                f"see that it ends by itself and asks for no input, or raise {SECONDS_VARIABLE}",
            )
        if launcher and finished.status and _OVERLAY_LIMIT.search(finished.last_lines(200)):
            raise _NeedsRealCopy
        return finished

    def last_lines(self, finished: process.Finished) -> str:
        """Return the end of a program's output, indented to follow a sentence."""
        # The folder's random name would make each run's report differ.
        return excerpt(finished.last_lines(200).replace(str(self.folder), "<scratch>"))


def with_real_copy_if_needed(work: Callable[[], _Result]) -> _Result:
    """Do `work`, which opens a scratch, and do it anew if an overlay got in its way."""
    with suppress(_NeedsRealCopy):
        return work()
    token = _overlay_failed.set(True)
    try:
        return work()
    finally:
        _overlay_failed.reset(token)


@contextmanager
def open_scratch(subject: str) -> Iterator[Scratch]:
    """A folder that lasts for the block, in which a disk error becomes CouldNotCheck."""
    seconds = time_limit(limits.PACK_SECONDS)
    try:
        folder = scratch_folder()
        try:
            (folder / SCRATCH_MARK).touch()
            # Ends hatchling's search upward for a .gitignore.
            (folder / ".git").mkdir()
            scratch = Scratch(subject, folder, seconds, time.monotonic() + seconds)
            with scratch.copies.closing:
                yield scratch
        finally:
            remove_tree(folder)
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EFBIG) or "quota" in str(error)
        fix = DISK_FIX if is_full else "check that path and its permissions"
        raise CouldNotCheck(f"{subject} cannot be packed: {error}", fix) from error


def scratch_folder() -> Path:
    return temporary.new_folder()


def remove_tree(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    if not folder.exists():
        return
    # A build left something read-only.
    with suppress(OSError):
        os.chmod(folder, stat.S_IRWXU)
    for parent, folders, files in os.walk(folder):
        for name in folders + files:
            path = os.path.join(parent, name)
            if os.path.realpath(path) == path:
                with suppress(OSError):
                    os.chmod(path, stat.S_IRWXU)
    shutil.rmtree(folder, ignore_errors=True)


def time_limit(usual: float) -> float:
    """Return the seconds that the user allows, or else the `usual` ones."""
    setting = os.environ.get(SECONDS_VARIABLE) or usual
    with suppress(ValueError):
        if 0 < float(setting) < float("inf"):
            return float(setting)
    raise CouldNotCheck(f"{SECONDS_VARIABLE} is {setting!r}", "set it to a number of seconds")
