"""Random settings files for Claude Code: every known key, in right and wrong types."""

from typing import Any

from pytest_skills.clients.claude_code.settings_schema import FIELDS
from pytest_skills.drift.builder import HOME, WorldBuilder
from pytest_skills.drift.settings import add_settings

MANAGED = "/etc/claude-code/managed-settings.json"
DROP_IN = "/etc/claude-code/managed-settings.d/10-team.json"
ANY_VALUE: tuple[object, ...] = (
    *(True, False, None, 0, 3, 0.5, "", "true", "no"),
    *([], ["a"], [1], {}, {"a": "b"}, {"a": 1}),
)

# Published, but a wrong value costs only the key itself.
_LENIENT = """
    allowedMcpServers askUserQuestionTimeout autoConnectIde autoInstallIdeExtension
    browserExternalPageTools deniedMcpServers diffTool disableBrowserExternalNavigation
    disableMobileSimulatorTools editorMode effortLevel externalEditorContext footerLinksRegexes
    forceLoginGatewayUrl forceLoginMethod managedMcpServers permissionExplainerEnabled
    policyHelper preferredNotifChannel requireCoworkFullVmSandbox skippedMarketplaces
    skippedPlugins spinnerTipsOverride sshHostAllowlist strictPluginOnlyCustomization
    subagentStatusLine teammateDefaultModel teammateMode theme viewMode vimInsertModeRemaps
"""
# In managed settings, their effect is not simulated.
_UNCERTAIN = (
    *("requiredMinimumVersion", "requiredMaximumVersion", "forceRemoteSettingsRefresh"),
    *("policyHelper", "policyHelpers", "forceLoginMethod", "forceLoginOrgUUID"),
    "forceLoginGatewayUrl",
)
_HOOK = [{"matcher": "Bash", "hooks": [{"type": "command", "command": "true"}]}]
_NESTED: dict[str, tuple[object, ...]] = {
    "hooks": ({"PreToolUse": _HOOK}, {"PreToolUse": "true"}, {"Stop": "true"}, {"Later": _HOOK}),
    "PreToolUse": (_HOOK,),
    "permissions": (
        *({"allow": ["Skill", 1]}, {"deny": "Skill"}, {"deny": ["Skill(alpha)"]}),
        *({"defaultMode": "plan"}, {"defaultMode": "ask"}, {"additionalDirectories": "../a"}),
    ),
    "sandbox": ({"enabled": False}, {"enabled": "no"}, {"network": {"allowedDomains": "a"}}),
    "statusLine": ({"type": "command", "command": "true"}, {"command": "true"}),
    "attribution": ({"commit": "", "pr": ""}, {"commit": False}),
    "pluginConfigs": ({"kit@market": {"options": {"a": 1}}}, {"kit@market": {"options": []}}),
    "worktree": ({"sparsePaths": ["a"]}, {"baseRef": "main"}),
}
_VARIABLES = ("CLAUDE_CODE_DISABLE_POLICY_SKILLS", "CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE")
_STATES = ("off", "off", "on", "name-only", "user-invocable-only")


class SettingsFiles:
    """What each file is to hold, gathered from several parts of a generator."""

    def __init__(self, world: WorldBuilder, config: str) -> None:
        self.world = world
        self.config = config
        self.user = f"{config}/settings.json"
        self._values: dict[str, dict[str, Any]] = {}

    def any_file(self) -> str:
        world = self.world
        base = world.pick((world.cwd, world.cwd, world.project))
        of_project = (f"{base}/.claude/settings.json", f"{base}/.claude/settings.local.json")
        return world.pick((self.user, self.user, *of_project, world.pick((MANAGED, DROP_IN))))

    def set(self, file: str, key: str, value: object) -> None:
        values = self._values.setdefault(file, {})
        earlier = values.get(key)
        if isinstance(earlier, dict) and isinstance(value, dict):
            value = earlier | value
        values[key] = value

    def write(self) -> None:
        for file, values in self._values.items():
            add_settings(self.world, file, values)


def add_keys(world: WorldBuilder, files: SettingsFiles) -> None:
    for _ in range(world.pick((0, 0, 1, 3))):
        overrides = {name: world.pick(_STATES) for name in world.names_to_switch()}
        files.set(files.any_file(), "skillOverrides", overrides)
    for number in range(world.pick((0, 1, 2, 3))):
        file = files.any_file()
        # It is listed only if the file is ignored.
        witness = f"witness-{number}"
        world.file(f"{files.config}/skills/{witness}/SKILL.md", "---\ndescription: Waits\n---\n")
        files.set(file, "skillOverrides", {witness: "off"})
        key, value = _any_setting(world)
        if file not in (MANAGED, DROP_IN) or key not in _UNCERTAIN:
            files.set(file, key, value)
    if world.chance(0.12):
        value = world.pick(("1", "1", "0", "true", 1, True, ""))
        files.set(files.any_file(), "env", {world.pick(_VARIABLES): value})
    if world.chance(0.12):
        locks: tuple[object, ...] = (
            True,
            False,
            ["skills"],
            ["skills", "later"],
            ["hooks"],
            "skills",
            [],
        )
        files.set(policy_file(world, files), "strictPluginOnlyCustomization", world.pick(locks))
    if world.chance(0.05):
        world.fill("/code/allowed/.claude/skills")
        folders = [world.real("/code/allowed")]
        files.set(files.any_file(), "permissions", {"additionalDirectories": folders})
    if world.chance(0.4):
        trusted = world.real(world.pick((world.project, world.cwd)))
        state = {"projects": {trusted: {"hasTrustDialogAccepted": world.chance(0.9)}}}
        folder = HOME if files.config == f"{HOME}/.claude" else files.config
        world.json(f"{folder}/.claude.json", state)


def policy_file(world: WorldBuilder, files: SettingsFiles) -> str:
    """At times one where an administrator's key does nothing."""
    return world.pick((MANAGED, MANAGED, DROP_IN, files.any_file()))


def _any_setting(world: WorldBuilder) -> tuple[str, object]:
    if world.chance(0.25):
        key = world.pick(list(_NESTED))
        return key, world.pick(_NESTED[key])
    return world.pick([*FIELDS, *_LENIENT.split()]), world.pick(ANY_VALUE)
