"""Which packages Intent reads: all of node_modules, and whatever dependencies lead to."""

import re
from posixpath import relpath
from typing import TYPE_CHECKING, Any, NamedTuple

from pytest_skills.base.problem import Problem
from pytest_skills.clients import node_packages
from pytest_skills.clients.intent.workspace import members, workspace_root
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import dig, table

if TYPE_CHECKING:
    from semver import Version

FOLLOWED = ("dependencies", "peerDependencies")
PNP_FILES = (".pnp.cjs", ".pnp.js")
_LOOSE_VERSION = re.compile(r"(?<![0-9])[0-9]{1,16}(\.[0-9]{1,16}){0,2}(?![0-9])")


class Package(NamedTuple):
    name: str
    folder: str
    version: str
    in_workspace: bool


def packages(scan: Scan) -> list[Package]:
    """One for each name: the least nested, then the newest, then the first that is reached."""
    cwd, disk = scan.place.cwd, scan.disk
    search = _Search(scan)
    if not disk.exists(f"{cwd}/node_modules") and not _note_pnp(scan):
        _refuse_deno(scan)
    for member in members(scan, cwd):
        search.visit_installed(member)
        search.follow(member, FOLLOWED)
    from_members = len(search.chosen)
    scan.searched.append(f"{cwd}/node_modules")
    search.visit_installed(cwd)
    for package in list(search.chosen.values()):
        search.follow(package.folder)
    search.follow(cwd, (*FOLLOWED, "devDependencies"))
    if len(search.chosen) == from_members:
        _note_pnp(scan)
    if not search.chosen:
        for folder in _nested(scan, cwd):
            if search.visit(folder):
                search.follow(folder)
    for loser in search.losers:
        winner = scan.show(search.chosen[loser.name].folder)
        cause = f"{loser.name} is also installed in {winner}, which wins"
        scan.bar(loser.folder, Problem("shadowed", cause, "install one version of it"))
    return list(search.chosen.values())


class _Search:
    def __init__(self, scan: Scan) -> None:
        self.chosen: dict[str, Package] = {}
        self.losers: list[Package] = []
        self._scan = scan
        root = workspace_root(scan, scan.place.cwd)
        self._own = set(map(scan.disk.resolve, members(scan, root))) if root else set()
        self._visited: set[str] = set()
        self._followed: set[str] = set()

    def visit_installed(self, folder: str) -> None:
        for package in node_packages.installed(self._scan, f"{folder}/node_modules"):
            self.visit(package)

    def visit(self, folder: str) -> bool:
        """Whether it is a package with skills, not seen before."""
        real = self._scan.disk.resolve(folder)
        if real in self._visited:
            return False
        self._visited.add(real)
        package = _read_package(self._scan, folder, real in self._own)
        if package is None:
            return False
        earlier = self.chosen.setdefault(package.name, package)
        if earlier is not package:
            loser, self.chosen[package.name] = sorted((package, earlier), key=self._rank)
            self.losers.append(loser)
        return True

    def follow(self, start: str, kinds: tuple[str, ...] | None = None) -> None:
        """Visit all that `start` depends on, depth first. A project gives its `kinds`."""
        start = self._scan.disk.resolve(start)
        pending = self._needed_by(start, kinds) if kinds else self._unfollowed(start)
        while pending:
            self.visit(folder := pending.pop())
            pending += self._unfollowed(folder)

    def _unfollowed(self, folder: str) -> list[str]:
        if folder in self._followed:
            return []
        self._followed.add(folder)
        return self._needed_by(folder, FOLLOWED)

    def _needed_by(self, folder: str, kinds: tuple[str, ...]) -> list[str]:
        """The last one first."""
        scan = self._scan
        names = node_packages.dependencies(node_packages.manifest(scan, folder), kinds)
        found = (node_packages.resolve(scan, name, folder) for name in reversed(names))
        return [scan.disk.resolve(each) for each in found if each]

    def _rank(self, package: Package) -> tuple[int, list["Version"]]:
        return -relpath(package.folder, self._scan.place.cwd).count("/"), _parsed(package.version)


def _parsed(version: str) -> list["Version"]:
    """Its semantic version, or else its first numbers. Empty, and so lowest, without either."""
    from semver import Version

    exact = version.strip().removeprefix("v")
    if len(exact) <= 256 and Version.is_valid(exact):
        return [Version.parse(exact)]
    loose = _LOOSE_VERSION.search(version)
    try:
        return [Version.parse(loose[0], optional_minor_and_patch=True)] if loose else []
    except ValueError:
        return []


def _note_pnp(scan: Scan) -> bool:
    files = (f"{above}/{name}" for above in scan.disk.upward(scan.place.cwd) for name in PNP_FILES)
    if file := next(filter(scan.disk.exists, files), None):
        scan.caveat(file, "is code that finds packages outside node_modules")
    return bool(file)


def _refuse_deno(scan: Scan) -> None:
    setting = Setting(scan, f"{scan.place.cwd}/deno.json", ("nodeModulesDir",))
    if scan.disk.exists(setting.file):
        cause = f"{setting} has no node_modules beside it, which stops {scan.client}"
        raise setting.rejection(cause, 'set "nodeModulesDir" to "auto", and install again')


def _nested(scan: Scan, start: str) -> list[str]:
    """Every package below `start`, depth first."""
    folders: dict[str, str] = {}
    pending = [start]
    while pending:
        folder = pending.pop()
        if (real := scan.disk.resolve(folder)) not in folders:
            folders[real] = folder
            pending += reversed(node_packages.installed(scan, f"{folder}/node_modules"))
    return list(folders.values())[1:]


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
    version = manifest["version"] if isinstance(manifest.get("version"), str) else "0.0.0"
    return Package(name, folder, version, in_workspace)


def _says_where_it_is_from(manifest: dict[str, Any]) -> bool:
    def is_text(value: Any) -> bool:
        return isinstance(value, str) and bool(value)

    intent, repository = table(manifest.get("intent")), manifest.get("repository")
    complete = intent.get("version") == 1 and all(is_text(intent.get(k)) for k in ("repo", "docs"))
    return complete or is_text(repository) or is_text(dig(repository, "url"))
