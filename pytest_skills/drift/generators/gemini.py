"""Random worlds for Gemini CLI."""

import json
from typing import Any

from pytest_skills.base.paths import basename, parent
from pytest_skills.discovery.settings import merged, table
from pytest_skills.drift.agent_skills import add_skills
from pytest_skills.drift.builder import HOME, WorldBuilder
from pytest_skills.drift.plugins import add_plugin, plugin_names
from pytest_skills.drift.settings import add_settings, move_folder, set_variable

FOLDERS = (".agents/skills", ".gemini/skills")
_SWITCH_VALUES = (True, False, False, "false", "FALSE", "true", "no", 0, None, "${SWITCH:-false}")
_PATTERNS = (
    *("kit", "tools$", ".*", "*", "(", "^/", "/srv/", "nothing", r"github\.com/acme/"),
    *(r"^https://github\.com/", r"https:/github\.com/acme/(kit|tools)$", "$OFF"),
)
# Keys that could be thought to touch skills, or whose wrong value may stop the program.
_OTHER_KEYS = (
    *("admin.skills.enabled", "admin.extensions.enabled", "extensions.disabled", "skills"),
    *("experimental.skills", "experimental.extensionManagement", "experimental.extensionConfig"),
    *("experimental", "advanced", "general", "hooksConfig", "security", "security.auth", "ui"),
    *("tools", "tools.allowed", "tools.core", "tools.exclude", "policyPaths", "adminPolicyPaths"),
    *("context.includeDirectories", "general.defaultApprovalMode", "telemetry.target"),
    *("telemetry.otlpProtocol", "skills.disabled", "security.allowedExtensions", "ui.theme"),
    "context.fileName",
)
_OTHER_VALUES: tuple[object, ...] = (
    *(None, False, False, True, 1, "kit"),
    *(["kit"], ["activate_skill"], [], [1], {}),
)


def generate(world: WorldBuilder) -> None:
    add_skills(world, FOLDERS, "/etc/gemini-cli/skills")
    home = move_folder(world, "GEMINI_CLI_HOME", ".gemini/skills") or HOME
    _settings(world, home)
    _trust(world, home)
    _env_files(world, home)
    _plugins(world)


def crowd(world: WorldBuilder) -> None:
    world.model = world.pick((None, "gemini-2.5-flash", "gemini-3-pro-preview"))
    if world.chance(0.3):
        settings = {"skills": {"disabled": world.names_to_switch(), "enabled": world.chance(0.9)}}
        world.json(f"{world.pick((HOME, world.project))}/.gemini/settings.json", settings)
    if world.chance(0.3):
        extension = f"{HOME}/.gemini/extensions/kit"
        world.json(f"{extension}/gemini-extension.json", {"name": "kit", "version": "1.0.0"})
        about = json.dumps("In ${workspacePath}${/}a,\n\n\n\nrun ${extensionPath}/${other} $HOME.")
        for folder in (f"{extension}/skills/kit", f"{world.project}/.gemini/skills/own"):
            header = f"name: {basename(folder)}\ndescription: {about}"
            world.file(f"{folder}/SKILL.md", f"---\n{header}\n---\n")
    if world.chance(0.2):
        prompt = world.pick(("Be brief.\n", "${AgentSkills}\n", "Be brief.\n\n${AgentSkills}\n"))
        world.file(f"{world.project}/.gemini/system.md", prompt)
        chosen = world.pick(("1", "true", "false", ".gemini/system.md"))
        world.file(f"{world.project}/.gemini/.env", f"GEMINI_SYSTEM_MD={chosen}\n")
    set_variable(world, 0.08, "GEMINI_PROMPT_AGENTSKILLS", "0", "False", "1")


