"""Running a project's own command with a throwaway home, closed input, and limits."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pytest_skills.base import limits, process
from pytest_skills.scratch.command_environment import CommandEnvironment, command_environment
from pytest_skills.scratch.folder import SECONDS_VARIABLE, remove_tree, scratch_folder, time_limit

_COMPILES = re.compile(r"\b(cargo|go|make)\b")
_KEPT_OUTPUT_BYTES = limits.MIB


@dataclass(frozen=True)
class CommandResult:
    """What a command left: its exit status, and its output and errors with secrets masked."""

    status: int
    output: str
    # Why it was stopped, as the rest of the sentence "the command ...", and what to do about it.
    stopped: tuple[str, str] | None = None
    # Each completes the sentence "the command ...".
    notes: tuple[str, ...] = ()


def run_confined(
    command: str, *, cwd: Path, root: Path, home: Path, programs: Sequence[Path] = ()
) -> CommandResult:
    """Run a shell command that may write below `root`, which holds its `home` and `cwd`."""
    work = scratch_folder()
    try:
        return _Run(command, cwd, root, home, work, command_environment(home, work, programs)).run()
    finally:
        remove_tree(work)


@dataclass
class _Run:
    command: str
    cwd: Path
    root: Path
    home: Path
    # For what must not stay in the world: the output, temporary files and build output.
    work: Path
    environment: CommandEnvironment

    def run(self) -> CommandResult:
        (self.work / "tmp").mkdir()
        missing = "they exist only on Linux"
        if sys.platform == "linux":
            script = Path(__file__).with_name("enter_confinement.py")
            result = self._attempt([sys.executable, "-I", "-S", str(script), self._plan()], {})
            news = self.work / "news"
            missing = news.read_text("utf-8", "replace") if news.exists() else result.output
            if missing.startswith("confined"):
                notes = ("left a program running, which was ended",) * ("left running" in missing)
                return CommandResult(result.status, result.output, result.stopped, notes)
        result = self._attempt(self._shell(), self.environment.variables)
        note = f"could have written outside its own folders, for want of namespaces ({missing})"
        return CommandResult(result.status, result.output, result.stopped, (note,))

    def _shell(self) -> list[str]:
        if sys.platform == "win32":
            # cmd has rules of its own for quotes, which a batch file spares us.
            batch = self.work / "command.cmd"
            batch.write_text(f"@{self.command}\n", encoding="utf-8")
            return [os.environ.get("COMSPEC", "cmd"), "/d", "/c", str(batch)]
        return [shutil.which("bash") or "/bin/sh", "-c", self.command]

    def _plan(self) -> str:
        variables, toolchains, caches = self.environment
        needed = [self.root, self.work, Path(sys.base_prefix), *toolchains, *caches]
        real = (Path(os.path.realpath(folder)) for folder in needed)
        # A toolchain's `bin` is of no use without the folders beside it.
        tops = {f.parent if f.name == "bin" and len(f.parts) > 3 else f for f in real if f.is_dir()}
        in_tmp = [top for top in tops if top.is_relative_to("/tmp") and len(top.parts) > 2]
        plan = {
            "command": self._shell(),
            "cwd": str(self.cwd),
            "env": variables,
            "news": str(self.work / "news"),
            "tmp": str(self.work / "tmp"),
            "kept_in_tmp": sorted(
                str(top) for top in in_tmp if not any(p in in_tmp for p in top.parents)
            ),
            "writable": [str(folder) for folder in (self.root, self.work, *caches)],
            "replaced": self._password_database(),
        }
        (self.work / "plan.json").write_text(json.dumps(plan), encoding="utf-8")
        return str(self.work / "plan.json")

    def _password_database(self) -> dict[str, str]:
        """Return the file that gives the user the throwaway home, by the path that it replaces."""
        real = Path("/etc/passwd")
        if sys.platform == "win32" or not real.is_file():
            return {}
        lines = real.read_text("utf-8", "surrogateescape").splitlines()
        user = str(os.geteuid())
        own = next((line for line in lines if line.split(":")[2:3] == [user]), "user")
        entry = f"{own.partition(':')[0]}:x:{user}:{os.getegid()}::{self.home}:/bin/sh"
        text = "\n".join([entry, *(line for line in lines if line != own), ""])
        (self.work / "passwd").write_text(text, "utf-8", "surrogateescape")
        return {str(real): str(self.work / "passwd")}

    def _attempt(self, command: list[str], variables: dict[str, str]) -> CommandResult:
        log = self.work / "output"
        with log.open("w+b") as output:
            # The file's own time, since the disk's clock may differ from ours.
            since = log.stat().st_ctime
            streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            with process.started(command, cwd=self.cwd, env=variables, **streams) as child:
                stopped = self._watch(child, since)
            output.seek(max(log.stat().st_size - _KEPT_OUTPUT_BYTES, 0))
            text = output.read(_KEPT_OUTPUT_BYTES).decode("utf-8", "replace")
        stopped = stopped or self._why_too_large(since)
        if stopped:
            for path, _ in _written(self.root, since):
                with suppress(OSError):
                    os.unlink(path)
        return CommandResult(child.returncode, process.without_secrets(text), stopped)

    def _watch(self, child: "subprocess.Popen[bytes]", since: float) -> tuple[str, str] | None:
        """Wait for the command, and return why it has to be stopped if it passes a limit."""
        usual = limits.PACK_SECONDS if _COMPILES.search(self.command) else limits.COMMAND_SECONDS
        seconds = time_limit(usual)
        deadline, pause = time.monotonic() + seconds, 0.1
        while (left := deadline - time.monotonic()) > 0:
            with suppress(subprocess.TimeoutExpired):
                child.wait(min(pause, left))
                return None
            start = time.monotonic()
            if too_large := self._why_too_large(since):
                return too_large
            # A large tree is looked at less often, so that the command has the processor.
            pause = min(max(0.1, 4 * (time.monotonic() - start)), 2)
        fix = f"see that it ends by itself and asks for no input, or raise {SECONDS_VARIABLE}"
        return f"passed the time limit of {seconds:g} seconds", fix

    def _why_too_large(self, since: float) -> tuple[str, str] | None:
        for folder, limit, verb in (
            (self.work / "output", limits.COMMAND_OUTPUT_BYTES, "printed"),
            (self.root, limits.COMMAND_BYTES, "wrote"),
            (self.work / "tmp", limits.COMMAND_BYTES, "wrote"),
            (self.work, limits.BUILD_BYTES, "built"),
        ):
            if sum(size for _, size in _written(folder, since)) > limit:
                return f"{verb} more than {limits.megabytes(limit)}", "see why it does, by hand"
        return None


def _written(path: Path, since: float) -> list[tuple[str, int]]:
    """Return each file at or below `path` that has changed since then, with its size."""
    files = (os.path.join(folder, name) for folder, _, names in os.walk(path) for name in names)
    found = []
    for file in files if path.is_dir() else [str(path)]:
        with suppress(OSError):
            if (status := os.lstat(file)).st_ctime >= since:
                found.append((file, status.st_size))
    return found
