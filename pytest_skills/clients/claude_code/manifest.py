"""A Claude Code plugin's manifest. One field of the wrong type rejects the whole plugin."""

import re
from typing import Any, NamedTuple

from pytest_skills.base.paths import basename
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import bad_config, is_strings, read_json, strings

MANIFEST = ".claude-plugin/plugin.json"
COMPONENTS = ("skills", "commands", "agents")
_NAME = re.compile(r"[^\s:/\\@]+")


class Plugin(NamedTuple):
    folder: str
    # Its entry in a marketplace's catalog.
    entry: dict[str, Any]
    enabled: bool = True


def read_manifest(scan: Scan, plugin: Plugin) -> dict[str, Any]:
    path = f"{plugin.folder}/{MANIFEST}"
    entry = plugin.entry
    _check_paths("its catalog entry", entry)
    if not scan.disk.is_file(path):
        return {"name": entry.get("name") or basename(plugin.folder)}
    manifest, shown = read_json(scan, path, bom=True), scan.show(path)
    if not isinstance(manifest, dict) or not manifest.get("name"):
        raise bad_config(f"{shown} has no name, which rejects the plugin", 'add "name"')
    for key in ("name", "version"):
        if not isinstance(manifest.get(key, ""), str):
            raise bad_config(
                f'"{key}" in {shown} is not text, which rejects the plugin', "quote it"
            )
    if not _NAME.fullmatch(manifest["name"]):
        cause = f"the name in {shown} has a space, a colon, a slash or @, which rejects the plugin"
        raise bad_config(cause, "use letters, digits and hyphens")
    if entry.get("strict") is False and any(key in entry for key in COMPONENTS):
        cause = f'both {shown} and a catalog entry with "strict": false define the plugin'
        raise bad_config(cause, 'remove "strict" from the entry, or remove the manifest')
    _check_paths(shown, manifest)
    return manifest


def _check_paths(source: str, fields: dict[str, Any]) -> None:
    for key in filter(fields.__contains__, COMPONENTS):
        value = fields[key]
        if not (isinstance(value, str) or is_strings(value) or (key == "commands" and value)):
            cause = f'"{key}" in {source} is not a path or a list of them, which rejects the plugin'
            raise bad_config(cause, f'write "{key}": ["./folder"]')
        for listed in strings(value):
            if not listed.startswith("./") and listed != ".":
                cause = f'the {key} path "{listed}" in {source} lacks ./, which rejects the plugin'
                raise bad_config(cause, f'write "./{listed}"')
            if key == "agents" and not listed.endswith(".md"):
                cause = f'"agents" in {source} names a folder, which rejects the plugin'
                raise bad_config(cause, "list each agent's .md file, or remove the key")
