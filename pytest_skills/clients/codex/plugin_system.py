"""Finding Codex's plugins in a repository, and installing them."""

from collections.abc import Iterator
from typing import Any

from pytest_skills.base.edits import Key, Move, SetKey
from pytest_skills.base.paths import basename, join, lineage, parent, within
from pytest_skills.base.problem import Location, Problem, Rejected
from pytest_skills.clients.codex.catalog import CATALOGS, OWN_CATALOGS, Entry, find_catalog
from pytest_skills.clients.codex.manifest import (
    MANIFEST_FOLDERS,
    OWN_MANIFEST,
    PORTABLE_MANIFEST,
    is_portable,
    listed_paths,
)
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.plugins import (
    Fields,
    Plugin,
    PluginSources,
    RemoteEntry,
    catalog_name,
    from_manifest,
    lacking_entry,
    listing_fix,
    manifests,
    outside_catalogs,
    peek,
    reaches,
    remote_entry,
    seeming_plugins,
    source_path,
    without_folder,
)
from pytest_skills.discovery.settings import dig, is_strings, items, table

_MANIFESTS = tuple(f"{folder}/plugin.json" for folder in MANIFEST_FOLDERS)


def find(sources: PluginSources) -> list[Plugin]:
    folders = dict.fromkeys(folder for folder, _ in manifests(sources, *_MANIFESTS, "plugin.json"))
    files = {folder: _manifest(sources, folder) for folder in folders}
    declared = {
        folder: from_manifest(sources, folder, file) for folder, file in files.items() if file
    }
    catalogs = _catalogs(sources)
    found = [
        plugin._replace(catalog_name=catalog_name(sources, file))
        for root, file in catalogs.items()
        for plugin in _listed(sources, root, file, declared)
    ]
    own = (p for p in declared.values() if sources.foreign or _is_own(sources, p.folder))
    remote = remote_entries(sources)
    for plugin in outside_catalogs(own, found, remote):
        root = next((root for root in catalogs if within(plugin.folder, root)), None)
        if root and all(entry.name != plugin.name for entry in remote):
            source = Fields(source="local", path=source_path(plugin.folder, root))
            plugin = lacking_entry(plugin, Setting(sources, catalogs[root]), source)
        found.append(plugin)
    return found


def remote_entries(sources: PluginSources) -> list[RemoteEntry]:
    catalogs = _catalogs(sources).items()
    entries = (entry for root, file in catalogs for entry in _entries(sources, root, file))
    return [remote_entry(entry.at, entry.fields) for entry in entries if _is_remote(entry)]


def _catalogs(sources: PluginSources) -> dict[str, str]:
    """Return the catalog that Codex reads in each marketplace, the innermost first."""
    roots = sorted({root for root, _ in manifests(sources, *CATALOGS)}, reverse=True)
    files = ((root, find_catalog(sources, root)) for root in roots)
    endings = CATALOGS if sources.foreign else OWN_CATALOGS
    return {root: file for root, file in files if file and file.endswith(endings)}


def _manifest(sources: PluginSources, folder: str) -> str | None:
    if is_portable(peek(sources, f"{folder}/{PORTABLE_MANIFEST}")):
        return f"{folder}/{PORTABLE_MANIFEST}"
    return next(filter(sources.disk.is_file, (f"{folder}/{name}" for name in _MANIFESTS)), None)


def _is_own(sources: PluginSources, folder: str) -> bool:
    return _manifest(sources, folder) in (f"{folder}/{OWN_MANIFEST}", f"{folder}/plugin.json")


def _entries(sources: PluginSources, root: str, file: str) -> list[Entry]:
    values = items(peek(sources, file).get("plugins"))
    return [
        Entry(Setting(sources, file, ("plugins", n)), table(v), root) for n, v in enumerate(values)
    ]


