"""An installed client, ready to run in one world."""

import json
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from pytest_skills.base import limits, process, temporary
from pytest_skills.base.errors import SkillsError
from pytest_skills.real.executable import Executable, find_executable
from pytest_skills.real.isolation import Namespaces, isolated
from pytest_skills.real.programs import program_named
from pytest_skills.real.question import Question


class ClientFailed(SkillsError):
    """A real client crashed, met the time limit or gave a reply that cannot be read."""


@dataclass
class RealClient:
    name: str
    version: str
    question: Question
    executable: Executable
    # Outside the world: for its temporary files, and for what may outlast this question.
    temporary: Path
    kept: Path
    namespaces: Namespaces | None
    # What it last wrote, for error messages.
    output: str = ""

    def run(self, *arguments: str, env: Mapping[str, str] = {}) -> str:
        """Run it to its end and return its standard output. `env` yields to the question's."""
        command, outer_env = self.command(arguments, env)
        finished = process.run(
            command, cwd=self.question.cwd, seconds=limits.ASK_SECONDS, env=outer_env
        )
        self.output = finished.last_lines()
        if finished.status is None:
            raise self.timed_out()
        if finished.status != 0:
            raise self.failure(f"exited with status {finished.status}")
        return finished.stdout

    def run_script(self, source: str, *arguments: str, env: Mapping[str, str] = {}) -> str:
        """For a library: run an ES module, which can import the package by its name."""
        folder = Path(tempfile.mkdtemp(dir=self.temporary))
        (folder / "node_modules").symlink_to(self.executable.folder / "node_modules", True)
        (folder / "ask.mjs").write_text(source, "utf-8")
        return self.run(str(folder / "ask.mjs"), *arguments, env=env)

    @contextmanager
    def dialogue(self, *arguments: str, env: Mapping[str, str] = {}) -> Iterator["Dialogue"]:
        """Keep it running, and exchange lines of JSON with it."""
        command, outer_env = self.command(arguments, env)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.output = ""
        with process.started(
            command, cwd=self.question.cwd, env=outer_env, bufsize=0, **pipes
        ) as child:
            assert child.stdin
            assert child.stdout
            yield Dialogue(self, child.stdin, child.stdout)

    def as_written(self, path: Path) -> Path:
        """Where to read what the client wrote at `path`, which is in its copy of the world."""
        if self.namespaces is None:
            return path
        return self.namespaces.copy / path.relative_to(self.question.root)

    def folder(self, reported: str | Path) -> Path:
        """A folder that the client named, as the world knows it and with links resolved."""
        path = self.question.cwd / reported
        if path.is_relative_to("/etc") and not path.is_relative_to(self.question.root):
            path = self.question.root / path.relative_to("/")
        return Path(os.path.realpath(path))

    def links(self, folder: Path, through: str | None = None) -> dict[str, Path]:
        """Where each link in the client's copy of `folder` leads."""
        folder = self.folder(folder)
        entries = self.as_written(folder).glob("*")
        targets = {entry.name: Path(os.readlink(entry)) for entry in entries if entry.is_symlink()}
        return {
            name: self.folder(folder / target)
            for name, target in targets.items()
            if through is None or through in target.parts
        }

    def failure(self, what: str) -> ClientFailed:
        said = "".join(f"\n  | {line[:500]}" for line in self.output.splitlines()[-15:])
        return ClientFailed(f"the real {self.name} {self.version} {what}{said or ', silently'}")

    def timed_out(self) -> ClientFailed:
        return self.failure(f"did not answer in {limits.ASK_SECONDS} seconds")

    def command(
        self, arguments: tuple[str, ...], switches: Mapping[str, str]
    ) -> tuple[list[str], dict[str, str]]:
        """What to start, and its whole environment."""
        command = [*map(str, self.executable.command), *arguments]
        env = {**self.bare_environment(), **switches, **self.question.env}
        if self.namespaces is None:
            return command, env
        return self.namespaces.wrap(command, self.question.cwd, env), {}

    def bare_environment(self) -> dict[str, str]:
        home, temporary = str(self.question.home), str(self.temporary)
        git = shutil.which("git")
        folders = [*self.executable.search_path, *([Path(git).parent] if git else []), os.defpath]
        env = {
            "HOME": home,
            "PATH": os.pathsep.join(map(str, folders)),
            "TMPDIR": temporary,
            "LANG": "C.UTF-8",
            "NO_COLOR": "1",
            "NODE_COMPILE_CACHE": str(self.kept / "node"),
        }
        if sys.platform == "win32":
            env |= {"USERPROFILE": home, "TEMP": temporary, "TMP": temporary}
            env["SYSTEMROOT"] = os.environ["SYSTEMROOT"]
        return env


@contextmanager
def real_client(name: str, version: str, question: Question) -> Iterator[RealClient]:
    """The client, in a copy of the question's world that lasts as long as the block."""
    executable = find_executable(name, version, program_named(name))
    for start in (question.home, question.cwd):
        if not start.is_relative_to(question.root):
            raise SkillsError(f"the real {name} cannot be asked about {start}, outside the world")
    with temporary.folder() as folder:
        scratch = Path(folder).resolve()
        tmp = scratch / "tmp"
        tmp.mkdir()
        kept = executable.kept_folder() or tmp
        read_only = [executable.folder, *executable.runtime]
        with isolated(name, question.root, scratch, read_only, [tmp, kept]) as namespaces:
            yield RealClient(name, version, question, executable, tmp, kept, namespaces)


class Dialogue:
    """One time limit covers the whole exchange."""

    def __init__(self, client: RealClient, requests: IO[bytes], replies: IO[bytes]) -> None:
        self._client = client
        self._requests = requests
        self._deadline = time.monotonic() + limits.ASK_SECONDS
        self._lines: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        # A thread, as Windows cannot wait on a pipe. It has a descriptor of its own to close.
        threading.Thread(target=self._read, args=[os.dup(replies.fileno())], daemon=True).start()

    def send(self, message: Mapping[str, Any]) -> None:
        # If the client has gone, `receive` says so, with its last words.
        with suppress(OSError):
            self._requests.write(json.dumps(message).encode() + b"\n")

    def receive(self, **fields: object) -> dict[str, Any]:
        """The next message that has these fields."""
        while True:
            left = self._deadline - time.monotonic()
            try:
                line = self._lines.get(timeout=max(left, 0))
            except queue.Empty:
                raise self._client.timed_out() from None
            if left < 0:
                raise self._client.timed_out()
            if line is None:
                raise self._client.failure("exited without answering")
            said = process.without_secrets(line.decode(errors="replace"))
            self._client.output = self._client.output[-8000:] + said[:500]
            with suppress(ValueError):
                message = json.loads(line)
                if isinstance(message, dict) and fields.items() <= message.items():
                    return message

    def _read(self, descriptor: int) -> None:
        with open(descriptor, "rb") as replies:
            for line in replies:
                self._lines.put(line)
        self._lines.put(None)
