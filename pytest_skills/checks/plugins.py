"""Plugin, marketplace and extension manifests, and installing them as users would."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from pytest_skills.checks.repository import Repository
from pytest_skills.checks.subjects import Subject, why_other
from pytest_skills.discovery.disk import Disk, basename, join, lineage, parent, posix, within
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.settings import dig, items, strings, table

if TYPE_CHECKING:
    from pytest_skills.world.world import SkillWorld

# The path of a manifest below its plugin's folder, and the client that reads it.
MANIFESTS = {
    ".claude-plugin/plugin.json": "claude-code",
    ".codex-plugin/plugin.json": "codex",
    ".github/plugin/plugin.json": "copilot",
    ".plugin/plugin.json": "copilot",
    "gemini-extension.json": "gemini",
}
CATALOG = ".claude-plugin/marketplace.json"
_MARKET = "under-test"


@dataclass(frozen=True)
class Plugin:
    client: str
    folder: str
    manifest: str
    # Where its skills are, or seem meant to be.
    reaches: tuple[str, ...]
    # The folder of the marketplace that lists it, or that fails to.
    marketplace: str | None = None
    unlisted_in: str | None = None


def attach_plugins(repository: Repository, subjects: list[Subject]) -> None:
    by_place: dict[str, list[Plugin]] = {}
    for plugin in _find_plugins(repository):
        for place in {*plugin.reaches, f"{plugin.folder}/SKILL.md"}:
            by_place.setdefault(place, []).append(plugin)
    for subject in subjects if by_place else ():
        if subject.passed_over:
            continue
        steps = (step for route in subject.routes for step in lineage(f"{route}/SKILL.md"))
        reached = list(dict.fromkeys(plugin for step in steps for plugin in by_place.get(step, ())))
        # A plugin inside another's folder keeps its skills to itself.
        subject.plugins = [
            plugin
            for plugin in reached
            if not any(
                o.folder != plugin.folder and within(o.folder, r)
                for o in reached
                for r in plugin.reaches
            )
        ]
        subject.homes = [
            home
            for home in subject.homes
            if not any(
                within(plugin.folder, f"{home.base}/{home.client_folder}")
                and plugin.folder != home.route
                for plugin in reached
            )
        ]


def _find_plugins(repository: Repository) -> list[Plugin]:
    disk = repository.disk
    files = [
        file for file in repository.inventory.noted if not why_other(repository.relative(file))
    ]
    catalogs = [file for file in files if file.endswith(f"/{CATALOG}")]
    plugins = [plugin for catalog in catalogs for plugin in _listed(disk, catalog)]
    listed = {plugin.folder for plugin in plugins}
    for file in files:
        for ending, client in MANIFESTS.items():
            folder = file.removesuffix(f"/{ending}")
            if folder == file or (client == "claude-code" and folder in listed):
                continue
            plugin = Plugin(client, folder, file, _reach(folder, _read(disk, file)))
            above = (c for c in catalogs if within(folder, parent(parent(c))))
            if client == "claude-code" and not _is_listed_by_name(disk, catalogs, file):
                plugin = replace(plugin, unlisted_in=next(above, None))
            plugins.append(plugin)
    return plugins


def _listed(disk: Disk, catalog: str) -> Iterator[Plugin]:
    market = parent(parent(catalog))
    content = _read(disk, catalog)
    for entry in map(table, items(content.get("plugins"))):
        source = entry.get("source")
        if not isinstance(source, str):
            continue
        bases = ["."] if source.startswith(".") else strings(dig(content, "metadata", "pluginRoot"))
        folder = disk.resolve(join(join(market, [*bases, "."][0]), source))
        own = f"{folder}/.claude-plugin/plugin.json"
        reaches = _reach(folder, entry, _read(disk, own))
        manifest = own if disk.is_file(own) and "skills" not in entry else catalog
        yield Plugin("claude-code", folder, manifest, reaches, market)


def _is_listed_by_name(disk: Disk, catalogs: list[str], manifest: str) -> bool:
    """A catalog may fetch a plugin of its own repository by URL."""
    entries = (
        entry for catalog in catalogs for entry in items(_read(disk, catalog).get("plugins"))
    )
    return _read(disk, manifest).get("name") in [dig(entry, "name") for entry in entries]


def _reach(folder: str, *manifests: dict[str, Any]) -> tuple[str, ...]:
    listed = [path for manifest in manifests for path in strings(manifest.get("skills"))]
    buried = [f"{parent(ending)}/skills" for ending in MANIFESTS if parent(ending)]
    places = [join(folder, path) for path in ["skills", *buried, *listed]]
    # A plugin that lists its own root reaches the folders in it, but not the whole tree.
    return tuple(dict.fromkeys(place for place in places if place != folder))


def _read(disk: Disk, file: str) -> dict[str, Any]:
    try:
        return table(json.loads((disk.text(file) or "").removeprefix("\ufeff")))
    except (ValueError, RecursionError):
        return {}


def install_plugin(
    plugin: Plugin, disk: Disk, world: SkillWorld, put: Callable[[str, str], None]
) -> Place:
    """Install it in `world`'s home, and say how to start its client.

    `put` makes an empty folder show another's content.
    """
    place = world._place
    if plugin.marketplace:
        source = {"source": "directory", "path": plugin.marketplace}
        market = {"source": source, "installLocation": plugin.marketplace}
        known = {_MARKET: {**market, "lastUpdated": "2026-01-01T00:00:00.000Z"}}
        entries = items(_read(disk, f"{plugin.marketplace}/{CATALOG}").get("plugins"))
        enabled = {f"{dig(entry, 'name')}@{_MARKET}": True for entry in entries}
        world.file("~/.claude/plugins/known_marketplaces.json", json.dumps(known))
        world.file("~/.claude/settings.json", json.dumps({"enabledPlugins": enabled}))
    elif plugin.client == "gemini":
        link = {"type": "link", "source": plugin.folder}
        world.file("~/.gemini/extensions/plugin/.gemini-extension-install.json", json.dumps(link))
    elif plugin.client == "codex":
        world.file("~/.codex/config.toml", f'[plugins."plugin@{_MARKET}"]\n')
        put(posix(world._folder(f"~/.codex/plugins/cache/{_MARKET}/plugin/local")), plugin.folder)
    elif plugin.client == "copilot":
        record = {"name": basename(plugin.folder), "marketplace": _MARKET, "enabled": True}
        record |= {"installed_at": "2026-01-01T00:00:00Z", "cache_path": plugin.folder}
        world.file("~/.copilot/config.json", json.dumps({"installedPlugins": [record]}))
    else:
        return replace(place, plugin_dirs=(plugin.folder,))
    return place