def _listed(
    sources: PluginSources, root: str, file: str, declared: dict[str, Plugin]
) -> Iterator[Plugin]:
    """The plugins that a catalog lists in this repository, or seems meant to."""
    below = [plugin for plugin in declared.values() if within(plugin.folder, root)]
    if not isinstance(peek(sources, file).get("plugins"), list):
        # An entry can stand in for a manifest, so a broken catalog may be a plugin's only sign.
        seeming = [Plugin(basename(f), f, file, reaches(f)) for f in seeming_plugins(sources, root)]
        plugins = below or seeming or [without_folder(basename(root), file, root)]
        yield from (plugin._replace(marketplace=root) for plugin in plugins)
    by_name = {plugin.name: plugin.folder for plugin in below}
    for entry in _entries(sources, root, file):
        if _is_remote(entry):
            continue
        folder, name = entry.meant_folder(), entry.fields.get("name")
        if not (folder and sources.disk.is_folder(folder)):
            folder = by_name.get(str(name))
        if folder is None:
            yield without_folder(str(name), file, root)
            continue
        folder = sources.disk.resolve(folder)
        plugin = declared.get(folder) or Plugin(
            basename(folder), folder, file, reaches(folder, entry.fields)
        )
        # Beside a manifest the entry's list is ignored, yet it shows what the author meant.
        meant = tuple(dict.fromkeys([*plugin.reaches, *reaches(folder, entry.fields)]))
        name = name if isinstance(name, str) else plugin.name
        yield plugin._replace(name=name, reaches=meant, marketplace=root)


def _is_remote(entry: Entry) -> bool:
    try:
        return entry.source() is None
    except Rejected:
        return False


def explain_unlisted(
    plugin: Plugin, folder: str, problem: Problem, sources: PluginSources
) -> Problem:
    skills = f"{plugin.folder}/skills"
    key, fields = _declaration(plugin, sources)
    heeded = listed_paths(fields)
    real = sources.disk.resolve(folder)
    if link := _link_to(plugin, folder, heeded or ["./skills"], sources.disk):
        cause = f"{sources.show(link)} is a link, which `codex plugin add` drops"
        fix = "replace the link with a copy of what it leads to"
        problem = Problem("link-not-followed", cause, fix, problem.evidence, Location(link))
        if (
            not within(parent(real), plugin.folder)
            or plugin.manifest == f"{plugin.folder}/plugin.json"
        ):
            return problem
        folder = real
    if folder == plugin.folder:
        cause = "Codex loads no SKILL.md from the top of a plugin"
        fix = f"move it, with its files, to {sources.show(skills)}/{plugin.name}/"
        return problem._replace(cause=cause, fix=fix, edits=())
    if plugin.manifest == f"{plugin.folder}/{PORTABLE_MANIFEST}":
        target = f"{skills}/{basename(folder)}"
        can_move = not sources.disk.exists(target) and not within(target, folder)
        fix = f"move it to {sources.show(target)}"
        return problem._replace(fix=fix, edits=(Move(folder, target),) if can_move else ())
    keep = ["./skills"] if not heeded and sources.disk.exists(skills) else []
    problem = listing_fix(plugin, folder, problem, sources, key=(*key, "skills"), keep=keep)
    value = fields.get("skills", [])
    if isinstance(value, str) or is_strings(value):
        return problem
    return problem._replace(edits=(SetKey(plugin.manifest, (*key, "skills"), ()), *problem.edits))


def _link_to(plugin: Plugin, folder: str, searched: list[str], disk: Disk) -> str | None:
    """The link through which the skill in `folder` was meant to be found."""
    real, tops = disk.resolve(folder), [join(plugin.folder, path) for path in searched]
    for way in (folder, *tops, *(f"{top}/{basename(folder)}" for top in tops)):
        if within(real, disk.resolve(way)) and any(within(way, top) for top in tops):
            steps = (step for step in lineage(way) if within(parent(step), plugin.folder))
            if link := next(filter(disk.is_link, steps), None):
                return link
    return None


def _declaration(plugin: Plugin, sources: PluginSources) -> tuple[Key, dict[str, Any]]:
    """The plugin's manifest, or the entry that stands in for one."""
    fields = peek(sources, plugin.manifest)
    for number, entry in enumerate(items(fields.get("plugins"))):
        if plugin.manifest.endswith(CATALOGS) and dig(entry, "name") == plugin.name:
            return ("plugins", number), entry
    return (), fields


def how_to_install(plugin: Plugin, sources: PluginSources) -> str:
    return f'install the plugin "{plugin.name}" in Codex, from a marketplace that lists it'
