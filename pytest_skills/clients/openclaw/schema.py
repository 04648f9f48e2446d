"""The parts of OpenClaw's config that bear on skills. A key or a value out of place stops it."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.settings import is_strings


class _Value(NamedTuple):
    # Completes "must be ...".
    words: str
    accepts: Callable[[Any], bool]


def _from(least: int) -> _Value:
    def accepts(value: Any) -> bool:
        return type(value) in (int, float) and value % 1 == 0 and value >= least

    return _Value(f"a whole number, {least} or more", accepts)


# A mapping stands for an object with those keys, in which _OTHER matches any further one.
_Shape = _Value | Mapping[str, Any]
_OTHER = "*"
_ANY = _Value("anything", lambda value: True)
_SWITCH = _Value("true or false", lambda value: isinstance(value, bool))
_TEXT = _Value("text", lambda value: isinstance(value, str))
_TEXTS = _Value("a list of texts", is_strings)
_OBJECT = {_OTHER: _ANY}
_SECTIONS = (
    *("meta", "env", "wizard", "diagnostics", "logging", "update", "telemetry", "browser", "ui"),
    *("secrets", "auth", "accessGroups", "acp", "models", "nodeHost", "tools", "security", "cron"),
    *("broadcast", "attachments", "messages", "tts", "commands", "approvals", "session", "hooks"),
    *("transcripts", "channels", "discovery", "talk", "gateway", "cloudWorkers", "desktop", "mcp"),
    *("memory", "plugins", "surfaces", "proxy"),
)
_CONFIG = {
    **dict.fromkeys(_SECTIONS, _OBJECT),
    **dict.fromkeys(("$schema", "bindings", "worktreeRoot", "worktreeAcceleration"), _ANY),
    "agents": {"defaults": {"skills": _TEXTS, **_OBJECT}, **_OBJECT},
    "skills": {
        "allowBundled": _TEXTS,
        "load": {"extraDirs": _TEXTS, "allowSymlinkTargets": _TEXTS, "watch": _SWITCH},
        "install": {"preferBrew": _SWITCH, "nodeManager": _TEXT, "allowUploadedArchives": _SWITCH},
        "limits": {
            "maxCandidatesPerRoot": _from(1),
            "maxSkillsLoadedPerSource": _from(1),
            "maxSkillsInPrompt": _from(0),
            "maxSkillsPromptChars": _from(0),
            "maxSkillFileBytes": _from(0),
        },
        "workshop": _OBJECT,
        "entries": {
            _OTHER: {
                "enabled": _SWITCH,
                "apiKey": _Value("text or an object", lambda value: isinstance(value, str | dict)),
                "env": {_OTHER: _TEXT},
                "config": _OBJECT,
            }
        },
    },
}


def check(value: Any, at: Setting, shape: _Shape = _CONFIG) -> None:
    """Raises Rejected."""
    if isinstance(shape, _Value):
        if not shape.accepts(value):
            _refuse(at, f"is not {shape.words}", f"make it {shape.words}")
    elif not isinstance(value, dict):
        _refuse(at, "is not an object", "make it an object")
    else:
        for key, inner in value.items():
            if key not in shape and _OTHER not in shape:
                _refuse(at.at(key), "is an unknown key", "remove it")
            check(inner, at.at(key), shape[key if key in shape else _OTHER])


def _refuse(at: Setting, fault: str, fix: str) -> None:
    where = f"{'.'.join(map(str, at.key))} in {at}" if at.key else at
    raise at.rejection(f"{where} {fault}, which stops the client", fix)
