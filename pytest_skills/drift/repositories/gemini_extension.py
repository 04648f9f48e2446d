"""Repositories for `gemini extensions install`."""

import json
from typing import Any

from pytest_skills.drift.repositories.gemini_skills import fill
from pytest_skills.drift.repository import RepositoryBuilder

_SHAPES: tuple[Any, ...] = (None, True, False, 0, 3, "", "text", [], ["text"], [None], {}, {"a": 1})
_SERVER = {
    "command": "./absent",
    "args": ["${extensionPath}${/}server.js"],
    "cwd": "${extensionPath}",
    "env": {"TOKEN": "$TOKEN"},
    "headers": {"a": "b"},
    "timeout": 100,
    "trust": True,
    "description": "A server.",
    "includeTools": ["a"],
    "excludeTools": ["b"],
    "oauth": {"enabled": False},
}
_SETTING = {"name": "Key", "description": "A key.", "envVar": "KEY", "sensitive": True}
_THEME = {"name": "dusk", "type": "custom", "background": {"primary": "#000000"}}
_OPTIONAL = {
    "description": "A kit.",
    "contextFileName": "GEMINI.md",
    "excludeTools": ["run_shell_command"],
    "mcpServers": {"one": _SERVER},
    "settings": [_SETTING],
    "themes": [_THEME],
    "plan": {"directory": "plans"},
    "migratedTo": "elsewhere",
    "skills": ["./extra"],
    "hooks": "./hooks/hooks.json",
}
_NAMES = ("My-Kit", "7", "-", "my kit", "my_kit", "kit.js", "@acme/kit", "café", "kit\n")
_COMPANIONS = (
    ("GEMINI.md", "@./missing.md\n"),
    ("hooks/hooks.json", "{"),
    ("hooks/hooks.json", '{"hooks": {"BeforeTool": [null], "Stop": 3}}'),
    ("agents/one.md", "No frontmatter.\n"),
    ("commands/one.toml", "prompt = \n"),
    ("policies/one.toml", "[[rule]\n"),
    (".env", "KEY=value\n"),
    (".gemini-extension-install.json", '{"type": "link", "source": "missing"}'),
)


def generate(repository: RepositoryBuilder) -> None:
    top = repository.pick((".",) * 6 + ("extensions/kit",))
    if top != ".":
        repository.ask_for(path=top, is_direct=True)
    text = _manifest(repository)
    file = f"{top}/gemini-extension.json"
    if repository.chance(0.06):
        repository.link_to(file, f"{top}/config/manifest.json")
        file = f"{top}/config/manifest.json"
    repository.file(f"{top}/README.md", "A kit.\n")
    if repository.chance(0.97):
        repository.file(file, text)
    root = f"{top}/skills"
    if repository.chance(0.12):
        repository.link_to(root, f"{top}/.claude/skills")
        root = f"{top}/.claude/skills"
    fill(repository, root)
    if repository.chance(0.3):
        fill(repository, f"{top}/{repository.pick(('.', 'extra', '.gemini/skills'))}")
    for path, content in repository.some(_COMPANIONS, 3):
        repository.file(f"{top}/{path}", content)


def _manifest(repository: RepositoryBuilder) -> str:
    optional = {key: _OPTIONAL[key] for key in repository.some(list(_OPTIONAL), 5)}
    fields = _varied(repository, {"name": "kit", "version": "1.0.0"}, 0.06)
    fields |= _varied(repository, optional, 0.2)
    if repository.chance(0.12):
        fields["name"] = repository.pick(_NAMES)
    text = json.dumps(fields, indent=1)
    spoiled = (f"\ufeff{text}", f"// A kit.\n{text}", f"{text[:-1]},}}", f"[{text}]", "null", "")
    return repository.pick(spoiled) if repository.chance(0.06) else text


def _varied(repository: RepositoryBuilder, value: Any, chance: float) -> Any:
    """`value`, with any part below its top at times in another shape."""

    def vary(part: Any) -> Any:
        if repository.chance(chance):
            return repository.pick(_SHAPES)
        return _varied(repository, part, chance * 0.8)

    if isinstance(value, dict):
        return {key: vary(part) for key, part in value.items()}
    return [vary(part) for part in value] if isinstance(value, list) else value
