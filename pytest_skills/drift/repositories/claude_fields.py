"""Right values for every field of Claude Code's manifests and catalogs, and some odd ones."""

from typing import Any

ODD_VALUES: tuple[Any, ...] = (
    None,
    3,
    0,
    1.5,
    True,
    False,
    "",
    "x",
    "./x",
    [],
    ["x"],
    {},
    {"a": "b"},
)
ODD_MARKETPLACES = (
    *("agent-skills", "Agent.Skills", "agent_skills", "claude-plugins-x", "my-claude-plugins"),
    *("claude-code-skills", "official-claude", "anthropic", "my shop", "my.shop", "a..b", "café"),
    *("inline", "skills-dir", "github", "npm", "pip", "claudeai-x", "life-sciences", "-x", "a@b"),
)

_RUN = {"type": "command", "command": "true", "timeout": 5}
HOOKS = [
    {"PreToolUse": [{"matcher": "Bash", "hooks": [_RUN]}]},
    {"PermissionRequest": [{"hooks": [{"type": "prompt", "prompt": "Is it safe?"}]}]},
    {"Stop": [{"hooks": [_RUN]}]},
    {"PostToolUse": [{"matcher": "Edit", "hooks": [{"type": "agent", "prompt": "Look."}]}]},
]
_PERSON = {"name": "Example", "email": "team@example.com", "url": "https://example.com"}
_SERVERS = {"db": {"command": "true", "args": ["-v"], "env": {"A": "b"}}}
_REMOTE = {"api": {"type": "http", "url": "${API_URL}", "headers": {"A": "b"}}}
_LANGUAGES = {"go": {"command": "true", "args": ["-v"], "extensionToLanguage": {".go": "go"}}}
_OPTION = {"type": "string", "title": "Level", "description": "How much."}
_MONITORS = [{"name": "log", "command": "true", "description": "The log.", "when": "always"}]

MANIFEST_FIELDS: dict[str, list[Any]] = {
    "$schema": ["https://example.com/schema.json"],
    "name": ["other", "Other_Kit"],
    "displayName": ["The kit"],
    "version": ["2.0.0-rc.1+b", "v1"],
    "description": ["A kit."],
    "author": [_PERSON],
    "homepage": ["https://example.com/kit"],
    "repository": ["example/kit"],
    "license": ["MIT"],
    "keywords": [["trees"]],
    "defaultEnabled": [True, True, False],
    "dependencies": [[], ["kit"], ["tools@shop"], [{"name": "tools"}], ["far@other"]],
    "metadata": [{"team": "a"}],
    "hooks": ["./hooks/more.json", ["./hooks/hooks.json"], *HOOKS, HOOKS[:2]],
    "commands": [
        "./more",
        ["./commands/go.md", "./more/run.md"],
        {"start": {"source": "./more/run.md", "description": "Starts."}},
        {"about": {"content": "Tell.", "allowedTools": ["Read"]}},
    ],
    "agents": ["./agents/a.md", ["./agents/a.md"]],
    "skills": ["./extra", ["./skills"]],
    "outputStyles": ["./styles", ["./styles"]],
    "themes": ["./themes"],
    "workflows": [["./workflows"]],
    "channels": [[{"server": "db", "displayName": "Db", "userConfig": {"level": _OPTION}}]],
    "mcpServers": ["./.mcp.json", _SERVERS, _REMOTE, ["./a.json", _SERVERS]],
    "lspServers": ["./.lsp.json", _LANGUAGES, [_LANGUAGES]],
    "monitors": ["./monitors.json", _MONITORS],
    "settings": [{"note": "a"}],
    "types": ["./index.d.ts"],
    "userConfig": [{"level": _OPTION}, {"level": {**_OPTION, "options": ["a"], "default": "a"}}],
    "binaries": [{}],
    "experimental": [{"themes": "./themes"}, {"monitors": _MONITORS}, {"evals": "evals"}],
}
ENTRY_FIELDS: dict[str, list[Any]] = {
    **MANIFEST_FIELDS,
    "category": ["development"],
    "tags": [["trees"]],
    "strict": [True, False],
    "headers": [{"A": "b"}],
    "relevance": [{"topic": "Trees", "signals": {"cli": ["tree"], "cwd": ["src"]}}],
}
CATALOG_FIELDS: dict[str, list[Any]] = {
    "$schema": ["https://example.com/schema.json"],
    "name": ["market"],
    "owner": [_PERSON],
    "version": ["1.0.0"],
    "description": ["A shop."],
    "metadata": [{"version": "1.0.0", "description": "A shop."}],
    "forceRemoveDeletedPlugins": [True],
    "allowCrossMarketplaceDependenciesOn": [["other"]],
    "renames": [{"old": "kit", "older": None}],
}
