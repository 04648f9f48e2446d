"""Random worlds for Copilot CLI."""

from pytest_skills.base.paths import parent
from pytest_skills.drift.agent_skills import add_skills
from pytest_skills.drift.builder import HOME, WorldBuilder
from pytest_skills.drift.generators.claude_code import add_command_files
from pytest_skills.drift.plugins import add_catalog, add_plugin, plugin_names
from pytest_skills.drift.settings import add_settings, move_folder

FOLDERS = (".github/skills", ".agents/skills", ".claude/skills", ".copilot/skills")


def generate(world: WorldBuilder) -> None:
    add_skills(world, FOLDERS, "/etc/copilot/skills")
    _settings(world)
    add_command_files(world)
    _plugins(world)


def _settings(world: WorldBuilder) -> None:
    home = move_folder(world, "COPILOT_HOME", "skills") or f"{HOME}/.copilot"
    if world.chance(0.15):
        world.fill("/srv/skills")
        folders = world.some(("/srv/skills", "/store"))
        world.env["COPILOT_SKILLS_DIRS"] = ",".join(map(world.real, folders))
    if world.chance(0.3):
        world.fill(f"{world.cwd}/extra")
        ignored = (
            "~/.agents",
            "~/.copilot/skills",
            ".github",
            world.real(f"{world.project}/.claude"),
        )
        choices = {
            "disabledSkills": world.names_to_switch(),
            "skillDirectories": world.some(("extra", "~/.claude/skills", world.real("/store"))),
            "ignoredSkillsLocations": world.some(
                (*ignored, world.real(world.pick(world.skill_folders)))
            ),
        }
        add_settings(world, f"{home}/settings.json", dict(world.some(list(choices.items()), 3)))
    if world.chance(0.15):
        file = world.pick(("settings.json", "settings.local.json"))
        base = world.pick((world.project, world.cwd))
        add_settings(
            world, f"{base}/.github/copilot/{file}", {"disabledSkills": world.names_to_switch()}
        )
        trusted = world.some((world.project, world.cwd, parent(world.project), "/store"))
        world.json(f"{home}/config.json", {"trustedFolders": list(map(world.real, trusted))})


def _plugins(world: WorldBuilder) -> None:
    manifests = ("plugin.json", ".claude-plugin/plugin.json", ".github/plugin/plugin.json")
    names = plugin_names(world, 0.25)
    if names and world.chance(0.3):
        add_catalog(world, "/srv/market/.claude-plugin/marketplace.json", names)
        for name in names:
            add_plugin(world, f"/srv/market/{name}", name, world.pick(manifests))
        market = {"source": {"source": "directory", "path": world.real("/srv/market")}}
        enabled = {f"{name}@market": world.chance(0.85) for name in names}
        settings = {"extraKnownMarketplaces": {"market": market}, "enabledPlugins": enabled}
        world.json(f"{HOME}/.copilot/settings.json", settings)
    elif names:
        installed = []
        for name in names:
            folder = f"{HOME}/.copilot/installed-plugins/market/{name}"
            add_plugin(world, folder, name, world.pick(manifests))
            entry = {"name": name, "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z"}
            installed.append(
                {**entry, "cache_path": world.real(folder), "enabled": world.chance(0.85)}
            )
        world.json(f"{HOME}/.copilot/config.json", {"installedPlugins": installed})
