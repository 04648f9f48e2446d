"""Find a repository's npm packages and Python projects, workspace members included."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.ecosystem import Ecosystem
from pytest_skills.artifacts.folders import matching, relative
from pytest_skills.artifacts.manifests import Manifest
from pytest_skills.artifacts.model import Package
from pytest_skills.artifacts.python.layout import PythonLayout
from pytest_skills.base import limits
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.patterns import has_too_many_braces, matches, tidy

MANIFESTS = tuple(name for ecosystem in Ecosystem for name in ecosystem.manifests)

_BUILD_SCRIPTS = ("build", "prepack", "prepare", "prepublishOnly")
_UV_WORKSPACE = ("tool", "uv", "workspace")


def find_packages(root: Path) -> list[Package]:
    """The packages at `root` and the members of its workspaces, private ones included."""
    found = []
    for members, describe in map(_readers, Ecosystem):
        workspace = _enclosing_workspace(root, members)
        found += [describe(folder, workspace) for folder in {root, *members(root)}]
    return sorted(filter(None, found), key=lambda package: (package.folder, package.ecosystem))


def packages_in(folder: Path) -> list[Package]:
    """The packages whose manifests are in just that folder."""
    found = []
    for ecosystem in Ecosystem:
        if any(os.path.isfile(folder / name) for name in ecosystem.manifests):
            members, describe = _readers(ecosystem)
            found.append(describe(folder, _enclosing_workspace(folder, members)))
    return [package for package in found if package]


def _readers(
    ecosystem: Ecosystem,
) -> tuple[Callable[[Path], set[Path]], Callable[[Path, Path], Package | None]]:
    """Return the functions that list a workspace's members and describe a folder's package."""
    match ecosystem:
        case Ecosystem.NPM:
            return npm_members, _npm_package
        case Ecosystem.PYTHON:
            return _uv_members, _python_package


def repository_of(folder: Path) -> Path | None:
    """The top of the git working tree that holds `folder`."""
    return next((top for top in (folder, *folder.parents) if os.path.exists(top / ".git")), None)


def _enclosing_workspace(root: Path, members: Callable[[Path], set[Path]]) -> Path:
    top = repository_of(root) or root
    above = (folder for folder in root.parents if folder.is_relative_to(top))
    return next((folder for folder in above if root in members(folder)), root)


def _npm_workspaces(root: Path) -> tuple[Manifest, tuple[str, ...]]:
    """The file and key that list the members."""
    pnpm, manifest = (
        manifests.read(root / name) for name in ("pnpm-workspace.yaml", "package.json")
    )
    if pnpm.strings("packages"):
        return pnpm, ("packages",)
    for key in (("workspaces",), ("workspaces", "packages")):
        if manifest.strings(*key):
            return manifest, key
    return manifests.read(root / "lerna.json"), ("packages",)


def npm_members(root: Path) -> set[Path]:
    manifest, key = _npm_workspaces(root)
    patterns = manifest.strings(*key)
    # For npm a later pattern brings back what a negation took out; for pnpm it does not.
    is_ordered = manifest.path.name == "package.json"
    members: set[Path] = set()
    for index, pattern in enumerate(patterns):
        others = patterns[index:] if is_ordered else patterns
        excluded = [other[1:] for other in others if other.startswith("!")]
        members |= set() if pattern.startswith("!") else _members(root, [pattern], excluded)
    return members


def _uv_members(root: Path) -> set[Path]:
    pyproject = manifests.read(root / "pyproject.toml")
    return _members(
        root,
        pyproject.strings(*_UV_WORKSPACE, "members"),
        pyproject.strings(*_UV_WORKSPACE, "exclude"),
    )


def _members(root: Path, included: list[str], excluded: list[str]) -> set[Path]:
    return {
        folder
        for pattern in included
        for folder in matching(root, pattern)
        if not any(matches(glob, relative(folder, root)) for glob in excluded)
    }


def _too_many_members(
    manifest: Manifest, key: tuple[str, ...], workspace: Path
) -> CouldNotCheck | None:
    if not any(map(has_too_many_braces, manifest.strings(*key))):
        return None
    return CouldNotCheck(
        f"{relative(manifest.path, workspace)} lists members by a pattern whose braces pass the "
        f"limit of {limits.BRACE_ALTERNATIVES:,} choices or {limits.BRACE_PATTERN_LENGTH:,} "
        "characters",
        "use a wildcard, or several shorter patterns",
        manifest.location(*key),
    )


def _npm_package(folder: Path, workspace: Path) -> Package | None:
    manifest = manifests.read(folder / "package.json")
    pnpm = manifests.read(folder / "pnpm-workspace.yaml")
    for each in (manifest, pnpm):
        if problem := each.problem(relative(each.path, workspace)):
            return Package(Ecosystem.NPM, folder.name, folder, each.path, workspace, True, problem)
    listing, key = _npm_workspaces(folder)
    if problem := _too_many_members(listing, key, workspace):
        return Package(Ecosystem.NPM, folder.name, folder, listing.path, workspace, True, problem)
    if not manifest.text:
        return None
    name = manifest.string("name")
    named = [
        *manifest.strings("files"),
        *manifest.strings("directories", "skills"),
        *manifest.strings("pi", "skills"),
        *_listed_paths(manifest.get("agentskills")),
    ]
    # An editor extension is published, but not by `npm pack`.
    publishable = bool(name) and not (manifest.get("private") or manifest.get("engines", "vscode"))
    return Package(
        Ecosystem.NPM,
        name or folder.name,
        folder,
        manifest.path,
        workspace,
        publishable,
        named_paths=_positive(named),
        negated_paths=tuple(
            tidy(each[1:]) for each in manifest.strings("files") if each[:1] == "!"
        ),
        version=manifest.string("version"),
        has_build_scripts=any(manifest.string("scripts", each) for each in _BUILD_SCRIPTS),
    )


def _listed_paths(setting: Any) -> Iterator[str]:
    """Paths given bare, as `{"path": ...}` entries, or in a list under `skills`."""
    listed = setting.get("skills") if isinstance(setting, dict) else setting
    for entry in listed if isinstance(listed, list) else [listed]:
        yield from manifests.strings(entry.get("path") if isinstance(entry, dict) else entry)


def _python_package(folder: Path, workspace: Path) -> Package | None:
    layout = PythonLayout(folder)
    pyproject = layout.pyproject
    for each in (layout.setup_py, layout.setup_cfg):
        # Their other faults are for setuptools to judge, if it reads them at all.
        if each.is_too_large:
            problem = each.problem(relative(each.path, workspace))
            return Package(
                Ecosystem.PYTHON, folder.name, folder, each.path, workspace, True, problem
            )
    problem = pyproject.problem(relative(pyproject.path, workspace))
    if problem := problem or _too_many_members(pyproject, (*_UV_WORKSPACE, "members"), workspace):
        return Package(
            Ecosystem.PYTHON, folder.name, folder, pyproject.path, workspace, True, problem
        )
    declared = any(
        pyproject.get(*table) is not None
        for table in (["project"], ["tool", "poetry"], ["build-system"])
    )
    if not declared and not layout.has_setup_script:
        return None
    return Package(
        Ecosystem.PYTHON,
        layout.name or folder.name,
        folder,
        pyproject.path if declared else layout.setup_py.path,
        workspace,
        _is_publishable(layout),
        import_packages=layout.import_packages(),
        named_paths=_positive(layout.named_paths()),
        version=pyproject.string("project", "version")
        or pyproject.string("tool", "poetry", "version"),
    )


def _is_publishable(layout: PythonLayout) -> bool:
    pyproject = layout.pyproject
    if (
        any(classifier.startswith("Private ::") for classifier in layout.classifiers())
        or pyproject.get("tool", "poetry", "package-mode") is False
        or pyproject.get("tool", "uv", "package") is False
        or pyproject.get("tool", "pdm", "distribution") is False
        or pyproject.get("tool", "pdm", "package-type") == "application"
        or pyproject.get("tool", "rye", "virtual") is True
    ):
        return False
    if layout.has_setup_script:
        return True
    return bool(layout.name) and ("build-system" in pyproject.data or bool(layout.namesakes()))


def _positive(patterns: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(tidy(each) for each in patterns if not each.startswith("!")))
