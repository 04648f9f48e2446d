"""Which of Claude Code's plugins are on: given, installed, or lying in a skills folder."""

import os
from functools import cache, partial
from typing import Any

from pytest_skills.base.paths import basename, is_rooted, within
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.claude_code import marketplaces
from pytest_skills.clients.claude_code.catalog import CATALOG, Entry
from pytest_skills.clients.claude_code.folders import Root
from pytest_skills.clients.claude_code.manifest import MANIFEST, Plugin
from pytest_skills.clients.claude_code.policy import SURFACES
from pytest_skills.clients.claude_code.settings import (
    KNOWN_SCHEMA,
    PLUGIN_DIRS,
    Settings,
    config_folder,
)
from pytest_skills.clients.claude_code.trust import distrust
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import Layers, dig, items, json_object, strings, table


def given(scan: Scan) -> list[Plugin]:
    """Each --plugin-dir is a plugin, or a folder of plugins that have manifests."""
    disk = scan.disk
    plugins = []
    for folder in dict.fromkeys([*scan.place.plugin_dirs, *_from_variable(scan)]):
        is_one = disk.listing(folder).keys() & {".claude-plugin", "skills", "commands", "SKILL.md"}
        inner = [] if is_one else [f for f in disk.subfolders(folder) if _has_manifest(scan, f)]
        plugins += [Plugin(each) for each in inner or [folder]]
    return plugins


def _from_variable(scan: Scan) -> list[str]:
    listed = [each.strip() for each in scan.place.env.get(PLUGIN_DIRS, "").split(os.pathsep)]
    folders = [each for each in listed if is_rooted(each) or each.startswith("~/")]
    if folders and not scan.client.since(KNOWN_SCHEMA):
        scan.caveat(PLUGIN_DIRS, f"is known to be read only from {KNOWN_SCHEMA}")
    return [scan.place.locate(folder, tilde=True) for folder in folders]


def kept_off(settings: Settings, plugin: Plugin, name: str) -> Problem | None:
    """For a plugin that comes from no marketplace."""
    identity = f"{name}@{plugin.marketplace}"
    if settings.get("enabledPlugins", identity) is False:
        setting = settings.origin("enabledPlugins", identity)
        cause = f'enabledPlugins turns "{identity}" off in {setting}'
        return setting.problem("disabled", cause, "set it to true")
    return settings.policy.lock(name)


def installed(scan: Scan, settings: Settings) -> list[Plugin]:
    store = marketplaces.store_folder(scan)
    if scan.place.env.get("CLAUDE_CODE_PLUGIN_SEED_DIR"):
        scan.caveat("CLAUDE_CODE_PLUGIN_SEED_DIR", "supplies more marketplaces and plugins")
    records = table(json_object(scan, f"{store}/installed_plugins.json").get("plugins"))
    enabled = table(settings.added.get("enabledPlugins")) | table(settings.get("enabledPlugins"))
    market_named = cache(partial(marketplaces.find, scan, settings))
    for old in [identity for identity, state in enabled.items() if state is True]:
        name, at, market_name = old.partition("@")
        new = market_named(market_name).current_name(name) + at + market_name
        if new != old:
            enabled.setdefault(new, enabled.pop(old))
    unread = [key for values, _ in settings.ignored for key in table(values.get("enabledPlugins"))]
    plugins = []
    for identity in dict.fromkeys([*enabled, *records, *unread]):
        name, _, market_name = identity.partition("@")
        market = market_named(market_name)
        location, entry = market.location, market.entries.get(name)
        folders = copies = _install_paths(scan, items(records.get(identity)))
        if entry and entry.folder and market.is_in_place:
            folders = [entry.folder]
        if market.problem:
            whole = [location] if location and market.is_in_place and not market.entries else []
            for folder in [*folders[:1], *whole]:
                scan.bar(folder, market.problem)
            continue
        if not folders and entry and entry.is_remote and enabled.get(identity):
            file = settings.origin("enabledPlugins", identity, default=entry.setting.file).file
            scan.caveat(file, f'enables "{identity}", which a session may fetch later')
        if not folders:
            continue
        if enabled.get(identity) is not True:
            off = off_by_default(scan, Plugin(folders[0], entry))
            scan.bar(folders[0], off or _not_enabled(scan, settings, identity))
            # One that is turned off keeps its name from others; one that no file mentions does not.
            if entry and identity in enabled:
                plugins.append(Plugin(folders[0], entry, enabled=False))
        elif entry is None:
            known = f"{location}/{CATALOG}" if location else f"{store}/known_marketplaces.json"
            scan.bar(folders[0], _not_in_marketplace(Setting(scan, known), name, market_name))
        else:
            plugins += _checked(scan, Plugin(folders[0], entry, True, market_name), entry, copies)
    return plugins


def _checked(scan: Scan, plugin: Plugin, entry: Entry, copies: list[str]) -> list[Plugin]:
    """Of a wrong entry only the name counts, so only a copy that was installed earlier loads."""
    try:
        entry.check()
    except Rejected as rejected:
        if plugin.folder not in copies:
            scan.bar(plugin.folder, rejected.problem)
        bare = Entry(entry.setting, {"name": entry.name}, None, None)
        return [plugin._replace(folder=copy, entry=bare) for copy in copies[:1]]
    return [plugin]


def off_by_default(scan: Scan, plugin: Plugin) -> Problem | None:
    at = Setting(scan, f"{plugin.folder}/{MANIFEST}")
    fields = json_object(scan, at.file, bom=True)
    if plugin.entry and "defaultEnabled" in plugin.entry.fields:
        at, fields = plugin.entry.setting, plugin.entry.fields
    if fields.get("defaultEnabled") is not False:
        return None
    cause = f'"defaultEnabled" in {at} keeps the plugin off until a user enables it'
    return at.at("defaultEnabled").problem("disabled", cause, "remove that key")


def _not_enabled(scan: Scan, settings: Settings, identity: str) -> Problem:
    for values, problem in settings.ignored:
        if dig(values, "enabledPlugins", identity):
            return problem
    of_user = f"{config_folder(scan)}/settings.json"
    setting = settings.origin("enabledPlugins", identity, default=of_user)
    cause = f"the plugin {identity} is not enabled in {setting}"
    return setting.problem("disabled", cause, f'set "{identity}" to true under enabledPlugins')


def _not_in_marketplace(file: Setting, name: str, market: str) -> Problem:
    cause = f'by {file}, no known marketplace "{market}" lists the plugin "{name}"'
    fix = f"add the marketplace again, which renews {file}"
    return Problem("bad-config", cause, fix, at=file.locate())


def in_skills_folders(scan: Scan, roots: list[Root], settings: Settings) -> list[Plugin]:
    """Only the user's skills folder and the working directory's are searched for them."""
    policy, plugins = settings.policy, []
    forbidden = policy.plugins_only(*SURFACES)
    forbidden = forbidden or policy.refusal({"source": "skills-dir"}, "a skills folder")
    needs_trust = "a plugin in a project's skills folder loads"
    for root in roots:
        if root.source != "user" and (root.source, root.base) != ("project", scan.place.cwd):
            continue
        for folder in scan.disk.subfolders(root.skills):
            if basename(folder).startswith(".") or not _has_manifest(scan, folder):
                continue
            if off := switched_off(scan, folder, settings):
                scan.bar(folder, off, replace=True)
            elif off := forbidden or (
                None if root.source == "user" else distrust(scan, needs_trust)
            ):
                scan.bar(f"{folder}/skills", off, replace=True)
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
