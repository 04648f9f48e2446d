"""Run other programs under a time limit, leaving no process behind."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import IO, Any, NamedTuple

from pytest_skills.base.errors import SkillsError

_owner: ContextVar["Children | None"] = ContextVar("owner", default=None)


class Stopped(SkillsError):
    """The run that wanted this program is over."""


class Children:
    """The programs that one run has started, in any thread, so that it can end them."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: set[subprocess.Popen[bytes]] = set()
        self._stopped = False

    @contextmanager
    def owning(self) -> Iterator[None]:
        """What this thread starts inside the block belongs to this run."""
        token = _owner.set(self)
        try:
            yield
        finally:
            _owner.reset(token)

    def own_thread(self) -> None:
        """`owning` for the rest of this thread's life, as a pool's `initializer`."""
        _owner.set(self)

    def stop(self) -> None:
        """Kill those running. Their `run`, and any later start, raises Stopped."""
        with self._lock:
            self._stopped = True
            for child in self._running:
                _kill_tree(child)

    def _refuse_if_stopped(self) -> None:
        if self._stopped:
            raise Stopped("the run was stopped")

    @contextmanager
    def _holding(self, child: "subprocess.Popen[bytes]") -> Iterator[None]:
        try:
            with self._lock:
                self._refuse_if_stopped()
                self._running.add(child)
            yield
            # What a killed child left says nothing about its work.
            self._refuse_if_stopped()
        finally:
            with self._lock:
                self._running.discard(child)
            _kill_tree(child)


class Finished(NamedTuple):
    """What a program left. `status` is None if it met the time limit."""

    status: int | None
    stdout: str
    stderr: str

    def __repr__(self) -> str:
        # pytest prints the arguments and variables of a traceback's frames.
        return f"Finished(status={self.status}, output={self.last_lines()!r})"

    def last_lines(self, count: int = 15) -> str:
        """The end of its output, with secrets masked. Only this may be shown or stored."""
        lines = without_secrets(f"{self.stdout}\n{self.stderr}").splitlines()
        return "\n".join([line.rstrip() for line in lines if line.strip()][-count:])


def environment() -> dict[str, str]:
    """A copy of ours that is safe to take while pytest, in another thread, changes it."""
    return {name: value for name in os.environ if (value := os.environ.get(name)) is not None}


def without_secrets(output: str) -> str:
    """A program's whole output, with the secrets of our environment masked."""
    from pytest_skills.base.secrets import masked

    return masked(output, environment())


def run(
    command: Sequence[str | Path],
    *,
    cwd: str | Path,
    seconds: float,
    env: Mapping[str, str] | None = None,
    stdin: IO[bytes] | None = None,
    prints_paths: bool = False,
) -> Finished:
    """Run `command` to its end. Raises OSError if it cannot be started.

    With `prints_paths`, its output is decoded as file names are, which depends on the locale.
    """
    # Files, not pipes: a grandchild that keeps a pipe open would block the read.
    with tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        with started(
            command,
            cwd=cwd,
            env=env,
            stdin=stdin or subprocess.DEVNULL,
            stdout=stdout,
            stderr=stderr,
        ) as child:
            status = _wait(child, seconds)
        stdout.seek(0)
        printed = os.fsdecode(stdout.read()) if prints_paths else written(stdout)
        return Finished(status, printed, written(stderr))


def _wait(child: "subprocess.Popen[bytes]", seconds: float) -> int | None:
    """`wait(timeout)` polls, and so notices the end up to 50 ms late."""
    expired = threading.Event()

    def expire() -> None:
        expired.set()
        _kill_tree(child)

    timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), expire)
    timer.daemon = True
    timer.start()
    try:
        status = child.wait()
    finally:
        timer.cancel()
    return None if expired.is_set() else status


def written(file: IO[bytes]) -> str:
    file.seek(0)
    return file.read().decode("utf-8", "replace")


@contextmanager
def started(
    command: Sequence[str | Path], *, env: Mapping[str, str] | None = None, **options: Any
) -> Iterator["subprocess.Popen[bytes]"]:
    """`Popen`, but the child and its descendants end with the block, or with this process."""
    # A child that inherits the live environment fails to start if a thread changes it just then.
    env = environment() if env is None else env
    owner = _owner.get() or Children()
    owner._refuse_if_stopped()
    with (
        subprocess.Popen(command, env=env, start_new_session=True, **options) as child,
        owner._holding(child),
        _watchdog(child),
    ):
        yield child


@contextmanager
def _watchdog(child: "subprocess.Popen[bytes]") -> Iterator[None]:
    if sys.platform == "win32":
        yield
        return
    # Its input closes however we die, SIGKILL included.
    script = 'read -r _; kill -s KILL -- "-$0" 2>/dev/null'
    command = ["/bin/sh", "-c", script, str(child.pid)]
    with subprocess.Popen(command, env={}, stdin=subprocess.PIPE, start_new_session=True):
        yield


def _kill_tree(child: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
