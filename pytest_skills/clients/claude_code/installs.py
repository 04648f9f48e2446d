"""Which of Claude Code's plugins are on: given, installed, or lying in a skills folder."""

from typing import Any

from pytest_skills.base.paths import basename, within
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.claude_code.catalog import CATALOG, Entry, read_catalog
from pytest_skills.clients.claude_code.folders import Root
from pytest_skills.clients.claude_code.manifest import MANIFEST, Plugin
from pytest_skills.clients.claude_code.settings import config_folder
from pytest_skills.discovery.git import up_to
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    Layers,
    OverLimit,
    dig,
    items,
    json_object,
    strings,
    table,
)


def given(scan: Scan) -> list[Plugin]:
    """Each --plugin-dir is a plugin, or a folder of plugins that have manifests."""
    disk = scan.disk
    plugins = []
    for folder in scan.place.plugin_dirs:
        is_one = disk.listing(folder).keys() & {".claude-plugin", "skills", "commands", "SKILL.md"}
        inner = [] if is_one else [f for f in disk.subfolders(folder) if _has_manifest(scan, f)]
        plugins += [Plugin(each) for each in inner or [folder]]
    return plugins


def installed(scan: Scan, settings: Layers) -> list[Plugin]:
    store = f"{config_folder(scan)}/plugins"
    markets = table(settings.get("extraKnownMarketplaces"))
    markets = {**markets, **json_object(scan, f"{store}/known_marketplaces.json")}
    records = table(json_object(scan, f"{store}/installed_plugins.json").get("plugins"))
    enabled = table(settings.get("enabledPlugins"))
    plugins = []
    catalogs: dict[str, dict[str, Entry]] = {}
    for identity in dict.fromkeys([*enabled, *records]):
        name, _, market_name = identity.partition("@")
        market = markets.get(market_name)
        where = dig(market, "installLocation") or dig(market, "source", "path")
        location = scan.place.locate(str(where))
        folders = _install_paths(scan, items(records.get(identity)))
        is_in_place = dig(market, "source", "source") == "directory"
        try:
            if location not in catalogs:
                entries = reversed(read_catalog(scan, location))
                catalogs[location] = {e.name: e for e in entries if isinstance(e.name, str)}
        except Rejected as broken:
            for folder in [*folders[:1], *([location] if is_in_place else [])]:
                scan.bar(folder, broken.problem)
            continue
        entry = catalogs[location].get(name)
        if is_in_place and entry and entry.folder:
            folders = [entry.folder]
        if not folders:
            continue
        if enabled.get(identity) is not True:
            off = off_by_default(scan, Plugin(folders[0], entry))
            scan.bar(folders[0], off or _not_enabled(scan, settings, identity))
            plugins += [Plugin(folders[0], entry, enabled=False)] if entry else []
        elif entry is None:
            known = f"{location}/{CATALOG}" if where else f"{store}/known_marketplaces.json"
            scan.bar(folders[0], _not_in_marketplace(Setting(scan, known), name, market_name))
        else:
            try:
                entry.check()
                plugins.append(Plugin(folders[0], entry, marketplace=market_name))
            except Rejected as rejected:
                scan.bar(folders[0], rejected.problem)
    return plugins


def off_by_default(scan: Scan, plugin: Plugin) -> Problem | None:
    at = Setting(scan, f"{plugin.folder}/{MANIFEST}")
    fields = json_object(scan, at.file, bom=True)
    if plugin.entry and "defaultEnabled" in plugin.entry.fields:
        at, fields = plugin.entry.setting, plugin.entry.fields
    if fields.get("defaultEnabled") is not False:
        return None
    cause = f'"defaultEnabled" in {at} keeps the plugin off until a user enables it'
    return at.at("defaultEnabled").problem("disabled", cause, "remove that key")


def _not_enabled(scan: Scan, settings: Layers, identity: str) -> Problem:
    of_user = f"{config_folder(scan)}/settings.json"
    setting = settings.origin("enabledPlugins", identity, default=of_user)
    cause = f"the plugin {identity} is not enabled in {setting}"
    return setting.problem("disabled", cause, f'set "{identity}" to true under enabledPlugins')


def _not_in_marketplace(file: Setting, name: str, market: str) -> Problem:
    cause = f'by {file}, no known marketplace "{market}" lists the plugin "{name}"'
    fix = f"add the marketplace again, which renews {file}"
    return Problem("bad-config", cause, fix, at=file.locate())


def in_skills_folders(scan: Scan, roots: list[Root], settings: Layers) -> list[Plugin]:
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
            elif root.source != "user" and (distrust := _distrust(scan)):
                scan.bar(f"{folder}/skills", distrust, replace=True)
            else:
                plugins.append(Plugin(folder, marketplace="skills-dir"))
    return plugins


def switched_off(scan: Scan, folder: str, settings: Layers) -> Problem | None:
    """For a plugin in a skills folder. This turns off the folder's own SKILL.md too."""
    enabled = table(settings.get("enabledPlugins"))
    if not enabled or not _has_manifest(scan, folder):
        return None
    name = json_object(scan, f"{folder}/{MANIFEST}", bom=True).get("name") or basename(folder)
    if enabled.get(f"{name}@skills-dir") is not False:
        return None
    setting = settings.origin("enabledPlugins", f"{name}@skills-dir")
    cause = f'enabledPlugins turns "{name}@skills-dir" off in {setting}'
    return setting.problem("disabled", cause, "set it to true")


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


def _distrust(scan: Scan) -> Problem | None:
    """Trust reaches down from the repository's root, but not from above it."""
    place, disk = scan.place, scan.disk
    file = f"{place.from_env('CLAUDE_CONFIG_DIR', place.home)}/.claude.json"
    try:
        state = json_object(scan, file)
    except OverLimit as unread:
        return unread.problem
    folders = up_to(disk.upward(place.cwd), lambda folder: disk.exists(f"{folder}/.git"))
    if any(dig(state, "projects", f, "hasTrustDialogAccepted") for f in folders or [place.cwd]):
        return None
    record = Setting(scan, file, ("projects", place.cwd, "hasTrustDialogAccepted"))
    cause = f"a plugin in a project's skills folder loads only once {record} records trust in it"
    fix = f"accept the trust dialog, which writes to {record}"
    return Problem("untrusted", cause, fix, at=record.locate())
