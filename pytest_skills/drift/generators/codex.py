"""Random worlds for Codex."""

import json
import re
from collections import defaultdict

from pytest_skills.base.paths import parent
from pytest_skills.clients.codex.config_checks import REQUIREMENT_TYPES, config_types
from pytest_skills.drift.agent_skills import add_skills
from pytest_skills.drift.builder import HOME, WorldBuilder
from pytest_skills.drift.plugins import add_manifest, add_plugin, plugin_names
from pytest_skills.drift.settings import move_folder

FOLDERS = (".agents/skills", ".codex/skills")
MODELS = ("gpt-6.2-sol", "gpt-6-luna", "gpt-5.5", "gpt-6.1-terra-x", "acme/gpt-6.1-sol", "other")
SYSTEM = "/etc/codex/config.toml"
MANAGED = "/etc/codex/managed_config.toml"
REQUIREMENTS = "/etc/codex/requirements.toml"
ABOUT_SKILLS = re.compile(r"skills|^(plugins|marketplaces|projects|project_root|tool_suggest)")
FEATURES = (
    *("plugins", "plugin_sharing", "recommended_plugins", "remote_plugin", "skill_search"),
    *("compress_skill_paths", "omit_skill_descriptions", "skill_catalog_deltas"),
    *("skill_mcp_dependency_install", "skip_host_skill_discovery"),
)
SAMPLES = {
    "text": '"word"',
    "boolean": "true",
    "number": "1.5",
    "integer": "-1",
    "count": "0",
    "positive": "30",
    "list": "[]",
    "texts": '["word"]',
    "table": "{}",
}
ODD_SETTINGS = (
    ("unknown_key", "3"),
    ("profile", '"work"'),
    ("model_provider", '"ollama"'),
    ("model_providers.acme", '{name = "Acme", wire_api = "chat"}'),
    ("model_providers.acme", '{name = "Acme", wire_api = "responses"}'),
    ("model_providers.openai", '{name = "Mine"}'),
    ("mcp_servers.docs", '{command = "none", enabled = false, args = ["a"]}'),
    ("mcp_servers.docs", '{command = "none", enabled = false, env = {PORT = 80}}'),
    ("approval_policy", '"untrusted"'),
    ("skills.bundled.enabled", "false"),
    ("skills.include_instructions", "false"),
    ("features.skip_host_skill_discovery", "true"),
    ("features.remote_plugin", "false"),
    ("default_permissions", '":workspace"'),
    ("tool_suggest.disabled_tools", '[{type = "plugin", id = "kit@market"}]'),
)


# Each config file's path, with its settings by dotted key and as TOML.
Files = defaultdict[str, dict[str, str]]


def generate(world: WorldBuilder) -> None:
    add_skills(world, FOLDERS, "/etc/codex/skills")
    home = move_folder(world, "CODEX_HOME", "skills") or f"{HOME}/.codex"
    user = f"{home}/config.toml"
    of_project = [f"{folder}/.codex/config.toml" for folder in (world.project, world.cwd)]
    layers = [user, user, user, SYSTEM, MANAGED, *of_project]
    files: Files = defaultdict(dict)
    if world.chance(0.4):
        level = world.pick(("trusted",) * 4 + ("untrusted",))
        key = f'projects."{world.real(world.pick((world.project, world.cwd)))}".trust_level'
        files[world.pick(layers)][key] = f'"{level}"'
    for file in dict.fromkeys(layers):
        if world.chance(0.25 if file == user else 0.08):
            files[file] |= _markers_and_switches(world)
    _policies(world)
    _plugins(world, home, layers, files)
    for _ in range(world.pick((0, 0, 0, 1, 1, 2))):
        key, value = _any_setting(world)
        _set(files[world.pick(layers)], key, value)
    if world.chance(0.06):
        _set(files[REQUIREMENTS], *_of_any_type(world, REQUIREMENT_TYPES))
    for file, settings in files.items():
        world.file(file, "".join(f"{key} = {value}\n" for key, value in settings.items()))


def _set(settings: dict[str, str], key: str, value: str) -> None:
    """Unless a key above or below it is set, which would not be valid TOML."""
    if not any(each.startswith(f"{key}.") or key.startswith(f"{each}.") for each in settings):
        settings[key] = value


def _any_setting(world: WorldBuilder) -> tuple[str, str]:
    """Half are of the keys that bear on skills and plugins."""
    if world.chance(0.2):
        return world.pick(ODD_SETTINGS)
    types = config_types()
    if world.chance(0.6):
        types = {key: kinds for key, kinds in types.items() if ABOUT_SKILLS.search(key)}
        types |= {f"features.{name}": "boolean" for name in FEATURES}
    return _of_any_type(world, types)


def _of_any_type(world: WorldBuilder, types: dict[str, str]) -> tuple[str, str]:
    """One of the keys, with a value that may or may not suit it."""
    key, kinds = world.pick(sorted(types.items()))
    suitable = [kind for kind in kinds.split() if kind in SAMPLES or kind.startswith("'")]
    kind = world.pick(suitable if suitable and world.chance(0.65) else list(SAMPLES))
    return key.replace("*", "x"), SAMPLES.get(kind, kind)


