"""Plugin, marketplace and extension manifests, and the skills within their reach."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pytest_skills.base.paths import basename, join, lineage, parent, within
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.checks.bystanders import why_other
from pytest_skills.checks.repository import Repository
from pytest_skills.checks.subjects import Subject
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.settings import dig, items, parse_json, strings, table
from pytest_skills.discovery.skill import SKILL_FILE

CLAUDE_MANIFEST = ".claude-plugin/plugin.json"
CATALOG = ".claude-plugin/marketplace.json"
# The path of a manifest below its plugin's folder, and the client that reads it.
MANIFESTS = {
    CLAUDE_MANIFEST: "claude-code",
    ".codex-plugin/plugin.json": "codex",
    ".github/plugin/plugin.json": "copilot",
    ".plugin/plugin.json": "copilot",
    "gemini-extension.json": "gemini",
}


@dataclass(frozen=True)
class Plugin:
    client: str
    folder: str
    manifest: str
    # Where its skills are, or seem meant to be.
    reaches: tuple[str, ...]
    # The folder of the marketplace that it is installed from.
    marketplace: str | None = None
    # Why the catalog at `manifest` cannot install it.
    refusal: Problem | None = None
    # A catalog above it that does not mention it.
    unlisted_in: str | None = None


def attach_plugins(repository: Repository, subjects: list[Subject]) -> None:
    by_place: dict[str, list[Plugin]] = {}
    for plugin in _find_plugins(repository, subjects):
        for place in {*plugin.reaches, f"{plugin.folder}/{SKILL_FILE}"}:
            by_place.setdefault(place, []).append(plugin)
    for subject in (each for each in subjects if by_place and not each.passed_over):
        steps = (step for route in subject.routes for step in lineage(f"{route}/{SKILL_FILE}"))
        reached = list(dict.fromkeys(plugin for step in steps for plugin in by_place.get(step, ())))
        # A plugin inside another's skills folder, or a client's, keeps its skills to itself.
        subject.plugins = [plugin for plugin in reached if not _encloses_any(plugin, reached)]
        for home in list(subject.homes):
            holders = (plugin.folder for plugin in reached if plugin.folder != home.route)
            if any(within(folder, f"{home.base}/{home.client_folder}") for folder in holders):
                subject.homes.remove(home)


def _encloses_any(plugin: Plugin, others: list[Plugin]) -> bool:
    folders = {other.folder for other in others} - {plugin.folder}
    return any(within(folder, place) for folder in folders for place in plugin.reaches)


def _find_plugins(repository: Repository, subjects: list[Subject]) -> list[Plugin]:
    disk = repository.disk
    files = [
        file for file in repository.inventory.noted if not why_other(repository.relative(file))
    ]
    catalogs = [file for file in files if file.endswith(f"/{CATALOG}")]
    plugins = [plugin for each in catalogs for plugin in _listed(repository, each, subjects)]
    listed = {plugin.folder for plugin in plugins}
    # A catalog may also fetch a plugin of its own repository by URL.
    named = [entry.get("name") for each in catalogs for entry in catalog_entries(disk, each)]
    for file in files:
        for ending, client in MANIFESTS.items():
            folder = file.removesuffix(f"/{ending}")
            if folder == file or (ending == CLAUDE_MANIFEST and folder in listed):
                continue
            manifest = _read(disk, file)
            unlisted_in = None
            if ending == CLAUDE_MANIFEST and manifest.get("name") not in named:
                unlisted_in = next((c for c in catalogs if within(folder, parent(parent(c)))), None)
            plugins.append(
                Plugin(client, folder, file, _reach(folder, manifest), unlisted_in=unlisted_in)
            )
    return plugins


def _listed(repository: Repository, catalog: str, subjects: list[Subject]) -> Iterator[Plugin]:
    disk, market, shown = repository.disk, parent(parent(catalog)), repository.show(catalog)

    def refused(folder: str, problem: Problem) -> Plugin:
        return Plugin("claude-code", folder, catalog, _reach(folder), market, problem)

    def holders_of_skills() -> set[str]:
        steps = (step for subject in subjects for step in lineage(subject.folder))
        return {
            parent(step) for step in steps if basename(step) == "skills" and within(step, market)
        }

    try:
        content = table(parse_json((disk.text(catalog) or "").removeprefix("\ufeff"), shown))
    except Rejected as broken:
        yield from (refused(folder, broken.problem) for folder in sorted(holders_of_skills()))
        return
    for entry in catalog_entries(disk, catalog):
        source = entry.get("source")
        if not isinstance(source, str):
            continue
        base = None if source.startswith(".") else dig(content, "metadata", "pluginRoot")
        folder = disk.resolve(join(join(market, str(base or ".")), source))
        if disk.is_folder(folder):
            own = f"{folder}/{CLAUDE_MANIFEST}"
            manifest = own if disk.is_file(own) and "skills" not in entry else catalog
            yield Plugin(
                "claude-code", folder, manifest, _reach(folder, entry, _read(disk, own)), market
            )
            continue
        for meant in sorted(holders_of_skills()):
            if basename(meant) in (basename(folder), entry.get("name")):
                cause = f'{shown} gives the source "{source}", which does not exist'
                fix = f'set it to ".{meant[len(market) :] or "/"}"'
                yield refused(meant, Problem("bad-config", cause, fix))


def catalog_entries(disk: Disk, catalog: str) -> list[dict[str, Any]]:
    return [table(entry) for entry in items(_read(disk, catalog).get("plugins"))]


def _reach(folder: str, *manifests: dict[str, Any]) -> tuple[str, ...]:
    listed = [path for manifest in manifests for path in strings(manifest.get("skills"))]
    buried = [f"{parent(ending)}/skills" for ending in MANIFESTS if parent(ending)]
    places = [join(folder, path) for path in ["skills", *buried, *listed]]
    # A plugin that lists its own root does not thereby claim the whole tree.
    return tuple(dict.fromkeys(place for place in places if place != folder))


def _read(disk: Disk, file: str) -> dict[str, Any]:
    try:
        return table(json.loads((disk.text(file) or "").removeprefix("\ufeff")))
    except (ValueError, RecursionError):
        return {}
