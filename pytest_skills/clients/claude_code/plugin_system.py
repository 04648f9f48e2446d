"""Finding Claude Code's plugins and marketplaces in a repository, and installing them."""

import json
import shlex
from collections.abc import Iterator

from pytest_skills.base.paths import basename, lineage, parent, within
from pytest_skills.base.problem import Location, Problem, Rejected
from pytest_skills.clients.claude_code.catalog import CATALOG, Entry, entries_called, read_catalog
from pytest_skills.clients.claude_code.manifest import MANIFEST
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.plugins import (
    Plugin,
    PluginSources,
    RemoteEntry,
    as_argument,
    catalog_name,
    default_paths,
    from_manifest,
    lacking_entry,
    listing_fix,
    manifests,
    outside_catalogs,
    peek,
    reaches,
    remote_entry,
    source_path,
    without_folder,
)
from pytest_skills.discovery.settings import strings


def find(sources: PluginSources) -> list[Plugin]:
    catalogs = dict(manifests(sources, CATALOG))
    plugins = [
        plugin._replace(catalog_name=catalog_name(sources, file))
        for market, file in catalogs.items()
        for plugin in list(_listed(sources, market)) or _if_broken(sources, market)
    ]
    remote = remote_entries(sources)
    for plugin in outside_catalogs(_declared(sources), plugins, remote):
        market = max((m for m in catalogs if within(plugin.folder, m)), key=len, default=None)
        if market and all(entry.name != plugin.name for entry in remote):
            catalog = Setting(sources, catalogs[market])
            plugin = lacking_entry(plugin, catalog, source_path(plugin.folder, market))
        plugins.append(plugin)
    return plugins


def remote_entries(sources: PluginSources) -> list[RemoteEntry]:
    entries = (e for market, _ in manifests(sources, CATALOG) for e in _entries(sources, market))
    return [remote_entry(entry.setting, entry.fields) for entry in entries if entry.is_remote]


def _declared(sources: PluginSources) -> list[Plugin]:
    return [from_manifest(sources, folder, file) for folder, file in manifests(sources, MANIFEST)]


def _if_broken(sources: PluginSources, market: str) -> list[Plugin]:
    """Return a plugin that stands for a catalog whose entries cannot be read."""
    catalog = f"{market}/{CATALOG}"
    is_readable = isinstance(peek(sources, catalog).get("plugins"), list)
    return [] if is_readable else [without_folder(basename(market), catalog, market)]


def _entries(sources: PluginSources, market: str) -> list[Entry]:
    try:
        return read_catalog(sources, market)
    except Rejected:
        return []


def _entries_of(plugin: Plugin, sources: PluginSources) -> list[Entry]:
    if not (market := plugin.marketplace):
        return []
    return entries_called(sources, market, peek(sources, f"{market}/{CATALOG}"), [plugin.name])


def _listed(sources: PluginSources, market: str) -> Iterator[Plugin]:
    disk, catalog = sources.disk, f"{market}/{CATALOG}"

    def refused(folder: str, problem: Problem) -> Plugin:
        return Plugin(basename(folder), folder, catalog, reaches(folder), market, problem)

    try:
        entries = read_catalog(sources, market)
    except Rejected as broken:
        yield from (refused(folder, broken.problem) for folder in _with_skills(sources, market))
        return
    if not isinstance(peek(sources, catalog).get("plugins"), list):
        for folder in _with_skills(sources, market):
            yield Plugin(basename(folder), folder, catalog, reaches(folder), market)
    for entry in entries:
        if entry.is_remote:
            continue
        folder = disk.resolve(entry.folder) if entry.folder else ""
        if within(folder, market) and disk.is_folder(folder):
            own = f"{folder}/{MANIFEST}"
            manifest = own if disk.is_file(own) and "skills" not in entry.fields else catalog
            places = reaches(folder, entry.fields, peek(sources, own))
            yield Plugin(str(entry.name), folder, manifest, places, market)
            continue
        candidates = _with_skills(sources, market)
        named = [each for each in candidates if basename(each) in (basename(folder), entry.name)]
        named = named or [
            plugin.folder
            for plugin in _declared(sources)
            if plugin.name == entry.name and within(plugin.folder, market)
        ]
        named = named or (candidates if len(entries) == len(candidates) == 1 else [])
        if not named:
            yield without_folder(str(entry.name), catalog, market)
        for meant in named:
            problem = _wrong_source(entry, meant[len(market) + 1 :])
            yield Plugin(str(entry.name), meant, catalog, reaches(meant), market, problem)


def _with_skills(sources: PluginSources, market: str) -> list[str]:
    """The folders in a marketplace that have skills in a `skills` of their own."""
    steps = {step for folder in sources.skill_folders for step in lineage(folder)}
    return sorted(parent(s) for s in steps if basename(s) == "skills" and within(s, market))


def _wrong_source(entry: Entry, meant: str) -> Problem:
    cause = f"{entry.setting} gives the source {json.dumps(entry.source)}, which does not exist"
    setting = entry.setting.at("source")
    return setting.problem("bad-config", cause, f'set it to "./{meant}"', value=f"./{meant}")


def explain_unlisted(
    plugin: Plugin, folder: str, problem: Problem, sources: PluginSources
) -> Problem:
    # A list adds to the `skills` folder, but ends the reading of a SKILL.md at the top.
    defaults = default_paths(plugin, sources.disk)
    keep = [path for path in defaults if path == "./"]
    if not plugin.manifest.endswith(CATALOG):
        is_listing = "skills" in peek(sources, plugin.manifest)
        return listing_fix(plugin, folder, problem, sources, keep=[] if is_listing else keep)
    entry = next(iter(_entries_of(plugin, sources)), None)
    if entry is None:
        return plugin.refusal or problem
    if strings(entry.fields.get("skills")):
        keep = []
    elif entry.is_whole_marketplace:
        keep = defaults
    return listing_fix(
        plugin, folder, problem, sources, key=(*entry.setting.key, "skills"), keep=keep
    )


def how_to_install(plugin: Plugin, sources: PluginSources) -> str:
    if plugin.marketplace is None:
        return f"run: claude --plugin-dir {as_argument(sources, plugin.folder)}"
    market = peek(sources, f"{plugin.marketplace}/{CATALOG}").get("name")
    identity = f"{plugin.name}@{market}" if market else plugin.name
    add = f"claude plugin marketplace add {as_argument(sources, plugin.marketplace)}"
    return f"run: {add} && claude plugin install {shlex.quote(identity)}"


def pinned_version(plugin: Plugin, sources: PluginSources) -> tuple[str, Location] | None:
    """The manifest's wins over the catalog's. With neither, each commit is a version."""
    own = f"{plugin.folder}/{MANIFEST}"
    places = [(peek(sources, own), Setting(sources, own))]
    entries = _entries_of(plugin, sources)
    places += [(each.fields, each.setting) for each in entries if each.name == plugin.name]
    for fields, setting in places:
        if (version := fields.get("version")) and isinstance(version, str):
            return version, setting.at("version").locate()
    return None
