"""Random worlds for Copilot CLI."""

from typing import Any

from pytest_skills.base.paths import parent
from pytest_skills.clients.copilot.settings_shapes import REPOSITORY, USER
from pytest_skills.drift.agent_skills import add_skills
from pytest_skills.drift.builder import HOME, WorldBuilder
from pytest_skills.drift.generators.claude_code import add_command_files
from pytest_skills.drift.plugins import NAMES, add_catalog, add_plugin, plugin_names
from pytest_skills.drift.settings import add_settings, move_folder, set_variable

FOLDERS = (".github/skills", ".agents/skills", ".claude/skills", ".copilot/skills")
_MANIFESTS = ("plugin.json", ".claude-plugin/plugin.json", ".github/plugin/plugin.json")
_IN_REPOSITORY = (
    *(".github/copilot/settings.json", ".github/copilot/settings.local.json") * 2,
    *(".claude/settings.json", ".claude/settings.local.json"),
)
_MANAGED = "/etc/github-copilot/managed-settings.json"
_UNCHECKED = ("autoTier", "colorMode", "commandHistoryMaxSize", "theme", "toolSearch", "unknown")
# Less those that would give the program an address to call.
_KEYS = sorted({*USER.known, *REPOSITORY.known, *_UNCHECKED} - {"proxyUrl", "copilotUrl"})
_VALUES: tuple[object, ...] = (None, True, False, 5, "x", "", [], ["x"], [1], {})
_SNAKE_CASE = {
    "disabledSkills": "disabled_skills",
    "skillDirectories": "skill_directories",
    "enabledPlugins": "enabled_plugins",
    "installedPlugins": "installed_plugins",
    "trustedFolders": "trusted_folders",
}

# The settings files in the making, by path.
Files = dict[str, dict[str, Any]]


def generate(world: WorldBuilder) -> None:
    add_skills(world, FOLDERS, "/etc/copilot/skills")
    add_command_files(world)
    home = move_folder(world, "COPILOT_HOME", "skills") or f"{HOME}/.copilot"
    if world.chance(0.15):
        world.fill("/srv/skills")
        folders = world.some(("/srv/skills", "/store"))
        world.env["COPILOT_SKILLS_DIRS"] = ",".join(map(world.real, folders))
    set_variable(world, 0.08, "COPILOT_ALLOW_ALL", "true", "true", "false")
    set_variable(world, 0.04, "COPILOT_PLUGIN_DIR_ONLY", "true", "false")
    user, state = f"{home}/settings.json", dict[str, Any]()
    files: Files = {user: _user_settings(world) if world.chance(0.4) else {}}
    if world.chance(0.5):
        base = world.pick((world.project, world.project, world.cwd))
        for name in world.some(_IN_REPOSITORY, 3):
            files[f"{base}/{name}"] = _repository_settings(world)
        trusted = world.some((world.project, world.cwd, parent(world.project), "/store"))
        state["trustedFolders"] = list(map(world.real, trusted))
    if world.chance(0.06):
        files[_MANAGED] = {"strictPluginOnlyCustomization": world.pick((True, False, ["skills"]))}
    _plugins(world, files, state)
    for path, values in files.items():
        if values:
            add_settings(world, path, _roughened(world, values))
    if state:
        world.json(f"{home}/config.json", _roughened_state(world, state))


def crowd(world: WorldBuilder) -> None:
    budgets = ("500", "4000", "16042", "60000", "0", "-1", "9000 chars", "many")
    set_variable(world, 0.3, "SKILL_CHAR_BUDGET", *budgets)
    user, state = f"{HOME}/.copilot/settings.json", dict[str, Any]()
    files: Files = {user: {}}
    if world.chance(0.2):
        files[user]["disabledSkills"] = [*world.names_to_switch(), "github-pr-media"]
    if world.chance(0.2):
        world.fill("/srv/skills")
        files[user]["skillDirectories"] = [world.real("/srv/skills")]
    if world.chance(0.25):
        world.cwd = f"{world.project}/pkg"
        world.file(f"{world.cwd}/README.md", "")
        world.fill(f"{world.cwd}/{world.pick(FOLDERS)}")
    if world.chance(0.15):
        lock = world.pick((True, False, ["hooks"], ["skills"]))
        files[_MANAGED] = {"strictPluginOnlyCustomization": lock}
    add_command_files(world)
    if world.chance(0.3):
        shared = _repository_settings(world)
        # The simulator follows `copilot skill list` on this key, where `copilot -p` ignores it.
        shared.pop("disabledSkills", None)
        files[f"{world.project}/{world.pick(_IN_REPOSITORY)}"] = shared
        state["trustedFolders"] = [world.real(world.project)] if world.chance(0.8) else []
    _plugins(world, files, state)
    if "installedPlugins" not in state and world.chance(0.1):
        files.setdefault(_MANAGED, {})["strictKnownMarketplaces"] = []
    for path, values in {**files, f"{HOME}/.copilot/config.json": state}.items():
        if values:
            world.json(path, values)


