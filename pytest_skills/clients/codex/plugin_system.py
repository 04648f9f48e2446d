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
    Plugin,
    PluginSources,
    from_manifest,
    listing_fix,
    manifests,
    peek,
    reaches,
    seeming_plugins,
)
from pytest_skills.discovery.settings import dig, is_strings, items, table

_MANIFESTS = tuple(f"{folder}/plugin.json" for folder in MANIFEST_FOLDERS)


def find(sources: PluginSources) -> list[Plugin]:
    folders = dict.fromkeys(folder for folder, _ in manifests(sources, *_MANIFESTS, "plugin.json"))
    files = {folder: _manifest(sources, folder) for folder in folders}
    declared = {
        folder: from_manifest(sources, folder, file) for folder, file in files.items() if file
    }
    alone = {f: each for f, each in declared.items() if sources.foreign or _is_own(sources, f)}
    found: list[Plugin] = []
    # The nearest catalog is the one to speak for a plugin.
    for root in sorted({root for root, _ in manifests(sources, *CATALOGS)}, reverse=True):
        file = find_catalog(sources, root)
        if file and (sources.foreign or file.endswith(OWN_CATALOGS)):
            listed = list(_listed(sources, root, file, declared))
            found += listed
            alone = _not_listed(sources, root, file, alone, listed)
    return [*found, *alone.values()]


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
        seeming = (Plugin(basename(f), f, file, reaches(f)) for f in seeming_plugins(sources, root))
        yield from (plugin._replace(marketplace=root) for plugin in below or seeming)
    by_name = {plugin.name: plugin.folder for plugin in below}
    for entry in _entries(sources, root, file):
        folder, name = entry.meant_folder(), entry.fields.get("name")
        if not (folder and sources.disk.is_folder(folder)) and not _is_remote(entry):
            folder = by_name.get(str(name), folder)
        if folder is None:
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


def _not_listed(
    sources: PluginSources, root: str, file: str, alone: dict[str, Plugin], listed: list[Plugin]
) -> dict[str, Plugin]:
    """Those of `alone` that the catalog leaves. One that it does not even name is told so."""
    folders = {plugin.folder for plugin in listed}
    names = {str(entry.fields.get("name")) for entry in _entries(sources, root, file)}
    left = {folder: plugin for folder, plugin in alone.items() if folder not in folders}
    for folder, plugin in left.items():
        if within(folder, root) and plugin.name not in names and not plugin.unlisted:
            at = Setting(sources, file, ("plugins",))
            cause = f'{at} does not list the plugin "{plugin.name}"'
            fix = f'add an entry for it, with the source "./{folder[len(root) + 1 :]}"'
            left[folder] = plugin._replace(unlisted=at.problem("outside-search-path", cause, fix))
    return left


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
