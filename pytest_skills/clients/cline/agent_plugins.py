"""Agent Plugins in `~/.agents/plugins`. A session loads their skills, by the letter of the spec."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any

from pytest_skills.base.paths import within
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.cline.reader import parse, text_of
from pytest_skills.clients.cline.settings import Settings
from pytest_skills.discovery import frontmatter, markup
from pytest_skills.discovery.collation import alphabetical
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import RENAME_ONE, Scan
from pytest_skills.discovery.settings import is_strings, read_json, table
from pytest_skills.discovery.skill import Candidate, Header
from pytest_skills.discovery.walk import Walk

SCHEMA = "https://agent-plugins.org/schemas/1.0.0/plugin.schema.json"
_PLUGIN_NAME = re.compile(r"(?!.*(?:--|\.\.))[a-z0-9](?:[a-z0-9.-]{0,62}[a-z0-9])?")
_TEXTS = ("version", "description", "homepage", "repository", "license")
_FENCES = re.compile(r"---\r?\n(.*?)\r?\n---(?:\r?\n|\Z)", re.DOTALL)
_SKILL_NAME = re.compile(r"[^\W_]+(-[^\W_]+)*")
# The keys of a skill that hold text, and the most characters that each may have.
_LIMITS = {
    "name": 64,
    "description": 1024,
    "compatibility": 500,
    **dict.fromkeys(("license", "allowed-tools")),
}
_UNLISTED = Problem(
    "disabled",
    "a session loads the skills of an Agent Plugin, but `cline config skills` leaves them out",
    "link it into ~/.agents/skills, if it must be listed",
)


def skills(scan: Scan, settings: Settings, taken: set[str]) -> Iterator[Candidate]:
    """Each is named `plugin:skill`, and yields to another skill of that name."""
    for name, root in _plugins(scan, settings).items():
        found = scan.search(f"{root}/skills", Walk(min_depth=1, max_depth=1))
        for skill in scan.read(found, _read_skill):
            if not (within(skill.key, root) and within(skill.file, root)):
                cause = f"it is linked from outside its plugin, {scan.show(root)}"
                scan.drop(skill, Problem("link-not-followed", cause, "copy it into the plugin"))
            elif skill.name != unicodedata.normalize("NFKC", skill.folder_name):
                cause = f'in a plugin, the name "{skill.name}" must be that of its folder'
                scan.drop(skill, Problem("bad-frontmatter", cause, "rename one after the other"))
            elif f"{name}:{skill.name}" in taken:
                cause = f'a skill outside the plugin is named "{name}:{skill.name}", and wins'
                scan.drop(skill, Problem("shadowed", cause, RENAME_ONE))
            else:
                skill.name, skill.unlisted = f"{name}:{skill.name}", _UNLISTED
                yield skill


def _plugins(scan: Scan, settings: Settings) -> dict[str, str]:
    disk = scan.disk
    roots = {*map(disk.resolve, disk.subfolders(f"{scan.place.home}/.agents/plugins"))}
    first: dict[str, str] = {}
    enabled = {}
    for root in sorted(roots, key=alphabetical):
        if "plugin.json" not in disk.listing(root):
            continue
        try:
            name = _name(Setting(scan, f"{root}/plugin.json"), root)
        except Rejected as rejected:
            scan.bar(root, rejected.problem)
            continue
        if first.setdefault(name, root) != root:
            cause = f'the plugin in {scan.show(first[name])} is named "{name}" too, and wins'
            scan.bar(root, Problem("shadowed", cause, RENAME_ONE))
        elif problem := settings.switched_off("disabledAgentPlugins", name):
            scan.bar(root, problem)
        else:
            enabled[name] = root
    return enabled


def _name(file: Setting, root: str) -> str:
    """Raises Rejected unless the manifest is valid."""
    if not within(file.files.disk.resolve(file.file), root):
        raise file.rejection(f"{file} links out of its plugin", "replace the link with the file")
    manifest = table(read_json(file.files, file.file))
    name, author = manifest.get("name"), manifest.get("author", {})
    is_author = isinstance(author, dict) and author.keys() <= {"name", "email", "url"}
    demands = {
        "$schema": (manifest.get("$schema") == SCHEMA, f'"{SCHEMA}"'),
        "name": (
            isinstance(name, str) and bool(_PLUGIN_NAME.fullmatch(name)),
            "lowercase letters and digits, joined by single dots or hyphens",
        ),
        "author": (
            is_author and is_strings([*author.values()]),
            "an object of name, email and url",
        ),
        "keywords": (is_strings(manifest.get("keywords", [])), "a list of strings"),
        **{key: (isinstance(manifest.get(key, ""), str), "a string") for key in _TEXTS},
    }
    for key, (is_met, demand) in demands.items():
        if not is_met:
            cause = f'"{key}" in {file} is missing or invalid, so the plugin is refused'
            raise file.at(key).rejection(cause, f'make "{key}" {demand}')
    return str(name)


def _read_skill(data: bytes) -> Header:
    fields = parse(frontmatter.between_fences(data.decode("utf-8-sig", "replace"), _FENCES))
    if unknown := sorted(fields.keys() - {*_LIMITS, "metadata"}):
        cause = f'a skill in a plugin may not have the key "{unknown[0]}"'
        raise Rejected("bad-frontmatter", cause, 'move it under "metadata", as text')
    texts = {key: _limited(fields, key, limit) for key, limit in _LIMITS.items()}
    metadata = fields.get("metadata", {})
    values = map(frontmatter.typed, table(metadata).values())
    if not isinstance(metadata, dict) or not is_strings([*values]):
        cause = 'in a plugin, "metadata" must map names to text'
        raise Rejected("bad-frontmatter", cause, "put each of its values in quotes")
    name = unicodedata.normalize("NFKC", texts["name"])
    if name != name.lower() or not _SKILL_NAME.fullmatch(name):
        cause = f'the name "{name}" is not lowercase letters and digits, joined by single hyphens'
        raise Rejected("bad-frontmatter", cause, "give the skill and its folder such a name")
    return Header(name, texts["description"], fields)


def _limited(fields: dict[str, Any], key: str, limit: int | None) -> str:
    text = text_of(fields, key) or ""
    if not text and key in ("name", "description"):
        raise frontmatter.missing(key)
    if key in fields and not text and (limit or frontmatter.typed(fields[key]) is None):
        raise Rejected("bad-frontmatter", f'"{key}" has no value', "remove that line")
    length = markup.length(text)
    if limit and length > limit:
        raise frontmatter.too_long(key, length, limit)
    return text
