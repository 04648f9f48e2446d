"""Isolated environments for build backends: one for each set of requirements, for each run."""

import atexit
import os
import re
import shutil
import sys
import sysconfig
import threading
import venv
from importlib.util import find_spec
from pathlib import Path

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.remedies import build_failure
from pytest_skills.scratch.folder import Scratch, remove_tree, scratch_folder

_pythons: dict[frozenset[str], Path] = {}
_locks: dict[frozenset[str], threading.Lock] = {}


def python_with(requirements: frozenset[str], scratch: Scratch) -> Path:
    """The interpreter of an environment that holds `requirements` and nothing else."""
    with _locks.setdefault(requirements, threading.Lock()):
        if requirements not in _pythons or not _pythons[requirements].exists():
            folder = scratch_folder()
            atexit.register(remove_tree, folder)
            _pythons[requirements] = _create(folder, requirements, scratch)
        return _pythons[requirements]


def pip_command(scratch: Scratch) -> tuple[list[str | Path], dict[str, str]]:
    """How to start pip, even if this environment has none, and variables to start it with."""
    if find_spec("pip") is not None:
        return [sys.executable, "-P", "-m", "pip"], {}
    python = _create(scratch.folder / "pip", frozenset(), scratch)
    if scratch.attempt("installing pip", [python, "-Im", "ensurepip"], scratch.folder).status != 0:
        python = python_with(frozenset({"pip"}), scratch)
    # Whoever has no pip may have told only uv where the index is.
    named = map(os.environ.get, ("PIP_INDEX_URL", "UV_DEFAULT_INDEX", "UV_INDEX_URL"))
    index = re.sub(r"^[\w.-]+=", "", next(filter(None, named), ""))
    return [python, "-Im", "pip"], {"PIP_INDEX_URL": index} if index else {}


def _create(folder: Path, requirements: frozenset[str], scratch: Scratch) -> Path:
    venv.EnvBuilder(symlinks=os.name != "nt").create(folder)
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": str(folder)}))
    python = scripts / ("python.exe" if os.name == "nt" else "python")
    if requirements:
        listed = sorted(requirements)
        fix = f"check [build-system] requires, and that pip installs {', '.join(listed)}"
        install_requirements(python, listed, scratch, "installing the build requirements", fix)
    return python


def install_requirements(
    python: Path, requirements: list[str], scratch: Scratch, step: str, fix: str
) -> None:
    """Install them for that interpreter, or raise CouldNotCheck with the name of the `step`."""
    env = {"PYTHONPATH": "", "TMPDIR": str(scratch.folder)}
    for installer in _installers(python):
        if installer[0] == python:
            scratch.attempt(step, [python, "-Im", "ensurepip"], scratch.folder, env)
        finished = scratch.attempt(step, [*installer, "--", *requirements], scratch.folder, env)
        if finished.status == 0:
            return
    raise build_failure(scratch, step, finished, fix)


def _installers(python: Path) -> list[list[str | Path]]:
    """uv is quicker but ignores pip's index settings, so it serves only those who use it."""
    install = ["install", "--no-input", "--no-compile", "--disable-pip-version-check", "--quiet"]
    installers: list[list[str | Path]] = []
    has_pip = find_spec("pip") is not None
    made_by_uv = manifests.read(Path(sys.prefix, "pyvenv.cfg")).line_matching(r"^uv = ")
    uv = shutil.which(os.environ.get("UV") or "uv")
    if uv and (made_by_uv or "UV" in os.environ or not has_pip):
        installers.append([uv, "pip", "install", "--quiet", "--python", python])
    if has_pip:
        installers.append([sys.executable, "-m", "pip", "--python", python, *install])
    else:
        installers.append([python, "-Im", "pip", *install])
    return installers
