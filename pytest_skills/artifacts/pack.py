"""Pack a package with its real packer, in a scratch copy."""

import os
import shutil
import uuid
from dataclasses import replace
from functools import partial
from pathlib import Path

from pytest_skills.artifacts.archive import open_artifact
from pytest_skills.artifacts.build_command import SETTING, BuildCommand
from pytest_skills.artifacts.ecosystem import Ecosystem
from pytest_skills.artifacts.model import Artifact, Built, Package
from pytest_skills.artifacts.npm.fresh_clone import FreshClone
from pytest_skills.artifacts.npm.pack import pack_tarball
from pytest_skills.artifacts.npm.second_try import pack_as_released
from pytest_skills.artifacts.python.layout import PythonLayout
from pytest_skills.artifacts.python.pack import Builder, copy_project, unpack_sdist
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import posix
from pytest_skills.base.problem import Location
from pytest_skills.scratch.folder import open_scratch, with_real_copy_if_needed


def pack(package: Package, out: Path, command: BuildCommand | None = None) -> Built:
    """Put the package's artifacts in `out`, or raise CouldNotCheck. Safe in threads."""
    if package.problem:
        raise package.problem
    if command and not command.reaches(package):
        built = pack(package, out)
        note = f"{SETTING} was not run for {package.name}, which is in another project"
        return built._replace(notes=(*built.notes, note))
    try:
        match package.ecosystem:
            case Ecosystem.NPM:
                return _pack_npm(package, out, command)
            case Ecosystem.PYTHON:
                clone = FreshClone()
                once = partial(_pack_python, package, out, clone, command)
                return clone.pack(partial(with_real_copy_if_needed, once))
    except CouldNotCheck as error:
        if error.problem.at.file:
            raise
        raise CouldNotCheck(error.message, error.fix, Location(posix(package.manifest))) from error


def _pack_npm(package: Package, out: Path, command: BuildCommand | None) -> Built:
    clone = FreshClone()

    def pack_after(scripts: tuple[str, ...], is_publish: bool) -> Built:
        once = partial(_pack_npm_once, package, out, clone, command, scripts, is_publish)
        return clone.pack(partial(with_real_copy_if_needed, once))

    return pack_as_released(package, pack_after, may_build=not command)


def _pack_npm_once(
    package: Package,
    out: Path,
    clone: FreshClone,
    command: BuildCommand | None,
    scripts: tuple[str, ...],
    is_publish: bool,
) -> Built:
    with open_scratch(package.name) as scratch:
        built = pack_tarball(package, scratch, out, clone, command, scripts, is_publish)
        tarball = built.artifact
        # Yarn leaves the naming to us.
        name = f"{tarball.name.lstrip('@')}-{tarball.version}.tgz".replace("/", "-")
        return built._replace(artifact=_move_to(tarball, out / Path(name).name))


def _pack_python(
    package: Package, out: Path, clone: FreshClone, command: BuildCommand | None
) -> Built:
    with open_scratch(package.name) as scratch:
        builder = Builder(package.folder, scratch, _build_fix(package))
        source = copy_project(package, scratch, out, command, clone)
        sdist = open_artifact(builder.build("sdist", source), trusted=True)
        if not _is_built_by_poetry(package):
            source = unpack_sdist(sdist, scratch)
        wheel = open_artifact(builder.build("wheel", source))
        return Built(_move_to(wheel, out / wheel.path.name), _move_to(sdist, out / sdist.path.name))


def wheel_from_sdist(sdist: Artifact, out: Path) -> Artifact:
    """Build the wheel that pip would build from `sdist`. This runs the sdist's code."""
    with open_scratch(sdist.name) as scratch:
        fix = f"make `pip wheel --no-deps {sdist.path.name}` succeed"
        source = unpack_sdist(sdist, scratch)
        wheel = open_artifact(Builder(source, scratch, fix).build("wheel", source))
        return _move_to(wheel, out / wheel.path.name)


def _is_built_by_poetry(package: Package) -> bool:
    """`poetry build` makes the wheel from the tree, which loses files that the sdist keeps."""
    is_locked = os.path.isfile(package.folder / "poetry.lock")
    return is_locked and PythonLayout(package.folder).backend == "poetry"


def _build_fix(package: Package) -> str:
    fix = f"make `python -m build` succeed {package.place}"
    for folder in package.import_packages:
        for pattern in (".agents", ".agents/skills", ".agents/skills/*", ".agents/skills/*/*"):
            if link := next(filter(os.path.islink, sorted(folder.glob(pattern))), None):
                advice = "which some backends refuse: replace it with the real files"
                return f"{fix}; {package.shown(link)} is a link, {advice}"
    return fix


def _move_to(artifact: Artifact, target: Path) -> Artifact:
    """The file appears whole or not at all."""
    target.parent.mkdir(parents=True, exist_ok=True)
    unfinished = target.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        shutil.move(artifact.path, unfinished)
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)
    return replace(artifact, path=target)
