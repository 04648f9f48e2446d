"""Find what is of no use to a package's build, so that it need not be copied."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.ecosystem import Ecosystem
from pytest_skills.artifacts.model import Package
from pytest_skills.base import git
from pytest_skills.scratch.bulk import large_ignored
from pytest_skills.scratch.selection import Selection

_BUILD_OUTPUT = ("lib", "bdist", "temp", "CMakeCache")
_NPM_KEYS = ("files", "main", "module", "types", "bin", "exports", "scripts", "publishConfig")
_PYTHON_TOOLS = ("hatch", "setuptools", "poetry", "pdm", "flit", "uv", "maturin", "scikit-build")
_PYTHON_FILES = ("setup.py", "setup.cfg", "MANIFEST.in", "hatch_build.py", "pdm_build.py")


def unused(selection: Selection, package: Package) -> list[Path]:
    large = large_ignored(selection)
    return [path for path in large if not _may_be_used(path, package, selection.original)]


def unused_by_all(selection: Selection, packages: list[Package]) -> set[str]:
    return {
        str(path)
        for path in large_ignored(selection)
        if not any(_may_be_used(path, package, selection.original) for package in packages)
        and not _holds_a_skill(path)
    }


def _may_be_used(path: Path, package: Package, top: Path) -> bool:
    folder = package.folder.resolve()
    above = [parent for parent in path.parents if parent.is_relative_to(top)]
    imported = [each.resolve() for each in package.import_packages]
    if any(each.is_relative_to(path) for each in (folder, *imported)):
        return True
    if any(os.path.exists(parent / "SKILL.md") for parent in above):
        return True
    # A sibling's manifest counts too: a script may import what the sibling has built.
    name = re.compile(rf"(?<![\w.-]){re.escape(path.name)}(?![\w.-])")
    if any(name.search(text) for owner in {folder, *above} for text in _mentions(owner)):
        return True
    return _holds_a_skill(path)


def _holds_a_skill(path: Path) -> bool:
    return any("SKILL.md" in files for _, _, files in os.walk(path))


def _mentions(folder: Path) -> Iterator[str]:
    """The texts in which the manifests of `folder` may name what they pack or build from."""
    npm, pyproject = (manifests.read(folder / name) for name in ("package.json", "pyproject.toml"))
    yield from _texts([npm.get(key) for key in _NPM_KEYS])
    yield from _texts([pyproject.get("tool", tool) for tool in _PYTHON_TOOLS])
    for name in _PYTHON_FILES:
        if os.path.isfile(folder / name):
            lines = (folder / name).read_text("utf-8", "replace").splitlines()
            yield from (line for line in lines if not re.search("prune|exclude", line))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            if "exclude" not in str(key):
                yield from _texts([key, inner])
    elif isinstance(value, list):
        for inner in value:
            yield from _texts(inner)
    elif isinstance(value, str) and not value.startswith("!"):
        yield value


def stale_build(package: Package) -> list[Path]:
    folder = package.folder.resolve()
    if package.ecosystem is not Ecosystem.PYTHON:
        return []
    stale = [] if _is_unpacked_scm_sdist(package) else _egg_infos(package)
    build = folder / "build"
    is_output = any(path.name.split(".")[0] in _BUILD_OUTPUT for path in build.glob("*"))
    if is_output and not git.paths(str(folder), "build"):
        stale.append(build)
    return stale


def _egg_infos(package: Package) -> list[Path]:
    roots = {package.folder, *(folder.parent for folder in package.import_packages)}
    return [path for root in roots for path in root.resolve().glob("*.egg-info")]


def _is_unpacked_scm_sdist(package: Package) -> bool:
    """There the egg-info is the only record of the files that git listed."""
    if not (package.folder / "PKG-INFO").is_file():
        return False
    return b"setuptools_scm" in package.manifest.read_bytes().replace(b"-", b"_")
