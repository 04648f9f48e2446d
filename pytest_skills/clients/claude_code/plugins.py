"""The skills and commands that Claude Code takes from each plugin."""

import re
from collections.abc import Iterator
from typing import Any

from pytest_skills.base.paths import basename, join, lineage, parent, within
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.claude_code import commands, installs, names
from pytest_skills.clients.claude_code.folders import Root
from pytest_skills.clients.claude_code.manifest import MANIFEST, Plugin, dependencies, read_manifest
from pytest_skills.clients.claude_code.reader import read_skills
from pytest_skills.clients.claude_code.settings import Settings, is_bare, is_safe_mode
from pytest_skills.discovery.collation import alphabetical
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.plugins import not_listed
from pytest_skills.discovery.scan import RENAME_ONE, Scan
from pytest_skills.discovery.settings import strings, table
from pytest_skills.discovery.skill import SKILL_FILE, Candidate, Header
from pytest_skills.discovery.walk import Walk

FOLDER_NAMES_CLEANED = "2.1.94"
LABELS_PREFIXED = "2.1.216"
LABELS_PREFIXED_ONCE = "2.1.246"

# A SKILL.md in the folder itself hides its siblings.
WALK = Walk(max_depth=1, enters_skills=False)

# A plugin with its manifest.
Active = tuple[Plugin, dict[str, Any]]


def search(scan: Scan, settings: Settings, roots: list[Root]) -> list[Candidate]:
    """Every plugin's commands, then every plugin's skills."""
    if is_safe_mode(scan):
        return []
    command_files, skills = [], []
    for plugin, manifest in _with_dependencies(scan, list(_active(scan, settings, roots))):
        own_commands = _commands(scan, plugin, manifest)
        own_skills = _skills(scan, plugin, manifest)
        entry = plugin.entry
        identity = f"{entry.name}@{plugin.marketplace}" if entry else manifest["name"]
        for skill in (*own_commands, *own_skills):
            skill.plugins = (identity,)
        command_files += own_commands
        skills += own_skills
    everything = [*command_files, *skills]
    for skill in everything:
        _prefix_label(scan, skill)
    return everything


def _active(scan: Scan, settings: Settings, roots: list[Root]) -> Iterator[Active]:
    """A given plugin replaces an installed namesake, and either one in a skills folder."""
    ranks = [installs.given(scan)]
    if not is_bare(scan):
        ranks.append(installs.installed(scan, settings))
        ranks += [[plugin] for plugin in installs.in_skills_folders(scan, roots, settings)]
    holders: dict[str, str] = {}
    for plugins in ranks:
        stronger = dict(holders)
        for plugin in plugins:
            try:
                manifest = read_manifest(scan, plugin)
            except Rejected as rejected:
                scan.bar(plugin.folder, rejected.problem)
                continue
            name = manifest["name"]
            if plugin.entry is None and (off := installs.kept_off(settings, plugin, name)):
                scan.bar(plugin.folder, off)
                continue
            holders.setdefault(name, plugin.folder)
            if name in stronger:
                cause = (
                    f'the plugin in {scan.show(stronger[name])} is called "{name}" too, and wins'
                )
                problem = Problem("shadowed", cause, RENAME_ONE)
                scan.bar(f"{plugin.folder}/skills", problem, replace=True)
                scan.bar(plugin.folder, problem)
            elif (
                plugin.entry is None
                and settings.get("enabledPlugins", f"{name}@{plugin.marketplace}") is not True
                and (off := installs.off_by_default(scan, plugin))
            ):
                scan.bar(plugin.folder, off)
            elif plugin.enabled:
                yield plugin, manifest


def _with_dependencies(scan: Scan, active: list[Active]) -> list[Active]:
    """A plugin does not load unless all that it depends on does."""
    while True:
        ids = {(p.entry.name if p.entry else m["name"], p.marketplace) for p, m in active}
        names = {name for name, _ in ids}
        kept = []
        for plugin, manifest in active:
            for name, market in dependencies(manifest):
                market = market or (plugin.marketplace if plugin.entry else "")
                if (
                    ids.isdisjoint({(name, market), (name, "inline")})
                    if market
                    else name not in names
                ):
                    at = _declaration(scan, plugin).at("dependencies")
                    cause = f'{at} makes the plugin depend on "{name}", which is not loaded'
                    fix = "remove that dependency, or offer it in the same marketplace"
                    scan.bar(plugin.folder, at.problem("bad-config", cause, fix))
                    break
            else:
                kept.append((plugin, manifest))
        if len(kept) == len(active):
            return kept
        active = kept


def _declaration(scan: Scan, plugin: Plugin) -> Setting:
    """The manifest, or the entry that stands in for it."""
    own = Setting(scan, f"{plugin.folder}/{MANIFEST}")
    return plugin.entry.setting if plugin.entry and not scan.disk.is_file(own.file) else own


