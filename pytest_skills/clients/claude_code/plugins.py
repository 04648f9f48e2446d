"""Claude Code's plugins: which are on, and which skills each gives."""

import re
from typing import Any, NamedTuple

from pytest_skills.clients.claude_code import commands
from pytest_skills.clients.claude_code.folders import Root
from pytest_skills.clients.claude_code.reader import read_skills
from pytest_skills.clients.claude_code.settings import config_folder, is_bare, is_safe_mode
from pytest_skills.discovery.collation import alphabetical
from pytest_skills.discovery.disk import basename, join, parent
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    bad_config,
    dig,
    items,
    json_object,
    read_json,
    strings,
    table,
)
from pytest_skills.discovery.skill import SKILL_FILE, Candidate
from pytest_skills.discovery.verdict import Rejected, Ruling
from pytest_skills.discovery.walk import Walk

LABELS_PREFIXED = "2.1.228"

MANIFEST = ".claude-plugin/plugin.json"
CATALOG = ".claude-plugin/marketplace.json"
# A SKILL.md in the folder itself hides its siblings.
WALK = Walk(max_depth=1, enters_skills=False)


class Plugin(NamedTuple):
    folder: str
    # Its entry in a marketplace's catalog.
    entry: dict[str, Any]


def search(scan: Scan, settings: dict[str, Any], roots: list[Root]) -> list[Candidate]:
    if is_safe_mode(scan):
        return []
    plugins = [Plugin(folder, {}) for folder in scan.place.plugin_dirs]
    given = len(plugins)
    if not is_bare(scan):
        plugins += [*_installed(scan, settings), *_in_skills_folders(scan, roots)]
    replacements: dict[str, str] = {}
    skills = []
    for index, plugin in enumerate(plugins):
        try:
            name, manifest = _read_manifest(scan, plugin)
        except Rejected as rejected:
            scan.bar(plugin.folder, rejected.ruling)
            continue
        if index >= given and name in replacements:
            cause = f'--plugin-dir {scan.show(replacements[name])} replaces the plugin "{name}"'
            scan.bar(plugin.folder, Ruling("shadowed", cause, "start without that --plugin-dir"))
            continue
        if index < given:
            replacements[name] = plugin.folder
        skills += _skills(scan, plugin, name, manifest)
    return skills


def _installed(scan: Scan, settings: dict[str, Any]) -> list[Plugin]:
    store = f"{config_folder(scan)}/plugins"
    markets = json_object(scan, f"{store}/known_marketplaces.json")
    records = table(json_object(scan, f"{store}/installed_plugins.json").get("plugins"))
    enabled = table(settings.get("enabledPlugins"))
    plugins = []
    for identity in dict.fromkeys([*enabled, *records]):
        name, _, market_name = identity.partition("@")
        market = markets.get(market_name)
        location = scan.place.locate(str(dig(market, "installLocation")))
        catalog = json_object(scan, f"{location}/{CATALOG}", bom=True)
        entry = next((e for e in items(catalog.get("plugins")) if dig(e, "name") == name), None)
        paths = [dig(record, "installPath") for record in items(records.get(identity))]
        folders = [scan.place.locate(path) for path in strings(paths)]
        source = dig(entry, "source")
        if dig(market, "source", "source") == "directory" and isinstance(source, str):
            folders = [join(location, source)]
        if not folders:
            continue
        if enabled.get(identity) is not True:
            fix = f'set "{identity}" to true under enabledPlugins in settings.json'
            scan.bar(folders[0], Ruling("disabled", f"the plugin {identity} is not enabled", fix))
        elif entry is None:
            cause = f'no known marketplace "{market_name}" lists the plugin "{name}"'
            scan.bar(folders[0], Ruling("bad-config", cause, "add the marketplace again"))
        else:
            plugins.append(Plugin(folders[0], entry))
    return plugins


def _in_skills_folders(scan: Scan, roots: list[Root]) -> list[Plugin]:
    plugins = []
    for root in roots:
        for folder in scan.disk.subfolders(root.skills):
            if ".claude-plugin" not in scan.disk.listing(folder):
                continue
            if root.source == "user" or (root.source == "project" and _is_trusted(scan)):
                plugins.append(Plugin(folder, {}))
            elif root.source == "project":
                cause = "a plugin in a project's skills folder loads only once that is trusted"
                ruling = Ruling("untrusted", cause, "accept the trust dialog")
                scan.bar(f"{folder}/skills", ruling, replace=True)
    return [plugin for plugin in plugins if scan.disk.is_file(f"{plugin.folder}/{MANIFEST}")]


def _is_trusted(scan: Scan) -> bool:
    place = scan.place
    state = json_object(scan, f"{place.from_env('CLAUDE_CONFIG_DIR', place.home)}/.claude.json")
    upward = scan.disk.upward(place.cwd)
    return any(dig(state, "projects", folder, "hasTrustDialogAccepted") for folder in upward)


def _read_manifest(scan: Scan, plugin: Plugin) -> tuple[str, dict[str, Any]]:
    path = f"{plugin.folder}/{MANIFEST}"
    manifest = read_json(scan, path, bom=True)
    if manifest is None:
        manifest = {"name": plugin.entry.get("name") or basename(plugin.folder)}
    name = dig(manifest, "name")
    if not isinstance(name, str) or not name:
        raise bad_config(f"{scan.show(path)} has no name, which rejects the plugin", 'add "name"')
    for listed in [*strings(manifest.get("skills")), *strings(plugin.entry.get("skills"))]:
        if not listed.startswith("./") and listed != ".":
            cause = f'the manifest\'s skills path "{listed}" lacks ./, which rejects the plugin'
            raise bad_config(cause, f'write "./{listed}"')
    return name, manifest


def _skills(scan: Scan, plugin: Plugin, name: str, manifest: dict[str, Any]) -> list[Candidate]:
    picked = strings(plugin.entry.get("skills"))
    paths = [*strings(manifest.get("skills")), *picked]
    if not (picked and plugin.entry.get("source") in ("./", ".")):
        paths.insert(0, "skills")
    found = [skill for path in paths for skill in scan.search(join(plugin.folder, path), WALK)]
    rooted = f"{plugin.folder}/{SKILL_FILE}"
    if paths == ["skills"] and not found and scan.disk.is_file(rooted):
        found = [scan.candidate(rooted)]
    cause = f'the plugin "{name}" gives only the skills in {", ".join(paths)}'
    fix = 'list its folder under "skills" in the manifest, starting with ./'
    scan.bar(plugin.folder, Ruling("outside-search-path", cause, fix))
    tops = {plugin.folder, *(join(plugin.folder, path) for path in paths)}
    skills = read_skills(scan, scan.once_each(found))
    for skill in skills:
        # A path that is itself a skill goes by the skill's own name.
        own_name = (skill.header.name or "").strip().removeprefix(f"{name}:")
        stem = own_name if own_name and parent(skill.path) in tops else skill.folder_name
        skill.name = f"{name}:{re.sub(r'[^a-zA-Z0-9_-]', '-', stem)}"
    skills.sort(key=lambda skill: alphabetical(skill.name))
    command_files = commands.search_folder(scan, f"{plugin.folder}/commands")
    for command in command_files:
        command.name = f"{name}:{command.name}"
    everything = [*command_files, *skills]
    for skill in everything:
        prefix = skill.name[: skill.name.rindex(":") + 1]
        if (label := skill.header.name) and scan.client.since(LABELS_PREFIXED):
            skill.header = skill.header._replace(name=prefix + label.removeprefix(prefix))
    return everything
