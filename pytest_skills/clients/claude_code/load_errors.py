"""The errors that `claude plugin list` shows for a plugin that was installed."""

from collections.abc import Iterator
from typing import Any

from pytest_skills.base.edits import Key
from pytest_skills.base.paths import basename, join, parent, within
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.claude_code.manifest import MANIFEST, Plugin, read_manifest, read_own
from pytest_skills.discovery.install import Install
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.settings import dig, strings, table
from pytest_skills.discovery.skill import SKILL_FILE

# The keys whose paths must exist. Claude Code passes over a missing MCP or LSP file in silence.
_IN_AN_ENTRY: tuple[Key, ...] = (
    *((key,) for key in ("skills", "commands", "agents", "outputStyles", "themes")),
    ("experimental", "themes"),
)
_IN_A_MANIFEST: tuple[Key, ...] = (
    *_IN_AN_ENTRY,
    *((key,) for key in ("workflows", "hooks", "monitors")),
    ("experimental", "monitors"),
)


def load_errors(install: Install, plugin: Plugin) -> Iterator[Problem]:
    """Yield each error of the plugin, whose folder is the installed copy."""
    try:
        read_manifest(install, plugin)
    except Rejected as rejected:
        yield rejected.problem
        return
    manifest = Setting(install, f"{plugin.folder}/{MANIFEST}")
    listed = [*_paths(manifest, read_own(install, plugin.folder), _IN_A_MANIFEST)]
    if plugin.entry:
        listed += _paths(plugin.entry.setting, plugin.entry.fields, _IN_AN_ENTRY)
    for kind, at, path in listed:
        if problem := _path_error(install, plugin.folder, kind, at, path):
            yield problem


def _paths(file: Setting, fields: Any, keys: tuple[Key, ...]) -> Iterator[tuple[str, Setting, str]]:
    """Yield each path that is listed under these keys, with its kind and its place."""
    for key in keys:
        kind, at, value = str(key[-1]), file.at(*key), dig(fields, *key)
        for path in strings(value):
            yield kind, at.item(value, path), path
        for name, command in table(value if kind == "commands" else None).items():
            if "source" in command:
                yield kind, at.at(name, "source"), command["source"]


def _path_error(install: Install, folder: str, kind: str, at: Setting, path: str) -> Problem | None:
    target, subject = join(folder, path), f'the {kind} path "{path}" in {at}'
    outcome = "so Claude Code reports an error and loads the plugin only in part"
    if not within(target, folder):
        cause = f"{subject} leads out of the plugin, {outcome}"
        return at.problem("bad-config", cause, "give a path inside the plugin's folder")
    if not install.disk.exists(target):
        cause = f"{subject} does not exist in the installed plugin, {outcome}"
        return at.problem("bad-config", cause, "correct or remove that path, or commit its files")
    if kind == "skills" and install.disk.is_file(target):
        cause = f"{subject} is a file, and only folders are read"
        if basename(target) != SKILL_FILE:
            return at.problem("bad-config", cause, "give a folder of skills")
        meant = "./" if parent(target) == folder else parent(path)
        return at.problem("bad-config", cause, f'write "{meant}"', value=meant)
    return None
