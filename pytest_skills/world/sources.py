"""Generated npm and Python packages, to be packed by the real tools."""

import json
import re
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import tomli_w

from pytest_skills.artifacts.ecosystem import Ecosystem
from pytest_skills.artifacts.find import find_packages
from pytest_skills.artifacts.model import Artifact
from pytest_skills.artifacts.pack import pack
from pytest_skills.base.errors import SkillsError, unknown
from pytest_skills.base.paths import posix
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.settings import merged
from pytest_skills.world.shipping import Packed
from pytest_skills.world.tree import Tree
from pytest_skills.world.writer import Writer

BACKENDS = {
    "hatchling": "hatchling.build",
    "setuptools": "setuptools.build_meta",
    "flit-core": "flit_core.buildapi",
    "poetry-core": "poetry.core.masonry.api",
    "pdm-backend": "pdm.backend",
    "uv_build": "uv_build",
}


class PackageSource(Writer):
    """Paths given to `skill`, `file` and `symlink` are relative to the package."""

    def __init__(self, beside: Path, ecosystem: Ecosystem, skills: Sequence[str]) -> None:
        self._out = Path(tempfile.mkdtemp(prefix="package-", dir=beside))
        self._ecosystem = ecosystem
        root = posix(self._out / "source")
        super().__init__(Tree(Place(root, f"{root}/~", root, root)))
        for folder in skills:
            self.skill(folder)

    def pack(self) -> Artifact:
        """The npm tarball, or the wheel built from the sdist."""
        __tracebackhide__ = True
        packages = find_packages(self.path("."))
        package = next(each for each in packages if each.ecosystem == self._ecosystem)
        built = pack(package, Path(tempfile.mkdtemp(prefix="dist-", dir=self._out)))
        return Packed.of(built.artifact, package, built)


def npm_package(
    beside: Path, name: str, skills: Sequence[str], manifest: Mapping[str, Any]
) -> PackageSource:
    source = PackageSource(beside, Ecosystem.NPM, skills)
    given = {key: value for key, value in manifest.items() if value is not None}
    content = {"name": name, "version": "1.0.0", **given}
    source.file("package.json", json.dumps(content, indent=2) + "\n")
    return source


def python_package(
    beside: Path, name: str, backend: str, skills: Sequence[str], pyproject: Mapping[str, Any]
) -> PackageSource:
    __tracebackhide__ = True
    if backend not in BACKENDS:
        raise SkillsError(unknown("backend", backend, BACKENDS))
    source = PackageSource(beside, Ecosystem.PYTHON, skills)
    module = re.sub(r"[-.]+", "_", name.lower())
    is_flat = any(folder.startswith(f"{module}/") for folder in skills)
    source.file(f"{module}/__init__.py" if is_flat else f"src/{module}/__init__.py")
    content: dict[str, Any] = {
        "build-system": {"requires": [backend], "build-backend": BACKENDS[backend]},
        "project": {"name": name, "version": "1.0.0", "description": "A generated package"},
    }
    if is_flat and backend == "uv_build":
        content["tool"] = {"uv": {"build-backend": {"module-root": ""}}}
    source.file("pyproject.toml", tomli_w.dumps(merged(content, dict(pyproject))))
    return source
