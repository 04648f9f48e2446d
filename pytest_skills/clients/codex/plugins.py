"""Codex's installed plugins, and the prefix that any manifest gives the skills below it."""

from dataclasses import replace
from functools import cmp_to_key
from typing import Any

from pytest_skills.base.paths import basename, join, parent
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.codex.config import Config
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.plugins import not_listed
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    OverLimit,
    dig,
    json_object,
    read_json,
    strings,
    table,
)
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.walk import Walk

WALK = Walk(
    max_depth=6, enters_hidden=False, follows_file_links=False, max_folders=2000, max_entries=20_000
)
PORTABLE_WALK = replace(WALK, min_depth=1, max_depth=1)
# In order of preference, each with the first release to read it.
MANIFEST_FOLDERS = {
    ".codex-plugin": "0.110.0",
    ".claude-plugin": "0.122.0",
    ".cursor-plugin": "0.145.0",
}
PORTABLE_SCHEMA = "https://agent-plugins.org/schemas/"


class Prefixes:
    def __init__(self, scan: Scan) -> None:
        self._scan = scan
        self._known: dict[str, str | None] = {}

    def of(self, folder: str) -> str | None:
        """The nearest parseable manifest's name; a nameless one lends its folder's."""
        if folder not in self._known:
            self._known[folder] = self._find(folder) if self._scan.disk.holds(folder) else None
        return self._known[folder]

    def _find(self, folder: str) -> str | None:
        try:
            if found := _read_manifest(self._scan, folder):
                return _plugin_name(*found, folder)
        except OverLimit:
            raise
        except Rejected:
            pass
        return self.of(parent(folder))


def search(scan: Scan, config: Config) -> dict[Candidate, str]:
    """Each installed plugin's skills, with its name, which no nearer manifest replaces."""
    cache = f"{config.home}/plugins/cache"
    if config.values.get("features", "plugins") is False:
        setting = config.values.origin("features", "plugins")
        cause = f"features.plugins is false in {setting}"
        scan.bar(cache, setting.problem("disabled", cause, "remove that setting"))
        return {}
    of_user = Setting(scan, config.user_file)
    fix = 'add [plugins."NAME@MARKET"], with enabled = true'
    scan.bar(cache, of_user.problem("disabled", f"its plugin is not enabled in {of_user}", fix))
    found: dict[Candidate, str] = {}
    for identity, entry in table(config.values.get("plugins")).items():
        name, _, market = identity.rpartition("@")
        versions = scan.disk.subfolders(f"{cache}/{market}/{name}")
        if not versions:
            continue
        if dig(entry, "enabled") is False:
            setting = config.values.origin("plugins", identity, "enabled")
            cause = f"the plugin {identity} is not enabled in {setting}"
            scan.bar(parent(versions[0]), setting.problem("disabled", cause, "set enabled = true"))
            continue
        *older, newest = sorted(versions, key=cmp_to_key(_compare_versions))
        for folder in older:
            cause = f"version {basename(newest)} of the plugin is used instead"
            scan.bar(folder, Problem("shadowed", cause, "remove that version from the cache"))
        try:
            found |= _skills(scan, newest)
        except Rejected as rejected:
            scan.bar(newest, rejected.problem)
    return found


def _compare_versions(one: str, other: str) -> int:
    """`local` is highest. Then by semantic version if both are one, else as text."""
    from semver import Version

    first, second = basename(one), basename(other)
    if "local" in (first, second):
        return 1 if first == "local" else -1
    if Version.is_valid(first) and Version.is_valid(second):
        return Version.parse(first).compare(second)
    return 1 if first > second else -1


def _skills(scan: Scan, folder: str) -> dict[Candidate, str]:
    file = Setting(scan, scan.disk.resolve(f"{folder}/plugin.json"))
    manifest = json_object(scan, file.file)
    if _is_portable(manifest):
        found = scan.search(f"{folder}/skills", PORTABLE_WALK)
        return dict.fromkeys(found, _plugin_name(file, manifest, folder))
    read = _read_manifest(scan, folder)
    if read is None:
        file = Setting(scan, scan.disk.resolve(f"{folder}/.codex-plugin/plugin.json"))
        cause = f"its plugin has no manifest, since {file} is missing or is not a JSON object"
        raise file.rejection(cause, 'write {"name": "NAME"}')
    file, manifest = read
    name = _plugin_name(file, manifest, folder)
    paths = listed_paths(manifest) or ["./skills"]
    cause = f"its plugin gives only the skills in {', '.join(paths)}"
    scan.bar(folder, not_listed(file, cause))
    found = [skill for path in paths for skill in scan.search(join(folder, path), WALK)]
    return dict.fromkeys(found, name)


def listed_paths(manifest: dict[str, Any]) -> list[str]:
    """Those that Codex heeds. If there are any, they replace the `skills` folder."""
    return [path for path in strings(manifest.get("skills")) if _is_usable(path)]


def _is_usable(path: str) -> bool:
    return path.startswith("./") and path != "./" and ".." not in path.split("/")


def _is_portable(manifest: dict[str, Any]) -> bool:
    return str(manifest.get("$schema")).startswith(PORTABLE_SCHEMA)


def _plugin_name(file: Setting, manifest: dict[str, Any], folder: str) -> str:
    name = manifest.get("name", "")
    if not isinstance(name, str):
        raise file.at("name").rejection(f"the name in {file} is not text", "quote it")
    return name if name.strip() else basename(folder)


def _read_manifest(scan: Scan, folder: str) -> tuple[Setting, dict[str, Any]] | None:
    entries = scan.disk.listing(folder)
    for name, boundary in MANIFEST_FOLDERS.items():
        if name in entries and scan.client.since(boundary):
            file = scan.disk.resolve(f"{folder}/{name}/plugin.json")
            manifest = read_json(scan, file)
            if isinstance(manifest, dict):
                return Setting(scan, file), manifest
    return None
