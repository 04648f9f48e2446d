"""Keep a real client inside a copy of its world, away from the machine and the network."""

import functools
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pytest_skills.base import process, temporary
from pytest_skills.base.errors import SkillsError
from pytest_skills.real.programs import program_named

# Only what programs need in order to start. No ancestor of a world is among these.
_SYSTEM = (
    *(f"{prefix}/{name}" for prefix in ("", "/usr") for name in ("bin", "sbin", "lib", "lib64")),
    *("/usr/libexec", "/usr/share", "/usr/local/lib", "/nix/store", "/home/linuxbrew/.linuxbrew"),
    *("/etc/alternatives", "/etc/ld.so.cache", "/etc/ssl/certs", "/etc/hosts"),
)
# What any client may look for in the folders above the one it starts in.
_SOUGHT_ABOVE = (
    *(".git", ".agents", ".env", ".venv", "node_modules"),
    *("package.json", "pnpm-workspace.yaml", "pyproject.toml"),
)
_NAMESPACES = ("--mount", "--net", "--pid", "--fork", "--kill-child")


class NeedsNamespaces(SkillsError):
    """This question cannot be asked faithfully on a machine without Linux namespaces."""


@dataclass(frozen=True)
class Namespaces:
    """Shows a program the copy of its world, where the world itself is, and little else."""

    unshare: Sequence[str]
    scratch: Path
    root: Path
    # What else it is shown, at the same paths.
    read_only: Sequence[Path] = ()
    writable: Sequence[Path] = ()
    # Whether it gets the world itself, so that what it writes stays.
    in_place: bool = False
    # If not None, the mock model runs beside it, and makes these calls.
    tool_calls: Sequence[Mapping[str, object]] | None = None

    @property
    def model_log(self) -> Path:
        return self.scratch / "requests.jsonl"

    @property
    def copy(self) -> Path:
        return self.root if self.in_place else self.scratch / "world"

    def wrap(self, command: Sequence[str], cwd: Path, env: Mapping[str, str]) -> list[str]:
        (self.scratch / "top").mkdir(exist_ok=True)
        shown = [*_SYSTEM, *map(str, self.read_only)]
        writable = {str(path): str(path) for path in self.writable}
        model = {"log": str(self.model_log), "calls": self.tool_calls}
        plan = {
            "top": str(self.scratch / "top"),
            "read_only": sorted({path for path in shown if os.path.exists(path)}),
            "writable": {str(self.root): str(self.copy), **writable},
            # Links, not a mount, so that a relative link out of /etc stays in the world.
            "links": {f"/etc/{path.name}": str(path) for path in self.root.glob("etc/*")},
            "command": list(command),
            "cwd": str(cwd),
            "env": dict(env),
            "model": None if self.tool_calls is None else model,
        }
        plan_file = self.scratch / "plan.json"
        plan_file.write_text(json.dumps(plan), encoding="utf-8")
        enter = Path(__file__).with_name("enter.py")
        return [*self.unshare, sys.executable, "-I", "-S", str(enter), str(plan_file)]


def namespaces_missing() -> str | None:
    """Why clients cannot be put in Linux namespaces here, or None if they can."""
    found = _unshare()
    return found if isinstance(found, str) else None


@contextmanager
def isolated(
    name: str, root: Path, scratch: Path, read_only: Sequence[Path], writable: Sequence[Path]
) -> Iterator[Namespaces | None]:
    """Within the block a client may write where it likes: it works on a copy of the world."""
    unshare = _unshare()
    if isinstance(unshare, str):
        _refuse_leaks(name, root, unshare)
        with _swapped_for_copy(root):
            yield None
    else:
        namespaces = Namespaces(unshare, scratch, root, read_only, writable)
        _copy_world(root, namespaces.copy)
        _close_to_others(namespaces.copy)
        yield namespaces


def offline_in_place(
    name: str, root: Path, scratch: Path, read_only: Sequence[Path], writable: Sequence[Path]
) -> Namespaces:
    """For an installer, which changes the world itself and never runs with the network."""
    unshare = _unshare()
    if isinstance(unshare, str):
        raise NeedsNamespaces(
            f"installing with {name} needs Linux namespaces to keep it offline, but {unshare}"
        )
    return Namespaces(unshare, scratch, root, read_only, writable, in_place=True)


@functools.cache
def _unshare() -> tuple[str, ...] | str:
    """The command that makes namespaces here, or the reason that there is none."""
    if sys.platform != "linux":
        return "namespaces exist on Linux only"
    unshare = shutil.which("unshare")
    if unshare is None:
        return "unshare, from util-linux, is not on PATH"
    # Root can do without a user namespace, where those are turned off.
    for user in (("--user", "--map-root-user"), ()):
        command = (unshare, *user, *_NAMESPACES)
        refusal = _refusal(command)
        if refusal is None:
            return command
    return f"this system does not allow them ({refusal})"


def _refusal(unshare: Sequence[str]) -> str | None:
    with temporary.folder() as folder:
        scratch = Path(folder).resolve()
        empty = Namespaces(unshare, scratch, scratch / "world")
        empty.copy.mkdir()
        command = empty.wrap(["/bin/sh", "-c", ":"], empty.root, {})
        finished = process.run(command, cwd=scratch, seconds=30, env={})
    return None if finished.status == 0 else finished.last_lines(1)


def _refuse_leaks(name: str, root: Path, missing: str) -> None:
    def refuse(need: str) -> NeedsNamespaces:
        return NeedsNamespaces(f"asking {name} needs Linux namespaces to {need}, but {missing}")

    program = program_named(name)
    sought = (*_SOUGHT_ABOVE, *program.seeks_above)
    leaks = [folder / entry for folder in root.parents for entry in sought]
    if program.etc:
        if os.path.lexists(root / "etc" / program.etc):
            raise refuse(f"show it the world's /etc/{program.etc}")
        leaks.append(Path(root.anchor, "etc", program.etc))
    for leak in leaks:
        if os.path.lexists(leak):
            raise refuse(f"hide {leak} from it")


@contextmanager
def _swapped_for_copy(root: Path) -> Iterator[None]:
    """Put a copy in the world's place, so that absolute paths in its files stay valid."""
    aside = Path(tempfile.mkdtemp(prefix=f"{root.name}-", dir=root.parent))
    _copy_world(root, aside / "copy")
    root.rename(aside / "original")
    try:
        (aside / "copy").rename(root)
        yield
    finally:
        if root.exists():
            root.rename(aside / "used")
        (aside / "original").rename(root)
        shutil.rmtree(aside, ignore_errors=True)


def _close_to_others(root: Path) -> None:
    """Gemini CLI ignores a file in /etc that others could replace, whatever our umask made it."""
    for path in (root, *root.glob("etc"), *root.glob("etc/*"), *root.glob("etc/*/*")):
        if not any(step.is_symlink() for step in (path, path.parent, root / "etc")):
            path.chmod(path.stat().st_mode & ~0o022)


def _copy_world(root: Path, copy: Path) -> None:
    def copy_file(source: str, target: str) -> None:
        # Reading a pipe or a device might never end.
        if os.path.isfile(source):
            shutil.copy2(source, target)

    try:
        shutil.copytree(root, copy, symlinks=True, copy_function=copy_file)
    except OSError as error:
        raise SkillsError(f"could not copy the world for a real client: {error}") from error
