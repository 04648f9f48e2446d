"""Where a project's uv settings say that a requirement comes from, if not from the index."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from packaging.markers import InvalidMarker, Marker
from packaging.utils import canonicalize_name

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.folders import matching, relative
from pytest_skills.artifacts.manifests import Manifest
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.patterns import matches

_WORKSPACE = ("tool", "uv", "workspace")
_SOURCES = ("tool", "uv", "sources")
_GIVE_THE_WHEEL = "build the wheel with `uv build`, and give that file to check"


@dataclass(frozen=True)
class UvSources:
    """Those of the project in `folder`, over those of its workspace's root."""

    folder: Path

    def of(self, name: str, extras: frozenset[str] = frozenset()) -> Path | str | None:
        """A project's folder, an archive's URL, or None for the index. Raises CouldNotCheck.

        `extras` are the project's own that are being installed.
        """
        name = canonicalize_name(name)
        for pyproject in map(_pyproject, (self.folder, self.root)):
            for key, listed in pyproject.table(*_SOURCES).items():
                if canonicalize_name(key) == name:
                    for source in listed if isinstance(listed, list) else [listed]:
                        if _applies(source, extras):
                            return self._locate(pyproject, key, source)
                    return self._other_member(name)
        return self._other_member(name)

    @cached_property
    def root(self) -> Path:
        for folder in (self.folder, *self.folder.parents):
            if _pyproject(folder).get(*_WORKSPACE) is not None:
                return folder if self.folder in _members(folder) else self.folder
        return self.folder

    @cached_property
    def _by_name(self) -> dict[str, Path]:
        return {
            canonicalize_name(_pyproject(folder).string("project", "name")): folder
            for folder in sorted(_members(self.root))
        }

    def _other_member(self, name: str) -> Path | None:
        """A project may build with a release of itself."""
        member = self._by_name.get(name)
        return None if member == self.folder else member

    def _locate(self, pyproject: Manifest, name: str, source: Any) -> Path | str:
        def refuse(origin: str, fix: str = _GIVE_THE_WHEEL) -> CouldNotCheck:
            return CouldNotCheck(
                f"the build needs {name}, which [tool.uv.sources] takes from {origin}",
                fix,
                pyproject.location(*_SOURCES, name),
            )

        correct = f"correct that entry, or {_GIVE_THE_WHEEL}"
        match source:
            case {"git": _}:
                raise refuse("a git repository, and we do not build from one")
            case {"index": index}:
                raise refuse(f"the index {index!r}, and we do not install from a named index")
            case {"workspace": True}:
                if member := self._by_name.get(canonicalize_name(name)):
                    return member
                raise refuse("the workspace, and no member here has that name", correct)
            case {"path": str(given)}:
                path = Path(os.path.realpath(pyproject.path.parent / given))
                if os.path.isfile(path):
                    return path.as_uri()
                if any(os.path.isfile(path / each) for each in ("pyproject.toml", "setup.py")):
                    return path
                raise refuse(f"{given}, where there is no project", correct)
            case {"url": str(url), "subdirectory": str(inside)}:
                return f"{url}{'&' if '#' in url else '#'}subdirectory={inside}"
            case {"url": str(url)}:
                return url
        raise refuse("a source that we do not know", correct)


def _pyproject(folder: Path) -> Manifest:
    return manifests.read(folder / "pyproject.toml")


def _members(root: Path) -> set[Path]:
    pyproject = _pyproject(root)
    excluded = pyproject.strings(*_WORKSPACE, "exclude")
    return {root} | {
        folder.resolve()
        for pattern in pyproject.strings(*_WORKSPACE, "members")
        for folder in matching(root, pattern)
        if not any(matches(glob, relative(folder, root)) for glob in excluded)
    }


def _applies(source: Any, extras: frozenset[str]) -> bool:
    """What we cannot read applies, so that the index is not asked in its place."""
    if not isinstance(source, dict):
        return True
    if "group" in source or ("extra" in source and str(source["extra"]) not in extras):
        return False
    try:
        return "marker" not in source or Marker(str(source["marker"])).evaluate()
    except InvalidMarker:
        return True
