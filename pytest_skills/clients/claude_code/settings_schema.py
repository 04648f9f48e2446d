"""The settings whose wrong value makes Claude Code ignore their whole file.

A key that is not here is unknown to it, or is dropped alone when it is wrong.
"""

from typing import Any

from pytest_skills.clients.claude_code.hooks import lenient_hooks, stray_hooks
from pytest_skills.clients.claude_code.shapes import (
    BOOLEAN,
    COUNT,
    NUMBER,
    OBJECT,
    POSITIVE,
    TEXT,
    TEXTS,
    URL,
    Fault,
    Shape,
    by_field,
    by_type,
    list_of,
    one_of,
    record,
    table_of,
    text,
    value,
)
from pytest_skills.discovery.settings import dig, table
from pytest_skills.discovery.verdict import INFERRED, MEASURED

# The evidence for a rule that older releases were not asked about.
ON_NEWEST = f"{MEASURED} on 2.1.358, and {INFERRED}"

_BOOLEANS = """
    agentPushNotifEnabled allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp
    allowManagedHooksOnly allowManagedMcpServersOnly allowManagedPermissionRulesOnly
    alwaysThinkingEnabled autoCompactEnabled autoContinueAtUsageLimit autoDreamEnabled
    autoMemoryEnabled autoScrollEnabled autoUploadSessions awaySummaryEnabled axScreenReader
    bashEditDiffEnabled channelsEnabled disableAgentView disableAllHooks disableArtifact
    disableBundledSkills disableClaudeAiConnectors disableCommandPluginSources
    disableRemoteControl disableSideloadFlags disableSkillShellExecution disableWorkflows
    doneMeansMerged emojiCompletionEnabled enableAllProjectMcpServers enableArtifact
    enableWorkflows enforceAvailableModels fastMode fastModePerSessionOptIn
    fileCheckpointingEnabled forceRemoteSettingsRefresh idleCompaction includeCoAuthoredBy
    includeGitInstructions inputNeededNotifEnabled isolatePeerMachines precomputeCompactionEnabled
    prefersReducedMotion promptSuggestionEnabled remoteControlAtStartup respectGitignore
    respondToBashCommands showClearContextOnPlanAccept showMessageTimestamps showThinkingSummaries
    showTurnDuration skipDangerousModePermissionPrompt skipWebFetchPreflight
    skipWorkflowUsageWarning spinnerTipsEnabled switchModelsOnFlag syncClaudeAiPlugins
    syncClaudeAiSkills syntaxHighlightingDisabled terminalProgressBarEnabled
    terminalTitleFromRename todoFeatureEnabled totalTokensReminderAfterUserTurn
    useAutoModeDuringPlan verbose wheelScrollAccelerationEnabled workflowKeywordTriggerEnabled
    wslInheritsWindowsSettings
"""
_TEXTS = """
    $schema advisorModel agent apiKeyHelper autoMemoryDirectory awsAuthRefresh awsCredentialExport
    claudeMd gcpAuthRefresh language minimumVersion model otelHeadersHelper outputStyle
    plansDirectory pluginTrustMessage processWrapper prUrlTemplate requiredMaximumVersion
    requiredMinimumVersion timeZone
"""
_LISTS = """
    allowedHttpHookUrls availableModels claudeMdExcludes companyAnnouncements fallbackModel
    httpHookAllowedEnvVars pluginSuggestionMarketplaces
"""
_CHOICES = {
    "autoUpdatesChannel": ("latest", "stable", "rc"),
    "daemonColdStart": ("transient", "ask"),
    "defaultShell": ("bash", "powershell"),
    "disableAutoMode": ("disable",),
    "feedbackDrafts": ("notify", "quiet", "off"),
    "managedSourcesBehavior": ("first-wins", "merge"),
    "parentSettingsBehavior": ("first-wins", "merge"),
    "totalTokensReminder": ("off", "infinite", "fixed", "countdown", "padded-countdown"),
    "tui": ("default", "fullscreen"),
    "workflowSizeGuideline": ("unrestricted", "small", "medium", "large"),
}
# What lies under these is never taken for misplaced hooks.
_FREE_FORM = (
    *("mcpServers", "managedMcpServers", "lspServers", "pluginConfigs", "enabledPlugins"),
    *("extraKnownMarketplaces", "env", "skillOverrides", "modelSettings"),
)


