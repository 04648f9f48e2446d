"""Hooks. A wrong one is skipped, but one that may guard permissions takes its plugin with it."""

from typing import Any

from pytest_skills.clients.claude_code.shapes import (
    BOOLEAN,
    OBJECT,
    POSITIVE,
    TEXT,
    TEXTS,
    URL,
    WORD,
    Fault,
    by_field,
    list_of,
    one_of,
    record,
    table_of,
    text,
)
from pytest_skills.discovery.settings import items, table

_GUARDS = ("PreToolUse", "PermissionRequest")
_EVENTS = (
    *_GUARDS,
    *("PostToolUse", "PostToolUseFailure", "PostToolBatch", "Notification", "UserPromptSubmit"),
    *("UserPromptExpansion", "SessionStart", "SessionEnd", "Stop", "StopFailure", "SubagentStart"),
    *("SubagentStop", "PreCompact", "PostCompact", "PreModelSwitch", "PostModelSwitch", "Setup"),
    *("PermissionDenied", "TeammateIdle", "TaskCreated", "TaskCompleted", "Elicitation"),
    *("ElicitationResult", "ConfigChange", "WorktreeCreate", "WorktreeRemove", "CwdChanged"),
    *("InstructionsLoaded", "FileChanged", "DirectoryAdded", "MessageDisplay"),
)
_ANY_HOOK = {"if": TEXT, "timeout": POSITIVE, "statusMessage": TEXT, "once": BOOLEAN}
_PROMPT = {**_ANY_HOOK, "prompt": TEXT, "model": TEXT}
_COMMAND = {
    **_ANY_HOOK,
    "command": TEXT,
    "args": TEXTS,
    "shell": one_of("bash", "powershell"),
    "async": BOOLEAN,
    "asyncRewake": BOOLEAN,
    "rewakeMessage": WORD,
    "rewakeSummary": WORD,
}
_HTTP = {**_ANY_HOOK, "url": URL, "headers": table_of(TEXT), "allowedEnvVars": TEXTS}
_TOOL = {**_ANY_HOOK, "server": TEXT, "tool": TEXT, "input": OBJECT}
_HOOK = by_field(
    "type",
    {
        "command": record(_COMMAND, "command"),
        "prompt": record({**_PROMPT, "continueOnBlock": BOOLEAN}, "prompt"),
        "agent": record(_PROMPT, "prompt"),
        "http": record(_HTTP, "url"),
        "mcp_tool": record(_TOOL, "server", "tool"),
    },
)
_MATCHERS = list_of(record({"matcher": TEXT, "hooks": list_of(_HOOK)}, "hooks"))
# In a catalog's entry, nothing is skipped.
SOUND_HOOKS = table_of(_MATCHERS, text("a hook event", "|".join(_EVENTS)))
_MISPLACED = Fault(
    "holds hooks in a place where none are read",
    'put each list of matchers under its event, directly in "hooks"',
)


def lenient_hooks(events: Any) -> Fault | None:
    if _is_matcher(events) or any(map(_is_matcher, items(events))):
        return _MISPLACED
    for event, matchers in table(events).items():
        if event in _GUARDS:
            fault = None if matchers is None else _MATCHERS(matchers)
        else:
            counts = event not in _EVENTS and not isinstance(matchers, list)
            fault = _MISPLACED if _may_guard(matchers, 3, counts) else None
        if fault:
            return fault.under(event)
    return None


def stray_hooks(fields: Any, exempt: tuple[str, ...] = ()) -> Fault | None:
    """For a whole manifest or hooks file: hooks that stand beside its "hooks"."""
    for key, inner in table(fields).items():
        is_searched = key != "hooks" and key not in exempt
        if is_searched and (_has_guard({key: inner}) or _may_guard(inner, 3, key not in _EVENTS)):
            return _MISPLACED.under(key)
    return None


def entry_hooks(hooks: Any) -> Fault | None:
    """An entry's list passes the install, and is then not read."""
    if any(map(_has_guard, items(hooks))):
        return Fault("is a list with hooks that guard permissions", "merge it into one object")
    return None


def hooks_file(content: Any) -> Fault | None:
    inner = lenient_hooks(table(content).get("hooks"))
    return stray_hooks(content) or (inner and inner.under("hooks"))


def _has_guard(given: Any) -> bool:
    return any(table(given).get(event) not in (None, []) for event in _GUARDS)


def _is_matcher(given: Any) -> bool:
    fields = table(given)
    if "matcher" not in fields and not fields.keys().isdisjoint(_EVENTS):
        return False
    hooks = fields.get("hooks")
    if isinstance(hooks, dict):
        return "matcher" in fields or isinstance(hooks.get("type"), str)
    return bool(items(hooks))


def _may_guard(given: Any, depth: int, matchers_count: bool) -> bool:
    """A matcher that is under no event counts, since it could be meant for any."""
    if _has_guard(given) or (matchers_count and _is_matcher(given)):
        return True
    below = [*table(given).items(), *(("", item) for item in items(given))] if depth else []
    return any(
        _may_guard(inner, depth - 1, matchers_count and key not in _EVENTS) for key, inner in below
    )