def _skill_folders(scan: Scan, plugin: Plugin, manifest: dict[str, Any]) -> list[str]:
    """Each is a skill, or a folder of them."""
    disk, entry, top = scan.disk, plugin.entry, plugin.folder
    default, declaration = f"{top}/skills", _declaration(scan, plugin)
    own = _listed_folders(scan, plugin, declaration, manifest.get("skills"))
    if "skills" not in manifest and not disk.exists(default):
        own = [top] if disk.is_file(f"{top}/{SKILL_FILE}") else []
    if entry is None:
        return [default, *own]
    listed = strings(entry.fields.get("skills"))
    picked = _listed_folders(scan, plugin, entry.setting, entry.fields.get("skills"))
    if entry.is_whole_marketplace and (picked or len(_inside(plugin, listed)) < len(listed)):
        return [default, *picked] if {default, top} & {*picked} else picked
    replaces = declaration is entry.setting and {*picked} - {default}
    return [default, *([] if replaces else own), *picked]


def _listed_folders(scan: Scan, plugin: Plugin, at: Setting, given: Any) -> list[str]:
    folders = []
    for listed in strings(given):
        for path in _inside(plugin, [listed]):
            if scan.disk.is_folder(path):
                folders.append(path)
            elif basename(path) == SKILL_FILE:
                cause = f'the skills path "{listed}" in {at} is a file, and only folders are read'
                folder = "./" if parent(path) == plugin.folder else parent(listed)
                item = at.at("skills").item(given, listed)
                problem = item.problem("bad-config", cause, f'write "{folder}"', value=folder)
                scan.rule(scan.candidate(path).key, problem)
    return folders


def _skills(scan: Scan, plugin: Plugin, manifest: dict[str, Any]) -> list[Candidate]:
    name, entry = manifest["name"], plugin.entry
    tops = list(dict.fromkeys(_skill_folders(scan, plugin, manifest)))
    # A skill's folder races with a link to it that lies beside it, and nearly always wins.
    found = [
        skill
        for top in tops
        for skill in sorted(scan.search(top, WALK), key=lambda s: scan.disk.is_link(parent(s.path)))
    ]
    shown = ", ".join(f"./{top[len(plugin.folder) + 1 :]}" for top in tops) or "no folder"
    cause = f'the plugin "{name}" gives only the skills in {shown}'
    is_picking = entry and strings(entry.fields.get("skills"))
    listing = entry.setting if entry and is_picking else _declaration(scan, plugin)
    scan.bar(plugin.folder, not_listed(listing, cause))
    ranks = {top: rank for rank, top in enumerate(tops)}
    skills = read_skills(scan, scan.once_each(found))
    for skill in skills:
        # A path that is itself a skill goes by the skill's own name.
        own_name = (skill.header.name or "").strip().removeprefix(f"{name}:")
        stem = own_name if own_name and parent(skill.path) in ranks else skill.folder_name
        if scan.client.since(FOLDER_NAMES_CLEANED):
            stem = re.sub(r"[^a-zA-Z0-9_-]", "-", stem)
        skill.name = f"{name}:{stem}"

    def order(skill: Candidate) -> tuple[object, ...]:
        top = min(ranks[step] for step in lineage(skill.path) if step in ranks)
        # Of folders that clean up to one name, the one that needed no cleaning wins.
        return top, alphabetical(skill.name), skill.name != f"{name}:{skill.folder_name}"

    return sorted(skills, key=order)


def _commands(scan: Scan, plugin: Plugin, manifest: dict[str, Any]) -> list[Candidate]:
    """The manifest's commands replace `commands/`, and the entry's add to either."""
    own = manifest.get("commands", "commands")
    paths, found = [], []
    labels: dict[str, str] = {}
    for given in (own, plugin.entry.fields.get("commands") if plugin.entry else None):
        paths += strings(given)
        for name, command in table(given).items():
            if "source" in command:
                paths.append(command["source"])
                labels.setdefault(join(plugin.folder, command["source"]), name)
    for path in _inside(plugin, paths):
        found += commands.search_folder(scan, path, in_plugin=True)
        if path.endswith(".md") and scan.disk.is_file(path):
            for command in read_skills(scan, [scan.candidate(path)]):
                command.name = labels.get(path) or basename(path).removesuffix(".md")
                found.append(command)
    for name, fields in table(own).items():
        if "source" not in fields:
            found.append(command := scan.candidate(f"{plugin.folder}/{MANIFEST}#{name}"))
            command.name = name
            command.header = Header(None, fields.get("description") or fields["content"], {}, None)
    for command in found:
        command.name = f"{manifest['name']}:{command.name}"
    return names.usable(scan, found)


def _inside(plugin: Plugin, paths: list[str]) -> list[str]:
    return [path for each in paths if within(path := join(plugin.folder, each), plugin.folder)]


def _prefix_label(scan: Scan, skill: Candidate) -> None:
    label, prefix = skill.header.name, skill.name[: skill.name.rindex(":") + 1]
    if label and scan.client.since(LABELS_PREFIXED):
        bare = label.removeprefix(prefix) if scan.client.since(LABELS_PREFIXED_ONCE) else label
        skill.header = skill.header._replace(name=prefix + bare)
