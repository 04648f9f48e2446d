"""Random worlds for Claude Code."""

from pytest_skills.drift.agent_skills import add_skills
from pytest_skills.drift.builder import HOME, WorldBuilder
from pytest_skills.drift.claude_code_crowd import crowd as crowd
from pytest_skills.drift.plugins import add_catalog, add_plugin, plugin_names
from pytest_skills.drift.settings import add_settings, move_folder, set_variable

FOLDERS = (".claude/skills",)


def generate(world: WorldBuilder) -> None:
    add_skills(world, FOLDERS, "/etc/claude-code/.claude/skills")
    _settings(world)
    add_command_files(world)
    _plugins(world)


def _settings(world: WorldBuilder) -> None:
    if world.chance(0.35):
        places = ("/code/other", "/srv/other", "/code/other/lib", f"{world.cwd}/below", HOME)
        for folder in world.some([*places, world.project], 3):
            world.add("add_dirs", folder)
            world.fill(f"{folder}/.claude/skills")
    config = move_folder(world, "CLAUDE_CONFIG_DIR", "skills") or f"{HOME}/.claude"
    files = [f"{config}/settings.json", "/etc/claude-code/managed-settings.json"]
    files += [
        f"{base}/.claude/{name}"
        for base in (world.project, world.cwd)
        for name in ("settings.json", "settings.local.json")
    ]
    states = ("off", "off", "on", "name-only", "user-invocable-only")
    for file in world.some(files, 3) if world.chance(0.3) else []:
        overrides = {name: world.pick(states) for name in world.names_to_switch()}
        add_settings(world, file, {"skillOverrides": overrides})
    set_variable(world, 0.03, "CLAUDE_CODE_SAFE_MODE", "1", "0", "true")


def add_command_files(world: WorldBuilder) -> None:
    for _ in range(world.pick((0, 0, 1, 3))):
        base = world.pick((world.project, world.cwd, HOME, "/code/other"))
        folder = f"{base}/.claude/commands{world.pick(('', '', '', '/git', '/git/hub'))}"
        if world.chance(0.4):
            world.file(f"{folder}/{world.name()}.md", f"Run {world.spell(folder)}\n")
        elif world.chance(0.7):
            world.skill(folder, f"{world.name()}.md")
        else:
            world.skill(f"{folder}/{world.name()}")


def _plugins(world: WorldBuilder) -> None:
    for name in plugin_names(world, 0.25):
        folder = world.pick((f"/srv/{name}", f"/srv/{name}-src", f"{HOME}/.claude/skills/{name}"))
        add_plugin(world, folder, name, ".claude-plugin/plugin.json")
        if folder.startswith("/srv"):
            world.add("plugin_dirs", folder)
    names = plugin_names(world, 0.2)
    if not names:
        return
    store, in_place = f"{HOME}/.claude/plugins", world.chance(0.5)
    market = "/srv/market" if in_place else f"{store}/marketplaces/market"
    source = {"source": "github", "repo": "acme/market"}
    if in_place:
        source = {"source": "directory", "path": world.real(market)}
    known = {"source": source, "installLocation": world.real(market), "lastUpdated": "2026-01-01"}
    world.json(f"{store}/known_marketplaces.json", {"market": known})
    add_catalog(world, f"{market}/.claude-plugin/marketplace.json", names)
    records = {}
    for name in names:
        folder = f"{market}/{name}" if in_place else f"{store}/cache/market/{name}/1.0.0"
        add_plugin(world, folder, name, ".claude-plugin/plugin.json")
        record = {"scope": "user", "installPath": world.real(folder), "version": "1.0.0"}
        records[f"{name}@market"] = [record]
    if not in_place:
        world.json(f"{store}/installed_plugins.json", {"version": 2, "plugins": records})
    base = world.pick((HOME, HOME, world.cwd))
    enabled = {identity: world.chance(0.85) for identity in records}
    world.json(f"{base}/.claude/settings.json", {"enabledPlugins": enabled})
