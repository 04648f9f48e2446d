"""Run packing tools in a scratch folder, against one deadline."""

import errno
import os
import re
import shutil
import stat
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from pytest_skills.base import limits, process
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.discovery.inventory import SCRATCH_MARK

SECONDS_VARIABLE = "PYTEST_SKILLS_PACK_SECONDS"
DISK_FIX = "free some disk space, or point TMPDIR at a disk that has room"

_LINES = 20
# Node prints its stack after the error, which would push the error out of sight.
_NODE_FRAME = re.compile(r"\s+at .*(:\d+|\))( \{)?$")

# A git hook or an npm script that runs pytest sets these, and they lead back to the user's tree.
_LEADING_BACK = (
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"),
    *("GIT_OBJECT_DIRECTORY", "INIT_CWD", "PROJECT_CWD", "PWD", "OLDPWD"),
    *("NPM_CONFIG_LOCAL_PREFIX", "NPM_PACKAGE_JSON"),
)


@dataclass(frozen=True)
class Scratch:
    """The temporary `folder` and the deadline for packing the package named `subject`."""

    subject: str
    folder: Path
    seconds: float
    deadline: float

    def attempt(
        self, step: str, command: Sequence[str | Path], cwd: Path, env: Mapping[str, str] = {}
    ) -> process.Finished:
        """Run a command that may fail, but must end in time."""
        ours = process.environment()
        inherited = {key: value for key, value in ours.items() if key.upper() not in _LEADING_BACK}
        inherited["GIT_CEILING_DIRECTORIES"] = str(self.folder)
        seconds = max(self.deadline - time.monotonic(), 0)
        run = partial(process.run, cwd=cwd, seconds=seconds, env={**inherited, **env})
        try:
            finished = run(command)
        except OSError as error:
            if error.errno != errno.ENOEXEC:
                raise
            # As a shell would. pnpm 12, installed without scripts, has no `#!` line.
            finished = run(["sh", *command])
        if finished.status is None:
            raise CouldNotCheck(
                f"{step} for {self.subject} passed the time limit of {self.seconds:g} seconds"
                f"{self._last_lines(finished)}",
                f"see that it ends by itself and asks for no input, or raise {SECONDS_VARIABLE}",
            )
        return finished

    def failure(self, step: str, finished: process.Finished, fix: str) -> CouldNotCheck:
        if any(sign in finished.last_lines(100) for sign in ("ENOSPC", "No space left on device")):
            fix = DISK_FIX
        return CouldNotCheck(f"{step} failed for {self.subject}{self._last_lines(finished)}", fix)

    def _last_lines(self, finished: process.Finished) -> str:
        # The folder's random name would make each run's report differ.
        output = finished.last_lines(200).replace(str(self.folder), "<scratch>")
        lines = [line for line in output.splitlines() if not _NODE_FRAME.match(line)][-_LINES:]
        return "".join([":" if lines else "", *(f"\n    {line[:500]}" for line in lines)])


@contextmanager
def open_scratch(subject: str) -> Iterator[Scratch]:
    """A folder that lasts for the block, in which a disk error becomes CouldNotCheck."""
    seconds = _pack_seconds()
    try:
        folder = scratch_folder()
        try:
            (folder / SCRATCH_MARK).touch()
            # Ends hatchling's search upward for a .gitignore.
            (folder / ".git").mkdir()
            yield Scratch(subject, folder, seconds, time.monotonic() + seconds)
        finally:
            remove_tree(folder)
    except OSError as error:
        is_full = error.errno in (errno.ENOSPC, errno.EFBIG) or "quota" in str(error)
        fix = DISK_FIX if is_full else "check that path and its permissions"
        raise CouldNotCheck(f"{subject} cannot be packed: {error}", fix) from error


def scratch_folder() -> Path:
    return Path(tempfile.mkdtemp(prefix="pytest-skills-")).resolve()


def remove_tree(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    if not folder.exists():
        return
    # A build left something read-only.
    for parent, folders, files in os.walk(folder):
        for name in folders + files:
            path = os.path.join(parent, name)
            if os.path.realpath(path) == path:
                with suppress(OSError):
                    os.chmod(path, stat.S_IRWXU)
    shutil.rmtree(folder, ignore_errors=True)


def _pack_seconds() -> float:
    setting = os.environ.get(SECONDS_VARIABLE) or limits.PACK_SECONDS
    with suppress(ValueError):
        if 0 < float(setting) < float("inf"):
            return float(setting)
    raise CouldNotCheck(f"{SECONDS_VARIABLE} is {setting!r}", "set it to a number of seconds")
