"""Random plugins for Claude Code, with their marketplaces and the policy on them."""

from typing import Any

from pytest_skills.clients.claude_code.components import SHARED_FIELDS
from pytest_skills.drift.builder import HOME, WorldBuilder
from pytest_skills.drift.claude_code_settings import ANY_VALUE, SettingsFiles, policy_file
from pytest_skills.drift.plugins import add_plugin, plugin_names

_MANIFEST = ".claude-plugin/plugin.json"
_PLAUSIBLE: dict[str, tuple[object, ...]] = {
    "author": ("Acme", {"name": "Acme"}),
    "keywords": ("a, b", ["a"]),
    "dependencies": (["tools"], ["kit@market"], ["absent"], {"tools": "^1.0.0"}),
    "defaultEnabled": (False, True),
    "skills": ("./extra", ["./extra/one"], "extra"),
    "commands": ({"about": {"content": "Say hello", "description": "About"}}, "./commands"),
    "hooks": ({"Stop": []}, {"PreToolUse": "true"}, "hooks.json"),
    "mcpServers": ("./.mcp.json", ".mcp.json", {"a": {"url": "x"}}),
    "userConfig": ({"a": {"type": "string", "title": "A", "description": "A"}}, {"a": {}}),
}


def add_plugins(world: WorldBuilder, files: SettingsFiles) -> None:
    for name in plugin_names(world, 0.3):
        _local_plugin(world, files, name)
    if names := plugin_names(world, 0.45):
        _marketplace(world, files, names)


def _local_plugin(world: WorldBuilder, files: SettingsFiles, name: str) -> None:
    in_skills = [f"{base}/.claude/skills/{name}" for base in (HOME, world.cwd)]
    folder = world.pick((f"/srv/{name}", f"/srv/{name}-src", f"/srv/{name}", *in_skills))
    _plugin(world, folder, name)
    if folder not in in_skills:
        if world.chance(0.7):
            world.add("plugin_dirs", folder)
        elif world.chance(0.5):
            world.env["CLAUDE_CODE_PLUGIN_DIRS"] = world.real(folder)
        else:
            files.set(files.any_file(), "env", {"CLAUDE_CODE_PLUGIN_DIRS": world.real(folder)})
    if world.chance(0.2):
        identity = f"{name}@{world.pick(('inline', 'skills-dir', 'market'))}"
        files.set(files.any_file(), "enabledPlugins", {identity: world.chance(0.4)})
    if world.chance(0.06):
        files.set(policy_file(world, files), "disableSideloadFlags", world.chance(0.8))
    if world.chance(0.1):
        _restrict(world, files, {"source": "skills-dir"})


def _plugin(world: WorldBuilder, folder: str, name: str) -> None:
    if world.chance(0.25):
        world.json(f"{folder}/{_MANIFEST}", {"name": name, **_any_field(world)})
    add_plugin(world, folder, name, _MANIFEST)


def _any_field(world: WorldBuilder) -> dict[str, object]:
    if world.chance(0.6):
        key = world.pick(list(_PLAUSIBLE))
        return {key: world.pick(_PLAUSIBLE[key])}
    return {world.pick(list(SHARED_FIELDS)): world.pick(ANY_VALUE)}


def _marketplace(world: WorldBuilder, files: SettingsFiles, names: list[str]) -> None:
    store, in_place = f"{files.config}/plugins", world.chance(0.6)
    if world.chance(0.06):
        store = "/srv/plugin-store"
        world.env["CLAUDE_CODE_PLUGIN_CACHE_DIR"] = world.real(store)
    market = "/srv/market" if in_place else f"{store}/marketplaces/market"
    source = {"source": "github", "repo": "acme/market"}
    if in_place:
        source = {"source": "directory", "path": world.real(market)}
    if in_place and world.chance(0.5):
        _declare(world, files, source)
    else:
        where = world.real(market)
        known = {"source": source, "installLocation": where, "lastUpdated": "2026-01-01"}
        world.json(f"{store}/known_marketplaces.json", {"market": known})
    is_renamed = world.chance(0.1)
    sources = _catalog(world, market, names, {"old": names[0]} if is_renamed else {})
    records, enabling = {}, world.pick((files.user, files.any_file()))
    for name in names:
        identity = f"{'old' if is_renamed and name == names[0] else name}@market"
        is_installed = not in_place and world.chance(0.85)
        folder = f"{store}/cache/market/{name}/1.0.0" if is_installed else f"{sources}/{name}"
        _plugin(world, folder, name)
        if is_installed:
            record = {"scope": "user", "installPath": world.real(folder), "version": "1.0.0"}
            records[identity] = [record]
        state = world.pick(ANY_VALUE) if world.chance(0.08) else world.chance(0.9)
        files.set(enabling, "enabledPlugins", {identity: state})
        if world.chance(0.1):
            files.set(files.any_file(), "enabledPlugins", {identity: world.chance(0.5)})
    if records:
        world.json(f"{store}/installed_plugins.json", {"version": 2, "plugins": records})
    if world.chance(0.2):
        _restrict(world, files, source)


def _declare(world: WorldBuilder, files: SettingsFiles, source: dict[str, str]) -> None:
    if world.chance(0.1):
        source = {"source": "file", "path": f"{source['path']}/.claude-plugin/marketplace.json"}
    elif world.chance(0.1):
        source = {**source, "path": "../" * world.cwd.count("/") + "srv/market"}
    key = "additionalMarketplaces" if world.chance(0.1) else "extraKnownMarketplaces"
    files.set(files.any_file(), key, {"market": {"source": source}})


def _catalog(world: WorldBuilder, market: str, names: list[str], renames: dict[str, str]) -> str:
    """Gives the folder that holds the plugins' sources."""
    has_root = world.chance(0.15)
    entries: list[dict[str, object]] = [
        {"name": name, "source": name if has_root else f"./{name}"} for name in names
    ]
    if world.chance(0.25):
        entries[0] |= _any_field(world)
    if world.chance(0.15):
        entries[0]["strict"] = False
    catalog: dict[str, Any] = {"name": "market", "owner": {"name": "Acme"}, "plugins": entries}
    catalog |= {"metadata": {"pluginRoot": "./all"}} if has_root else {}
    catalog |= {"renames": renames} if renames else {}
    if world.chance(0.08):
        catalog[world.pick(("name", "owner", "version", "metadata"))] = world.pick(ANY_VALUE)
    world.json(f"{market}/.claude-plugin/marketplace.json", catalog)
    return f"{market}/all" if has_root else market


def _restrict(world: WorldBuilder, files: SettingsFiles, source: dict[str, str]) -> None:
    others = (
        *({"source": "github", "repo": repo} for repo in ("acme/*", "acme/other")),
        {"source": "pathPattern", "pathPattern": world.pick(("/srv/", "^/opt/"))},
        {"source": "hostPattern", "hostPattern": "^github"},
        {"source": "unheard-of"},
    )
    listed = world.some((source, source, *others)) if world.chance(0.85) else world.pick(ANY_VALUE)
    keys = ("strictKnownMarketplaces", "blockedMarketplaces") * 2 + ("allowedMarketplaces",)
    files.set(policy_file(world, files), world.pick(keys), listed)
