"""Random worlds for OpenCode."""

import json

from pytest_skills.base.paths import parent
from pytest_skills.drift.agent_skills import add_skills
from pytest_skills.drift.builder import HOME, WorldBuilder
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
    for switch in ("EXTERNAL_SKILLS", "CLAUDE_CODE_SKILLS", "CLAUDE_CODE", "PROJECT_CONFIG"):
        set_variable(
            world, 0.05, f"OPENCODE_DISABLE_{switch}", "1", "true", "yes", "0", "off", "TRUE"
        )
