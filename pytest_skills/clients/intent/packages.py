"""Which packages Intent reads: all of node_modules, and whatever dependencies lead to."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pytest_skills.base.problem import Problem
from pytest_skills.clients import node_packages
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import dig, table

FOLLOWED = ("dependencies", "peerDependencies")


class Package(NamedTuple):
    name: str
    folder: str
    version: tuple[int, ...]
    in_workspace: bool


def workspace_root(scan: Scan) -> str | None:
    upward = scan.disk.upward(scan.place.cwd)
    return next((folder for folder in upward if _patterns(scan, folder)), None)


def packages(scan: Scan) -> list[Package]:
    """One for each name: the least nested, then the newest."""
    cwd = scan.place.cwd
    root = workspace_root(scan)
    own = {scan.disk.resolve(member) for member in _members(scan, root)} if root else set()
    found: dict[str, Package | None] = {}
    followed: set[str] = set()

    def visit(folder: str) -> None:
        real = scan.disk.resolve(folder)
        if real not in found:
            found[real] = _read_package(scan, folder, real in own)

    def follow(start: str, kinds: tuple[str, ...] = FOLLOWED) -> None:
        for dependency in _reachable(scan, start, kinds, followed):
            visit(dependency)

    for member in _members(scan, cwd):
        for folder in node_packages.installed(scan, f"{member}/node_modules"):
            visit(folder)
        follow(member)
    scan.searched.append(f"{cwd}/node_modules")
    for folder in node_packages.installed(scan, f"{cwd}/node_modules"):
        visit(folder)
    for package in list(filter(None, found.values())):
        follow(package.folder)
    follow(cwd, (*FOLLOWED, "devDependencies"))
    if not any(found.values()):
        for folder in _nested(scan, cwd):
            visit(folder)
    return _one_of_each_name(scan, list(filter(None, found.values())))


def _patterns(scan: Scan, folder: str) -> list[str] | None:
    declared = node_packages.workspace_patterns(node_packages.manifest(scan, folder))
    return node_packages.pnpm_patterns(scan, folder) or declared


def _members(scan: Scan, root: str) -> list[str]:
    return node_packages.members(scan, root, _patterns(scan, root) or [])


def _reachable(scan: Scan, start: str, kinds: tuple[str, ...], followed: set[str]) -> Iterator[str]:
    pending = [(scan.disk.resolve(start), kinds)]
    while pending:
        folder, kinds = pending.pop()
        for name in node_packages.dependencies(node_packages.manifest(scan, folder), kinds):
            dependency = node_packages.resolve(scan, name, folder)
            if dependency and (real := scan.disk.resolve(dependency)) not in followed:
                followed.add(real)
                pending.append((real, FOLLOWED))
                yield real


def _nested(scan: Scan, start: str) -> list[str]:
    folders = dict.fromkeys([start])
    pending = [start]
    while pending:
        for folder in node_packages.installed(scan, f"{pending.pop()}/node_modules"):
            if (real := scan.disk.resolve(folder)) not in folders:
                folders[real] = None
                pending.append(real)
    return list(folders)[1:]


def _read_package(scan: Scan, folder: str, in_workspace: bool) -> Package | None:
    if not scan.disk.exists(f"{folder}/skills"):
        scan.bar(folder, node_packages.elsewhere_in_package(scan, "skills/"))
        return None
    manifest = node_packages.manifest(scan, folder)
    if not manifest:
        scan.bar(folder, node_packages.unreadable_manifest(scan, folder))
        return None
    name = manifest["name"] if isinstance(manifest.get("name"), str) else "unknown"
    if not _says_where_it_is_from(manifest):
        setting = node_packages.setting(scan, folder, "repository")
        cause = f'{setting} has no "repository", nor a complete "intent"'
        scan.bar(folder, setting.problem("bad-config", cause, 'add "repository"'))
        return None
    numbers = re.findall(r"[0-9]{1,16}", str(manifest.get("version", "0.0.0")))[:3]
    return Package(name, folder, tuple(map(int, numbers)), in_workspace)


def _says_where_it_is_from(manifest: dict[str, Any]) -> bool:
    def is_text(value: Any) -> bool:
        return isinstance(value, str) and bool(value)

    intent, repository = table(manifest.get("intent")), manifest.get("repository")
    complete = intent.get("version") == 1 and all(is_text(intent.get(k)) for k in ("repo", "docs"))
    return complete or is_text(repository) or is_text(dig(repository, "url"))


def _one_of_each_name(scan: Scan, found: list[Package]) -> list[Package]:
    from posixpath import relpath

    def rank(package: Package) -> tuple[int, tuple[int, ...]]:
        return -relpath(package.folder, scan.place.cwd).count("/"), package.version

    chosen: dict[str, Package] = {}
    for package in sorted(found, key=rank, reverse=True):
        winner = chosen.setdefault(package.name, package)
        if winner is not package:
            cause = f"{package.name} is also installed in {scan.show(winner.folder)}, which wins"
            scan.bar(package.folder, Problem("shadowed", cause, "install one version of it"))
    return list(chosen.values())
