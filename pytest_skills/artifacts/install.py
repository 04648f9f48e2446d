"""Install an artifact in a project as npm or pip would: offline, alone, running nothing."""

import tempfile
from pathlib import Path

from pytest_skills.artifacts.ecosystem import Ecosystem
from pytest_skills.artifacts.model import Artifact
from pytest_skills.artifacts.npm.install import install_tarball
from pytest_skills.base.errors import CouldNotCheck


def install(artifact: Artifact, project: Path) -> Path:
    """Return the package's folder in node_modules, or the site-packages of `project/.venv`."""
    try:
        project.mkdir(parents=True, exist_ok=True)
        match artifact.ecosystem:
            case Ecosystem.NPM:
                return install_tarball(artifact, project)
            case Ecosystem.PYTHON:
                return _install_python(artifact, project)
    except OSError as error:
        raise CouldNotCheck(
            f"{artifact.path.name} cannot be installed: {error}",
            "check that the disk has room, and that the archive's paths are valid and distinct",
        ) from error


def _install_python(artifact: Artifact, project: Path) -> Path:
    from pytest_skills.artifacts.python.install import install_wheel

    if artifact.kind == "wheel":
        return install_wheel(artifact, project)

    from pytest_skills.artifacts.pack import wheel_from_sdist

    with tempfile.TemporaryDirectory(prefix=".wheel-", dir=project) as out:
        return install_wheel(wheel_from_sdist(artifact, Path(out)), project)
