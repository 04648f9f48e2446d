"""The keys of Copilot's settings files. One value of the wrong shape voids its whole file."""

from typing import Any

from pytest_skills.clients.copilot.shapes import TEXT, TEXTS, record, table_of
from pytest_skills.clients.shapes import BOOLEAN, Shape, matching
from pytest_skills.discovery.settings import dig


def _each(shape: Shape, keys: str) -> dict[str, Any]:
    return dict.fromkeys(keys.split(), shape)


def _one_of(words: str) -> Shape:
    return matching(f"one of {', '.join(words.split())}", "|".join(words.split()))


_OBJECT = record()
_LIST = Shape("a list", lambda value: isinstance(value, list))
_COUNT = Shape("a whole number above 0", lambda value: type(value) is int and value > 0)
_SOURCES = {
    "directory": record("an object", "path", path=TEXT),
    "github": record("an object", "repo", repo=TEXT, ref=TEXT),
    "git": record("an object", "url", url=TEXT, ref=TEXT),
}


def _is_source(value: Any) -> bool:
    shape = _SOURCES.get(str(dig(value, "source")))
    return shape is not None and shape.fits(value)


_SOURCE = Shape("a directory with a path, github with a repo, or git with a url", _is_source)
_EVERYWHERE: dict[str, Any] = {
    "companyAnnouncements": TEXTS,
    "disableAllHooks": BOOLEAN,
    "enabledPlugins": table_of(BOOLEAN),
    "extraKnownMarketplaces": table_of(
        record("an object", "source", source=_SOURCE, autoUpdate=BOOLEAN)
    ),
    "hooks": _OBJECT,
}
_COPILOTS_OWN: dict[str, Any] = {
    **_EVERYWHERE,
    **_each(TEXTS, "deniedUrls disabledMcpServers disabledSkills skillDirectories"),
    **_each(BOOLEAN, "includeCoAuthoredBy respectGitignore"),
    **_each(TEXT, "model modelProviderId"),
    "mergeStrategy": _one_of("rebase merge"),
}
_USER_SWITCHES = """
    askUser autoUpdate bashEnv beep beepOnSchedule compactPaste connectors contextManagementTools
    continueOnAutoMode copyOnSelect enableAllGithubMcpTools experimental githubMcpInsiders
    imageGeneration imageGenerationWatermark inlineImages memory mouse notifications pinnedPrompts
    remoteExport remoteSessions renderHexColors renderMarkdown screenReader scrollbar shellShortcut
    showReasoning showTimestamps showTipsOnStartup showToolDurations stayInAutopilot
    storeTokenPlaintext stream streamerMode taskbarPresence terminalNotifications terminalProgress
    updateTerminalTitle
"""
_USER_LISTS = """
    allowedUrls disabledHooks enabledMcpServers githubMcpTools githubMcpToolsets
    ignoredSkillsLocations powershellFlags
"""
_USER_TEXTS = """
    assistedApprovalInstructions copilotUrl planModel planModelProviderId
    proxyKerberosServicePrincipal proxyUrl
"""
_FOOTER = """
    showAgent showAiUsed showBranch showCiStatus showCodeChanges showContextWindow showCustom
    showDirectory showModelEffort showPullRequest showQuota showSandbox showSchedules showUsername
    showYolo
"""
_SANDBOX = """
    addCurrentWorkingDirectory allowBypass allowDevToolAccess enabled sandboxLspServers
    sandboxMcpServers
"""
_HOOKS = """
    agentStop errorOccurred notification permissionRequest postToolUse postToolUseFailure preCompact
    preMcpToolCall preToolUse sessionEnd sessionStart subagentStart subagentStop userPromptSubmitted
    userPromptTransformed
"""
_USERS_OWN: dict[str, Any] = {
    **_each(BOOLEAN, _USER_SWITCHES),
    **_each(TEXTS, _USER_LISTS),
    **_each(TEXT, _USER_TEXTS),
    "ahpEnvironment": _OBJECT,
    "autoUpdatesChannel": _one_of("stable prerelease"),
    "banner": _one_of("always once never"),
    "bannerStyle": _one_of("mona classic"),
    "builtInAgents": record(**_each(BOOLEAN, "rubberDuck rubberDuckAutoInvoke")),
    "customAgents": record(defaultLocalOnly=BOOLEAN),
    "defaultMode": _one_of("interactive plan autopilot"),
    "defaultPermissionMode": _one_of("manual assisted allow-all"),
    "dynamicRetrieval": record(skills=BOOLEAN, mcp=BOOLEAN),
    "editorMode": _one_of("normal vim"),
    "enabledFeatureFlags": table_of(BOOLEAN),
    "extensions": record(
        disabledExtensions=TEXTS, mode=_one_of("disabled load_only load_and_augment")
    ),
    "feature_flags": record(enabled=TEXTS),
    "footer": record(**_each(BOOLEAN, _FOOTER)),
    "hooks": record(**_each(_LIST, _HOOKS)),
    "ide": record(autoConnect=BOOLEAN, openDiffOnEdit=BOOLEAN),
    "keepAlive": _one_of("on off busy"),
    "logLevel": _one_of("none error warning info debug all default"),
    "permissions": record(**_each(_LIST, "allow ask deny"), disableBypassPermissionsMode=TEXT),
    "sandbox": record(**_each(BOOLEAN, _SANDBOX)),
    "sidebar": Shape("true, false or an object", lambda value: isinstance(value, bool | dict)),
    "statusLine": record(
        "an object", "command", command=TEXT, type=matching('"command"', "command")
    ),
    "subagents": record(
        agents=_OBJECT, disabledSubagents=TEXTS, maxConcurrency=_COUNT, maxDepth=_COUNT
    ),
    "tabs": record(enabled=BOOLEAN, hide=TEXTS, sort=TEXTS),
    "telemetry": record(captureContent=BOOLEAN),
    "transcriptView": _one_of("default concise"),
    "voice": record(enabled=BOOLEAN),
    "workflows": record(logPhaseNames=BOOLEAN, maxConcurrentRuns=_COUNT),
    "worktreeBaseRef": _one_of("head defaultBranch"),
    "worktreePathTemplate": matching("a path with {branch}", r"(?s)|.*\{branch(Slug)?\}.*"),
}

USER = record(**_COPILOTS_OWN | _USERS_OWN)
REPOSITORY = record(
    **_COPILOTS_OWN,
    **_each(TEXTS, "agentDirectories hookDirectories instructionDirectories"),
    contextTier=_one_of("default long_context"),
    effortLevel=TEXT,
)
# What it takes from a repository's settings for Claude Code.
BORROWED = record(**_EVERYWHERE)
# A record in config.json. One of the wrong shape voids the whole list.
INSTALLED = record(
    "an object",
    *("name", "marketplace", "installed_at", "enabled"),
    **_each(TEXT, "name marketplace installed_at"),
    enabled=BOOLEAN,
)
MANAGED = record(
    **{key: _EVERYWHERE[key] for key in ("enabledPlugins", "extraKnownMarketplaces")},
    **_each(
        Shape("anything", lambda value: True),
        "policyHelper strictKnownMarketplaces strictPluginOnlyCustomization",
    ),
)
