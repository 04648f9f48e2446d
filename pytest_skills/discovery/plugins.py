"""What a client with plugins declares: how they are found in a repository."""

import json
import posixpath
import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from pytest_skills.base.edits import AppendItem, Edit, Key, SetKey
from pytest_skills.base.paths import basename, join, lineage, parent, within
from pytest_skills.base.problem import Location, Problem, Rejected
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.settings import dig, read_json, strings, table
from pytest_skills.discovery.skill import SKILL_FILE

# The name of someone else's catalog, through which a plugin without one is installed.
STAGED_MARKETPLACE = "under-test"
# What a simulated install records as its time.
INSTALLED_AT = "2026-01-01T00:00:00.000Z"
# A common mistake: no client reads these.
_BESIDE_A_MANIFEST = (
    ".claude-plugin/skills",
    ".codex-plugin/skills",
    ".github/plugin/skills",
    ".plugin/skills",
)


class Plugin(NamedTuple):
    """A plugin or extension in a repository. Paths are absolute."""

    name: str
    folder: str
    # The file that says which skills it has: its manifest, or the catalog with its entry.
    manifest: str
    # The folders where its skills are, or seem meant to be.
    reaches: tuple[str, ...]
    # The folder of the marketplace that it is installed from. Its plugins are staged together.
    marketplace: str | None = None
    # Why it cannot be installed.
    refusal: Problem | None = None
    # Why users cannot find it: a catalog above it does not mention it.
    unlisted: Problem | None = None
    # The name that its catalog gives itself.
    catalog_name: str = ""


class RemoteEntry(NamedTuple):
    """An entry of a catalog whose plugin is fetched, and not copied from the catalog's folder."""

    name: str
    # The entry's source.
    at: Location
    # The name of the npm package that holds the plugin, if that is its source.
    package: str | None = None


class Fields(dict[str, object]):
    """A JSON object that an edit writes. It can be hashed, as every edit must."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class PluginSources(NamedTuple):
    """What a repository has, less its samples and dependencies."""

    disk: Disk
    # Those with a name in some client's `file_names`.
    files: list[str]
    skill_folders: list[str]
    # Spells a path for a message.
    show: Callable[[str], str]
    # Whether to take other clients' manifests and catalogs too, where this client can read them.
    foreign: bool = False


class PluginSystem(NamedTuple):
    route: str
    # Of its manifests and catalogs, without their folders.
    file_names: tuple[str, ...]
    find: Callable[[PluginSources], list[Plugin]]
    # For a skill's folder that the plugin does not reach: the problem, at the manifest's line
    # and with the edit that lists the folder, where the manifest can do that.
    explain_unlisted: Callable[[Plugin, str, Problem, PluginSources], Problem]
    # What a user does to get the plugin, as the rest of the sentence "to get it, ...".
    how_to_install: Callable[[Plugin, PluginSources], str]
    # Whether a skill in the folder of a plugin that would bring none is taken to be meant for it.
    should_hold_skills: bool = True
    # If its users get a change only with a new version: the plugin's version, and where it stands.
    pinned_version: Callable[[Plugin, PluginSources], tuple[str, Location] | None] | None = None
    remote_entries: Callable[[PluginSources], list[RemoteEntry]] = lambda sources: []


def manifests(sources: PluginSources, *endings: str) -> Iterator[tuple[str, str]]:
    """Each plugin's folder with its manifest, whose path below that folder is one of `endings`."""
    for file in sources.files:
        for ending in endings:
            if file.endswith(f"/{ending}"):
                yield file.removesuffix(f"/{ending}"), file


def peek(sources: PluginSources, file: str) -> dict[str, Any]:
    """What a manifest seems to say. Whether its client accepts it is for the scan to tell."""
    try:
        return table(read_json(sources, file, bom=True))
    except Rejected:
        return {}


def is_agent_plugin(fields: dict[str, Any]) -> bool:
    """Return whether a plugin.json has the `$schema` of the Agent Plugins format."""
    return str(fields.get("$schema")).startswith("https://agent-plugins.org/schemas/")


def from_manifest(sources: PluginSources, folder: str, file: str) -> Plugin:
    fields = peek(sources, file)
    name = fields.get("name")
    name = name if isinstance(name, str) and name else basename(folder)
    return Plugin(name, folder, file, reaches(folder, fields))


def catalog_name(sources: PluginSources, catalog: str) -> str:
    """Return the name that a catalog gives itself, or "" if it gives none."""
    name = peek(sources, catalog).get("name")
    return name if isinstance(name, str) else ""


def without_folder(name: str, catalog: str, marketplace: str) -> Plugin:
    """Return the plugin of an entry, or a broken catalog, that leads to no folder.

    The catalog's own path stands for its folder, so that no skill lies in it.
    """
    return Plugin(name, catalog, catalog, (), marketplace)


