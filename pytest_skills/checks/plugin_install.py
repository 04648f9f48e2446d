"""Installing a repository's plugin in a world's home, as its users would."""

import json
from collections.abc import Callable
from dataclasses import replace

from pytest_skills.base.paths import basename, posix
from pytest_skills.checks.plugins import CATALOG, Plugin, catalog_entries
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.place import Place
from pytest_skills.world.world import World

_MARKET = "under-test"
_INSTALLED_AT = "2026-01-01T00:00:00.000Z"


def install_plugin(
    plugin: Plugin, disk: Disk, world: World, put: Callable[[str, str], None]
) -> Place:
    """Says how to start its client. `put` makes an empty folder show another's content."""
    if plugin.marketplace:
        source = {"source": "directory", "path": plugin.marketplace}
        market = {
            "source": source,
            "installLocation": plugin.marketplace,
            "lastUpdated": _INSTALLED_AT,
        }
        entries = catalog_entries(disk, f"{plugin.marketplace}/{CATALOG}")
        enabled = {f"{entry.get('name')}@{_MARKET}": True for entry in entries}
        world.file("~/.claude/plugins/known_marketplaces.json", json.dumps({_MARKET: market}))
        world.file("~/.claude/settings.json", json.dumps({"enabledPlugins": enabled}))
    elif plugin.client == "claude-code":
        return replace(world.place, plugin_dirs=(plugin.folder,))
    elif plugin.client == "gemini":
        link = {"type": "link", "source": plugin.folder}
        world.file("~/.gemini/extensions/plugin/.gemini-extension-install.json", json.dumps(link))
    elif plugin.client == "codex":
        world.file("~/.codex/config.toml", f'[plugins."plugin@{_MARKET}"]\n')
        put(posix(world.folder(f"~/.codex/plugins/cache/{_MARKET}/plugin/local")), plugin.folder)
    else:
        record = {"name": basename(plugin.folder), "marketplace": _MARKET, "enabled": True}
        record |= {"installed_at": _INSTALLED_AT, "cache_path": plugin.folder}
        world.file("~/.copilot/config.json", json.dumps({"installedPlugins": [record]}))
    return world.place
