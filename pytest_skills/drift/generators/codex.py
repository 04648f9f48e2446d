"""Random worlds for Codex."""

import json

from pytest_skills.base.paths import parent
from pytest_skills.drift.agent_skills import add_skills
from pytest_skills.drift.builder import HOME, WorldBuilder
from pytest_skills.drift.plugins import add_manifest, add_plugin, plugin_names
from pytest_skills.drift.settings import move_folder

FOLDERS = (".agents/skills", ".codex/skills")


def generate(world: WorldBuilder) -> None:
    add_skills(world, FOLDERS, "/etc/codex/skills")
    _settings(world)
    _plugins(world)


def _settings(world: WorldBuilder) -> None:
    home = move_folder(world, "CODEX_HOME", "skills") or f"{HOME}/.codex"
    for file in (f"{home}/config.toml", "/etc/codex/config.toml"):
        if world.chance(0.25 if file.startswith(home) else 0.1):
            world.file(file, _codex_config(world))
    policies = ("products: [chatgpt]", "products: [codex]", "products: [other]", "products: []")
    for folder in world.skill_folders:
        if world.chance(0.05):
            policy = world.pick((*policies, "allow_implicit_invocation: false", "products: ["))
            world.file(f"{folder}/agents/openai.yaml", f"policy:\n  {policy}\n")


def _codex_config(world: WorldBuilder) -> str:
    lines = []
    if world.chance(0.4):
        world.file(f"{world.pick((parent(world.project), world.cwd))}/.root", "")
        lines.append(f"project_root_markers = {world.pick(([], ['.root'], ['.git', '.root']))}")
    for name in world.names_to_switch():
        path = world.real(world.pick(world.skill_folders)) + world.pick(("/SKILL.md",) * 3 + ("",))
        selectors = [f"name = {json.dumps(name)}", f"path = {json.dumps(path)}"]
        lines += ["[[skills.config]]", *world.some(selectors, world.pick((1, 1, 2)))]
        lines += (
            [] if world.chance(0.01) else [f"enabled = {world.pick(('false', 'false', 'true'))}"]
        )
    return "\n".join(lines) + "\n"


def _plugins(world: WorldBuilder) -> None:
    manifests = [f".{kind}-plugin/plugin.json" for kind in ("codex", "claude", "cursor")]
    for name in plugin_names(world, 0.15):
        skill = world.pick(world.skill_folders)
        folder = world.pick((world.project, parent(world.project), "/store", skill, parent(skill)))
        add_manifest(world, f"{folder}/{world.pick(manifests)}", name)
    config = ""
    for name in plugin_names(world, 0.2):
        config += f'[plugins."{name}@market"]\n' + world.pick(
            ("", "enabled = true\n", "enabled = false\n")
        )
        for version in world.some(("local", "1.9.0", "1.10.0", "2.0.0-rc.1", "abc123")):
            folder = f"{HOME}/.codex/plugins/cache/market/{name}/{version}"
            add_plugin(world, folder, name, world.pick(manifests))
    if config:
        config += "[features]\nplugins = false\n" if world.chance(0.1) else ""
        world.file(f"{HOME}/.codex/config.toml", config)
