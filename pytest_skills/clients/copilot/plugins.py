"""Copilot's plugins. Their skills get a prefix only when two plugins clash."""

from typing import Any, NamedTuple

from pytest_skills.base.paths import basename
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
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.plugins import not_listed
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import OverLimit, dig, items, table
from pytest_skills.discovery.skill import SKILL_FILE, Candidate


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
        # Once settings.json has that table, the record's own switch is read only for a plugin
        # that was installed directly.
        identity = f"{plugin.name}@{entry.get('marketplace')}"
        if "enabledPlugins" in settings and entry.get("marketplace") != "":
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
        for listed in _entries(scan, folder):
            if listed.folder and enabled.get(f"{listed.name}@{name}"):
                plugins.append(Plugin(listed.name, listed.folder))
    return plugins


def search(scan: Scan, plugins: list[Plugin]) -> dict[Candidate, str]:
    """Each skill, with its plugin's name."""
    return {s: plugin.name for plugin in plugins for s in scan.first_wins(_skills(scan, plugin))}


def commands(scan: Scan, plugins: list[Plugin]) -> list[Candidate]:
    folders = [folder for plugin in plugins for folder in _command_folders(scan, plugin)]
    return [command for folder in folders for command in read_commands(scan, folder)]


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
