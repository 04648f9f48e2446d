"""A Claude Code plugin's manifest. One field of the wrong type rejects the whole plugin."""

import re
from typing import Any, NamedTuple

from pytest_skills.base.paths import basename
from pytest_skills.clients.claude_code.catalog import Entry, with_dot
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import is_strings, read_json, strings

MANIFEST = ".claude-plugin/plugin.json"
COMPONENTS = ("skills", "commands", "agents")
_NAME = re.compile(r"[^\s:/\\@]+")


class Plugin(NamedTuple):
    folder: str
    # Its entry in a marketplace's catalog.
    entry: Entry | None = None
    enabled: bool = True


def read_manifest(scan: Scan, plugin: Plugin) -> dict[str, Any]:
    file, entry = Setting(scan, f"{plugin.folder}/{MANIFEST}"), plugin.entry
    if entry:
        _check_paths(entry.setting, entry.fields)
    if not scan.disk.is_file(file.file):
        return {"name": (entry and entry.name) or basename(plugin.folder)}
    manifest = read_json(scan, file.file, bom=True)
    if not isinstance(manifest, dict) or not manifest.get("name"):
        cause = f"{file} has no name, which rejects the plugin"
        raise file.at("name").rejection(cause, 'add "name"')
    for key in ("name", "version"):
        if not isinstance(manifest.get(key, ""), str):
            cause = f'"{key}" in {file} is not text, which rejects the plugin'
            raise file.at(key).rejection(cause, "quote it")
    if not _NAME.fullmatch(manifest["name"]):
        cause = f"the name in {file} has a space, a colon, a slash or @, which rejects the plugin"
        raise file.at("name").rejection(cause, "use letters, digits and hyphens")
    if entry and entry.fields.get("strict") is False and entry.fields.keys() & COMPONENTS:
        cause = (
            f'both {file} and an entry with "strict": false in {entry.setting} define the plugin'
        )
        fix = 'remove "strict" from the entry, or remove the manifest'
        raise entry.setting.at("strict").rejection(cause, fix)
    _check_paths(file, manifest)
    return manifest


def _check_paths(source: Setting, fields: dict[str, Any]) -> None:
    for key in filter(fields.__contains__, COMPONENTS):
        value = fields[key]
        if not (isinstance(value, str) or is_strings(value) or (key == "commands" and value)):
            cause = f'"{key}" in {source} is not a path or a list of them, which rejects the plugin'
            raise source.at(key).rejection(cause, f'write "{key}": ["./folder"]')
        for listed in strings(value):
            if not listed.startswith("./") and listed != ".":
                cause = f'the {key} path "{listed}" in {source} lacks ./, which rejects the plugin'
                item = source.at(key).item(value, listed)
                raise item.rejection(cause, f'write "./{listed}"', value=with_dot(listed))
            if key == "agents" and not listed.endswith(".md"):
                cause = f'"agents" in {source} names a folder, which rejects the plugin'
                fix = "list each agent's .md file, or remove the key"
                raise source.at(key).item(value, listed).rejection(cause, fix)
