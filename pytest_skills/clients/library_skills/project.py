"""The project that library-skills is started in: its root and its direct dependencies."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from pytest_skills.base.paths import within
from pytest_skills.base.problem import Rejected
from pytest_skills.clients import node_packages
from pytest_skills.clients.library_skills.workspaces import members
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    OverLimit,
    dig,
    items,
    read_json,
    read_text,
    read_toml,
    strings,
    table,
)

ROOT_MARKERS = ("pyproject.toml", "uv.lock", ".venv/pyvenv.cfg", "package.json", "node_modules")


class Project(NamedTuple):
    root: str
    is_uv_workspace: bool
    # None, with no readable manifest, stands for everything installed.
    dependencies: set[str] | None


def normalized(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def read_project(scan: Scan) -> Project:
    disk = scan.disk
    upward = disk.upward(scan.place.cwd)
    uv = next(filter(None, (_uv_workspace(scan, folder) for folder in upward)), None)
    node = next(filter(None, (_node_workspace(scan, folder) for folder in upward)), None)
    if workspace := uv or node:
        root = workspace[0]
        python_folders, node_folders = _in_scope(scan, uv), _in_scope(scan, node)
    else:
        marked = (f for f in upward if any(disk.exists(f"{f}/{name}") for name in ROOT_MARKERS))
        root = next(marked, scan.place.cwd)
        python_folders = node_folders = [root]
    declared = [_python_dependencies(scan, python_folders), _node_dependencies(scan, node_folders)]
    if declared == [None, None]:
        return Project(root, bool(uv), None)
    return Project(root, bool(uv), {normalized(name) for names in declared for name in names or []})


def _uv_workspace(scan: Scan, folder: str) -> list[str] | None:
    """Its root, then its members."""
    declared = dig(_pyproject(scan, f"{folder}/pyproject.toml"), "tool", "uv", "workspace")
    if not isinstance(declared, dict):
        return None
    included, excluded = (strings(items(declared.get(key))) for key in ("members", "exclude"))
    return [folder, *members(scan.disk, folder, included, excluded, "pyproject.toml")]


def _node_workspace(scan: Scan, folder: str) -> list[str] | None:
    declared = node_packages.manifest(scan, folder).get("workspaces")
    patterns = declared.get("packages") if isinstance(declared, dict) else declared
    if not isinstance(patterns, list):
        return None
    included = [pattern for pattern in strings(patterns) if not pattern.startswith("!")]
    excluded = [pattern[1:] for pattern in strings(patterns) if pattern.startswith("!")]
    return [folder, *members(scan.disk, folder, included, excluded, "package.json")]


def _pyproject(scan: Scan, file: str) -> dict[str, Any] | None:
    """None if Python's own reader refuses it, as it does a byte-order mark."""
    if (read_text(scan, file) or "").startswith("\ufeff"):
        return None
    try:
        return read_toml(scan, file)
    except Rejected:
        return None


def _in_scope(scan: Scan, workspace: list[str] | None) -> list[str]:
    """The member that it is started in, or else all of them."""
    around = [member for member in (workspace or [])[1:] if within(scan.place.cwd, member)]
    return [max(around, key=len)] if around else workspace or []


def _python_dependencies(scan: Scan, folders: list[str]) -> list[str] | None:
    projects = [_pyproject(scan, file) for file in _present(scan, folders, "pyproject.toml")]
    if None in projects:
        return None
    specifiers = [entry for project in projects for entry in _requirements(table(project))]
    return [re.split(r"[~>=<!\[;,\s]", entry)[0] for entry in specifiers] if projects else None


def _requirements(pyproject: dict[str, Any]) -> Iterable[str]:
    lists = [
        dig(pyproject, "project", "dependencies"),
        *table(dig(pyproject, "project", "optional-dependencies")).values(),
        *table(pyproject.get("dependency-groups")).values(),
    ]
    return (entry for listed in lists if isinstance(listed, list) for entry in strings(listed))


def _node_dependencies(scan: Scan, folders: list[str]) -> list[str] | None:
    try:
        packages = [read_json(scan, file) for file in _present(scan, folders, "package.json")]
    except OverLimit:
        raise
    except Rejected:
        return None
    kinds = node_packages.EVERY_DEPENDENCY
    names = [name for each in packages for name in node_packages.dependencies(table(each), kinds)]
    return names if packages else None


def _present(scan: Scan, folders: list[str], name: str) -> list[str]:
    return [file for folder in folders if scan.disk.is_file(file := f"{folder}/{name}")]
