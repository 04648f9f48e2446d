"""A Cursor plugin's manifest. One that breaks the schema is passed over without a word."""

from typing import Any, NamedTuple

from pytest_skills.base.paths import join, within
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.copilot.shapes import ADDRESS, TEXT, TEXTS, check, name_like, record
from pytest_skills.clients.shapes import ANYTHING, Shape, either, list_of, mapping, matching, one_of
from pytest_skills.discovery.origins import Files, Setting
from pytest_skills.discovery.settings import OverLimit, dig, is_strings, read_json, table

OWN_MANIFEST = ".cursor-plugin/plugin.json"
# Strongest first.
MANIFESTS = (OWN_MANIFEST, ".claude-plugin/plugin.json", "plugin.json")
NAME = name_like(
    "a name of lower-case letters and digits, with hyphens or dots between",
    r"[a-z0-9]([a-z0-9.-]*[a-z0-9])?",
)

_COMPONENTS = ("commands", "agents", "skills", "rules")
# A manifest with none of these, and no logo, leaves the plugin to the next manifest.
_DECIDING = (
    *(*_COMPONENTS, "hooks", "mcpServers"),
    *("displayName", "description", "author", "variables", "capabilities"),
)
_FILLED = matching("text that is not empty", r"(?s).+")
_EMAIL = matching(
    "an email address",
    r"(?ai)(?!\.)(?!.*\.\.)[\w'+.-]*[\w+-]@([a-z0-9][a-z0-9-]*\.)+[a-z]{2,}",
)
_AUTHOR = record('an object such as {"name": "..."}', "name", name=_FILLED, email=_EMAIL)
_RELEASE = matching(
    'a version such as "1.2.3", or "never"', r"\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?|never"
)
_PATHS = Shape(
    "a path or a list of paths", lambda value: isinstance(value, str) or is_strings(value)
)
_PATH_OR_OBJECT = Shape("a path or an object", lambda value: isinstance(value, str | dict))
_SCHEMA_WORDS = (
    *("type", "title", "description", "format", "writeOnly", "placeholder", "default", "enum"),
    *("const", "required", "additionalProperties", "items", "minLength", "maxLength", "minimum"),
    *("maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minItems", "maxItems"),
    *("uniqueItems", "minProperties", "maxProperties", "properties"),
)
_UNKNOWN = Shape("a word of JSON Schema that Cursor knows", lambda value: False)
_WORDS = dict.fromkeys(_SCHEMA_WORDS, ANYTHING)
_VARIABLES = mapping(
    _UNKNOWN,
    ("type",),
    **_WORDS | {"type": one_of("object"), "properties": mapping(mapping(_UNKNOWN, **_WORDS))},
)
_SHAPE = record(
    "an object",
    "name",
    name=NAME,
    author=_AUTHOR._replace(mend=lambda value: {"name": value} if _FILLED.accepts(value) else None),
    publisher=_FILLED,
    homepage=ADDRESS,
    repository=ADDRESS._replace(mend=lambda value: dig(value, "url")),
    keywords=TEXTS,
    capabilities=list_of(one_of("canvas")),
    minClientVersions=record(cursor=_RELEASE, sand=_RELEASE, sandMobile=_RELEASE),
    hooks=_PATH_OR_OBJECT,
    variables=_VARIABLES,
    mcpServers=either(_PATH_OR_OBJECT, list_of(_PATH_OR_OBJECT)),
    **dict.fromkeys(("displayName", "description", "version", "license", "logo"), TEXT),
    **dict.fromkeys(_COMPONENTS, _PATHS),
)


class Manifest(NamedTuple):
    file: Setting
    fields: dict[str, Any]
    # Why Cursor passes it over.
    flaw: Problem | None = None


def read_manifests(files: Files, folder: str) -> list[Manifest]:
    """Return the plugin's manifests, strongest first, as far as the one that Cursor heeds."""
    found = []
    for file in filter(files.disk.is_file, (f"{folder}/{name}" for name in MANIFESTS)):
        found.append(manifest := _read(Setting(files, file)))
        if not manifest.flaw and _decides(manifest, folder):
            break
    return found


def declared_skills(manifests: list[Manifest]) -> Manifest | None:
    """Return the manifest whose "skills" replaces the usual places, if there is one."""
    return next((m for m in manifests if not m.flaw and "skills" in m.fields), None)


def is_safe(path: str) -> bool:
    """Return whether Cursor follows a path that a manifest or a catalog gives."""
    return not (".." in path or path.startswith("/") or "://" in path)


def _read(file: Setting) -> Manifest:
    content = None
    try:
        content = read_json(file.files, file.file)
        if file.files.disk.is_link(file.file):
            cause = f"{file} is a link, and Cursor reads no manifest through one"
            fix = "replace the link with a copy"
            raise Rejected("link-not-followed", cause, fix, file=file.file)
        check(file, content, _SHAPE, "Cursor ignores the whole manifest")
    except OverLimit:
        raise
    except Rejected as rejected:
        return Manifest(file, table(content), rejected.problem)
    return Manifest(file, table(content))


def _decides(manifest: Manifest, folder: str) -> bool:
    if not manifest.fields.keys().isdisjoint(_DECIDING):
        return True
    disk, logo = manifest.file.files.disk, join(folder, manifest.fields.get("logo", "").strip())
    return disk.is_file(logo) and within(disk.resolve(logo), disk.resolve(folder))
