"""A Claude Code plugin's manifest. One working field of the wrong type rejects the whole plugin.

Those that only describe it, such as `author`, may hold anything.
"""

from typing import Any, NamedTuple

from pytest_skills.base.paths import basename, join, within
from pytest_skills.clients.claude_code.catalog import Entry
from pytest_skills.clients.claude_code.components import SHARED_FIELDS, file_or_inline
from pytest_skills.clients.claude_code.hooks import (
    entry_hooks,
    hooks_file,
    lenient_hooks,
    stray_hooks,
)
from pytest_skills.clients.claude_code.shapes import Fault, check, record, text
from pytest_skills.discovery.origins import Files, Setting
from pytest_skills.discovery.settings import dig, items, json_object, read_json, strings

MANIFEST = ".claude-plugin/plugin.json"
_COMPONENTS = {"skills", "commands", "agents", "hooks", "outputStyles", "themes"}
_FIELDS = record({**SHARED_FIELDS, "hooks": file_or_inline(lenient_hooks)}, "name")
# For a plugin that no marketplace gives a name.
_OWN_NAME = text("a name without a space, colon, slash or @", r"[^\s:/\\@]+")
_REJECTS = "which rejects the plugin"


class Plugin(NamedTuple):
    folder: str
    # Its entry in a marketplace's catalog.
    entry: Entry | None = None
    enabled: bool = True
    # Claude Code's own word for where it is from, unless that is a marketplace.
    marketplace: str = "inline"


def read_own(files: Files, folder: str) -> dict[str, Any] | None:
    """What the installer accepts; None if there is no manifest. Raises Rejected."""
    file = Setting(files, f"{folder}/{MANIFEST}")
    if not files.disk.is_file(file.file):
        return None
    manifest: dict[str, Any] = read_json(files, file.file, bom=True)
    check(file, manifest, _manifest_fault, _REJECTS)
    return manifest


def read_manifest(files: Files, plugin: Plugin) -> dict[str, Any]:
    """What the client accepts when it starts. An entry stands in for a missing manifest."""
    file, entry = Setting(files, f"{plugin.folder}/{MANIFEST}"), plugin.entry
    manifest = read_own(files, plugin.folder)
    if manifest is None:
        manifest = {"name": entry.name if entry else basename(plugin.folder)}
        manifest["dependencies"] = entry.fields.get("dependencies") if entry else []
    elif entry is None:
        check(file.at("name"), manifest["name"], _OWN_NAME, _REJECTS)
    elif entry.fields.get("strict") is False and (
        entry.fields.keys() & _COMPONENTS or dig(entry.fields, "experimental", "themes") is not None
    ):
        cause = (
            f'both {file} and an entry with "strict": false in {entry.setting} define the plugin'
        )
        fix = 'remove "strict" from the entry'
        raise entry.setting.at("strict").rejection(cause, fix)
    if entry:
        check(entry.setting.at("hooks"), entry.fields.get("hooks"), entry_hooks, _REJECTS)
    for listed in ("hooks/hooks.json", *strings(manifest.get("hooks"))):
        if within(path := join(plugin.folder, listed), plugin.folder):
            check(Setting(files, path), json_object(files, path), hooks_file, _REJECTS)
    return manifest


def dependencies(fields: dict[str, Any]) -> list[tuple[str, str]]:
    """Each one's name, and its marketplace or else nothing."""
    found = []
    for each in items(fields.get("dependencies")):
        if isinstance(each, dict):
            found.append((each["name"], each.get("marketplace", "")))
        else:
            name, _, marketplace = each.partition("@^")[0].partition("@")
            found.append((name, marketplace))
    return found


def _manifest_fault(manifest: Any) -> Fault | None:
    return _FIELDS(manifest) or stray_hooks(manifest, ("metadata", "mcpServers", "lspServers"))