def remote_entry(entry: Setting, fields: dict[str, Any]) -> RemoteEntry:
    """Describe the entry with these fields, whose source is known to be fetched."""
    package = dig(fields, "source", "package")
    is_npm = dig(fields, "source", "source") == "npm" and isinstance(package, str)
    at = entry.at("source").locate()
    return RemoteEntry(str(fields.get("name")), at, package if is_npm else None)


def outside_catalogs(
    declared: Iterable[Plugin], listed: Sequence[Plugin], remote: Sequence[RemoteEntry]
) -> list[Plugin]:
    """Return the plugins with a manifest for which users do not get a catalog's entry instead.

    An entry that is fetched with git replaces none, since it may fetch this very repository.
    """
    folders = {plugin.folder for plugin in listed}
    names = {plugin.name for plugin in listed} | {entry.name for entry in remote if entry.package}
    return [p for p in declared if p.folder not in folders and p.name not in names]


def lacking_entry(plugin: Plugin, catalog: Setting, source: object) -> Plugin:
    """Return the plugin marked as unlisted, with the edit that gives it an entry in `catalog`."""
    entry, at = Fields(name=plugin.name, source=source), catalog.at("plugins")
    cause = f"{catalog} has no entry for {catalog.files.show(plugin.folder)}"
    fix = f'add {json.dumps(entry, ensure_ascii=False)} to "plugins" in {catalog}'
    edits = (AppendItem(catalog.file, at.key, entry),)
    problem = Problem("outside-search-path", cause, fix, at=at.locate(), edits=edits)
    return plugin._replace(unlisted=problem)


def source_path(folder: str, start: str) -> str:
    """Return `folder` as a catalog gives it: from `start`, and beginning with ./."""
    return "./" if folder == start else f"./{posixpath.relpath(folder, start)}"


def reaches(folder: str, *declarations: dict[str, Any]) -> tuple[str, ...]:
    """The folders where the skills of the plugin in `folder` are, or seem meant to be."""
    listed = [path for fields in declarations for path in strings(fields.get("skills"))]
    places = [join(folder, path) for path in ["skills", *_BESIDE_A_MANIFEST, *listed]]
    # A plugin that lists its own root does not thereby claim the whole tree.
    return tuple(dict.fromkeys(place for place in places if place != folder))


def seeming_plugins(sources: PluginSources, marketplace: str) -> list[str]:
    """The folders in a marketplace, less hidden ones, that have skills in a `skills`."""
    inside = (folder for folder in sources.skill_folders if within(folder, marketplace))
    steps = {step for folder in inside for step in lineage(folder) if basename(step) == "skills"}
    tops = (parent(step) for step in steps if within(parent(step), marketplace))
    return sorted(top for top in tops if "/." not in top[len(marketplace) :])


def not_listed(manifest: Setting, cause: str) -> Problem:
    """For whatever else a plugin holds. Every scan makes one, so its line is not looked up."""
    fix = f'list its folder under "skills" in {manifest}, starting with ./'
    at = Location(manifest.files.disk.resolve(manifest.file), key=(*manifest.key, "skills"))
    return Problem("outside-search-path", cause, fix, at=at)


def listing_fix(
    plugin: Plugin,
    folder: str,
    problem: Problem,
    sources: PluginSources,
    *,
    key: Key = ("skills",),
    keep: Sequence[str] = (),
) -> Problem:
    """`problem`, mended by listing the skill's `folder` at `key` in the plugin's manifest.

    `keep` holds the paths that are read by default only until something is listed. Skills of one
    manifest share every edit but the last, and a shared edit is to be made once.
    """
    file = plugin.manifest
    paths = list(dict.fromkeys([*keep, f"./{folder[len(plugin.folder) + 1 :]}"]))
    edits: list[Edit] = [AppendItem(file, key, path) for path in paths]
    if isinstance(single := dig(peek(sources, file), *key), str):
        edits.insert(0, SetKey(file, key, (single,)))
    quoted = " and ".join(f'"{path}"' for path in paths)
    fix = f'add {quoted} to "{key[-1]}" in {sources.show(file)}'
    return problem._replace(fix=fix, at=Setting(sources, file, key).locate(), edits=tuple(edits))


def default_paths(plugin: Plugin, disk: Disk) -> list[str]:
    """Where a plugin that lists nothing has its skills: in `skills`, or else at its top."""
    if disk.exists(f"{plugin.folder}/skills"):
        return ["./skills"]
    return ["./"] if disk.is_file(f"{plugin.folder}/{SKILL_FILE}") else []


def as_argument(sources: PluginSources, folder: str) -> str:
    """`folder` as a shell word that no installer takes for the name of a repository."""
    shown = sources.show(folder)
    return shlex.quote("./" if shown == "." else posixpath.join(".", shown))