def _user_settings(world: WorldBuilder) -> dict[str, Any]:
    world.fill(f"{world.cwd}/extra")
    ignored = ("~/.agents", "~/.copilot/skills", ".github", world.real(f"{world.project}/.claude"))
    choices = {
        "disabledSkills": world.names_to_switch(),
        "skillDirectories": world.some(("extra", "~/.claude/skills", world.real("/store"))),
        "ignoredSkillsLocations": world.some(
            (*ignored, world.real(world.pick(world.skill_folders or ["/store"])))
        ),
    }
    return dict(world.some(list(choices.items()), 3))


def _repository_settings(world: WorldBuilder) -> dict[str, Any]:
    world.fill(f"{world.project}/team", 2)
    folders = ("team", "./team/", "extra", "pkg/../team", "../store", world.real("/store"))
    choices = {"disabledSkills": world.names_to_switch(), "skillDirectories": world.some(folders)}
    return dict(world.some(list(choices.items())))


def _roughened(world: WorldBuilder, values: dict[str, Any]) -> dict[str, Any]:
    """At times with older spellings, or with some key set to a value of any type."""
    if world.chance(0.1):
        values = {_SNAKE_CASE.get(key, key): value for key, value in values.items()}
    if world.chance(0.25):
        key = world.pick(world.pick((_KEYS, sorted(REPOSITORY.known))))
        inner = sorted(USER.known[key].known) if key in USER.known else []
        value = world.pick(_VALUES)
        values = {
            **values,
            key: {world.pick(inner): value} if inner and world.chance(0.6) else value,
        }
    return values


def _roughened_state(world: WorldBuilder, state: dict[str, Any]) -> dict[str, Any]:
    """At times with older spellings, or with one field or entry of the wrong type."""
    if "installedPlugins" in state and world.chance(0.15):
        record = world.pick(state["installedPlugins"])
        field = world.pick(("name", "marketplace", "installed_at", "enabled", "cache_path"))
        del record[field]
        if field != "cache_path" and world.chance(0.5):
            record[field] = world.pick((5, ["x"]))
    if "trustedFolders" in state and world.chance(0.05):
        state["trustedFolders"].append(1)
    if world.chance(0.08):
        return {_SNAKE_CASE[key]: value for key, value in state.items()}
    return state


def _plugins(world: WorldBuilder, files: Files, state: dict[str, Any]) -> None:
    names = plugin_names(world, 0.45)
    if not names:
        return
    is_local = world.chance(0.5)
    if is_local:
        folder = world.pick(("/srv/market", f"{world.project}/market"))
        add_catalog(world, f"{folder}/.claude-plugin/marketplace.json", names)
        for name in names:
            add_plugin(world, f"{folder}/{name}", name, world.pick(_MANIFESTS))
        path = world.pick((world.real(folder),) * 3 + ("./market",))
        source = {"source": world.pick(("directory",) * 14 + ("local",)), "path": path}
        files[world.pick(list(files))]["extraKnownMarketplaces"] = {"market": {"source": source}}
    if not is_local or world.chance(0.15):
        state["installedPlugins"] = [_install(world, name) for name in names]
    for file in world.some(list(files)) if is_local or world.chance(0.5) else ():
        switched = names if world.chance(0.7) else world.some(NAMES)
        files[file]["enabledPlugins"] = {f"{name}@market": world.chance(0.8) for name in switched}


def _install(world: WorldBuilder, name: str) -> dict[str, object]:
    folder = f"{HOME}/.copilot/installed-plugins/market/{name}"
    add_plugin(world, folder, name, world.pick(_MANIFESTS))
    entry = {"name": name, "marketplace": "market", "installed_at": "2026-01-01T00:00:00Z"}
    return {**entry, "cache_path": world.real(folder), "enabled": world.chance(0.85)}
