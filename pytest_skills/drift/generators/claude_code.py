"""Random worlds for Claude Code."""

from pytest_skills.drift.agent_skills import add_skills
from pytest_skills.drift.builder import HOME, WorldBuilder
from pytest_skills.drift.claude_code_crowd import crowd as crowd
from pytest_skills.drift.claude_code_plugins import add_plugins
from pytest_skills.drift.claude_code_settings import SettingsFiles, add_keys
from pytest_skills.drift.settings import move_folder, set_variable

FOLDERS = (".claude/skills",)


def generate(world: WorldBuilder) -> None:
    add_skills(world, FOLDERS, "/etc/claude-code/.claude/skills")
    _added_folders(world)
    add_command_files(world)
    config = move_folder(world, "CLAUDE_CONFIG_DIR", "skills") or f"{HOME}/.claude"
    set_variable(world, 0.03, "CLAUDE_CODE_SAFE_MODE", "1", "0", "true")
    files = SettingsFiles(world, config)
    add_plugins(world, files)
    add_keys(world, files)
    files.write()


def _added_folders(world: WorldBuilder) -> None:
    if world.chance(0.35):
        places = ("/code/other", "/srv/other", "/code/other/lib", f"{world.cwd}/below", HOME)
        for folder in world.some([*places, world.project], 3):
            world.add("add_dirs", folder)
            world.fill(f"{folder}/.claude/skills")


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
