"""Finding Copilot's plugins in a repository, and installing them."""

import json

from pytest_skills.base.paths import basename
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.plugins import (
    INSTALLED_AT,
    STAGED_MARKETPLACE,
    Plugin,
    PluginSources,
    PluginSystem,
    as_argument,
    default_paths,
    from_manifest,
    listing_fix,
    manifests,
    peek,
)
from pytest_skills.discovery.stage import Stage

MANIFESTS = (".github/plugin/plugin.json", ".plugin/plugin.json")


def find(sources: PluginSources) -> list[Plugin]:
    return [from_manifest(sources, *found) for found in manifests(sources, *MANIFESTS)]


def install(plugin: Plugin, disk: Disk, stage: Stage) -> Place:
    record = {
        "name": basename(plugin.folder),
        "marketplace": STAGED_MARKETPLACE,
        "enabled": True,
        "installed_at": INSTALLED_AT,
        "cache_path": stage.expose(plugin.folder),
    }
    stage.write("~/.copilot/config.json", json.dumps({"installedPlugins": [record]}).encode())
    return stage.place


def explain_unlisted(
    plugin: Plugin, folder: str, problem: Problem, sources: PluginSources
) -> Problem:
    declared = peek(sources, plugin.manifest).get("skills")
    if isinstance(declared, dict):
        return listing_fix(plugin, folder, problem, sources, key=("skills", "paths"))
    keep = default_paths(plugin, sources.disk) if declared is None else []
    return listing_fix(plugin, folder, problem, sources, keep=keep)


def how_to_install(plugin: Plugin, sources: PluginSources) -> str:
    return f"run: copilot plugin install {as_argument(sources, plugin.folder)}"


PLUGINS = PluginSystem(
    "copilot-plugin", ("plugin.json",), find, install, explain_unlisted, how_to_install
)
