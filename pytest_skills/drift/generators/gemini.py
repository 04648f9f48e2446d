"""Random worlds for Gemini CLI."""

from pytest_skills.base.paths import parent
from pytest_skills.drift.agent_skills import add_skills
from pytest_skills.drift.builder import HOME, WorldBuilder
from pytest_skills.drift.plugins import add_plugin, plugin_names
from pytest_skills.drift.settings import add_settings, move_folder, set_variable

FOLDERS = (".agents/skills", ".gemini/skills")


def generate(world: WorldBuilder) -> None:
    add_skills(world, FOLDERS, "/etc/gemini-cli/skills")
    _settings(world)
    _plugins(world)


def _settings(world: WorldBuilder) -> None:
    home = move_folder(world, "GEMINI_CLI_HOME", ".gemini/skills") or HOME
    files = [f"{base}/.gemini/settings.json" for base in (home, world.cwd, world.project)]
    files += ["/etc/gemini-cli/settings.json", "/etc/gemini-cli/system-defaults.json"]
    for file in world.some(files, 3) if world.chance(0.35) else []:
        skills: dict[str, object] = {"disabled": world.names_to_switch()}
        skills |= {"enabled": world.chance(0.5)} if world.chance(0.15) else {}
        trust = {"security": {"folderTrust": {"enabled": False}}} if world.chance(0.2) else {}
        add_settings(world, file, {"skills": skills, **trust})
    set_variable(world, 0.25, "GEMINI_CLI_TRUST_WORKSPACE", "", "", "", "false", "1")
    set_variable(world, 0.02, "GEMINI_RESTRICTED_MODE", "true", "false")
    if world.chance(0.3):
        folders = world.some((world.cwd, world.project, parent(world.project), f"{world.cwd}/x"), 3)
        levels = ("TRUST_FOLDER", "TRUST_PARENT", "DO_NOT_TRUST")
        rules = {world.real(folder): world.pick(levels) for folder in folders}
        world.json(f"{home}/.gemini/trustedFolders.json", rules)


def _plugins(world: WorldBuilder) -> None:
    store = f"{HOME}/.gemini/extensions"
    for name in plugin_names(world, 0.25):
        folder = f"{store}/{name}"
        if world.chance(0.2):
            install = {"type": "link", "source": world.real(f"/srv/{name}")}
            world.json(f"{folder}/.gemini-extension-install.json", install)
            folder = f"/srv/{name}"
        add_plugin(world, folder, name, "gemini-extension.json")
        if world.chance(0.25):
            places = world.some((world.project, world.cwd, HOME))
            rules = [
                world.pick(("!", "!", "")) + world.real(p) + world.pick(("/*", "/")) for p in places
            ]
            world.json(f"{store}/extension-enablement.json", {name: {"overrides": rules}})
