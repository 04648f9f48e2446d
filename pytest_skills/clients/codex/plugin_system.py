"""Finding Codex's plugins in a repository, and installing them."""

from pytest_skills.base.paths import basename
from pytest_skills.base.problem import Problem
from pytest_skills.clients.codex.plugins import listed_paths
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.plugins import (
    STAGED_MARKETPLACE,
    Plugin,
    PluginSources,
    PluginSystem,
    from_manifest,
    listing_fix,
    manifests,
    peek,
)
from pytest_skills.discovery.stage import Stage

MANIFEST = ".codex-plugin/plugin.json"


def find(sources: PluginSources) -> list[Plugin]:
    return [from_manifest(sources, *found) for found in manifests(sources, MANIFEST)]


def install(plugin: Plugin, disk: Disk, stage: Stage) -> Place:
    stage.write("~/.codex/config.toml", f'[plugins."plugin@{STAGED_MARKETPLACE}"]\n'.encode())
    stage.put(f"~/.codex/plugins/cache/{STAGED_MARKETPLACE}/plugin/local", plugin.folder)
    return stage.place


def explain_unlisted(
    plugin: Plugin, folder: str, problem: Problem, sources: PluginSources
) -> Problem:
    is_listing = listed_paths(peek(sources, plugin.manifest))
    replaces_default = not is_listing and sources.disk.exists(f"{plugin.folder}/skills")
    keep = ["./skills"] if replaces_default else []
    return listing_fix(plugin, folder, problem, sources, keep=keep)


def how_to_install(plugin: Plugin, sources: PluginSources) -> str:
    return f'install the plugin "{plugin.name}" in Codex, from a marketplace that lists it'


PLUGINS = PluginSystem(
    "codex-plugin", (basename(MANIFEST),), find, install, explain_unlisted, how_to_install
)
