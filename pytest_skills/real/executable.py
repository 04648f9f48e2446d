"""Find what starts an installed client."""

import json
import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pytest_skills.base.errors import SkillsError
from pytest_skills.real import cache
from pytest_skills.real.node import node_for
from pytest_skills.real.programs import LIBRARY, Program


@dataclass(frozen=True)
class Executable:
    command: tuple[Path, ...]
    # Its place in the cache.
    folder: Path
    # The interpreter's files, if it needs one.
    runtime: tuple[Path, ...] = ()
    # Folders for its PATH.
    search_path: tuple[Path, ...] = ()

    def kept_folder(self) -> Path | None:
        """Where it may keep unpacked and compiled code between runs, unless the cache is locked."""
        with suppress(OSError):
            (self.folder / "kept").mkdir(exist_ok=True)
        return self.folder / "kept" if os.access(self.folder / "kept", os.W_OK) else None


def find_executable(name: str, version: str, program: Program) -> Executable:
    folder = cache.installed_folder(name, version)
    if program.registry == "given":
        return Executable((folder / program.command,), folder)
    if program.registry == "pypi":
        python = cache.venv_python(folder)
        script = python.with_name(program.command + python.suffix)
        return Executable((script,), folder, _runtime(python.resolve()))
    modules = folder / "node_modules"
    native = _native_binary(program, modules)
    if native:
        return Executable((native,), folder)
    node = node_for(f"{name} {version}", program)
    if program.command == LIBRARY:
        return Executable((node,), folder, _runtime(node), (node.parent,))
    try:
        manifest = json.loads((modules / program.package / "package.json").read_bytes())
        script = modules / program.package / manifest["bin"][program.command]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise SkillsError(
            f"{folder} holds no {program.command} program ({error!r})\n"
            f"  fix:   delete it, then pytest-skills clients install {name}@{version}"
        ) from error
    return Executable((node, script), folder, _runtime(node), (node.parent,))


def _runtime(interpreter: Path) -> tuple[Path, ...]:
    # Not the whole prefix, which may be the user's home.
    return interpreter, interpreter.parent.parent / "lib"


def _native_binary(program: Program, modules: Path) -> Path | None:
    if program.native is None:
        return None
    found = modules.glob(program.native + (".exe" if sys.platform == "win32" else ""))
    musl = any(Path("/lib").glob("ld-musl-*")) and not any(Path("/").glob("lib*/ld-linux*"))

    def unfit(binary: Path) -> tuple[bool, bool]:
        build = binary.relative_to(modules).as_posix()
        # A baseline build runs on every processor.
        return ("musl" in build) != musl, "baseline" not in build

    return min(found, key=unfit, default=None)
