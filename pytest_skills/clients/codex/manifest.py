"""Which manifest of a plugin Codex reads, and whether it accepts it."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from pytest_skills.base.problem import Location, Problem, Rejected
from pytest_skills.clients.codex.shapes import (
    OPTIONAL_TEXT,
    TEXTS,
    Record,
    checked,
    is_unicode,
    read_strictly,
    wrong,
)
from pytest_skills.clients.shapes import ANYTHING, TEXT, named
from pytest_skills.discovery.disk import Kind
from pytest_skills.discovery.origins import Files, Setting
from pytest_skills.discovery.settings import OverLimit, dig, is_strings, strings, table

OWN_MANIFEST = ".codex-plugin/plugin.json"
PORTABLE_MANIFEST = "plugin.json"
# In order of preference, each with the first release to read it.
MANIFEST_FOLDERS = {
    ".codex-plugin": "0.110.0",
    ".claude-plugin": "0.122.0",
    ".cursor-plugin": "0.145.0",
}
PORTABLE_SCHEMAS = "https://agent-plugins.org/schemas/"
PORTABLE_SCHEMA = f"{PORTABLE_SCHEMAS}1.0.0/plugin.schema.json"

_INTERFACE = Record(
    {
        **dict.fromkeys(
            ("displayName", "shortDescription", "longDescription", "developerName", "category"),
            OPTIONAL_TEXT,
        ),
        "capabilities": TEXTS,
        **dict.fromkeys(("websiteUrl", "privacyPolicyUrl", "termsOfServiceUrl"), OPTIONAL_TEXT),
        "defaultPrompt": ANYTHING,
        **dict.fromkeys(("brandColor", "composerIcon", "logo", "logoDark"), OPTIONAL_TEXT),
        "screenshots": TEXTS,
    },
    may_be_null=True,
    aliases={f"{page}URL": f"{page}Url" for page in ("website", "privacyPolicy", "termsOfService")},
)
MANIFEST = Record(
    {
        "name": TEXT,
        "version": OPTIONAL_TEXT,
        "description": OPTIONAL_TEXT,
        "keywords": TEXTS,
        "skills": ANYTHING,
        "mcpServers": ANYTHING,
        "apps": OPTIONAL_TEXT,
        "hooks": ANYTHING,
        "interface": _INTERFACE,
        "extensions": ANYTHING,
    }
)
_AUTHOR = Record(dict.fromkeys(("name", "email", "url"), TEXT))
_PORTABLE = Record(
    {
        **dict.fromkeys(("name", "version", "description"), TEXT),
        **dict.fromkeys(("homepage", "repository", "license"), TEXT),
        "author": _AUTHOR,
        "keywords": TEXTS,
    },
    required=("name",),
)
_PORTABLE_NAME = re.compile(r"(?!.*(--|\.\.))[a-z0-9]([a-z0-9.-]{0,62}[a-z0-9])?")
_EXTENSION = ("extensions", "com.openai")


class Manifest(NamedTuple):
    at: Setting
    fields: dict[str, Any]
    is_portable: bool = False

    @property
    def name(self) -> str | None:
        """None where the plugin's folder lends its own."""
        name: str = self.fields.get("name", "")
        return name if name.strip() else None


def find_manifest(files: Files, folder: str, among: Iterable[str] = MANIFEST_FOLDERS) -> str | None:
    """The first that is there. Codex tries no other when that one is broken, or is a link."""
    path, is_regular = _first_met(files, folder, among)
    return path if is_regular else None


def why_no_manifest(files: Files, folder: str) -> Problem | None:
    """What keeps Codex from a manifest that seems to be there."""
    path, _ = _first_met(files, folder, MANIFEST_FOLDERS)
    if path and files.disk.is_link(path):
        cause = f"{files.show(path)} is a link, so Codex finds no manifest of that plugin"
        fix = "replace the link with a copy of what it leads to"
        return Problem("link-not-followed", cause, fix, at=Location(path))
    if path:
        cause = f"{files.show(path)} stands where Codex looks for the plugin's manifest"
        return Problem("bad-config", cause, "give it another name")
    try:
        if files.disk.is_file(root := f"{folder}/{PORTABLE_MANIFEST}"):
            read_strictly(Setting(files, root))
    except Rejected as rejected:
        return rejected.problem
    return None


def _first_met(files: Files, folder: str, among: Iterable[str]) -> tuple[str | None, bool]:
    """Where the search ends, and whether that is at a regular file."""
    listing, root = files.disk.listing(folder), f"{folder}/{PORTABLE_MANIFEST}"
    kind = listing.get(PORTABLE_MANIFEST)
    if kind and (kind is not Kind.FILE or _is_sound_portable(Setting(files, root))):
        return root, kind is Kind.FILE
    for name in among:
        if listing.get(name, Kind.FOLDER) is not Kind.FOLDER:
            return f"{folder}/{name}", False
        if kind := files.disk.listing(f"{folder}/{name}").get("plugin.json"):
            return f"{folder}/{name}/plugin.json", kind is Kind.FILE
    return None, False


def _is_sound_portable(file: Setting) -> bool:
    try:
        value = read_strictly(file)
    except OverLimit:
        raise
    except Rejected:
        return False
    return is_portable(table(value)) and is_unicode(value)


def read_manifest(files: Files, folder: str, path: str) -> Manifest:
    """Raises Rejected."""
    file = Setting(files, path)
    value = read_strictly(file)
    if path != f"{folder}/{PORTABLE_MANIFEST}":
        return Manifest(file, checked(file, value, MANIFEST))
    # Here the last of a repeated key counts.
    fields = dict(table(value))
    if fields["$schema"] != PORTABLE_SCHEMA:
        raise wrong(file.at("$schema"), fields["$schema"], "version 1.0.0", PORTABLE_SCHEMA)
    checked(file, fields, _PORTABLE)
    for key in sorted(table(fields.get("author")).keys() - _AUTHOR.fields.keys()):
        cause = f"Codex takes only name, email and url in {named(file.at('author'))}"
        raise file.at("author", key).rejection(cause, "remove the author's other keys")
    if not _PORTABLE_NAME.fullmatch(fields["name"]):
        wanted = "up to 64 of a-z and 0-9, with single dots or hyphens between them"
        raise wrong(file.at("name"), fields["name"], wanted)
    if isinstance(extension := dig(fields, *_EXTENSION), dict):
        checked(file.at(*_EXTENSION), extension, MANIFEST)
    elif files.disk.is_file(f"{folder}/{OWN_MANIFEST}"):
        read_manifest(files, folder, f"{folder}/{OWN_MANIFEST}")
    return Manifest(file, fields, is_portable=True)


def is_portable(fields: dict[str, Any]) -> bool:
    schema = fields.get("$schema")
    return isinstance(schema, str) and schema.startswith(PORTABLE_SCHEMAS)


def listed_paths(fields: dict[str, Any], key: str = "skills") -> list[str]:
    """Those that Codex heeds. If there are any, they replace the `skills` folder."""
    value = fields.get(key)
    is_read = isinstance(value, str) or is_strings(value)
    return [path for path in strings(value) if is_read and _is_usable(path)]


def _is_usable(path: str) -> bool:
    return path.startswith("./") and path[2:3] not in ("", "/") and ".." not in path.split("/")
