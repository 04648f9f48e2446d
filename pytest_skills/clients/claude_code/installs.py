"""Which of Claude Code's plugins are on: given, installed, or lying in a skills folder."""

from typing import Any

from pytest_skills.base.paths import basename, within
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.claude_code.catalog import read_catalog
from pytest_skills.clients.claude_code.folders import Root
from pytest_skills.clients.claude_code.manifest import MANIFEST, Plugin
from pytest_skills.clients.claude_code.settings import config_folder
from pytest_skills.discovery.git import up_to
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import dig, items, json_object, strings, table


def given(scan: Scan) -> list[Plugin]:
    """Each --plugin-dir is a plugin, or a folder of plugins that have manifests."""
    disk = scan.disk
    plugins = []
    for folder in scan.place.plugin_dirs:
        is_one = disk.listing(folder).keys() & {".claude-plugin", "skills", "commands", "SKILL.md"}
        inner = [] if is_one else [f for f in disk.subfolders(folder) if _has_manifest(scan, f)]
        plugins += [Plugin(each, {}) for each in inner or [folder]]
    return plugins


def installed(scan: Scan, settings: dict[str, Any]) -> list[Plugin]:
    store = f"{config_folder(scan)}/plugins"
    markets = table(settings.get("extraKnownMarketplaces"))
    markets = {**markets, **json_object(scan, f"{store}/known_marketplaces.json")}
    records = table(json_object(scan, f"{store}/installed_plugins.json").get("plugins"))
    enabled = table(settings.get("enabledPlugins"))
    plugins = []
    for identity in dict.fromkeys([*enabled, *records]):
        name, _, market_name = identity.partition("@")
        market = markets.get(market_name)
        where = dig(market, "installLocation") or dig(market, "source", "path")
        location = scan.place.locate(str(where))
        try:
            listed = next((e for e in read_catalog(scan, location) if e.name == name), None)
        except Rejected:
            listed = None
        entry = listed.fields if listed else None
        folders = _install_paths(scan, items(records.get(identity)))
        source = dig(entry, "source")
        if dig(market, "source", "source") == "directory" and listed and listed.folder:
            folders = [listed.folder]
        if not folders:
            continue
        if enabled.get(identity) is not True:
            fix = f'set "{identity}" to true under enabledPlugins in settings.json'
            scan.bar(folders[0], Problem("disabled", f"the plugin {identity} is not enabled", fix))
            plugins += [Plugin(folders[0], entry, enabled=False)] if entry else []
        elif entry is None:
            cause = f'no known marketplace "{market_name}" lists the plugin "{name}"'
            scan.bar(folders[0], Problem("bad-config", cause, "add the marketplace again"))
        elif isinstance(source, str) and source != "." and not source.startswith("./"):
            cause = f'the source "{source}" in its catalog entry lacks ./'
            scan.bar(folders[0], Problem("bad-config", cause, f'write "./{source}"'))
        else:
            plugins.append(Plugin(folders[0], entry))
    return plugins


def in_skills_folders(scan: Scan, roots: list[Root], settings: dict[str, Any]) -> list[Plugin]:
    """Only the user's skills folder and the working directory's are searched for them."""
    plugins = []
    for root in roots:
        if root.source != "user" and (root.source, root.base) != ("project", scan.place.cwd):
            continue
        for folder in scan.disk.subfolders(root.skills):
            if basename(folder).startswith(".") or not _has_manifest(scan, folder):
                continue
            if off := switched_off(scan, folder, settings):
                scan.bar(folder, off, replace=True)
            elif root.source == "user" or _is_trusted(scan):
                plugins.append(Plugin(folder, {}))
            else:
                cause = "a plugin in a project's skills folder loads only once that is trusted"
                problem = Problem("untrusted", cause, "accept the trust dialog")
                scan.bar(f"{folder}/skills", problem, replace=True)
    return plugins


def switched_off(scan: Scan, folder: str, settings: dict[str, Any]) -> Problem | None:
    """For a plugin in a skills folder. This turns off the folder's own SKILL.md too."""
    enabled = table(settings.get("enabledPlugins"))
    if not enabled or not _has_manifest(scan, folder):
        return None
    name = json_object(scan, f"{folder}/{MANIFEST}", bom=True).get("name") or basename(folder)
    if enabled.get(f"{name}@skills-dir") is not False:
        return None
    return Problem("disabled", f'enabledPlugins turns "{name}@skills-dir" off', "set it to true")


def _has_manifest(scan: Scan, folder: str) -> bool:
    return ".claude-plugin" in scan.disk.listing(folder) and scan.disk.is_file(
        f"{folder}/{MANIFEST}"
    )


def _install_paths(scan: Scan, records: list[Any]) -> list[str]:
    """Those installed for every project, or for this one."""
    place = scan.place
    here = [
        record
        for record in map(table, records)
        if within(place.cwd, place.locate(str(record.get("projectPath", "."))))
    ]
    return [place.locate(path) for path in strings([record.get("installPath") for record in here])]


def _is_trusted(scan: Scan) -> bool:
    """Trust reaches down from the repository's root, but not from above it."""
    place, disk = scan.place, scan.disk
    state = json_object(scan, f"{place.from_env('CLAUDE_CONFIG_DIR', place.home)}/.claude.json")
    folders = up_to(disk.upward(place.cwd), lambda folder: disk.exists(f"{folder}/.git"))
    return any(dig(state, "projects", f, "hasTrustDialogAccepted") for f in folders or [place.cwd])
