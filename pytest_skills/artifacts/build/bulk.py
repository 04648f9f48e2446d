"""Find what is gitignored, large and of no use to a package, so that it need not be copied."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.build.selection import Selection, ignored
from pytest_skills.artifacts.model import Package
from pytest_skills.base import limits

_SMALL_ENTRIES = 2000
_SMALL_BYTES = 16 * limits.MIB
# These have rules of their own.
_NOT_COUNTED = frozenset({".git", "node_modules"})
_INSTALLED = frozenset({"node_modules", ".yarn", ".pnp.cjs", ".pnp.data.json"})

_NPM_KEYS = ("files", "main", "module", "types", "bin", "exports", "scripts", "publishConfig")
_PYTHON_TOOLS = ("hatch", "setuptools", "poetry", "pdm", "flit", "uv", "maturin", "scikit-build")
_PYTHON_FILES = ("setup.py", "setup.cfg", "MANIFEST.in", "hatch_build.py", "pdm_build.py")


def unused(selection: Selection, package: Package) -> list[Path]:
    large = _large(selection)
    return [path for path in large if not _may_be_used(path, package, selection.original)]


def unused_by_all(selection: Selection, packages: list[Package]) -> set[str]:
    return {
        str(path)
        for path in _large(selection)
        if not any(_may_be_used(path, package, selection.original) for package in packages)
        and not _holds_a_skill(path)
    }


def _large(selection: Selection) -> list[Path]:
    if is_small(selection.scope):
        return []
    return [
        path
        for path in ignored(selection.scope)
        if str(path) not in selection.left_out
        and _INSTALLED.isdisjoint(path.relative_to(selection.scope).parts)
        and not (path / "pyvenv.cfg").exists()
        and not is_small(path)
    ]


def is_small(path: Path) -> bool:
    if os.path.isfile(path):
        return path.lstat().st_size <= _SMALL_BYTES
    return path.is_symlink() or fits(str(path), _SMALL_ENTRIES, _SMALL_BYTES, _NOT_COUNTED)


def fits(folder: str, entries: int, size: int, not_counted: Collection[str]) -> bool:
    """Whether `folder` is within both bounds. It is read no further than that."""
    pending = [folder]
    while pending:
        try:
            with os.scandir(pending.pop()) as listing:
                for entry in (each for each in listing if each.name not in not_counted):
                    entries -= 1
                    size -= entry.stat(follow_symlinks=False).st_size
                    if entries < 0 or size < 0:
                        return False
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except OSError:
            continue  # What cannot be read is not copied either.
    return True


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