def _each(keys: str, shape: Shape) -> dict[str, Shape]:
    return dict.fromkeys(keys.split(), shape)


_REVISION = _each("ref path", TEXT)
_SOURCES = {
    "github": record({"repo": TEXT, **_REVISION}, "repo"),
    "git": record({"url": TEXT, **_REVISION}, "url"),
    "url": record({"url": URL}, "url"),
    "npm": record({"package": TEXT}, "package"),
    **_each("file directory", record({"path": TEXT}, "path")),
    **{kind: record({kind: TEXT}, kind) for kind in ("hostPattern", "pathPattern")},
    "skills-dir": OBJECT,
    "settings": record({"name": TEXT, "plugins": list_of(OBJECT)}, "name", "plugins"),
}
SOURCE = by_field("source", _SOURCES)
BLOCKED_SOURCE = by_field("source", {**_SOURCES, "pluginDirectory": OBJECT})
MARKETPLACE = record({"source": SOURCE, "installLocation": TEXT, "autoUpdate": BOOLEAN}, "source")
PLUGIN_STATE = by_type("true or false", {bool: BOOLEAN, list: TEXTS})


def _marketplaces(given: Any) -> Fault | None:
    """A wrong one is dropped alone, unless it is of an unknown kind."""
    for name, market in table(given).items():
        kind = dig(market, "source", "source")
        if isinstance(kind, str) and kind not in _SOURCES and (fault := MARKETPLACE(market)):
            return fault.under(name)
    return None


_MODES = ("acceptEdits", "auto", "bypassPermissions", "default", "dontAsk", "manual", "plan")
_PERMISSIONS = {
    **_each("allow deny ask", list_of(lambda rule: None)),
    "defaultMode": one_of(*_MODES),
    **_each("disableBypassPermissionsMode disableAutoMode", one_of("disable")),
    "blockReadsOutsideWorkingDirectories": BOOLEAN,
    "additionalDirectories": TEXTS,
}
_NETWORK = {
    **_each("allowedDomains deniedDomains allowUnixSockets allowMachLookup", TEXTS),
    **_each("strictAllowlist allowManagedDomainsOnly", BOOLEAN),
    **_each("allowAllUnixSockets allowLocalBinding", BOOLEAN),
    **_each("httpProxyPort socksProxyPort", NUMBER),
    "tlsTerminate": record(_each("caCertPath caKeyPath", TEXT)),
}
_SANDBOX = {
    **_each("enabled failIfUnavailable autoAllowBashIfSandboxed allowUnsandboxedCommands", BOOLEAN),
    **_each("enableWeakerNestedSandbox enableWeakerNetworkIsolation allowAppleEvents", BOOLEAN),
    "network": record(_NETWORK),
    "filesystem": record(
        {
            **_each("allowWrite denyWrite allowRead denyRead", TEXTS),
            **_each("allowManagedReadPathsOnly disabled", BOOLEAN),
        }
    ),
    "credentials": record(
        {**_each("envVars files", list_of(OBJECT)), "allowPlaintextInject": BOOLEAN}
    ),
    "ripgrep": record({"command": TEXT, "args": TEXTS}, "command"),
    "ignoreViolations": table_of(TEXTS),
    "excludedCommands": TEXTS,
}
_COMMAND = {"type": one_of("command"), "command": TEXT}
_CLOCK = text("a time such as 22:00", "([01]?[0-9]|2[0-3]):[0-5][0-9]")
_OPTIONS = table_of(
    by_type("a plain value", {str: TEXT, int: NUMBER, float: NUMBER, bool: BOOLEAN, list: TEXTS})
)
_ATTRIBUTION = record({"commit": TEXT, "pr": TEXT, "sessionUrl": BOOLEAN})
_TEXT_OR_TEXTS = by_type("text or a list", {str: TEXT, list: TEXTS})
_HOST = _each("id name sshHost", TEXT)
_CHANNEL = _each("marketplace plugin", TEXT)

