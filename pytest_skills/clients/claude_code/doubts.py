"""Settings and switches that bear on Claude Code's skills in ways that we cannot work out."""

from pytest_skills.clients.claude_code.listing_budget import flag_values
from pytest_skills.clients.claude_code.settings import Settings, is_set
from pytest_skills.discovery.scan import Scan

_FROM_ACCOUNT = "brings in more skills from a signed-in account"
_KEYS = {
    "agent": "names an agent, which may lack the Skill tool or use another model",
    "availableModels": "limits the models, and so may change the budget for skills",
    "syncClaudeAiSkills": _FROM_ACCOUNT,
    "syncClaudeAiPlugins": _FROM_ACCOUNT,
}
_POLICY_KEYS = {
    "requiredMinimumVersion": "lets only some releases start",
    "requiredMaximumVersion": "lets only some releases start",
    "policyHelper": "names a program that supplies more settings",
    "policyHelpers": "names a program that supplies more settings",
    "forceRemoteSettingsRefresh": "has the client fetch more settings before it starts",
}
_SWITCHES = {
    "CLAUDE_CODE_SYNC_SKILLS": _FROM_ACCOUNT,
    "CLAUDE_CODE_SYNC_PLUGIN_INSTALL": "has the client install plugins before its first turn",
}
_FLAGS = {
    "--settings": "gives more settings, which we do not read",
    "--plugin-url": "gives a plugin that is fetched",
    "--agent": _KEYS["agent"],
}


def note(scan: Scan, settings: Settings) -> None:
    for layers, keys in ((settings.policy, _POLICY_KEYS), (settings, _KEYS)):
        for key, reason in keys.items():
            if layers.get(key):
                scan.caveat(layers.origin(key).file, reason)
    for variable, reason in _SWITCHES.items():
        if is_set(scan, variable):
            scan.caveat(variable, reason)
    for flag, reason in _FLAGS.items():
        if flag_values(scan, flag):
            scan.caveat(flag, reason)
