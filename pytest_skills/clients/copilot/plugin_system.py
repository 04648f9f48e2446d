"""Finding Copilot's plugins in a repository, and installing them."""

import json
import re
import shlex
from collections.abc import Iterator, Sequence
from typing import Any

from pytest_skills.base.paths import basename, join, parent, within
from pytest_skills.base.problem import Problem
from pytest_skills.clients.copilot.catalog import CATALOGS, Catalog, catalog_file
from pytest_skills.clients.copilot.manifest import MANIFESTS, is_portable, read_manifest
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
    outside_catalogs,
    peek,
    reaches,
    remote_entry,
    seeming_plugins,
    source_path,
    without_folder,
)
from pytest_skills.discovery.settings import OverLimit, dig, items
from pytest_skills.discovery.skill import SKILL_FILE

_CLAUDES = ".claude-plugin/"
_OTHER_CATALOGS = (".claude-plugin/marketplace.json", ".agents/plugins/marketplace.json")
_OTHERS_FOLDER = re.compile(r"/(\.[^/]*-plugin|\.agents/plugins|\.github|\.claude)\Z")
_COMPONENTS = frozenset({"skills", "agents", "commands", "hooks", "mcpServers"})
# Keys by which the plugin.json of Grafana, of editors, launchers and games is known.
_OF_OTHER_TOOLS = frozenset(
    {"id", "ID", "type", "info", "main", "entry", "entrypoint", "executable", "engines", "api"}
    | {"contributes", "pluginName", "name_for_model", "apiVersion", "api_version", "flags"}
)


def find(sources: PluginSources) -> list[Plugin]:
    catalogs = _catalogs(sources)
    plugins = [
        plugin._replace(catalog_name=catalog_name(sources, catalog.file.file))
        for catalog in catalogs
        for plugin in _listed(sources, catalog)
    ]
    remote = remote_entries(sources)
    for plugin in outside_catalogs(_declared(sources), plugins, remote):
        above = next((c for c in catalogs if within(plugin.folder, c.folder)), None)
        if above and all(entry.name != plugin.name for entry in remote):
            source = source_path(plugin.folder, above.plugin_root)
            plugin = lacking_entry(plugin, above.file, source)
        plugins.append(plugin)
    return plugins


def remote_entries(sources: PluginSources) -> list[RemoteEntry]:
    entries = (entry for catalog in _catalogs(sources) for entry in catalog.entries())
    return [remote_entry(entry.setting, entry.fields) for entry in entries if entry.is_remote]


def _declared(sources: PluginSources) -> Iterator[Plugin]:
    for folder, files in _by_folder(sources, MANIFESTS).items():
        if any(_is_sign(sources, folder, file) for file in files):
            file = _manifest_file(sources, folder) or files[0]
            plugin = from_manifest(sources, folder, file)
            yield plugin._replace(reaches=_reaches(sources, folder, file))


def _catalogs(sources: PluginSources) -> list[Catalog]:
    """Return the catalog that Copilot reads in each marketplace, the innermost first."""
    folders = sorted(_marketplaces(sources), reverse=True)
    files = ((folder, str(catalog_file(sources, folder))) for folder in folders)
    return [Catalog(Setting(sources, file), folder, peek(sources, file)) for folder, file in files]


def _by_folder(sources: PluginSources, endings: Sequence[str]) -> dict[str, list[str]]:
    """The files of each plugin or marketplace, less those in other clients' hidden folders."""
    found: dict[str, list[str]] = {}
    for file in sources.files:
        ending = max((e for e in endings if file.endswith(f"/{e}")), key=len, default=None)
        if ending and ("/" in ending or not _OTHERS_FOLDER.search(parent(file))):
            found.setdefault(file.removesuffix(f"/{ending}"), []).append(file)
    return found


def _marketplaces(sources: PluginSources) -> Iterator[str]:
    for folder, files in _by_folder(sources, CATALOGS).items():
        for name in (file[len(folder) + 1 :] for file in files):
            is_own = sources.foreign or not name.startswith(_CLAUDES)
            if is_own and ("/" in name or _looks_like_catalog(peek(sources, f"{folder}/{name}"))):
                yield folder
                break


def _looks_like_catalog(fields: dict[str, Any]) -> bool:
    return "owner" in fields and any(dig(each, "source") for each in items(fields.get("plugins")))


