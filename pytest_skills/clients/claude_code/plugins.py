"""The skills and commands that Claude Code takes from each plugin."""

import re
from collections.abc import Iterator
from typing import Any

from pytest_skills.base.paths import basename, join, parent, within
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.claude_code import commands, installs, names
from pytest_skills.clients.claude_code.folders import Root
from pytest_skills.clients.claude_code.manifest import MANIFEST, Plugin, read_manifest
from pytest_skills.clients.claude_code.reader import read_skills
from pytest_skills.clients.claude_code.settings import is_bare, is_safe_mode
from pytest_skills.discovery.collation import alphabetical
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.plugins import not_listed
from pytest_skills.discovery.scan import RENAME_ONE, Scan
from pytest_skills.discovery.settings import Layers, strings
from pytest_skills.discovery.skill import SKILL_FILE, Candidate
from pytest_skills.discovery.walk import Walk

FOLDER_NAMES_CLEANED = "2.1.94"
LABELS_PREFIXED = "2.1.216"
LABELS_PREFIXED_ONCE = "2.1.246"

# A SKILL.md in the folder itself hides its siblings.
WALK = Walk(max_depth=1, enters_skills=False)


def search(scan: Scan, settings: Layers, roots: list[Root]) -> list[Candidate]:
    """Every plugin's commands, then every plugin's skills."""
    if is_safe_mode(scan):
        return []
    command_files, skills = [], []
    for plugin, manifest in _active(scan, settings, roots):
        command_files += _commands(scan, plugin, manifest)
        skills += _skills(scan, plugin, manifest)
    everything = [*command_files, *skills]
    for skill in everything:
        _prefix_label(scan, skill)
    return everything


def _active(
    scan: Scan, settings: Layers, roots: list[Root]
) -> Iterator[tuple[Plugin, dict[str, Any]]]:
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
            holders.setdefault(name, plugin.folder)
            if name in stronger:
                cause = (
                    f'the plugin in {scan.show(stronger[name])} is called "{name}" too, and wins'
                )
                problem = Problem("shadowed", cause, RENAME_ONE)
                scan.bar(f"{plugin.folder}/skills", problem, replace=True)
                scan.bar(plugin.folder, problem)
            elif plugin.enabled:
                yield plugin, manifest


def _skills(scan: Scan, plugin: Plugin, manifest: dict[str, Any]) -> list[Candidate]:
    name, entry = manifest["name"], plugin.entry
    picked = strings(entry.fields.get("skills")) if entry else []
    paths = [*strings(manifest.get("skills")), *picked]
    if not (picked and entry and entry.is_whole_marketplace):
        paths.insert(0, "skills")
    tops = _inside(plugin, paths)
    found = [skill for top in tops for skill in scan.search(top, WALK)]
    rooted = f"{plugin.folder}/{SKILL_FILE}"
    has_other = "skills" in manifest or picked or scan.disk.exists(f"{plugin.folder}/skills")
    if not has_other and scan.disk.is_file(rooted):
        found, tops = [scan.candidate(rooted)], [plugin.folder]
    cause = f'the plugin "{name}" gives only the skills in {", ".join(paths)}'
    listing = Setting(scan, f"{plugin.folder}/{MANIFEST}")
    if entry and (picked or not scan.disk.is_file(listing.file)):
        listing = entry.setting
    scan.bar(plugin.folder, not_listed(listing, cause))
    skills = read_skills(scan, scan.once_each(found))
    for skill in skills:
        # A path that is itself a skill goes by the skill's own name.
        own_name = (skill.header.name or "").strip().removeprefix(f"{name}:")
        stem = own_name if own_name and parent(skill.path) in tops else skill.folder_name
        if scan.client.since(FOLDER_NAMES_CLEANED):
            stem = re.sub(r"[^a-zA-Z0-9_-]", "-", stem)
        skill.name = f"{name}:{stem}"

    def order(skill: Candidate) -> tuple[object, ...]:
        top = next(i for i, top in enumerate(tops) if within(skill.path, top))
        # Of folders that clean up to one name, the one that needed no cleaning wins.
        return top, alphabetical(skill.name), skill.name != f"{name}:{skill.folder_name}"

    return sorted(skills, key=order)


def _commands(scan: Scan, plugin: Plugin, manifest: dict[str, Any]) -> list[Candidate]:
    """The manifest's paths, which are folders or single files, replace `commands/`."""
    found = []
    for path in _inside(plugin, strings(manifest.get("commands")) or ["commands"]):
        found += commands.search_folder(scan, path, in_plugin=True)
        if path.endswith(".md") and scan.disk.is_file(path):
            for command in read_skills(scan, [scan.candidate(path)]):
                command.name = basename(path).removesuffix(".md")
                found.append(command)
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
