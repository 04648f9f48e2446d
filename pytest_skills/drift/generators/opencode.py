"""Random worlds for OpenCode."""

import json

from pytest_skills.base.paths import parent
from pytest_skills.drift.agent_skills import add_skills
from pytest_skills.drift.builder import HOME, WorldBuilder
from pytest_skills.drift.generators.opencode_config import access, add_definitions, random_config
from pytest_skills.drift.settings import add_settings, move_folder, set_variable

FOLDERS = (
    ".agents/skills",
    ".claude/skills",
    ".opencode/skills",
    ".opencode/skill",
    ".config/opencode/skills",
)


def generate(world: WorldBuilder) -> None:
    add_skills(world, FOLDERS, "/etc/opencode/skills")
    _settings(world)


def crowd(world: WorldBuilder) -> None:
    """Permissions from every source, for an agent that can start a session."""
    own = (f"{HOME}/.config/opencode", f"{world.project}/.opencode")
    agent = world.pick(("build", "build", "plan", "review"))
    if agent == "review":
        world.file(f"{world.pick(own)}/agents/review.md", "---\nmode: primary\n---\nReview.\n")
    if agent != "build":
        world.json(f"{own[0]}/config.json", {"default_agent": agent})
    elif world.chance(0.15):
        world.json(f"{own[0]}/config.json", {"agent": {"build": {"disable": True}}})
    for folder in world.some((*own, world.project, "/etc/opencode"), 3):
        config = access(world) if world.chance(0.5) else {}
        if world.chance(0.25):
            config[world.pick(("agent", "agent", "mode"))] = {agent: access(world)}
        world.json(f"{folder}/opencode.json", config)
    if world.chance(0.25):
        lines = "".join(f"{key}: {json.dumps(value)}\n" for key, value in access(world).items())
        kind = world.pick(("agent", "agents", "mode"))
        world.file(f"{world.pick(own)}/{kind}/{agent}.md", f"---\n{lines}---\nWork.\n")
    _permission_variable(world)


def _settings(world: WorldBuilder) -> None:
    moved = move_folder(world, "XDG_CONFIG_HOME", "opencode/skills") or f"{HOME}/.config"
    custom = move_folder(world, "OPENCODE_CONFIG_DIR", "skill") or f"{HOME}/.opencode"
    folders = [f"{moved}/opencode", custom, "/etc/opencode", parent(world.project)]
    folders += [f"{base}{own}" for base in (world.project, world.cwd) for own in ("", "/.opencode")]
    paths = {
        "extra": f"{world.cwd}/extra",
        "~/extra": f"{HOME}/extra",
        "{env:HOME}/more": f"{HOME}/more",
    }
    paths |= {world.real("/store"): "/store", "./lib/*": f"{world.cwd}/lib/a"}
    for folder in world.some(folders, 3) if world.chance(0.4) else []:
        listed = world.some(list(paths))
        for path in listed:
            world.fill(paths[path], 2)
        config = {"skills": world.pick(({"paths": listed},) * 8 + (listed, {}))}
        if world.chance(0.1):
            world.env["OPENCODE_CONFIG_CONTENT"] = json.dumps(config)
        else:
            add_settings(world, f"{folder}/opencode.{world.pick(('json', 'jsonc'))}", config)
    for folder in world.some(folders, 3) if world.chance(0.6) else []:
        world.json(f"{folder}/opencode.{world.pick(('json', 'jsonc'))}", random_config(world))
    for folder in world.some(folders, 3) if world.chance(0.5) else []:
        add_definitions(world, folder)
    _rare_sources(world, f"{moved}/opencode")
    for switch in ("EXTERNAL_SKILLS", "CLAUDE_CODE_SKILLS", "CLAUDE_CODE", "PROJECT_CONFIG"):
        set_variable(
            world, 0.05, f"OPENCODE_DISABLE_{switch}", "1", "true", "yes", "0", "off", "TRUE"
        )


def _rare_sources(world: WorldBuilder, global_folder: str) -> None:
    source = world.pick(("legacy", "named", "managed", "included", *[""] * 16))
    config = {"skills": {"paths": ["rare"]}}
    if source:
        world.fill(f"{world.cwd}/rare", 2)
    if source == "legacy":
        world.file(f"{global_folder}/config", world.pick(('skills.paths = ["rare"]\n', "[skills")))
    elif source == "named":
        world.json("/store/named.json", config)
        world.env["OPENCODE_CONFIG"] = world.real("/store/named.json")
    elif source == "managed":
        world.json("/store/managed/opencode.json", config)
        world.env["OPENCODE_TEST_MANAGED_CONFIG_DIR"] = world.real("/store/managed")
    elif source == "included":
        world.json(f"{world.project}/opencode.json", {"skills": {"paths": ["{file:where.txt}"]}})
        if world.chance(0.7):
            world.file(f"{world.project}/where.txt", "rare\n")
    _permission_variable(world)


def _permission_variable(world: WorldBuilder) -> None:
    if world.chance(0.08):
        denied = json.dumps({"skill": dict.fromkeys(world.names_to_switch(), "deny")})
        world.env["OPENCODE_PERMISSION"] = world.pick((denied, denied, '{"*": "deny"}', "{"))