# Those that every release checks.
OLDEST_FIELDS: dict[str, Shape] = {
    **_each("enabledPlugins permissions env", OBJECT),
    "skillOverrides": table_of(one_of("on", "off", "name-only", "user-invocable-only")),
    "model": TEXT,
    "cleanupPeriodDays": NUMBER,
}
FIELDS: dict[str, Shape] = {
    **OLDEST_FIELDS,
    **_each(_BOOLEANS, BOOLEAN),
    **_each(_TEXTS, TEXT),
    **_each(_LISTS, TEXTS),
    **{key: one_of(*words) for key, words in _CHOICES.items()},
    **_each("cleanupPeriodDays skillListingMaxDescChars totalTokensReminderBudget", COUNT),
    **_each("disabledMcpjsonServers enabledMcpjsonServers forceLoginOrgUUID", _TEXT_OR_TEXTS),
    "allowedChannelPlugins": list_of(record(_CHANNEL, *_CHANNEL)),
    "attribution": by_type("an object, true or false", {bool: BOOLEAN, dict: _ATTRIBUTION}),
    "autoMode": record(
        {**_each("allow soft_deny hard_deny environment", TEXTS), "classifyAllShell": BOOLEAN}
    ),
    "blockedMarketplaces": list_of(BLOCKED_SOURCE),
    "breakReminder": record({"enabled": BOOLEAN, "intervalMinutes": COUNT, "message": TEXT}),
    "desktopSessionCleanupPeriodDays": value(
        "a whole number", lambda n: not NUMBER(n) and n >= 0 and n % 1 == 0
    ),
    "disableDeepLinkRegistration": value('"disable"', lambda v: v == "disable" or not BOOLEAN(v)),
    "enabledPlugins": table_of(PLUGIN_STATE),
    "extraKnownMarketplaces": _marketplaces,
    "feedbackSurveyRate": value("a number from 0 to 1", lambda n: not NUMBER(n) and 0 <= n <= 1),
    "fileSuggestion": record(_COMMAND, *_COMMAND),
    "hooks": lenient_hooks,
    "modelOverrides": table_of(TEXT),
    "permissions": record(_PERMISSIONS),
    "pluginConfigs": table_of(record({"options": _OPTIONS, "mcpServers": table_of(_OPTIONS)})),
    "quietHours": record({"enabled": BOOLEAN, "start": _CLOCK, "end": _CLOCK}),
    "remote": record({"defaultEnvironmentId": TEXT}),
    "remoteTools": record({"allowUnattendedServing": BOOLEAN}),
    "sandbox": record(_SANDBOX),
    "skillListingBudgetFraction": value(
        "a number above 0 and up to 1", lambda n: not POSITIVE(n) and n <= 1
    ),
    "spinnerVerbs": record({"mode": one_of("append", "replace"), "verbs": TEXTS}, "mode", "verbs"),
    "sshConfigs": list_of(record(_HOST, *_HOST)),
    "statusLine": record({**_COMMAND, "padding": NUMBER}, *_COMMAND),
    "strictKnownMarketplaces": list_of(SOURCE),
    "timeFormat": TEXT,
    "voice": record({**_each("enabled autoSubmit", BOOLEAN), "mode": one_of("hold", "tap")}),
    "voiceEnabled": BOOLEAN,
    "worktree": record(
        {**_each("symlinkDirectories sparsePaths", TEXTS), "baseRef": one_of("fresh", "head")}
    ),
}
# Null leaves these unset, and is a wrong value for the rest.
_NULLABLE = """
    allowManagedHooksOnly allowManagedMcpServersOnly allowManagedPermissionRulesOnly
    autoContinueAtUsageLimit autoUploadSessions blockedMarketplaces channelsEnabled
    disableAgentView disableArtifact disableAutoMode disableBundledSkills
    disableClaudeAiConnectors disableCommandPluginSources disableDeepLinkRegistration
    disableRemoteControl disableSideloadFlags disableSkillShellExecution disableWorkflows
    enableAllProjectMcpServers enableArtifact enableWorkflows enforceAvailableModels
    fastModePerSessionOptIn feedbackDrafts fileCheckpointingEnabled isolatePeerMachines
    remoteControlAtStartup skipDangerousModePermissionPrompt skipWebFetchPreflight
    skipWorkflowUsageWarning strictKnownMarketplaces syncClaudeAiPlugins syncClaudeAiSkills
    useAutoModeDuringPlan
"""


def settings_fault(settings: Any) -> Fault | None:
    given = {k: v for k, v in settings.items() if v is not None or k not in _NULLABLE.split()}
    return record(FIELDS)(given) or stray_hooks(given, _FREE_FORM)
