"""Random worlds for Cline."""

from pytest_skills.base.paths import basename, parent
from pytest_skills.clients.cline.agent_plugins import SCHEMA
from pytest_skills.drift.agent_skills import add_skills
from pytest_skills.drift.builder import HOME, WorldBuilder
from pytest_skills.drift.settings import add_settings, move_folder

FOLDERS = (".agents/skills", ".claude/skills", ".cline/skills", ".clinerules/skills")
CROWDED = (*FOLDERS, "~/.agents/skills", "~/.cline/skills")

_SWITCHES = (
    *(f"{key}: {value}" for key in ("disabled", "enabled") for value in ("true", "false")),
    *("disabled: yes", 'enabled: "false"', "disabled:", "disabled: True", "enabled: 0"),
    *(
        "disabled: false\nenabled: false",
        "disabled: false\nenabled: 0",
        "disabled:\nenabled: false",
    ),
)
_PLUGIN_LINES = (
    *("license: MIT", "license:", "compatibility: ''", "metadata:\n  a: b", "metadata:\n  a: 1"),
    *("metadata:", "allowed-tools: Read", "allowed-tools: [Read]", "disabled: true", "version: 1"),
)


def generate(world: WorldBuilder) -> None:
    add_skills(world, FOLDERS, "/etc/cline/skills")
    own = move_folder(world, "CLINE_DIR", "skills") or f"{HOME}/.cline"
    roots = [f"{world.project}/{folder}" for folder in FOLDERS]
    roots += [f"{own}/skills", f"{HOME}/.agents/skills"]
    for root in world.some(roots, 3):
        world.fill(root, 3)
    for _ in range(world.pick((0, 1, 2))):
        _skill(world, f"{world.pick(roots)}/{world.name()}", world.pick(_SWITCHES))
    if world.chance(0.05) and world.skill_folders:
        world.link(f"{world.pick(roots)}/SKILL.md", f"{world.pick(world.skill_folders)}/SKILL.md")
    if world.chance(0.05):
        world.file(f"{world.project}/.clinerules", "Be brief.\n")
    for name in world.some(("acme", "Beta", ".hidden")) if world.chance(0.15) else ():
        folder = f"{world.project}/.cline/{name}"
        world.file(f"{folder}/managed.json", world.pick(("{}", "{}", "[]", "null", "1", "{")))
        world.fill(f"{folder}/skills", 2)
    places = (
        f"{world.project}/.cline/plugins",
        f"{own}/plugins",
        f"{HOME}/Documents/Cline/Plugins",
    )
    modules = [_code_plugin(world, world.pick(places)) for _ in range(world.pick((0, 0, 1, 3)))]
    if modules and world.chance(0.4):
        _settings(world, own, {"disabledPlugins": [*map(world.real, world.some(modules))]})
    if world.chance(0.1):
        _agent_plugin(world)


def crowd(world: WorldBuilder) -> None:
    for folder in world.some(world.skill_folders, 3):
        _skill(world, f"{parent(folder)}/{world.name()}-x", world.pick(_SWITCHES))
    plugins = [_agent_plugin(world) for _ in range(world.pick((0, 2, 4)))]
    values = {"disabledTools": [world.pick(("skills", " skills", "editor", "editor", "use_skill"))]}
    if world.chance(0.4):
        _settings(world, f"{HOME}/.cline", {**values, "disabledAgentPlugins": plugins[:1]})


def _skill(world: WorldBuilder, folder: str, line: str) -> None:
    fields = f'name: "{basename(folder)}"\ndescription: "Skill in {world.spell(folder)}"\n{line}'
    world.file(f"{folder}/SKILL.md", f"---\n{fields}\n---\nDo it.\n")


def _settings(world: WorldBuilder, own: str, values: object) -> None:
    file = f"{own}/data/settings/global-settings.json"
    if world.chance(0.15):
        world.env["CLINE_DATA_DIR"] = world.real(f"{HOME}/data")
        file = world.pick((file, f"{HOME}/data/settings/global-settings.json"))
    elif world.chance(0.15):
        file = f"{HOME}/cline.json"
        world.env["CLINE_GLOBAL_SETTINGS_PATH"] = world.real(file)
    add_settings(world, file, values)


def _code_plugin(world: WorldBuilder, root: str) -> str:
    """Returns its module, which is empty and which a listing does not run."""
    top = f"{root}/{world.pick(('', '', '_installed/npm/'))}{world.name()}"
    package = world.pick((top, top, f"{top}/package"))
    module = f"{package}/{world.pick(('index.ts', 'index.js', 'src/main.ts', 'index.mjs'))}"
    path = f"./{module[len(top) + 1 :]}"
    entry = world.pick(({"paths": [path]}, {"paths": [path]}, path, {"paths": ["./absent.js"]}))
    world.json(f"{top}/package.json", {"cline": {"plugins": [entry]}} if world.chance(0.9) else {})
    world.file(module, "")
    if world.chance(0.08):
        world.file(f"{top}/plugin.json", "{}")
    world.fill(f"{package}/skills", 2)
    return module


def _agent_plugin(world: WorldBuilder) -> str:
    name = world.pick(("kit", "kit", "tools", "a.b", "docs", "Kit"))
    folder = f"{HOME}/.agents/plugins/{world.name()}"
    odd: tuple[dict[str, object], ...] = (
        {"$schema": "x"},
        {"author": "me"},
        {"version": 1},
        {"author": {"name": "me"}},
    )
    extra = world.pick(odd) if world.chance(0.3) else {}
    world.json(f"{folder}/plugin.json", {"$schema": SCHEMA, "name": name, **extra})
    for number, line in enumerate(world.some(_PLUGIN_LINES, 5)):
        _skill(world, f"{folder}/skills/k{number}", line)
    world.fill(f"{folder}/skills")
    return name
