"""The shapes of the fields that a plugin's manifest and its entry in a catalog share."""

from typing import Any

from pytest_skills.clients.claude_code.shapes import (
    BOOLEAN,
    COUNT,
    NUMBER,
    OBJECT,
    TEXT,
    TEXTS,
    URL,
    WORD,
    Fault,
    Shape,
    also,
    by_field,
    by_type,
    list_of,
    one_of,
    path,
    record,
    table_of,
    text,
    value,
)

# Each half of `plugin@marketplace`.
ID = "[A-Za-z0-9][-A-Za-z0-9._]*"
NAME = text(
    "a name without spaces", r"[^ \x00-\x1f\x7f-\x9f\u200e\u200f\u202a-\u202e\u2066-\u2069]+"
)


def file_or_inline(inline: Shape, file: Shape | None = None) -> Shape:
    one: dict[type, Shape] = {str: file or path(".json"), dict: inline}
    several = list_of(by_type("a path or an object", one))
    return by_type("a path, an object or a list of them", {**one, list: several})


def _paths(one: Shape) -> Shape:
    return by_type("a path or a list of them", {str: one, list: list_of(one)})


def _skill_path(given: Any) -> Fault | None:
    return None if given == "." else _PATH(given)


def _mcp_file(given: str) -> Fault | None:
    is_bundle = given.endswith((".mcpb", ".dxt"))
    return None if is_bundle and not URL(given) else path(".json", ".mcpb", ".dxt")(given)


def _has_sound_options(option: dict[str, Any]) -> bool:
    if "options" not in option:
        return True
    choices = option["options"]
    is_plain = option["type"] == "string" and not (
        option.get("multiple") or option.get("sensitive")
    )
    has_default = option["default"] in choices if "default" in option else option.get("required")
    return bool(is_plain and has_default and 0 < len({*map(str.lower, choices)}) == len(choices))


