"""Random settings, agents and commands for OpenCode, at times with one wrong value."""

import json
from copy import deepcopy
from typing import Any

from pytest_skills.drift.builder import WorldBuilder

# Nothing here is started or fetched: each server is disabled, and each program is absent.
_SAMPLES: dict[str, Any] = {
    "$schema": "https://opencode.ai/config.json",
    "shell": "sh",
    "logLevel": "WARN",
    "server": {"port": 4096, "hostname": "127.0.0.1", "mdns": False, "cors": []},
    "command": {"go": {"template": "Go.", "description": "Goes.", "subtask": False}},
    "commands": {"run": {"template": "Run."}},
    "references": {"docs": {"path": "./docs", "description": "Docs.", "hidden": True}},
    "watcher": {"ignore": ["dist/**"]},
    "snapshot": False,
    "snapshots": False,
    "plugin": [],
    "share": "disabled",
    "autoshare": False,
    "autoupdate": "notify",
    "disabled_providers": ["acme"],
    "model": {"providerID": "acme", "model": "large"},
    "small_model": "acme/small",
    "subagent_depth": 0,
    "username": "user",
    "provider": {
        "acme": {
            "name": "Acme",
            "env": ["ACME_KEY"],
            "options": {"timeout": False, "setCacheKey": True},
            "models": {
                "large": {
                    "limit": {"context": 1000, "output": 100},
                    "cost": {"input": 0.5, "output": 1},
                    "modalities": {"input": ["text"]},
                    "status": "beta",
                    "variants": {"low": {"disabled": True}},
                }
            },
        }
    },
    "mcp": {
        "old": {"type": "local", "command": ["absent"], "enabled": False, "timeout": 5},
        "next": {"type": "local", "command": ["absent"], "disabled": True, "timeout": {}},
        "off": {"enabled": False},
        "servers": {"inner": {"type": "local", "command": ["absent"], "disabled": True}},
        "timeout": {"catalog": 5, "execution": 5},
    },
    "formatter": {"own": {"command": ["absent"], "extensions": [".x"], "disabled": True}},
    "lsp": {"own": {"command": ["absent"], "env": {"A": "b"}}, "ty": {"disabled": True}},
    "instructions": ["RULES.md"],
    "layout": "auto",
    "attachment": {"image": {"auto_resize": True, "max_width": 100}},
    "enterprise": {},
    "tool_output": {"max_lines": 100, "max_bytes": 1000},
    "compaction": {"auto": False, "reserved": 0, "keep": {"tokens": 5}},
    "experimental": {
        "batch_tool": True,
        "primary_tools": ["bash"],
        "policies": [{"action": "provider.use", "effect": "deny", "resource": "acme"}],
    },
    "theme": "dark",
    "unheard_of": {"a": 1},
}
_WRONG: tuple[Any, ...] = (None, True, 0, 1.5, "word", [], ["word"], {}, {"word": 1})
_AGENTS = ("build", "build", "build", "plan", "review", "explore")
_USUAL_LINES = (
    *("description: Reviews.", "description: Use when: it is time", "temperature: 0.1"),
    *("mode: subagent", "mode: primary", "hidden: true", "disable: true", "color: accent"),
    *('color: "#ff8800"', "steps: 5", "tools:\n  skill: false", "tools:\n  '*': false"),
    *("permission: allow", "allowed-tools: Read, Grep", "argument-hint: [file]", "name: build"),
    *("subtask: true", "agent: build", "prompt: 1", "template: 1"),
)
_ODD_LINES = (
    *("tools: Read, Grep", "tools: [Read]", "tools:\n  bash: no", "color: blue", "color: #ff8800"),
    *("description:", "description: [a]", "description: 2024-01-01", "model: 4", "mode: main"),
    *("temperature: low", "steps: 0", "steps: 1_0", "subtask: yes", "hidden: 'true'", "agent:"),
    *("permission:\n  bash: true", "permissions: []", "argument-hint: [a] [b]", "name: 7"),
)


def random_config(world: WorldBuilder) -> dict[str, Any]:
    config = {key: deepcopy(_SAMPLES[key]) for key in world.some(list(_SAMPLES), 4)}
    if world.chance(0.5):
        config |= access(world)
    if world.chance(0.3):
        config[world.pick(("agent", "agent", "mode"))] = {world.pick(_AGENTS): _agent(world)}
    if world.chance(0.05):
        config["agents"] = {world.pick(_AGENTS): {world.pick(("disabled", "hidden")): True}}
    if world.chance(0.1):
        config["default_agent"] = world.pick(_AGENTS)
    if world.chance(0.02):
        config["permissions"] = []
    if world.chance(0.2):
        _spoil(world, config)
    return config


def add_definitions(world: WorldBuilder, folder: str) -> None:
    for _ in range(world.pick((1, 1, 2))):
        kind = world.pick(("agent", "agents", "agents", "command", "commands", "mode", "modes"))
        lines = world.some(_USUAL_LINES, 3)
        if world.chance(0.3):
            lines.append(f"permission: {json.dumps(_permission(world))}")
        if world.chance(0.3):
            lines.append(world.pick(_ODD_LINES))
        by_key = {line.partition(":")[0]: line for line in lines}
        text = "\n".join(["---", *by_key.values(), "---", f"In {folder}/{kind}.\n"])
        text = world.pick((*[text] * 12, text.replace("\n", "\r\n"), f"\ufeff{text}", f"\n{text}"))
        below = world.pick(("",) * 6 + ("team/", ".hidden/"))
        suffix = world.pick((".md",) * 12 + (".txt", ".MD"))
        world.file(f"{folder}/{kind}/{below}{world.pick(_AGENTS)}{suffix}", text)


def _permission(world: WorldBuilder) -> Any:
    actions = ("deny", "deny", "allow", "ask")
    patterns = [
        *world.names_to_switch(),
        *world.some(("*", "s*", "*1*", "?eta", "deploy*", "pdf-2 *"), 3),
    ]
    world.random.shuffle(patterns)
    by_name = {pattern: world.pick(actions) for pattern in patterns}
    if world.chance(0.08):
        return world.pick(actions)
    return {
        tool: by_name if world.chance(0.75) else world.pick(actions)
        for tool in world.some(("skill", "skill", "skill", "*", "sk*", "bash"))
    }


def access(world: WorldBuilder) -> dict[str, Any]:
    tools = {tool: world.chance(0.5) for tool in world.some(("skill", "*", "bash", "write"))}
    both = {"permission": _permission(world), "tools": tools}
    return {key: both[key] for key in world.some(("permission", "permission", "tools"))}


def _agent(world: WorldBuilder) -> dict[str, Any]:
    states = (("disable", True), ("hidden", True), ("mode", "subagent"), ("mode", "all"))
    return access(world) | (dict([world.pick(states)]) if world.chance(0.6) else {})


def _spoil(world: WorldBuilder, values: Any) -> None:
    """Replace or remove one value, at any depth."""
    key = world.pick(list(values) if isinstance(values, dict) else range(len(values)))
    if values[key] and isinstance(values[key], dict | list) and world.chance(0.75):
        _spoil(world, values[key])
    elif world.chance(0.15):
        del values[key]
    else:
        # A plugin's name would be looked up in a registry.
        values[key] = "word" if key == "plugin" else deepcopy(world.pick(_WRONG))
