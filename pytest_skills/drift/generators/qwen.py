"""Random worlds for Qwen Code."""

from typing import Any

from pytest_skills.base.paths import parent
from pytest_skills.drift.agent_skills import add_skills
from pytest_skills.drift.builder import HOME, WorldBuilder
from pytest_skills.drift.plugins import plugin_names
from pytest_skills.drift.settings import add_settings, move_folder, set_variable

FOLDERS = (".agents/skills", ".qwen/skills")
CROWDED = (*FOLDERS, "~/.agents/skills", "~/.qwen/skills")
_LEVELS = ("project", "user", "extension", "bundled", "User")
_MODES = ("QWEN_CODE_SAFE_MODE", "QWEN_CODE_SIMPLE")
_SCHEMA = "https://agent-plugins.org/schemas/{}/plugin.schema.json"
# Fields that only Qwen Code checks.
_FIELDS = (
    *("model: fast", "model: 4", "model:", "model: true", "priority: high", "hooks: [a]"),
    *("allowedTools: Read", "allowedTools: [Read, 1]", "allowedTools:\n  - a: b", "paths:"),
    *("paths: [/src]", "paths: [../x]", "paths: ['C:x']", "paths:\n  - src/**", "paths: [a..b]"),
    *("x: a: b\npaths:\n  - src", "x: a: b\npaths: [src]", "x: a: b\nmodel: 1e3", "license: 2"),
    *("x: a: b\nallowedTools:\n- a", "x: a: b\nmetadata:\n  name: inner", "compatibility: ''"),
)


def generate(world: WorldBuilder) -> None:
    add_skills(world, FOLDERS, "/etc/qwen-code/skills")
    own = move_folder(world, "QWEN_HOME", "skills") or f"{HOME}/.qwen"
    for _ in range(world.random.randint(0, 3)):
        name = world.name()
        suffix = world.pick(("",) * 8 + (".backup-1-2", ".installing-30-4", ".backup"))
        folder = f"{world.pick((world.cwd, HOME))}/{world.pick(FOLDERS)}/{name}{suffix}"
        fields = f"name: {name}\ndescription: Skill in {world.spell(folder)}\n{world.pick(_FIELDS)}"
        world.file(f"{folder}/SKILL.md", f"---\n{fields}\n---\n")
    _extensions(world, f"{own}/extensions")
    _settings(world, own)
    _variables(world, own)


def crowd(world: WorldBuilder) -> None:
    if world.chance(0.6):
        levels = ["bundled"] if world.chance(0.6) else []
        skills = {"disabled": [*world.names_to_switch(), "review"], "disabledLevels": levels}
        world.json(f"{world.pick((HOME, world.project))}/.qwen/settings.json", {"skills": skills})
    world.fill(f"{world.project}/.qwen/skills")
    _extensions(world, f"{HOME}/.qwen/extensions")


def _settings(world: WorldBuilder, own: str) -> None:
    system = "/etc/qwen-code"
    if world.chance(0.05):
        system = "/srv/policy"
        world.env["QWEN_CODE_SYSTEM_SETTINGS_PATH"] = world.real(f"{system}/settings.json")
    files = {
        f"{own}/settings.json": 0.4,
        f"{world.cwd}/.qwen/settings.json": 0.4,
        f"{world.project}/.qwen/settings.json": 0.1,
        f"{system}/settings.json": 0.1,
        f"{system}/system-defaults.json": 0.1,
    }
    for file in [file for file, chance in files.items() if world.chance(chance)]:
        values: dict[str, Any] = {"skills": _skills_section(world)}
        if world.chance(0.3):
            values["security"] = {"folderTrust": {"enabled": world.chance(0.85)}}
        if world.chance(0.03):
            values["env"] = {world.pick(_MODES): world.pick(("1", "0"))}
        add_settings(world, file, [] if world.chance(0.01) else values)
    if world.chance(0.5):
        folders = world.some((world.cwd, world.project, parent(world.project), f"{world.cwd}/x"), 3)
        levels = ("TRUST_FOLDER", "TRUST_PARENT", "DO_NOT_TRUST", "yes")
        rules = {world.real(folder): world.pick(levels) for folder in folders}
        world.json(f"{own}/trustedFolders.json", rules)


def _skills_section(world: WorldBuilder) -> object:
    if world.chance(0.04):
        return world.pick((None, False, "alpha"))
    section: dict[str, object] = {}
    for key in world.some(("disabled", "defaultDisabled", "enabled"), 3):
        names = [*world.names_to_switch(), world.pick(("$OFF", " alpha ", "kit:beta", 1))]
        section[key] = names if world.chance(0.9) else names[0]
    if world.chance(0.12):
        section["disabledLevels"] = world.some(_LEVELS)
    if world.chance(0.4):
        spellings = {
            "~/team": f"{HOME}/team",
            "${HOME}/team": f"{HOME}/team",
            " tools/skills ": f"{world.cwd}/tools/skills",
            "./.claude/skills/": f"{world.cwd}/.claude/skills",
            world.real("/store"): "/store",
        }
        section["directories"] = chosen = world.some(list(spellings))
        for spelled in chosen:
            world.fill(spellings[spelled])
    return section


def _variables(world: WorldBuilder, own: str) -> None:
    set_variable(world, 0.1, "OFF", *world.names_to_switch())
    set_variable(world, 0.03, world.pick(_MODES), "1", "true", "0", "")
    if world.chance(0.15):
        world.file(f"{world.pick((own, HOME))}/.env", f"OFF={world.names_to_switch()[0]}\n")
    if world.chance(0.06):
        folder = world.pick((world.cwd, world.project, f"{world.cwd}/.qwen", own))
        world.file(f"{folder}/.env", f"{world.pick(_MODES)}={world.pick(('true', 'no'))}\n")


def _extensions(world: WorldBuilder, store: str) -> None:
    for name in plugin_names(world, 0.35):
        folder = f"{store}/{name}"
        if world.chance(0.2):
            record = {"type": "link", "source": world.real(f"/srv/{name}")}
            world.json(f"{folder}/.qwen-extension-install.json", record)
            folder = f"/srv/{name}"
        world.fill(f"{folder}/skills", 5)
        manifest: dict[str, object] = {"name": world.pick((name,) * 9 + ("my kit", None))}
        if world.chance(0.25):
            manifest["$schema"] = _SCHEMA.format(world.pick(("1.0.0",) * 6 + ("2.0.0",)))
            manifest |= world.pick(({}, {}, {}, {"author": "Me"}, {"author": {"name": "Me"}}))
            world.json(f"{folder}/plugin.json", manifest)
        elif world.chance(0.95):
            if world.chance(0.3):
                manifest["skillStates"] = dict.fromkeys(world.names_to_switch(), False)
            add_settings(world, f"{folder}/qwen-extension.json", manifest)
        if world.chance(0.25):
            places = world.some((world.project, world.cwd, HOME))
            rules = [world.pick(("!", "!", "")) + world.real(f"{place}/*") for place in places]
            world.json(f"{store}/extension-enablement.json", {name: {"overrides": rules}})
