"""Copilot's plugins. Their skills get a prefix only when two plugins clash."""

from typing import Any, NamedTuple

from pytest_skills.base.paths import basename, within
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.copilot import reader
from pytest_skills.clients.copilot.catalog import Entry, read_catalog
from pytest_skills.clients.copilot.manifest import (
    OWN_FOLDER,
    Manifest,
    component_folders,
    read_manifest,
)
from pytest_skills.clients.copilot.reader import read_commands, read_skills
from pytest_skills.clients.copilot.settings import Layer, Settings
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.plugins import not_listed
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import OverLimit, dig
from pytest_skills.discovery.skill import SKILL_FILE, Candidate

_BUILT_IN_MARKETPLACES = ("copilot-plugins", "awesome-copilot")
BY_FLAG = Problem(
    "disabled",
    "folders given by a flag reach a session, but not `copilot skill list`",
    "install it instead",
)


class Plugin(NamedTuple):
    name: str
    folder: str
    # Why only a session has it, or only `copilot skill list`.
    unlisted: Problem | None = None
    unoffered: Problem | None = None

    def mark(self, skill: Candidate) -> Candidate:
        skill.unlisted, skill.unoffered = self.unlisted, self.unoffered
        skill.plugins = (self.name,)
        return skill


def given(scan: Scan) -> list[Plugin]:
    return [Plugin(basename(folder), folder, BY_FLAG) for folder in scan.place.plugin_dirs]


def installed(scan: Scan, settings: Settings) -> list[Plugin]:
    if scan.place.env.get("COPILOT_PLUGIN_DIR_ONLY") == "true":
        cause = "COPILOT_PLUGIN_DIR_ONLY leaves only the plugins given by --plugin-dir"
        for plugin in _known(scan, settings, [settings.user, *settings.shared]):
            scan.bar(plugin.folder, Problem("disabled", cause, "unset that variable"))
        return []
    layers, managed = [settings.user, *settings.shared], settings.managed
    listed = _known(scan, settings, layers)
    in_session = _known(scan, settings, [*layers, managed]) if managed.values else listed
    for record, entry in settings.records:
        plugin = _recorded(scan, settings, entry)
        if "cache_path" not in entry and in_session.get(plugin, True) is None:
            cause = f'a session skips "{plugin.name}", whose record in {record} has no cache_path'
            in_session = in_session | {plugin: record.problem("bad-config", cause, "add it")}
    if ban := settings.no_marketplaces():
        copies = {_recorded(scan, settings, entry) for _, entry in settings.records}
        in_session = {
            each: off if each in copies else off or ban for each, off in in_session.items()
        }
    _note_downloads(scan, settings, [*layers, managed])
    plugins = []
    for plugin, off in (listed | in_session).items():
        is_listed = plugin in listed and not listed[plugin]
        if plugin not in in_session:
            cause = f'{managed.file} gives another source for the marketplace of "{plugin.name}"'
            off = managed.file.problem("disabled", cause, "remove that marketplace")
        if is_listed:
            plugins.append(plugin._replace(unoffered=off))
        elif off:
            scan.bar(plugin.folder, off)
        else:
            cause = f"a session heeds {managed.file}, but `copilot skill list` does not"
            plugins.append(plugin._replace(unlisted=Problem("disabled", cause, "install it too")))
    return plugins


def _known(scan: Scan, settings: Settings, layers: list[Layer]) -> dict[Plugin, Problem | None]:
    """Each plugin that is installed or in a local marketplace, with why it is off."""
    switches = _strongest(layers, "enabledPlugins")
    markets = _marketplaces(layers)
    local = {name: layer.marketplace_folder(scan, name) for name, layer in markets.items()}
    offered = {
        f"{listed.name}@{market}": Plugin(listed.name, listed.folder)
        for market, folder in local.items()
        for listed in (_entries(scan, folder) if folder else ())
        if listed.folder and f"{listed.name}@{market}" in switches
    }
    # A marketplace in a .local.json file hides only the copies of the plugins that it gives.
    hiding = _marketplaces([each for each in (*layers, *settings.nearby) if not each.is_local])
    known: dict[Plugin, Problem | None] = {}

    def add(plugin: Plugin, switch: Setting, is_on: object) -> None:
        cause = f'the plugin "{plugin.name}" is not enabled in {switch}'
        fix = f'set "{switch.key[-1]}" to true under {switch.key[0]}'
        if known.get(plugin, True) is not None:
            known[plugin] = None if is_on else switch.problem("disabled", cause, fix)

    def add_switched(plugin: Plugin, identity: str) -> None:
        layer, key = switches.get(identity, settings.user), ("enabledPlugins", identity)
        add(plugin, layer.file.at(*key), dig(layer.values, *key))

    for record, entry in settings.records:
        plugin, market = _recorded(scan, settings, entry), entry["marketplace"]
        identity = f"{plugin.name}@{market}"
        layer = markets[market] if identity in offered else hiding.get(market)
        if layer and (path := layer.marketplace_path(market)):
            folder = layer.marketplace_folder(scan, market)
            shown = scan.show(folder) if folder else path
            cause = f'"{market}" is the folder {shown}, so no installed copy loads'
            setting = layer.file.at("extraKnownMarketplaces", market)
            if not (folder and within(plugin.folder, folder)):
                known[plugin] = setting.problem("disabled", cause, "remove that marketplace")
        # Once the user's settings have that table, the record's own switch is read only for a
        # plugin that was installed directly.
        elif market and (identity in switches or "enabledPlugins" in settings.user.values):
            add_switched(plugin, identity)
        else:
            add(plugin, record.at("enabled"), entry["enabled"])
    for identity, plugin in offered.items():
        add_switched(plugin, identity)
    return known


