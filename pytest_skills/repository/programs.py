"""The names of the programs that the repository's packages provide."""

import json
import re
from collections.abc import Iterator
from typing import Any

from pytest_skills.base.paths import basename, parent
from pytest_skills.discovery.disk import Disk
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.samples import why_passed_over

_MANIFESTS = ("package.json", "pyproject.toml")


def programs_of(repository: Repository) -> set[str]:
    """Return each program's name, and its package's, which `npx` and `uvx` take for it."""
    disk, top = repository.disk, repository.top
    names = {*_of_crates(disk, top), *_of_go_module(disk, top)}
    for file in repository.inventory.noted:
        if basename(file) in _MANIFESTS and not why_passed_over(repository.relative(file)):
            read = _of_npm_package if file.endswith(".json") else _of_python_package
            names.update(read(disk.text(file) or ""))
    return {name for name in names if isinstance(name, str) and name}


def _of_npm_package(text: str) -> list[Any]:
    try:
        manifest = _table(json.loads(text.removeprefix("\ufeff"))) if '"bin"' in text else {}
    except (ValueError, RecursionError):
        return []
    name, programs = manifest.get("name"), manifest.get("bin")
    if not programs or not isinstance(name, str):
        return []
    return [name, *(programs if isinstance(programs, dict) else [basename(name)])]


def _of_python_package(text: str) -> list[str]:
    manifest = _toml(text) if "scripts" in text else {}
    tables = (_table(manifest.get("project")), _table(_table(manifest.get("tool")).get("poetry")))
    return [
        str(name)
        for table in tables
        if (scripts := _table(table.get("scripts")))
        for name in (table.get("name", ""), *scripts)
    ]


def _of_crates(disk: Disk, top: str) -> Iterator[str]:
    for folder in (top, f"{top}/cli", *disk.subfolders(f"{top}/crates")):
        manifest = _toml(disk.text(f"{folder}/Cargo.toml") or "")
        binaries = manifest.get("bin")
        for table in (manifest.get("package"), *(binaries if isinstance(binaries, list) else ())):
            yield str(_table(table).get("name", ""))


def _of_go_module(disk: Disk, top: str) -> Iterator[str]:
    if module := re.search(r"(?m)^module\s+(\S+)", disk.text(f"{top}/go.mod") or ""):
        path = module[1]
        yield basename(parent(path) if re.search(r"/v\d+$", path) else path)
        yield from map(basename, disk.subfolders(f"{top}/cmd"))


def _toml(text: str) -> dict[str, Any]:
    """Return the file's tables. A broken file has none here: its packer tells why."""
    if not text:
        return {}
    import tomllib

    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        return {}


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
