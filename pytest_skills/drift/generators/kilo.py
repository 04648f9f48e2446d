"""Random worlds for Kilo. Asking it is slow, so each has much in it."""

import json
from typing import Any

from pytest_skills.base.paths import basename, parent
from pytest_skills.drift.agent_skills import add_skills
from pytest_skills.drift.builder import HOME, WorldBuilder
from pytest_skills.drift.generators.opencode_config import access, add_definitions, random_config
from pytest_skills.drift.settings import add_settings, move_folder, set_variable

FOLDERS = (
    *(".agents/skills", ".claude/skills", ".kilo/skills", ".kilo/skill"),
    *(".kilocode/skills", ".kilocode/skill", ".config/kilo/skills"),
)
CROWDED = (".kilo/skills", ".claude/skills", ".agents/skills", "~/.config/kilo/skills")

_FILES = ("kilo.json", "kilo.json", "kilo.jsonc", "opencode.json", "opencode.jsonc", "config.json")
_REFERENCES = (
    *("{env:HOME}", "${env:HOME}", "// {env:HOME}", "{file:absent.md}", "{file:SKILL.md}"),
    *("{file:~/notes.md}", "${file:~/notes.md}", "{env:}"),
)
_OWN_SETTINGS: tuple[dict[str, Any], ...] = (
    *({"model": None}, {"privacy_mode": True}, {"privacy_mode": "yes"}, {"username": "{env:HOME}"}),
    *({"sandbox": {"network": "deny"}}, {"sandbox": True}, {"permission": {"skill": None}}),
    {"username": "{file:~/notes.md}"},
    {"username": "{file:absent.md}"},
    {"mcp": {"off": {"enabled": False, "headers": {"Key": "{env:KEY}"}}}},
)


def generate(world: WorldBuilder) -> None:
    add_skills(world, FOLDERS, "/etc/kilo/skills")
    world.file(f"{HOME}/notes.md", "notes\n")
    bases = (world.project, world.project, world.cwd, HOME, "/code/checkout")
    for _ in range(world.pick((0, 1, 3))):
        folder = f"{world.pick(bases)}/{world.pick(FOLDERS)}/{world.name()}"
        fields = f'name: "{basename(folder)}"\ndescription: "Skill in {world.spell(folder)}"'
        world.file(f"{folder}/SKILL.md", f"---\n{fields}\n---\n{world.pick(_REFERENCES)}\n")
    for _ in range(3):
        world.skill(f"{world.pick(bases)}/{world.pick(FOLDERS)}/{world.pick(('alpha', 'beta'))}")
    _settings(world)


def crowd(world: WorldBuilder) -> None:
    """Permissions from every source, for an agent that can start a session."""
    own = (f"{HOME}/.config/kilo", f"{HOME}/.kilo", f"{world.project}/.kilo")
    agent = world.pick(("code", "code", "build", "plan", "ask", "debug", "review"))
    if agent == "review":
        world.file(f"{world.pick(own)}/agents/review.md", "---\nmode: primary\n---\nReview.\n")
    if agent != "code":
        world.json(f"{own[0]}/config.json", {"default_agent": agent})
    for folder in world.some((*own, world.project, "/etc/kilo"), 4):
        config = access(world)
        if world.chance(0.25):
            config["agent"] = {agent: access(world)}
        world.json(f"{folder}/kilo.json", config)
    if world.chance(0.15):
        denied = dict.fromkeys(world.names_to_switch(), "deny")
        world.env["KILO_PERMISSION"] = json.dumps({"skill": denied})


def _settings(world: WorldBuilder) -> None:
    moved = move_folder(world, "XDG_CONFIG_HOME", "kilo/skills") or f"{HOME}/.config"
    custom = move_folder(world, "KILO_CONFIG_DIR", "skill") or f"{HOME}/.kilo"
    folders = [f"{moved}/kilo", custom, "/etc/kilo", parent(world.project), "/code/checkout/.kilo"]
    own = ("", "", "/.kilo", "/.kilocode")
    folders += [f"{base}{name}" for base in (world.project, world.cwd) for name in own]
    for folder in world.some(folders, 3) if world.chance(0.7) else []:
        config = _with_paths(world)
        source = world.pick(("content", "named", *["file"] * 10))
        if source == "content":
            world.env["KILO_CONFIG_CONTENT"] = json.dumps(config)
        elif source == "named":
            world.json("/store/named.json", config)
            world.env["KILO_CONFIG"] = world.real("/store/named.json")
        else:
            add_settings(world, f"{folder}/{world.pick(_FILES)}", config)
    if world.chance(0.04):
        world.fill(f"{world.cwd}/rare", 2)
        world.file(f"{moved}/kilo/config", world.pick(('skills.paths = ["rare"]\n', "[skills")))
    if world.chance(0.2):
        add_definitions(world, world.pick(folders))
    for switch in ("EXTERNAL_SKILLS", "CLAUDE_CODE_SKILLS", "CLAUDE_CODE", "PROJECT_CONFIG"):
        set_variable(world, 0.05, f"KILO_DISABLE_{switch}", "1", "true", "yes", "0", "off", "TRUE")


def _with_paths(world: WorldBuilder) -> dict[str, Any]:
    """The other settings decide whether the file, and so its paths, count."""
    paths = {
        "extra": f"{world.cwd}/extra",
        "/rooted": f"{world.cwd}/rooted",
        "../beside": f"{parent(world.cwd)}/beside",
        ".agents/skills": f"{world.cwd}/.agents/skills",
        "~/extra": f"{HOME}/extra",
        "{env:HOME}/more": f"{HOME}/more",
        world.real("/store"): "/store",
    }
    listed = world.some(list(paths), 3)
    for path in listed:
        world.fill(paths[path], 2)
    others = world.pick(({}, {}, random_config(world), world.pick(_OWN_SETTINGS)))
    return {**others, "skills": world.pick(({"paths": listed},) * 12 + (listed, {}))}