_PATH = path()
_TEXT_TABLE = table_of(TEXT)
_COMMAND = also(
    record(
        {"source": _PATH, "allowedTools": TEXTS}
        | dict.fromkeys(("content", "description", "argumentHint", "model"), TEXT)
    ),
    lambda command: bool(command.get("source")) != bool(command.get("content")),
    'needs either "source" or "content"',
    "give exactly one of the two",
)
_ANY_SERVER = {"timeout": COUNT, "alwaysLoad": BOOLEAN}
_OAUTH = {"clientId": TEXT, "callbackPort": COUNT, "scopes": WORD, "xaa": BOOLEAN}
_SOCKET = {**_ANY_SERVER, "url": TEXT, "headers": _TEXT_TABLE, "headersHelper": TEXT}
_REMOTE = {
    **_SOCKET,
    "oauth": record({**_OAUTH, "authServerMetadataUrl": text("an https URL", "https://.+")}),
    "tools": list_of(record({"name": TEXT}, "name")),
}
_LOCAL = {**_ANY_SERVER, "command": WORD, "args": TEXTS, "env": _TEXT_TABLE}
_MCP_SERVER = by_field(
    "type",
    {
        "stdio": record(_LOCAL, "command"),
        **dict.fromkeys(("http", "streamable-http", "sse"), record(_REMOTE, "url")),
        "ws": record(_SOCKET, "url"),
        **dict.fromkeys(("sse-ide", "ws-ide"), record({"url": TEXT}, "url", "ideName")),
        "sdk": record({"name": TEXT}, "name"),
        "claudeai-proxy": record({"url": TEXT}, "url", "id"),
    },
    default="stdio",
)
_LANGUAGES = table_of(WORD, text("an ending such as .py", r"\..+"))
_LSP_SERVER = record(
    {
        "command": text("a command without its arguments", r"/.*|[^ ]+"),
        "args": list_of(WORD),
        "extensionToLanguage": also(_LANGUAGES, bool, "is empty", "give an ending's language"),
        "transport": one_of("stdio", "socket"),
        "env": _TEXT_TABLE,
        "workspaceFolder": TEXT,
        "maxRestarts": value(
            "a whole number", lambda n: not COUNT(n) or (not NUMBER(n) and n == 0)
        ),
        **dict.fromkeys(("initializationOptions", "settings"), lambda given: None),
        **dict.fromkeys(("startupTimeout", "shutdownTimeout", "requestTimeout"), COUNT),
        **dict.fromkeys(("restartOnCrash", "diagnostics"), BOOLEAN),
    },
    "command",
    "extensionToLanguage",
    is_closed=True,
)
_OPTION_FIELDS = {
    "type": one_of("string", "number", "boolean", "directory", "file"),
    "title": TEXT,
    "description": TEXT,
    "default": by_type(
        "a plain value", {str: TEXT, int: NUMBER, float: NUMBER, bool: BOOLEAN, list: TEXTS}
    ),
    "options": list_of(text("a short text with no space at its ends", r"\S(.{0,62}\S)?")),
    **dict.fromkeys(("required", "multiple", "sensitive"), BOOLEAN),
    **dict.fromkeys(("min", "max"), NUMBER),
}
_OPTION = also(
    record(_OPTION_FIELDS, "type", "title", "description", is_closed=True),
    _has_sound_options,
    'has "options" that do not fit it',
    "keep them to a plain string field, each once, with the default among them",
)
_CHANNEL = {"server": WORD, "displayName": TEXT, "userConfig": table_of(_OPTION)}
_WHEN = text("always or on-skill-invoke:SKILL", "always|on-skill-invoke:.+")
_MONITOR = dict.fromkeys(("name", "command", "description"), WORD)
_MONITOR_LIST = also(
    list_of(record({**_MONITOR, "when": _WHEN}, *_MONITOR, is_closed=True)),
    lambda monitors: len({monitor["name"] for monitor in monitors}) == len(monitors),
    "has two monitors of one name",
    "rename one",
)
_MONITORS = by_type("a path or a list of monitors", {str: path(".json"), list: _MONITOR_LIST})
_PLUGIN_NAME = text("a plugin's name", ID)
_DEPENDENCY: dict[type, Shape] = {
    str: text("a plugin's name", rf"{ID}(@{ID})?(@\^[^@]*)?"),
    dict: record({"name": _PLUGIN_NAME, "marketplace": _PLUGIN_NAME}, "name"),
}
_EXPERIMENTAL = record(
    {
        "themes": _paths(_PATH),
        "outputStyles": _paths(_PATH),
        "monitors": _MONITORS,
        "evals": _paths(TEXT),
        "syntaxHighlighting": record(
            {"hljsLanguages": list_of(record({"id": WORD}, "id"))}, "hljsLanguages", is_closed=True
        ),
    }
)

SHARED_FIELDS: dict[str, Shape] = {
    "name": NAME,
    "version": TEXT,
    "defaultEnabled": BOOLEAN,
    "dependencies": list_of(by_type("a plugin's name", _DEPENDENCY)),
    "skills": _paths(_skill_path),
    "commands": by_type(
        "a path, a list of them or an object",
        {str: _PATH, list: list_of(_PATH), dict: table_of(_COMMAND)},
    ),
    "agents": _paths(path(".md")),
    **dict.fromkeys(("outputStyles", "themes", "workflows"), _paths(_PATH)),
    "mcpServers": file_or_inline(table_of(_MCP_SERVER), _mcp_file),
    "lspServers": file_or_inline(table_of(_LSP_SERVER)),
    "channels": list_of(record(_CHANNEL, "server", is_closed=True)),
    "monitors": _MONITORS,
    "settings": OBJECT,
    "types": path(".d.ts"),
    "userConfig": table_of(_OPTION, text("an identifier", "[A-Za-z_][A-Za-z0-9_]*")),
    "experimental": lambda given: _EXPERIMENTAL(given) if isinstance(given, dict) else None,
}
