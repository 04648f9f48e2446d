"""Copilot's plugins. Their skills get a prefix only when two plugins clash."""

from collections import Counter
from typing import Any, NamedTuple

from pytest_skills.clients.copilot.reader import WALK, read_commands, read_skills
from pytest_skills.discovery.disk import basename, join
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import dig, items, json_object, strings, table
from pytest_skills.discovery.skill import SKILL_FILE, Candidate
from pytest_skills.discovery.verdict import Ruling

MANIFEST_FOLDERS = (".plugin", ".", ".github/plugin", ".claude-plugin")


class Plugin(NamedTuple):
    name: str
    folder: str


def given(scan: Scan) -> list[Plugin]:
    return [Plugin(basename(folder), folder) for folder in scan.place.plugin_dirs]


def installed(scan: Scan, state: dict[str, Any], settings: dict[str, Any]) -> list[Plugin]:
    enabled = table(settings.get("enabledPlugins"))
    plugins = []
    for entry in map(table, items(state.get("installedPlugins"))):
        plugin = Plugin(str(entry.get("name")), scan.place.locate(str(entry.get("cache_path"))))
        if enabled.get(f"{plugin.name}@{entry.get('marketplace')}", entry.get("enabled")):
            plugins.append(plugin)
        else:
            cause = f'the plugin "{plugin.name}" is not enabled'
            scan.bar(plugin.folder, Ruling("disabled", cause, "enable the plugin"))
    for name, market in table(settings.get("extraKnownMarketplaces")).items():
        if dig(market, "source", "source") != "directory":
            continue
        folder = scan.place.locate(str(dig(market, "source", "path")))
        for entry in map(table, items(_manifest(scan, folder, "marketplace.json").get("plugins"))):
            if enabled.get(f"{entry.get('name')}@{name}") and isinstance(entry.get("source"), str):
                plugins.append(Plugin(entry["name"], join(folder, entry["source"])))
    return plugins


def search(scan: Scan, plugins: list[Plugin]) -> list[Candidate]:
    owned = [(plugin, scan.first_wins(_skills(scan, plugin))) for plugin in plugins]
    claims = Counter(skill.name for _, skills in owned for skill in skills)
    for plugin, skills in owned:
        for skill in skills:
            if claims[skill.name] > 1:
                skill.name = f"{plugin.name}:{skill.name}"
    return [skill for _, skills in owned for skill in skills]


def _skills(scan: Scan, plugin: Plugin) -> list[Candidate]:
    paths = strings(_manifest(scan, plugin.folder, "plugin.json").get("skills")) or ["skills"]
    found = [skill for path in paths for skill in scan.search(join(plugin.folder, path), WALK)]
    rooted = f"{plugin.folder}/{SKILL_FILE}"
    if not found and scan.disk.is_file(rooted):
        found = [scan.candidate(rooted)]
    cause = f'the plugin "{plugin.name}" gives only the skills in {", ".join(paths)}'
    fix = 'list its folder under "skills" in the manifest'
    scan.bar(plugin.folder, Ruling("outside-search-path", cause, fix))
    return [*read_skills(scan, found), *read_commands(scan, f"{plugin.folder}/commands")]


def _manifest(scan: Scan, folder: str, name: str) -> dict[str, Any]:
    paths = (join(folder, f"{place}/{name}") for place in MANIFEST_FOLDERS)
    return next((json_object(scan, path) for path in paths if scan.disk.is_file(path)), {})
