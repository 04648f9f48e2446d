"""What else fills or changes the list that Claude Code sends its model, in a crowded world."""

import json
import posixpath

from pytest_skills.drift.builder import HOME, WorldBuilder
from pytest_skills.drift.claude_code_settings import ANY_VALUE

_MODELS = (
    *("claude-haiku-4-5", "claude-sonnet-4-6", "claude-opus-4-5", "claude-sonnet-4-6[1m]"),
    *("claude-opus-4-7", "claude-sonnet-5-6", "haiku", "opus", "sonnet[1m]", "acme-large"),
)
_BUILT_INS = ("simplify", "loop", "dataviz", "init", "security-review", "code-review")
_TEXTS = ("Does it.", "Use for <b> & more.\nThen stop. " * 9, "Use when asked to tidy. " * 30)
_STATES = ("off", "on", "name-only", "name-only", "user-invocable-only")


def crowd(world: WorldBuilder) -> None:
    names = [posixpath.basename(folder) for folder in world.skill_folders] + list(_BUILT_INS)
    _other_sources(world, names)
    if world.chance(0.4):
        world.model = world.pick(_MODELS)
    world.env |= {name: value for name, value in _variables(world).items() if world.chance(0.08)}
    for base in (HOME, world.project):
        world.json(f"{base}/.claude/settings.json", _settings(world, names))
    if world.chance(0.25):
        # Long ago, so that the order does not depend on today's date.
        usage = {
            name: {"usageCount": world.random.randint(1, 9), "lastUsedAt": 1_600_000_000_000}
            for name in world.some(names, 30)
        }
        world.json(f"{HOME}/.claude.json", {"skillUsage": usage})


def _variables(world: WorldBuilder) -> dict[str, str]:
    return {
        "SLASH_COMMAND_TOOL_CHAR_BUDGET": str(world.random.randint(1000, 60_000)),
        "CLAUDE_CODE_DISABLE_1M_CONTEXT": "1",
        "CLAUDE_CODE_DISABLE_BUNDLED_SKILLS": "1",
        "ANTHROPIC_MODEL": world.pick(_MODELS),
    }


def _settings(world: WorldBuilder, names: list[str]) -> dict[str, object]:
    choices = {
        "model": world.pick(_MODELS),
        "skillListingBudgetFraction": world.pick((0.003, 0.015, 0.02, 0.05)),
        "skillListingMaxDescChars": world.pick((50, 250, 1000, 3000)),
        "disableBundledSkills": world.chance(0.8),
        "skillOverrides": {name: world.pick(_STATES) for name in world.some(names, 8)},
        "permissions": {"deny": [world.pick(("Skill", "Bash", "Read", f"Skill({names[0]})"))]},
    }
    chosen: dict[str, object] = {key: value for key, value in choices.items() if world.chance(0.09)}
    if world.chance(0.08):
        chosen["env"] = dict([world.pick(list(_variables(world).items()))])
    if world.chance(0.08):
        chosen[world.pick([key for key in choices if key != "model"])] = world.pick(ANY_VALUE)
    return chosen


def _other_sources(world: WorldBuilder, names: list[str]) -> None:
    if world.chance(0.1):
        _write(world, f"{world.project}/.claude/skills/{world.pick(_BUILT_INS)}/SKILL.md")
    for base in (HOME, world.project):
        for number in range(world.pick((0, 0, 0, 3))):
            _write(world, f"{base}/.claude/commands/{world.pick(('do', 'git/do'))}-{number}.md")
    if world.chance(0.25):
        world.add("add_dirs", "/code/other")
        for name in [*world.some(names, 3), "added"]:
            _write(world, f"/code/other/.claude/skills/{name}/SKILL.md")
    for plugin in world.some(("kit", "aid")) if world.chance(0.3) else []:
        folder = f"/code/{plugin}"
        world.add("plugin_dirs", folder)
        world.json(f"{folder}/.claude-plugin/plugin.json", {"name": plugin})
        _write(world, f"{folder}/commands/go.md")
        for name in world.some(names, 12):
            label = f"{name}-too" if world.chance(0.15) else None
            _write(world, f"{folder}/skills/{name}/SKILL.md", label)


def _write(world: WorldBuilder, file: str, label: str | None = None) -> None:
    fields = {
        "name": label,
        "description": world.pick(_TEXTS) if world.chance(0.85) else None,
        "when_to_use": "When it rains" if world.chance(0.15) else None,
    }
    lines = "".join(f"{key}: {json.dumps(value)}\n" for key, value in fields.items() if value)
    world.file(file, f"---\n{lines}---\n# The steps\n")
