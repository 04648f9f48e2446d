"""Finding Cursor's plugins in a repository, and mending those that leave a skill out."""

from collections.abc import Iterator

from pytest_skills.base.edits import SetKey
from pytest_skills.base.paths import basename, join, within
from pytest_skills.base.problem import Problem
from pytest_skills.clients.cursor.catalog import (
    CATALOGS,
    OWN_CATALOG,
    UNCERTAIN,
    Catalog,
    read_catalog,
)
from pytest_skills.clients.cursor.manifest import (
    MANIFESTS,
    OWN_MANIFEST,
    declared_skills,
    read_manifests,
)
from pytest_skills.clients.cursor.plugins import LOCAL_PLUGINS
from pytest_skills.discovery.plugins import (
    Plugin,
    PluginSources,
    RemoteEntry,
    as_argument,
    catalog_name,
    from_manifest,
    is_agent_plugin,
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
from pytest_skills.discovery.settings import OverLimit, strings
from pytest_skills.discovery.skill import SKILL_FILE


def find(sources: PluginSources) -> list[Plugin]:
    catalogs, declared = _catalogs(sources), _declared(sources)
    plugins = [
        plugin._replace(catalog_name=catalog_name(sources, catalog.file.file))
        for catalog in catalogs
        for plugin in _listed(sources, catalog)
    ]
    remote = remote_entries(sources)
    for plugin in outside_catalogs(declared, plugins, remote):
        above = next((c for c in catalogs if within(plugin.folder, c.folder)), None)
        if above and not above.flaw and all(entry.name != plugin.name for entry in remote):
            source = source_path(plugin.folder, above.plugin_root)
            unlisted = lacking_entry(plugin, above.file, source).unlisted
            plugin = plugin._replace(unlisted=unlisted and unlisted._replace(evidence=UNCERTAIN))
        plugins.append(plugin)
    return plugins


def remote_entries(sources: PluginSources) -> list[RemoteEntry]:
    entries = (entry for catalog in _catalogs(sources) for entry in catalog.entries())
    return [remote_entry(entry.setting, entry.fields) for entry in entries if entry.is_remote]


def explain_unlisted(
    plugin: Plugin, folder: str, problem: Problem, sources: PluginSources
) -> Problem:
    if in_entry := _listed_in_entry(plugin, folder, sources):
        return in_entry
    found = read_manifests(sources, plugin.folder)
    declaring = declared_skills(found)
    own = next((m for m in found if m.file.file.endswith(OWN_MANIFEST) and not m.flaw), None)
    if not within(folder, plugin.folder) or not (declaring or own):
        return problem
    if declaring and own and declaring is not own:
        # Another client reads that manifest too, so Cursor's own takes over its list.
        keep = strings(declaring.fields["skills"])
        return listing_fix(
            plugin._replace(manifest=own.file.file), folder, problem, sources, keep=keep
        )
    manifest = declaring or own
    assert manifest
    listed, file = manifest.fields.get("skills"), manifest.file.file
    if isinstance(listed, str) and join(plugin.folder, listed) == folder:
        fix = (
            f'in {manifest.file}, write "skills": ["{listed}"], since only a list can name a skill'
        )
        return problem._replace(fix=fix, edits=(SetKey(file, ("skills",), (listed,)),))
    usual = {"./skills": f"{plugin.folder}/skills", "./": f"{plugin.folder}/{SKILL_FILE}"}
    keep = [] if declaring else [path for path in usual if sources.disk.exists(usual[path])]
    return listing_fix(plugin._replace(manifest=file), folder, problem, sources, keep=keep)


def how_to_install(plugin: Plugin, sources: PluginSources) -> str:
    return f"copy {as_argument(sources, plugin.folder)} to ~/{LOCAL_PLUGINS}/{plugin.name}"


def _catalogs(sources: PluginSources) -> list[Catalog]:
    """Return the catalog that Cursor reads in each marketplace, the innermost first."""
    endings = CATALOGS if sources.foreign else (OWN_CATALOG,)
    folders = sorted({folder for folder, _ in manifests(sources, *endings)}, reverse=True)
    return [catalog for folder in folders if (catalog := read_catalog(sources, folder))]


def _declared(sources: PluginSources) -> list[Plugin]:
    """Return the plugins with a manifest that is meant for Cursor."""
    signs: dict[str, str] = {}
    for ending in MANIFESTS:
        for folder, file in manifests(sources, ending):
            if "/" in ending:
                is_sign = sources.foreign or ending == OWN_MANIFEST
            else:
                is_bare = not basename(folder).startswith(".")
                is_sign = is_bare and is_agent_plugin(peek(sources, file))
            if is_sign:
                signs.setdefault(folder, file)
    return [
        from_manifest(sources, folder, file)._replace(reaches=_reaches(sources, folder))
        for folder, file in signs.items()
    ]


def _listed(sources: PluginSources, catalog: Catalog) -> Iterator[Plugin]:
    file, marketplace = catalog.file.file, catalog.folder
    if catalog.flaw:
        yield without_folder("catalog", file, marketplace)
    for entry in catalog.entries():
        if folder := entry.folder:
            own = next(filter(sources.disk.is_file, (f"{folder}/{m}" for m in MANIFESTS)), file)
            places = dict.fromkeys([*_reaches(sources, folder), *reaches(folder, entry.fields)])
            yield Plugin(entry.name, folder, own, tuple(places), marketplace)
        elif not entry.is_remote:
            yield without_folder(entry.name, file, marketplace)


def _reaches(sources: PluginSources, folder: str) -> tuple[str, ...]:
    try:
        files = [manifest.file.file for manifest in read_manifests(sources, folder)]
    except OverLimit:
        files = []
    places = reaches(folder, *(peek(sources, file) for file in files))
    return (*places, f"{folder}/.cursor-plugin/skills")


def _listed_in_entry(plugin: Plugin, folder: str, sources: PluginSources) -> Problem | None:
    """Return the problem of a skill that only the plugin's entry in a catalog lists."""
    catalog = read_catalog(sources, plugin.marketplace) if plugin.marketplace else None
    for entry in catalog.entries([plugin.name]) if catalog else ():
        places = [join(plugin.folder, path) for path in strings(entry.fields.get("skills"))]
        if entry.name == plugin.name and any(within(f"{folder}/{SKILL_FILE}", p) for p in places):
            cause = f"only {entry.setting} lists it, which a copy of the plugin does not heed"
            fix = f'list it under "skills" in {sources.show(f"{plugin.folder}/{OWN_MANIFEST}")}'
            return Problem("bad-config", cause, fix, UNCERTAIN, entry.setting.at("skills").locate())
    return None