def _settings(world: WorldBuilder, home: str) -> None:
    files = [f"{base}/.gemini/settings.json" for base in (home, world.cwd, world.project)]
    files += ["/etc/gemini-cli/settings.json", "/etc/gemini-cli/system-defaults.json"]
    for file in world.some(files, 3) if world.chance(0.65) else []:
        names = [*world.names_to_switch(), "$OFF", "${OFF:-lint}"]
        choices: list[tuple[float, str, object]] = [
            (0.6, "skills.disabled", world.some(names, 5) if world.chance(0.9) else names[0]),
            (0.08, "skills.enabled", world.pick(_SWITCH_VALUES)),
            (0.2, "security.folderTrust.enabled", world.pick(_SWITCH_VALUES)),
            (0.3, "security.blockGitExtensions", world.pick((True,) * 9 + _SWITCH_VALUES)),
            (0.2, "security.allowedExtensions", world.some(_PATTERNS)),
            (0.1, "advanced.ignoreLocalEnv", world.pick((True, True, "false"))),
            (0.1, "advanced.excludedEnvVars", world.some(("OFF", "GEMINI_RESTRICTED_MODE"))),
            (0.35, world.pick(_OTHER_KEYS), world.pick(_OTHER_VALUES)),
        ]
        settings: dict[str, Any] = {}
        for probability, key, value in choices:
            if world.chance(probability):
                for step in reversed(key.split(".")):
                    value = {step: value}
                settings = merged(settings, table(value))
        add_settings(world, file, settings)


def _trust(world: WorldBuilder, home: str) -> None:
    set_variable(world, 0.25, "GEMINI_CLI_TRUST_WORKSPACE", "", "", "", "false", "1")
    set_variable(world, 0.02, "GEMINI_RESTRICTED_MODE", "true", "false")
    if world.chance(0.3):
        folders = world.some((world.cwd, world.project, parent(world.project), f"{world.cwd}/x"), 3)
        levels = ("TRUST_FOLDER", "TRUST_PARENT", "DO_NOT_TRUST")
        rules = {world.real(folder): world.pick(levels) for folder in folders}
        file = f"{home}/.gemini/trustedFolders.json"
        if world.chance(0.2):
            file = f"{HOME}/trust.json"
            world.env["GEMINI_CLI_TRUSTED_FOLDERS_PATH"] = world.real(file)
        world.json(file, rules)


def _env_files(world: WorldBuilder, home: str) -> None:
    set_variable(world, 0.1, "OFF", "", *world.names_to_switch())
    folders = (world.cwd, world.project, parent(world.project), home)
    for folder in world.some(folders) if world.chance(0.35) else []:
        variables = (
            ("OFF", world.pick(world.names_to_switch())),
            ("SWITCH", world.pick(("true", "false"))),
            ("GEMINI_RESTRICTED_MODE", world.pick(("true", "true", "1"))),
            ("GEMINI_CLI_HOME", world.real(f"{HOME}/elsewhere")),
        )
        forms = ("{}={}", "{}={}", 'export {}="{}"', "{} = '{}' # Why.", "{}: {}", "# {}={}")
        lines = [world.pick(forms).format(*variable) for variable in world.some(variables)]
        name = world.pick((".env", ".env", ".env", ".gemini/.env", ".env/pyvenv.cfg"))
        world.file(f"{folder}/{name}", world.pick(("\n", "\r\n")).join([*lines, ""]))
        if any("elsewhere" in line for line in lines):
            world.fill(f"{HOME}/elsewhere/.gemini/skills")


def _plugins(world: WorldBuilder) -> None:
    store = f"{HOME}/.gemini/extensions"
    for name in plugin_names(world, 0.5):
        folder = f"{store}/{name}"
        if world.chance(0.2):
            install = {"type": "link", "source": world.real(f"/srv/{name}")}
            world.json(f"{folder}/.gemini-extension-install.json", install)
            folder = f"/srv/{name}"
        elif world.chance(0.7):
            kind = world.pick(("git", "git", "github-release", "local"))
            source = world.real("/srv/x") if kind == "local" else f"https://github.com/acme/{name}"
            record = {"type": kind, "source": world.pick((source,) * 12 + (None, 1))}
            world.json(f"{folder}/.gemini-extension-install.json", record)
        add_plugin(world, folder, name, "gemini-extension.json")
        if world.chance(0.25):
            places = world.some((world.project, world.cwd, HOME))
            rules = [
                world.pick(("!", "!", "")) + world.real(p) + world.pick(("/*", "/")) for p in places
            ]
            world.json(f"{store}/extension-enablement.json", {name: {"overrides": rules}})
