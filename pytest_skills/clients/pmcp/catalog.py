"""Which packages pmcp reads, in order."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pytest_skills.base.errors import unknown
from pytest_skills.base.paths import basename, join
from pytest_skills.clients import node_packages
from pytest_skills.clients.shapes import TEXT, list_of
from pytest_skills.discovery.git import up_to
from pytest_skills.discovery.globs import expand
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    OverLimit,
    dig,
    items,
    json_object,
    read_toml,
    strings,
    table,
)

# The first release known to have each; they may have come sooner.
MORE_SOURCES = "0.13.1"
CONFIG_STOPS_AT_GIT = "0.13.2"
MORE_TABLES = "0.18.0"

LIST_KEYS = ("roots", "packages", "workspaces", "marketplaces", "scopes")


class Package(NamedTuple):
    name: str
    folder: str
    folders: tuple[str, ...]
    keywords: tuple[str, ...] = ()


def packages(scan: Scan) -> list[Package]:
    base, catalog = _read_catalog(scan)

    def paths(key: str) -> list[str]:
        return [scan.place.locate(path, base) for path in strings(catalog.get(key))]

    roots = paths("roots") if "roots" in catalog else [f"{base}/node_modules"]
    named = [_read_package(scan, folder) for root in roots for folder in _installed(scan, root)]
    named += [_read_package(scan, folder, basename(folder)) for folder in paths("packages")]
    tops = (top for path in strings(catalog.get("workspaces")) for top in _tops(scan, base, path))
    members = [member for top in tops for member in _members(scan, top, set())]
    named += [_read_package(scan, folder) for folder in members]
    scopes = tuple(strings(catalog.get("scopes")))
    kept = []
    for package in filter(None, named):
        if not scopes or package.name.startswith(scopes):
            kept.append(package)
        else:
            setting = Setting(scan, f"{base}/pmcp.toml", ("catalog", "scopes"))
            cause = f"scopes in {setting} leaves out {package.name}"
            scan.bar(package.folder, setting.problem("disabled", cause, "add its prefix to scopes"))
    return kept + [plugin for folder in paths("marketplaces") for plugin in _plugins(scan, folder)]


def _read_catalog(scan: Scan) -> tuple[str, dict[str, Any]]:
    """The nearest pmcp.toml's folder and [catalog]."""
    disk, client = scan.disk, scan.client
    upward = disk.upward(scan.place.cwd)
    if client.since(CONFIG_STOPS_AT_GIT):
        upward = up_to(upward, lambda folder: disk.exists(f"{folder}/.git")) or upward
    base = next((folder for folder in upward if disk.is_file(f"{folder}/pmcp.toml")), None)
    if base is None or client.is_guide or not client.since(MORE_SOURCES):
        return scan.place.cwd, {}
    config = read_toml(scan, f"{base}/pmcp.toml")
    catalog = table(config.get("catalog"))
    known = (*LIST_KEYS, "builtin", *(["validation"] if client.since(MORE_TABLES) else []))
    for key, value in catalog.items():
        setting = Setting(scan, f"{base}/pmcp.toml", ("catalog", key))
        if key not in known:
            problem = unknown("[catalog] key", key, known)
            raise setting.rejection(f"{setting} has an {problem}", "correct the key")
        if key in LIST_KEYS and not list_of(TEXT).fits(value):
            cause = f"{key} in {setting} is not a list of strings"
            raise setting.rejection(cause, "write it as such a list, in square brackets")
    if not client.since(MORE_TABLES):
        return base, catalog
    entries = map(table, table(config.get("marketplaces")).values())
    declared = [dig(entry, "source", "path") for entry in entries if entry.get("catalog") is True]
    folders = dict.fromkeys(strings([*catalog.get("marketplaces", []), *declared]))
    return base, {**catalog, "marketplaces": list(folders)}


def _tops(scan: Scan, base: str, path: str) -> list[str]:
    """Return the workspace roots that an entry of `workspaces` names. It may be a glob."""
    return expand(scan.disk, base, [path]) if "*" in path else [scan.place.locate(path, base)]


def _installed(scan: Scan, root: str) -> Iterator[str]:
    scan.searched.append(root)
    for child in scan.disk.subfolders(root):
        if basename(child).startswith("@"):
            yield from scan.disk.subfolders(child)
        elif not basename(child).startswith("."):
            yield child


def _read_package(scan: Scan, folder: str, fallback: str | None = None) -> Package | None:
    try:
        name = node_packages.manifest(scan, folder).get("name")
    except OverLimit as unread:
        scan.bar(folder, unread.problem)
        return None
    name = name if isinstance(name, str) and name else fallback
    if name is None:
        scan.bar(folder, node_packages.unreadable_manifest(scan, folder))
        return None
    return Package(name, folder, (folder,))


def _members(scan: Scan, root: str, seen: set[str]) -> list[str]:
    """Members before their root, so that each is credited with its own skills."""
    if scan.disk.resolve(root) in seen:
        return []
    seen.add(scan.disk.resolve(root))
    declared = json_object(scan, f"{root}/package.json").get("workspaces")
    folders = expand(scan.disk, root, strings(dig(declared, "packages") or declared))
    members = [folder for folder in folders if scan.disk.is_file(f"{folder}/package.json")]
    return [*(inner for member in members for inner in _members(scan, member, seen)), root]


def _plugins(scan: Scan, marketplace: str) -> Iterator[Package]:
    catalog = json_object(scan, f"{marketplace}/.claude-plugin/marketplace.json")
    for entry in map(table, items(catalog.get("plugins"))):
        name, source = entry.get("name"), entry.get("source")
        if isinstance(name, str) and isinstance(source, str):
            folder = join(marketplace, source)
            folders = [join(folder, path) for path in strings(entry.get("skills"))] or [folder]
            yield Package(name, folder, tuple(folders), tuple(strings(entry.get("keywords"))))
