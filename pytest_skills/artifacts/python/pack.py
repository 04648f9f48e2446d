"""Build sdists and wheels, from a copy of a project or from an sdist."""

import json
import os
import re
import sys
from pathlib import Path

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.archive import contents, write_entry
from pytest_skills.artifacts.build.command import BuildCommand
from pytest_skills.artifacts.build.copy import Copy, copy_repository_of, replace_text
from pytest_skills.artifacts.build.scratch import Scratch
from pytest_skills.artifacts.ignore_files import hatchling_gitignore, ignores_own_location
from pytest_skills.artifacts.model import Artifact, Package
from pytest_skills.artifacts.python.build_env import python_with
from pytest_skills.artifacts.python.layout import HATCH, HATCH_SDIST, PythonLayout
from pytest_skills.base.errors import CouldNotCheck

_BACKEND_CALL = Path(__file__).with_name("backend_call.py")
_DEFAULT_REQUIREMENTS = ["setuptools >= 40.8.0"]


def copy_project(
    package: Package, scratch: Scratch, out: Path, command: BuildCommand | None = None
) -> Path:
    layout = PythonLayout(package.folder)
    copy = copy_repository_of(
        command.widened(package) if command else package,
        scratch,
        "all" if command or _runs_own_code(layout) else "none",
        out,
    )
    folder = copy.of(package.folder)
    for manifest in (layout.pyproject, layout.setup_cfg):
        # Python's TOML and INI parsers refuse a byte-order mark.
        if manifest.text and manifest.path.read_bytes().startswith(b"\xef\xbb\xbf"):
            _edit_unseen(folder / manifest.path.name, manifest.text, scratch)
    if layout.backend == "hatchling":
        _even_out_location(package, copy, scratch)
    if command:
        command.run(package, copy, scratch)
    return folder


def unpack_sdist(sdist: Artifact, scratch: Scratch) -> Path:
    folder = scratch.folder / "from-sdist"
    links = {}
    for name, entry in contents(sdist):
        if entry.target is None:
            write_entry(entry, folder, name)
        else:
            links[folder / name] = entry.target
    # Last, so that no file is written through one.
    for link, target in links.items():
        if not Path(os.path.realpath(link.parent / target)).is_relative_to(folder):
            raise CouldNotCheck(
                f"{sdist.path.name} cannot be unpacked: {link.relative_to(folder).as_posix()} "
                f"is a link to {target}, outside it",
                "replace the link with the real files",
            )
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(target)
    return folder


def build(distribution: str, folder: Path, scratch: Scratch, fix: str) -> Path:
    pyproject = manifests.read(folder / "pyproject.toml")
    installed = frozenset(
        pyproject.strings("build-system", "requires")
        if "build-system" in pyproject.data
        else _DEFAULT_REQUIREMENTS
    )
    exchange = scratch.folder / "request.json"
    step = f"building the {distribution}"
    while True:
        request = {
            "distribution": distribution,
            "source": str(folder),
            "out": str(scratch.folder / "packed"),
            "python": str(python_with(installed, scratch)),
            "installed": sorted(installed),
        }
        exchange.write_text(json.dumps(request), encoding="utf-8")
        command: list[str | Path] = [sys.executable, "-P", _BACKEND_CALL, exchange]
        env = {"TMPDIR": str(scratch.folder), "PYTHONWARNINGS": "ignore", "NO_COLOR": "1"}
        finished = scratch.attempt(step, command, scratch.folder, env)
        if finished.status != 0:
            raise scratch.failure(step, finished, fix)
        answer = json.loads(exchange.read_bytes())
        if "built" in answer:
            return Path(answer["built"])
        installed |= set(answer["missing"])


def _runs_own_code(layout: PythonLayout) -> bool:
    """Only then might the build call on Node's packages."""
    pyproject = layout.pyproject
    return bool(
        layout.has_setup_script
        or pyproject.get("build-system", "backend-path")
        or pyproject.get("tool", "poetry", "build")
        or set(pyproject.table(*HATCH, "hooks")) - {"vcs"}
        or pyproject.get(*HATCH_SDIST, "hooks")
        or (layout.folder / "pdm_build.py").exists()
    )


def _even_out_location(package: Package, copy: Copy, scratch: Scratch) -> None:
    """Hatchling drops a .gitignore that matches the project's own path, as `tmp/` does ours."""
    folder = copy.of(package.folder)
    gitignore = hatchling_gitignore(folder)
    if gitignore is None:
        return
    dropped = ignores_own_location(gitignore, package.folder.resolve())
    if dropped != ignores_own_location(gitignore, folder):
        location = re.sub(r"[][*?]", r"\\\g<0>", folder.as_posix())
        text = manifests.read(gitignore).text
        _edit_unseen(gitignore, f"{text}\n{'' if dropped else '!'}{location}\n", scratch)


def _edit_unseen(path: Path, text: str, scratch: Scratch) -> None:
    """Version plugins must not find the copy dirtier than the original."""
    replace_text(path, text)
    command = ("update-index", "--assume-unchanged", "--", path.name)
    scratch.git(path.parent, *command)
