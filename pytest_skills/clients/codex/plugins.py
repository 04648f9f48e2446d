"""Codex's installed plugins, and the prefix that any manifest gives the skills below it."""

from functools import cmp_to_key
from typing import Any, NamedTuple

from pytest_skills.base.paths import basename, join, parent
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.codex.commands import COMMAND_SKILLS
from pytest_skills.clients.codex.config import Config
from pytest_skills.clients.codex.config_checks import MEASURED_ON
from pytest_skills.clients.codex.manifest import (
    MANIFEST_FOLDERS,
    OWN_MANIFEST,
    find_manifest,
    listed_paths,
    read_manifest,
    why_no_manifest,
)
from pytest_skills.clients.codex.requirements import why_forbidden
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.plugins import not_listed
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import OverLimit, read_json, table
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.walk import Walk

WALK = Walk(
    max_depth=6, enters_hidden=False, follows_file_links=False, max_folders=2000, max_entries=20_000
)
PORTABLE_WALK = WALK._replace(min_depth=1, max_depth=1)


class Source(NamedTuple):
    # The plugin's name, which no nearer manifest replaces.
    prefix: str
    root: str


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


def search(scan: Scan, config: Config) -> dict[Candidate, Source]:
    """Each installed plugin's skills."""
    cache = f"{config.home}/plugins/cache"
    if config.values.get("features", "plugins") is False:
        setting = config.values.origin("features", "plugins")
        cause = f"features.plugins is false in {setting}"
        scan.bar(cache, setting.problem("disabled", cause, "remove that setting"))
        return {}
    of_user = Setting(scan, config.user_file)
    fix = 'add [plugins."NAME@MARKET"], with enabled = true'
    scan.bar(cache, of_user.problem("disabled", f"its plugin is not enabled in {of_user}", fix))
    found: dict[Candidate, Source] = {}
    if config.values.get("plugins", "_default") and not scan.client.since(MEASURED_ON):
        at = config.values.origin("plugins", "_default")
        scan.caveat(at.file, f"sets plugins._default, which was only measured on {MEASURED_ON}")
    for identity in table(config.values.get("plugins")):
        name, _, market = identity.rpartition("@")
        versions = scan.disk.subfolders(f"{cache}/{market}/{name}")
        if not versions:
            continue
        if problem := _why_off(config, identity) or why_forbidden(scan, config, market):
            scan.bar(parent(versions[0]), problem)
            continue
        *older, newest = sorted(versions, key=cmp_to_key(_compare_versions))
        for folder in older:
            cause = f"version {basename(newest)} of the plugin is used instead"
            scan.bar(folder, Problem("shadowed", cause, "remove that version from the cache"))
        try:
            skills = _skills(scan, newest)
        except Rejected as rejected:
            scan.bar(newest, rejected.problem)
            continue
        for skill in skills:
            skill.plugins = (identity,)
        found |= skills
    return found


def _why_off(config: Config, identity: str) -> Problem | None:
    deciding = "_default" if config.values.get("plugins", identity, "enabled") is None else identity
    if config.values.get("plugins", deciding, "enabled") is not False:
        return None
    setting = config.values.origin("plugins", deciding, "enabled")
    cause = f"the plugin {identity} is not enabled in {setting}"
    fix = "set enabled = true" + ("" if deciding == identity else f' under [plugins."{identity}"]')
    return setting.problem("disabled", cause, fix)


def _compare_versions(one: str, other: str) -> int:
    """`local` is highest. Then by semantic version if both are one, else as text."""
    from semver import Version

    first, second = basename(one), basename(other)
    if "local" in (first, second):
        return 1 if first == "local" else -1
    if Version.is_valid(first) and Version.is_valid(second):
        return Version.parse(first).compare(second)
    return 1 if first > second else -1


def _skills(scan: Scan, folder: str) -> dict[Candidate, Source]:
    known = [name for name, boundary in MANIFEST_FOLDERS.items() if scan.client.since(boundary)]
    folder = scan.disk.resolve(folder)
    path = find_manifest(scan, folder, known)
    if path is None:
        file = Setting(scan, f"{folder}/{OWN_MANIFEST}")
        cause = f"its plugin has no manifest, since {file} is missing"
        missing = file.problem("bad-config", cause, 'write {"name": "NAME"}')
        scan.bar(folder, why_no_manifest(scan, folder) or missing)
        return {}
    manifest = read_manifest(scan, folder, path)
    name = manifest.name or basename(folder)
    if manifest.is_portable:
        cause = f"{manifest.at} is a portable manifest, whose plugin gives only skills/NAME"
        scan.bar(folder, Problem("outside-search-path", cause, "move it to skills/NAME"))
        root = f"{folder}/skills"
        return dict.fromkeys(scan.search(root, PORTABLE_WALK), Source(name, root))
    paths = listed_paths(manifest.fields) or ["./skills"]
    cause = f"its plugin gives only the skills in {', '.join(paths)}"
    scan.bar(folder, not_listed(manifest.at, cause))
    if scan.disk.is_folder(f"{folder}/{COMMAND_SKILLS}"):
        paths.append(COMMAND_SKILLS)
    roots = [join(folder, path) for path in paths]
    return {skill: Source(name, root) for root in roots for skill in scan.search(root, WALK)}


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
