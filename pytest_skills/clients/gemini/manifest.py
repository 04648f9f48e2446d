"""What Gemini CLI demands of gemini-extension.json.

It checks only `name` and `version`. Any other field matters where its code trips over the value.
"""

import re
from collections.abc import Iterator
from typing import Any

from pytest_skills.base.problem import Rejected
from pytest_skills.clients.gemini.values import is_truthy
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.settings import dig, items, read_json, table

MANIFEST = "gemini-extension.json"
_NAME = re.compile(r"[a-zA-Z0-9-]+")


def read_manifest(manifest: Setting) -> dict[str, Any]:
    """Raises Rejected for one that is neither installed nor loaded."""
    if not manifest.files.disk.is_file(manifest.file):
        cause = f"an extension needs {manifest}, which is missing"
        raise Rejected("bad-config", cause, f'add {manifest}, with a "name" and a "version"')
    fields = table(read_json(manifest.files, manifest.file))
    name = fields.get("name")
    if not (isinstance(name, str) and _NAME.fullmatch(name)):
        cause = f'{manifest} needs a "name" of letters, digits and hyphens'
        mended = "-".join(_NAME.findall(name)).lower() if isinstance(name, str) else ""
        fix = f'set "name" to "{mended}"' if mended else 'give such a "name"'
        raise manifest.at("name").rejection(cause, fix, value=mended)
    if not is_truthy(fields.get("version")):
        cause = f'{manifest} needs a "version"'
        raise manifest.at("version").rejection(cause, 'set "version" to "1.0.0"', value="1.0.0")
    for key in ("mcpServers", "settings"):
        _check_no_null(manifest.at(key), fields.get(key))
    _check_list(manifest.at("settings"), fields.get("settings"), or_text=True)
    return fields


def check_for_install(manifest: Setting, fields: dict[str, Any]) -> None:
    """Raises Rejected where the installer cannot put its questions to the user."""
    for key, entry in _entries(fields.get("mcpServers")):
        at, server = manifest.at("mcpServers", key), table(entry)
        if server.get("httpUrl") is None:
            _check_list(at.at("args"), server.get("args"))
        for tools in ("includeTools", "excludeTools"):
            if isinstance(server.get(tools), str):
                _check_list(at.at(tools), server[tools])
    _check_list(manifest.at("settings"), fields.get("settings"))


def check_for_start(manifest: Setting, fields: dict[str, Any]) -> None:
    """Raises Rejected for an extension that installs, and stops the client while it is on."""
    for key in ("themes", "excludeTools"):
        _check_list(manifest.at(key), fields.get(key), or_text=True)
    _check_no_null(manifest.at("themes"), fields.get("themes"))
    for index, theme in enumerate(items(fields.get("themes"))):
        name = dig(theme, "name")
        if is_truthy(name) and not isinstance(name, str):
            cause = f'gemini fails on a theme in {manifest} whose "name" is not text'
            raise manifest.at("themes", index, "name").rejection(cause, "put that name in quotes")


def _check_list(at: Setting, value: Any, *, or_text: bool = False) -> None:
    if is_truthy(value) and not isinstance(value, (list, str) if or_text else list):
        key = at.key[-1]
        raise at.rejection(
            f'gemini fails on "{key}" in {at}, which is no list', f'make "{key}" a list'
        )


def _check_no_null(at: Setting, value: Any) -> None:
    for key, entry in _entries(value):
        if entry is None:
            cause = f'gemini fails on a null in "{at.key[-1]}" in {at}'
            raise at.at(key).rejection(cause, "remove that entry")


def _entries(value: Any) -> Iterator[tuple[str | int, Any]]:
    yield from table(value).items()
    yield from enumerate(items(value))
