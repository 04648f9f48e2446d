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
from pytest_skills.discovery.disk import Disk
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
    """Return the plugin's manifest, or None if it has none. Raises Rejected."""
    file = Setting(files, f"{folder}/{MANIFEST}")
    return _read(file, folder, _REJECTS) if files.disk.is_file(file.file) else None


def read_for_install(files: Files, folder: str) -> tuple[Setting, dict[str, Any]]:
    """Return the manifest that the installer goes by, and its file. Raises Rejected.

    For want of its own it takes a plugin.json at the plugin's top, which is not read again later.
    """
    own, top = (Setting(files, f"{folder}/{name}") for name in (MANIFEST, "plugin.json"))
    if files.disk.is_file(own.file) or not files.disk.is_file(top.file):
        return own, read_own(files, folder) or {}
    outcome = f"so Claude Code refuses the plugin (it checks that file when there is no {MANIFEST})"
    return top, _read(top, folder, outcome)


def _read(file: Setting, folder: str, outcome: str) -> dict[str, Any]:
    manifest: dict[str, Any] = read_json(file.files, file.file, bom=True)
    check(file, manifest, lambda _: _fault(manifest, file.files.disk, folder), outcome)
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


def _fault(manifest: Any, disk: Disk, folder: str) -> Fault | None:
    fault = _FIELDS(manifest) or stray_hooks(manifest, ("metadata", "mcpServers", "lspServers"))
    if fault and fault.key[:1] == ("agents",):
        return _agent_folders(manifest["agents"], disk, folder) or fault
    return fault


def _agent_folders(agents: Any, disk: Disk, folder: str) -> Fault | None:
    """Return the fault of "agents" that name folders, with the files that they stand for."""
    paths = [join(folder, path) for path in strings(agents)]
    if not (any(map(disk.is_folder, paths)) and all(within(path, folder) for path in paths)):
        return None
    files: list[str] = []
    for path in paths:
        names = disk.entries(path) if disk.is_folder(path) else [""]
        inside = (join(path, name) for name in names)
        files += sorted(f".{file[len(folder) :]}" for file in inside if file.endswith(".md"))
    what = "names a folder instead of .md files"
    return Fault(what, "list the agents' files, or remove the key", ("agents",), tuple(files))
