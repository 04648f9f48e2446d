"""A Copilot plugin's manifest. Only one in the portable format is held to a schema."""

import re
from typing import Any, NamedTuple

from pytest_skills.base.paths import join, within
from pytest_skills.base.problem import Rejected
from pytest_skills.clients.copilot.shapes import (
    TEXT,
    TEXTS,
    check,
    closed,
    name_like,
    person,
    record,
)
from pytest_skills.discovery.origins import Files, Setting
from pytest_skills.discovery.settings import OverLimit, dig, is_strings, read_json, strings, table

# Strongest first, but a portable manifest at the top wins over all.
MANIFESTS = (
    ".plugin/plugin.json",
    "plugin.json",
    ".github/plugin/plugin.json",
    ".claude-plugin/plugin.json",
)
# Where a portable plugin keeps what only Copilot reads.
OWN_FOLDER = "com.github.copilot"

_SCHEMA = re.compile(r"https://agent-plugins\.org/schemas/([^/]*)/plugin\.schema\.json")
_SCHEMA_VERSIONS = ("1.0.0", "1.1.0")
_PORTABLE = record(
    "an object",
    "name",
    name=name_like(
        "a name of up to 64 lower-case letters and digits, with single hyphens or dots between",
        r"(?=.{1,64}\Z)(?!.*(--|\.\.))[a-z0-9]([a-z0-9.-]*[a-z0-9])?",
    ),
    author=closed(person(email=TEXT, url=TEXT)),
    keywords=TEXTS,
    **dict.fromkeys(("version", "description", "homepage", "repository", "license"), TEXT),
)


class Manifest(NamedTuple):
    # Where it is, or else would have to be made.
    file: Setting
    content: Any = None

    @property
    def fields(self) -> dict[str, Any]:
        return table(self.content)

    @property
    def is_portable(self) -> bool:
        return is_portable(self.content)

    def declared(self, kind: str) -> Any:
        """Its "skills" or "commands", or None where the usual folder applies."""
        value = None if self.is_portable else self.fields.get(kind)
        return value if _is_set(value) else None

    def check(self) -> None:
        """Raises Rejected if nothing of the plugin loads."""
        schema = _SCHEMA.fullmatch(str(self.fields.get("$schema")))
        if schema and schema[1] not in _SCHEMA_VERSIONS:
            cause = f'Copilot does not know the schema version "{schema[1]}" in {self.file}'
            known = schema[0].replace(f"/{schema[1]}/plugin", f"/{_SCHEMA_VERSIONS[0]}/plugin")
            fix = f"use version {' or '.join(_SCHEMA_VERSIONS)}"
            raise self.file.at("$schema").rejection(cause, fix, value=known)
        if schema:
            check(self.file, self.content, _PORTABLE, "Copilot loads nothing of the plugin")


def is_portable(content: Any) -> bool:
    return bool(_SCHEMA.fullmatch(str(dig(content, "$schema"))))


def read_manifest(files: Files, folder: str, *, strictly: bool = False) -> Manifest:
    """One that cannot be parsed is passed over, or with `strictly` raises Rejected."""
    top = f"{folder}/plugin.json"
    found = _parsed(files, top, strictly=False)
    if found and found.is_portable:
        return found
    parsed = (_parsed(files, f"{folder}/{name}", strictly=strictly) for name in MANIFESTS)
    return next(filter(None, parsed), Manifest(Setting(files, top)))


def component_folders(setting: Setting, declared: Any, folder: str) -> list[str]:
    """A path or a list replaces the usual folder; `{"paths": ...}` adds to it.

    `setting` is the key that is `declared`. Raises Rejected if any path cannot be used.
    """
    kind = str(setting.key[-1])
    usual = [f"{folder}/{kind}"]
    if not _is_set(declared):
        return usual
    is_object = isinstance(declared, dict)
    listed = declared.get("paths") if is_object else declared
    if not (is_strings(listed) or isinstance(declared, str)):
        cause = f'"{kind}" in {setting} is not a path or a list of paths'
        raise setting.rejection(cause, f'write it as "{kind}": ["./{kind}"]')
    for path in strings(listed):
        if not within(join(folder, path), folder):
            cause = f'the {kind} path "{path}" in {setting} leads out of the plugin'
            fix = "give a path inside the plugin, where a link may lead to the folder"
            raise path_setting(setting, declared, path).rejection(cause, fix)
    kept = usual if is_object and not _is_set(declared.get("exclusive")) else []
    return [*kept, *(join(folder, path) for path in strings(listed))]


def path_setting(setting: Setting, declared: Any, path: str) -> Setting:
    if isinstance(declared, dict):
        return setting.at("paths").item(declared["paths"], path)
    return setting.item(declared, path)


def _is_set(value: Any) -> bool:
    """As in JavaScript, where an empty list or object counts."""
    return bool(value) or isinstance(value, list | dict)


def _parsed(files: Files, file: str, *, strictly: bool) -> Manifest | None:
    try:
        is_there = files.disk.is_file(file)
        return Manifest(Setting(files, file), read_json(files, file)) if is_there else None
    except Rejected as rejected:
        if strictly or isinstance(rejected, OverLimit):
            raise
        return None