def _policies(world: WorldBuilder) -> None:
    policies = ("products: [chatgpt]", "products: [codex]", "products: [other]", "products: []")
    for folder in world.skill_folders:
        if world.chance(0.05):
            policy = world.pick((*policies, "allow_implicit_invocation: false", "products: ["))
            world.file(f"{folder}/agents/openai.yaml", f"policy:\n  {policy}\n")


def _markers_and_switches(world: WorldBuilder) -> dict[str, str]:
    settings = {}
    if world.chance(0.4):
        world.file(f"{world.pick((parent(world.project), world.cwd))}/.root", "")
        settings["project_root_markers"] = str(world.pick(([], [".root"], [".git", ".root"])))
    entries = []
    for name in world.names_to_switch():
        path = world.real(world.pick(world.skill_folders)) + world.pick(("/SKILL.md",) * 3 + ("",))
        selectors = [f"name = {json.dumps(name)}", f"path = {json.dumps(path)}"]
        fields = world.some(selectors, world.pick((1, 1, 2)))
        if not world.chance(0.01):
            fields.append(f"enabled = {world.pick(('false', 'false', 'true'))}")
        entries.append(f"{{{', '.join(fields)}}}")
    return settings | {"skills.config": f"[{', '.join(entries)}]"}


def _plugins(world: WorldBuilder, home: str, layers: list[str], files: Files) -> None:
    manifests = [f".{kind}-plugin/plugin.json" for kind in ("codex", "claude", "cursor")]
    for name in plugin_names(world, 0.15):
        skill = world.pick(world.skill_folders)
        folder = world.pick((world.project, parent(world.project), "/store", skill, parent(skill)))
        add_manifest(world, f"{folder}/{world.pick(manifests)}", name)
    names = plugin_names(world, 0.35)
    for name in names:
        for file in world.some(layers):
            entry = world.pick(("{}", "{enabled = true}", "{enabled = true}", "{enabled = false}"))
            files[file][f'plugins."{name}@market"'] = entry
        for version in world.some(("local", "1.9.0", "1.10.0", "2.0.0-rc.1", "abc123")):
            folder = f"{home}/plugins/cache/market/{name}/{version}"
            add_plugin(world, folder, name, world.pick(manifests))
    if not names:
        return
    for key, choices in (
        ("features.plugins", layers),
        ("features.plugins", [REQUIREMENTS]),
        ("plugins._default.enabled", layers),
        ("marketplaces.restrict_to_allowed_sources", [REQUIREMENTS]),
    ):
        if world.chance(0.15):
            files[world.pick(choices)][key] = world.pick(("true", "false"))
    if world.chance(0.35):
        _allowed_source(world, files[world.pick(layers)], files[REQUIREMENTS])


def _allowed_source(world: WorldBuilder, config: dict[str, str], required: dict[str, str]) -> None:
    """A marketplace, and a rule that may or may not allow it."""
    added, allowed = (world.real(world.pick(("/srv/m", "/srv/m", "/srv/n"))) for _ in range(2))
    config["marketplaces.market"] = f'{{source_type = "local", source = "{added}"}}'
    required["marketplaces.allowed_sources.one"] = f'{{source = "local", path = "{allowed}"}}'
    required.setdefault("marketplaces.restrict_to_allowed_sources", "true")


def crowd(world: WorldBuilder) -> None:
    """Settings, models and further roots for a world of many skills."""
    lines = [f"features.omit_skill_descriptions = {str(world.chance(0.15)).lower()}"]
    choices = {
        "model": (0.2, MODELS),
        "model_context_window": (0.25, (8000, 100_000, 400_000, 1_000_000)),
        "skills.max_context_tokens": (0.15, (20, 300, 3000, 50_000)),
        "skills.include_instructions": (0.05, (True, False)),
        "skills.bundled.enabled": (0.15, (True, False, False)),
    }
    for key, (probability, values) in choices.items():
        if world.chance(probability):
            lines.append(f"{key} = {json.dumps(world.pick(values))}")
    world.model = world.pick(MODELS) if world.chance(0.2) else None
    file = world.pick(
        (f"{HOME}/.codex/config.toml",) * 4 + (f"{world.project}/.codex/config.toml",)
    )
    of_user = [f'projects."{world.real(world.project)}".trust_level = "trusted"']
    if world.chance(0.15):
        name = world.pick(("imagegen", "skill-creator"))
        of_user.append(f'skills.config = [{{name = "{name}", enabled = false}}]')
    for number in range(world.pick((0, 0, 0, 1, 3, 12))):
        of_user.append(f'plugins."kit{number}@market".enabled = true')
        folder = f"{HOME}/.codex/plugins/cache/market/kit{number}/1.0.0"
        world.json(f"{folder}/.codex-plugin/plugin.json", {"name": f"kit{number}"})
        for name in world.some(("one", "two", "three"), 3):
            world.add("skills", f"{folder}/skills/{name}")
    if world.chance(0.2):
        world.add("skills", "/etc/codex/skills/of-admin")
    if world.chance(0.2):
        world.add("skills", "/store/linked")
        world.link(f"{world.project}/.agents/skills/a-link", "/store/linked")
    if file.startswith(f"{HOME}/.codex"):
        lines += of_user
    world.file(file, "\n".join(lines) + "\n")
    world.file(f"{HOME}/.codex/config.toml", "\n".join(of_user) + "\n")
