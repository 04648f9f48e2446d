"""Copilot's plugins. Their skills get a prefix only when two plugins clash."""

from typing import Any, NamedTuple

from pytest_skills.base.paths import basename, join, within
from pytest_skills.clients.copilot import reader
from pytest_skills.clients.copilot.reader import read_commands, read_skills
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.plugins import not_listed
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import dig, items, json_object, strings, table
from pytest_skills.discovery.skill import SKILL_FILE, Candidate

MANIFEST_FOLDERS = (".plugin", ".", ".github/plugin", ".claude-plugin")


class Plugin(NamedTuple):
    name: str
    folder: str


def given(scan: Scan) -> list[Plugin]:
    return [Plugin(basename(folder), folder) for folder in scan.place.plugin_dirs]


def installed(
    scan: Scan, home: str, state: dict[str, Any], settings: dict[str, Any]
) -> list[Plugin]:
    enabled = table(settings.get("enabledPlugins"))
    plugins = []
    for index, entry in enumerate(map(table, items(state.get("installedPlugins")))):
        plugin = Plugin(str(entry.get("name")), scan.place.locate(str(entry.get("cache_path"))))
        # Once settings.json has that table, the record's own switch is not read.
        identity = f"{plugin.name}@{entry.get('marketplace')}"
        if "enabledPlugins" in settings:
            is_on = enabled.get(identity)
            switch = Setting(scan, f"{home}/settings.json", ("enabledPlugins", identity))
        else:
            is_on = entry.get("enabled")
            switch = Setting(scan, f"{home}/config.json", ("installedPlugins", index, "enabled"))
        if is_on:
            plugins.append(plugin)
        else:
            cause = f'the plugin "{plugin.name}" is not enabled in {switch}'
            fix = f'set "{switch.key[-1]}" to true under {switch.key[0]}'
            scan.bar(plugin.folder, switch.problem("disabled", cause, fix))
    for name, market in table(settings.get("extraKnownMarketplaces")).items():
        if dig(market, "source", "source") != "directory":
            continue
        folder = scan.place.locate(str(dig(market, "source", "path")))
        for entry in map(table, items(_manifest(scan, folder, "marketplace.json").get("plugins"))):
            if enabled.get(f"{entry.get('name')}@{name}") and isinstance(entry.get("source"), str):
                plugins.append(Plugin(entry["name"], join(folder, entry["source"])))
    return plugins


def search(scan: Scan, plugins: list[Plugin]) -> dict[Candidate, str]:
    """Each skill, with its plugin's name."""
    return {s: plugin.name for plugin in plugins for s in scan.first_wins(_skills(scan, plugin))}


def commands(scan: Scan, plugins: list[Plugin]) -> list[Candidate]:
    folders = [folder for plugin in plugins for folder in _folders(scan, plugin, "commands")]
    return [command for folder in folders for command in read_commands(scan, folder)]


def _skills(scan: Scan, plugin: Plugin) -> list[Candidate]:
    folders = _folders(scan, plugin, "skills")
    found = [skill for folder in folders for skill in reader.search(scan, folder)]
    rooted = f"{plugin.folder}/{SKILL_FILE}"
    declared = "skills" in _manifest(scan, plugin.folder, "plugin.json")
    if not declared and not scan.disk.exists(folders[0]) and scan.disk.is_file(rooted):
        found = [scan.candidate(rooted)]
    listed = ", ".join(map(scan.show, folders)) or "no folder"
    cause = f'the plugin "{plugin.name}" gives only the skills in {listed}'
    manifest = Setting(scan, _manifest_file(scan, plugin.folder, "plugin.json"))
    scan.bar(plugin.folder, not_listed(manifest, cause))
    return read_skills(scan, found)


def _folders(scan: Scan, plugin: Plugin, kind: str) -> list[str]:
    """A path or a list replaces the usual folder; `{"paths": ...}` adds to it."""
    declared = _manifest(scan, plugin.folder, "plugin.json").get(kind, kind)
    paths = strings(declared)
    if isinstance(declared, dict):
        paths = [*([] if declared.get("exclusive") else [kind]), *strings(declared.get("paths"))]
    return [path for each in paths if within(path := join(plugin.folder, each), plugin.folder)]


def _manifest(scan: Scan, folder: str, name: str) -> dict[str, Any]:
    return json_object(scan, _manifest_file(scan, folder, name))


def _manifest_file(scan: Scan, folder: str, name: str) -> str:
    """The first that exists, or else the one to make."""
    paths = (join(folder, f"{place}/{name}") for place in MANIFEST_FOLDERS)
    return next(filter(scan.disk.is_file, paths), f"{folder}/{name}")
