"""Build sdists and wheels, from a copy of a project or from an sdist."""

import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.archive import contents, open_artifact, write_entry
from pytest_skills.artifacts.build_command import BuildCommand
from pytest_skills.artifacts.ecosystem import Ecosystem
from pytest_skills.artifacts.ignore_files import hatchling_gitignore, ignores_own_location
from pytest_skills.artifacts.model import Artifact, Package
from pytest_skills.artifacts.npm.fresh_clone import FreshClone
from pytest_skills.artifacts.package_copy import copy_repository_of
from pytest_skills.artifacts.python.build_env import python_with
from pytest_skills.artifacts.python.build_requirements import BuildRequirements
from pytest_skills.artifacts.python.layout import HATCH, HATCH_SDIST, PythonLayout
from pytest_skills.artifacts.python.uv_sources import UvSources
from pytest_skills.artifacts.remedies import build_failure
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.scratch.copy import Copy, replace_text
from pytest_skills.scratch.folder import Scratch, open_scratch

_BACKEND_CALL = Path(__file__).with_name("backend_call.py")
_DEFAULT_REQUIREMENTS = ["setuptools >= 40.8.0"]


def copy_project(
    package: Package,
    scratch: Scratch,
    out: Path,
    command: BuildCommand | None = None,
    clone: FreshClone | None = None,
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
    if command and clone:
        clone.install_if_needed(copy, scratch)
        command.run(package, copy, scratch, clone)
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


class Builder:
    """Builds one package's distributions, and once each the local projects that they need."""

    def __init__(self, origin: Path, scratch: Scratch, fix: str) -> None:
        """`origin` is the project's own folder, from which its uv sources lead."""
        self._scratch = scratch
        self._fix = fix
        self._requirements = BuildRequirements(self._local_wheel)
        self._pin = partial(self._requirements.pinned, sources=UvSources(origin.resolve()))

    def build(self, distribution: str, folder: Path) -> Path:
        return _build(distribution, folder, self._scratch, self._fix, self._pin)

    def _local_wheel(self, name: str, sources: UvSources) -> Path:
        folder = sources.folder
        manifest = folder / "pyproject.toml"
        package = Package(Ecosystem.PYTHON, name, folder, manifest, sources.root, False)
        out = Path(tempfile.mkdtemp(dir=self._scratch.folder))
        fix = f"make `uv build --wheel` succeed for {name}, which {self._scratch.subject} needs"
        pin = partial(self._requirements.pinned, sources=sources)
        with open_scratch(name) as scratch:
            wheel = _build("wheel", copy_project(package, scratch, out), scratch, fix, pin)
            return Path(shutil.move(open_artifact(wheel).path, out / wheel.name))


def _build(
    distribution: str,
    folder: Path,
    scratch: Scratch,
    fix: str,
    pin: Callable[[frozenset[str]], frozenset[str]],
) -> Path:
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
            "python": str(python_with(pin(installed), scratch)),
            "installed": sorted(installed),
        }
        exchange.write_text(json.dumps(request), encoding="utf-8")
        command: list[str | Path] = [sys.executable, "-P", _BACKEND_CALL, exchange]
        env = {"TMPDIR": str(scratch.folder), "PYTHONWARNINGS": "ignore", "NO_COLOR": "1"}
        finished = scratch.attempt(step, command, scratch.folder, env)
        if finished.status != 0:
            raise build_failure(scratch, step, finished, fix)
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
