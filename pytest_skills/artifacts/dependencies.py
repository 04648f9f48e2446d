"""Installing what an artifact depends on, so that its programs can be run."""

import os
import re
import shutil
import sysconfig
import venv
from collections.abc import Sequence
from importlib.metadata import distributions
from pathlib import Path

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.ecosystem import Ecosystem
from pytest_skills.artifacts.install import install
from pytest_skills.artifacts.model import Artifact, Package
from pytest_skills.artifacts.programs import file_in, package_json_of
from pytest_skills.artifacts.python.build_env import install_requirements
from pytest_skills.artifacts.remedies import build_failure
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.scratch.folder import open_scratch

_NEEDED_KEYS = ("dependencies", "optionalDependencies", "peerDependencies")
_INSTALL_SCRIPTS = ("preinstall", "install", "postinstall")


def install_with_dependencies(
    artifact: Artifact, project: Path, siblings: Sequence[Artifact] = ()
) -> Path:
    """Return what `install` does. No install script of an npm package has been run yet.

    `siblings` are dependencies to take as they are, instead of from the registry.
    """
    match artifact.ecosystem:
        case Ecosystem.NPM:
            return _with_npm(artifact, project, siblings)
        case Ecosystem.PYTHON:
            return _in_virtual_environment(artifact, project, siblings)


def depends_on(artifact: Artifact, other: Package | Artifact) -> bool:
    """Return whether a plain install of the tarball or wheel needs the other package."""
    if artifact.ecosystem is not other.ecosystem:
        return False
    if artifact.ecosystem is Ecosystem.NPM:
        tables = map(package_json_of(artifact).get, _NEEDED_KEYS)
        return any(isinstance(table, dict) and other.name in table for table in tables)
    metadata = next((n for n in artifact.files if n.endswith(".dist-info/METADATA")), "")
    headers = file_in(artifact, metadata).decode("utf-8", "replace").partition("\n\n")[0]
    name = "[-_.]+".join(map(re.escape, re.split(r"[-_.]+", other.name)))
    return bool(re.search(rf"(?im)^Requires-Dist: *{name}(?![\w.-])(?!.*;.*extra)", headers))


def program_folders(project: Path) -> list[Path]:
    """Return where the programs of the project's installed packages are."""
    return [project / "node_modules" / ".bin", _scripts(project / ".venv")]


def has_install_scripts(project: Path) -> bool:
    """Return whether npm has installed a package that has scripts to run after its install."""
    locked = manifests.read(project / "node_modules" / ".package-lock.json").table("packages")
    return any(isinstance(e, dict) and e.get("hasInstallScript") for e in locked.values())


def _with_npm(artifact: Artifact, project: Path, siblings: Sequence[Artifact]) -> Path:
    folder = install(artifact, project)
    manifest = manifests.read(folder / "package.json")
    has_scripts = any(manifest.string("scripts", name) for name in _INSTALL_SCRIPTS)
    # Only npm writes the files by which Windows starts a package's programs.
    if not (has_scripts or any(map(manifest.table, _NEEDED_KEYS)) or os.name == "nt"):
        return folder
    npm = shutil.which("npm")
    if npm is None:
        raise CouldNotCheck(f"npm is needed to install {artifact.name}", "install Node.js with npm")
    shutil.rmtree(folder)
    options = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", "--dry-run=false"]
    options += ["--global=false", "--loglevel=error", "--color=false", "--update-notifier=false"]
    with open_scratch(artifact.path.name) as scratch:
        step = "installing the dependencies"
        tarballs = [str(tarball.path) for tarball in (artifact, *siblings)]
        command = [npm, "install", *options, f"--prefix={project}", "--", *tarballs]
        finished = scratch.attempt(step, command, project)
        if finished.status != 0:
            fix = f"see that `npm install {artifact.path.name}` works in an empty folder"
            raise build_failure(scratch, step, finished, fix)
    return folder


def _in_virtual_environment(
    artifact: Artifact, project: Path, siblings: Sequence[Artifact]
) -> Path:
    environment = project / ".venv"
    python = _scripts(environment) / ("python.exe" if os.name == "nt" else "python")
    if not python.exists():
        venv.EnvBuilder(symlinks=os.name != "nt").create(environment)
    site_packages = install(artifact, project)
    for sibling in siblings:
        install(sibling, project)
    names = [wheel.name for wheel in (artifact, *siblings)]
    installed = (d for name in names for d in distributions(name=name, path=[str(site_packages)]))
    required = [line for found in installed for line in found.requires or ()]
    # pip takes the marker of an extra as false, and so installs only what is always needed.
    if required := [line for line in required if "extra" not in line.partition(";")[2]]:
        with open_scratch(artifact.path.name) as scratch:
            fix = f"see that `pip install {artifact.path.name}` works in a new environment"
            install_requirements(python, required, scratch, "installing the dependencies", fix)
    return site_packages


def _scripts(environment: Path) -> Path:
    return Path(sysconfig.get_path("scripts", "venv", {"base": str(environment)}))