def _recorded(scan: Scan, settings: Settings, entry: dict[str, Any]) -> Plugin:
    usual = f"{settings.home}/installed-plugins/{entry['marketplace']}/{entry['name']}"
    return Plugin(entry["name"], scan.place.locate(str(entry.get("cache_path", usual))))


def _strongest(layers: list[Layer], key: str) -> dict[str, Layer]:
    """The layer that decides each entry of a table."""
    return {name: layer for layer in layers for name in layer.values.get(key, {})}


def _marketplaces(layers: list[Layer]) -> dict[str, Layer]:
    return _strongest(sorted(layers, key=lambda layer: layer.source_rank), "extraKnownMarketplaces")


def _note_downloads(scan: Scan, settings: Settings, layers: list[Layer]) -> None:
    """A session fetches the plugins that are enabled and not yet installed."""
    present = {f"{entry['name']}@{entry['marketplace']}" for _, entry in settings.records}
    markets = _marketplaces(layers)
    for identity, layer in _strongest(layers, "enabledPlugins").items():
        name = identity.rpartition("@")[2]
        source = ("extraKnownMarketplaces", name, "source", "source")
        is_remote = name in _BUILT_IN_MARKETPLACES or (
            name in markets and dig(markets[name].values, *source) != "directory"
        )
        if is_remote and layer.values["enabledPlugins"][identity] and identity not in present:
            scan.caveat(layer.file.file, f'enables "{identity}", which a session would download')


def search(scan: Scan, plugins: list[Plugin]) -> dict[Candidate, str]:
    """Each skill, with its plugin's name."""
    return {
        plugin.mark(skill): plugin.name
        for plugin in plugins
        for skill in scan.first_wins(_skills(scan, plugin))
    }


def commands(scan: Scan, plugins: list[Plugin]) -> list[Candidate]:
    return [
        plugin.mark(command)
        for plugin in plugins
        for folder in _command_folders(scan, plugin)
        for command in read_commands(scan, folder)
    ]


def _entries(scan: Scan, marketplace: str) -> list[Entry]:
    try:
        catalog = read_catalog(scan, marketplace)
        if catalog:
            catalog.check()
    except OverLimit:
        raise
    except Rejected as rejected:
        scan.bar(marketplace, rejected.problem)
        return []
    return catalog.entries() if catalog else []


def _skills(scan: Scan, plugin: Plugin) -> list[Candidate]:
    manifest = read_manifest(scan, plugin.folder)
    declared = manifest.declared("skills")
    try:
        manifest.check()
        folders = component_folders(manifest.file.at("skills"), declared, plugin.folder)
    except Rejected as rejected:
        scan.bar(plugin.folder, rejected.problem)
        return []
    found = [skill for folder in folders for skill in reader.search(scan, folder)]
    rooted = f"{plugin.folder}/{SKILL_FILE}"
    is_bare = declared is None and not manifest.is_portable and not scan.disk.exists(folders[0])
    if is_bare and scan.disk.is_file(rooted):
        found = [scan.candidate(rooted)]
    listed = ", ".join(map(scan.show, folders)) or "no folder"
    cause = f'the plugin "{plugin.name}" gives only the skills in {listed}'
    unlisted = not_listed(manifest.file, cause)
    if manifest.is_portable:
        unlisted = Problem(unlisted.code, cause, f"move its folder into {listed}")
    scan.bar(plugin.folder, _passed_over(scan, plugin, manifest) or unlisted)
    return read_skills(scan, found)


def _passed_over(scan: Scan, plugin: Plugin, used: Manifest) -> Problem | None:
    """Why the plugin has no manifest, if it has one that cannot be parsed."""
    try:
        if used.content is None:
            read_manifest(scan, plugin.folder, strictly=True)
    except Rejected as broken:
        cause = f"{broken.problem.cause}, so Copilot ignores the paths in it"
        return broken.problem._replace(cause=cause)
    return None


def _command_folders(scan: Scan, plugin: Plugin) -> list[str]:
    manifest = read_manifest(scan, plugin.folder)
    top = f"{plugin.folder}/{OWN_FOLDER}" if manifest.is_portable else plugin.folder
    try:
        manifest.check()
        return component_folders(manifest.file.at("commands"), manifest.declared("commands"), top)
    except Rejected:
        return []