def _listed(sources: PluginSources, catalog: Catalog) -> Iterator[Plugin]:
    """Where the catalog or a source is wrong, the plugins that seem meant."""
    file, marketplace = catalog.file.file, catalog.folder

    def plugin(name: str, folder: str, fields: dict[str, Any]) -> Plugin:
        own = _manifest_file(sources, folder)
        places = (*_reaches(sources, folder, own), *reaches(folder, fields))
        return Plugin(name, folder, own or file, tuple(dict.fromkeys(places)), marketplace)

    seeming = seeming_plugins(sources, marketplace)
    if not isinstance(catalog.content.get("plugins"), list):
        yield from (plugin(basename(folder), folder, {}) for folder in seeming)
        if not seeming:
            yield without_folder(basename(marketplace), file, marketplace)
    entries = catalog.entries()
    taken = {entry.folder for entry in entries}
    for entry in entries:
        source = entry.fields.get("source")
        if entry.folder and catalog.holds(entry) and sources.disk.is_folder(entry.folder):
            yield plugin(entry.name, sources.disk.resolve(entry.folder), entry.fields)
        elif not entry.is_remote:
            names = (entry.name, basename(join("/", str(dig(source, "path") or source))))
            free = [folder for folder in seeming if folder not in taken]
            meant = [folder for folder in free if basename(folder) in names]
            alone = free if len(free) == len(entries) == 1 else []
            yield from (plugin(entry.name, folder, entry.fields) for folder in meant or alone)
            if not (meant or alone):
                yield without_folder(entry.name, file, marketplace)


def _is_sign(sources: PluginSources, folder: str, file: str) -> bool:
    """Whether the manifest is meant for Copilot. Many tools have a plugin.json at their top."""
    if file != f"{folder}/plugin.json":
        return sources.foreign or not file.startswith(f"{folder}/{_CLAUDES}")
    disk, fields = sources.disk, peek(sources, file)
    if is_portable(fields):
        return sources.foreign or not _is_listed_by_another(sources, folder)
    schema = str(fields.get("$schema", ""))
    if "copilot" in schema:
        return True
    if not sources.foreign or (schema and "claude" not in schema):
        return False
    is_anothers = not _OF_OTHER_TOOLS.isdisjoint(fields)
    if "skills" in fields or (not is_anothers and not _COMPONENTS.isdisjoint(fields)):
        return True
    has_skills = disk.is_folder(f"{folder}/skills") or disk.is_file(f"{folder}/{SKILL_FILE}")
    return has_skills and not is_anothers


def _is_listed_by_another(sources: PluginSources, folder: str) -> bool:
    for above in sources.disk.upward(folder):
        for file in filter(sources.disk.is_file, (f"{above}/{n}" for n in _OTHER_CATALOGS)):
            catalog = Catalog(Setting(sources, file), above, peek(sources, file))
            for entry in catalog.entries():
                path = dig(entry.fields, "source", "path")
                if folder in (entry.folder, isinstance(path, str) and join(above, path)):
                    return True
    return False


def _manifest_file(sources: PluginSources, folder: str) -> str | None:
    try:
        file = read_manifest(sources, folder).file.file
    except OverLimit as limit:
        return limit.problem.at.file
    return file if sources.disk.is_file(file) else None


def _reaches(sources: PluginSources, folder: str, manifest: str | None) -> tuple[str, ...]:
    declared = peek(sources, manifest).get("skills") if manifest else None
    return reaches(folder, {"skills": dig(declared, "paths") or declared})


def explain_unlisted(
    plugin: Plugin, folder: str, problem: Problem, sources: PluginSources
) -> Problem:
    fields = peek(sources, plugin.manifest)
    if is_portable(fields):
        fix = f"move its folder into {sources.show(f'{plugin.folder}/skills')}"
        return problem._replace(fix=fix)
    declared = fields.get("skills")
    keep = default_paths(plugin, sources.disk) if declared in (None, "") else []
    if basename(plugin.manifest) != "plugin.json":
        paths = json.dumps([*keep, f"./{folder[len(plugin.folder) + 1 :]}"])
        manifest = sources.show(f"{plugin.folder}/plugin.json")
        fix = f'add {manifest} with "skills": {paths}; Copilot ignores that key in a catalog'
        return problem._replace(fix=fix, at=Setting(sources, plugin.manifest).locate())
    if isinstance(declared, dict):
        return listing_fix(plugin, folder, problem, sources, key=("skills", "paths"))
    return listing_fix(plugin, folder, problem, sources, keep=keep)


def how_to_install(plugin: Plugin, sources: PluginSources) -> str:
    if plugin.marketplace is None:
        return f"run: copilot plugin install {as_argument(sources, plugin.folder)}"
    market = peek(sources, str(catalog_file(sources, plugin.marketplace))).get("name")
    identity = shlex.quote(f"{plugin.name}@{market or 'MARKETPLACE'}")
    add = f"copilot plugin marketplace add {as_argument(sources, plugin.marketplace)}"
    return f"run: {add} && copilot plugin install {identity}"
