"""Gemini CLI. It never walks up, and reads a project only if that is trusted."""

import re
from collections.abc import Iterator
from typing import Any

from pytest_skills.base.paths import parent, within
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.gemini.plugin_system import PLUGINS
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    bad_config,
    dig,
    json_object,
    merged,
    parse_json,
    strings,
    without_comments,
)
from pytest_skills.discovery.skill import Candidate, Header
from pytest_skills.discovery.verdict import SOURCE
from pytest_skills.discovery.walk import Walk

FOLDERS = (".agents/skills", ".gemini/skills")
TRUST_LEVELS = ("TRUST_FOLDER", "TRUST_PARENT", "DO_NOT_TRUST")
WALK = Walk(max_depth=1, enters_hidden=False, skips=frozenset({"node_modules"}))

_FENCES = re.compile(r"---[ \t]*\r?\n(.*?)\r?\n---[ \t]*(?:\r?\n|\Z)", re.DOTALL)
_FIELD_LINE = re.compile(r"([ \t]*)(name|description)[ \t]*:(.*)", re.IGNORECASE)
_EXTENSION_NAME = re.compile(r"[a-zA-Z0-9-]+")
_VARIABLE = re.compile(r"\$(?:(\w+)|\{(\w+)\})")
_KEY_LINE = re.compile(r"([ \t]*)[a-zA-Z0-9_-]+[ \t]*:")
_UNSAFE_IN_NAME = re.compile(r'[:\\/<>*?"|]')


def discover(scan: Scan) -> None:
    place = scan.place
    home = place.from_env("GEMINI_CLI_HOME", place.home)
    system = place.from_env(
        "GEMINI_CLI_SYSTEM_SETTINGS_PATH", f"{place.etc}/gemini-cli/settings.json"
    )
    files = (
        place.from_env("GEMINI_CLI_SYSTEM_DEFAULTS_PATH", f"{parent(system)}/system-defaults.json"),
        f"{home}/.gemini/settings.json",
        system,
    )
    layers = [_read_settings(scan, file) for file in files]
    # Read, and so able to stop the client, even where it is not trusted.
    of_project = _read_settings(scan, f"{place.cwd}/.gemini/settings.json")
    roots = [f"{place.cwd}/{folder}" for folder in FOLDERS]
    if distrust := _distrust(scan, home, _merge(layers)):
        for root in roots:
            scan.bar(root, distrust)
        roots = []
    else:
        layers.insert(2, of_project)
    if dig(_merge(layers), "skills", "enabled") is False:
        raise Rejected(
            "disabled", "skills.enabled is false in settings.json", "remove that setting"
        )
    roots += [f"{home}/{folder}" for folder in FOLDERS]
    roots += [f"{folder}/skills" for folder in _extensions(scan, home)]
    found = [skill for root in roots for skill in _search(scan, root)]
    disabled = {
        _VARIABLE.sub(lambda found: place.env.get(found[1] or found[2], found[0]), name).lower()
        for layer in layers
        for name in strings(dig(layer, "skills", "disabled"))
    }
    for skill in scan.first_wins(scan.read(found, _read_header)):
        if skill.name.lower() in disabled:
            cause = f'skills.disabled in settings.json lists "{skill.name}"'
            scan.drop(skill, Problem("disabled", cause, "take it off that list"))
        else:
            scan.load([skill])


def _search(scan: Scan, root: str) -> list[Candidate]:
    """A subfolder beats a SKILL.md in the folder itself."""
    return sorted(scan.search(root, WALK), key=lambda skill: parent(skill.path) == root)


def _read_settings(scan: Scan, file: str) -> dict[str, Any]:
    """Comments are allowed, and a trailing comma is not. Any error stops the client."""
    text = scan.disk.text(file)
    if text is None:
        return {}
    # The end of the file closes a comment.
    settings = parse_json(without_comments(text + " /**/"), scan.show(file))
    if not isinstance(settings, dict):
        raise bad_config(f"{scan.show(file)} is not a JSON object", "wrap its settings in { }")
    return settings


def _merge(layers: list[dict[str, Any]]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for layer in layers:
        settings = merged(settings, layer)
    return settings


def _distrust(scan: Scan, home: str, settings: dict[str, Any]) -> Problem | None:
    place = scan.place
    if place.env.get("GEMINI_RESTRICTED_MODE") == "true":
        return Problem("untrusted", "GEMINI_RESTRICTED_MODE is true", "unset it", SOURCE)
    # Users answer the trust prompt once, so we assume that they have.
    forced = place.env.get("GEMINI_CLI_TRUST_WORKSPACE", "true")
    if forced == "false":
        return Problem("untrusted", "GEMINI_CLI_TRUST_WORKSPACE is false", "set it to true")
    if forced == "true" or dig(settings, "security", "folderTrust", "enabled") is False:
        return None
    rules = _read_settings(scan, f"{home}/.gemini/trustedFolders.json")
    if not all(level in TRUST_LEVELS for level in rules.values()):
        cause = "trustedFolders.json has an unknown trust level, which stops the client"
        raise bad_config(cause, f"use one of {', '.join(TRUST_LEVELS)}")
    for path in sorted(rules, key=len, reverse=True):
        folder = scan.disk.resolve(place.locate(path))
        if within(place.cwd, parent(folder) if rules[path] == "TRUST_PARENT" else folder):
            if rules[path] != "DO_NOT_TRUST":
                return None
            break
    fix = "trust it when asked, or in ~/.gemini/trustedFolders.json"
    return Problem("untrusted", "the working directory is not a trusted folder", fix)


def _extensions(scan: Scan, home: str) -> list[str]:
    store = f"{home}/.gemini/extensions"
    enablement = json_object(scan, f"{store}/extension-enablement.json")
    active, names = [], set()
    for folder in scan.disk.subfolders(store):
        install = json_object(scan, f"{folder}/.gemini-extension-install.json")
        if install.get("type") == "link":
            folder = scan.place.locate(str(install.get("source")))
        manifest = json_object(scan, f"{folder}/gemini-extension.json")
        name = manifest.get("name")
        if not (
            isinstance(name, str) and _EXTENSION_NAME.fullmatch(name) and manifest.get("version")
        ):
            cause = "its extension needs a valid gemini-extension.json with a name and a version"
            scan.bar(folder, Problem("bad-config", cause, 'add "name" and "version" to that file'))
            continue
        if name in names:
            cause = f'two extensions are called "{name}", which stops the client'
            raise bad_config(cause, "uninstall one of them")
        names.add(name)
        if _is_enabled(scan.place.cwd, strings(dig(enablement, name, "overrides"))):
            active.append(folder)
        else:
            cause = f'extension-enablement.json turns the extension "{name}" off here'
            scan.bar(folder, Problem("disabled", cause, f"run: gemini extensions enable {name}"))
    return active[::-1]


def _is_enabled(cwd: str, overrides: list[str]) -> bool:
    for override in reversed(overrides):
        # Matched against the path with a slash at each end, so `/path` alone matches nothing.
        steps = re.split(r"(/?\*+)", override.removeprefix("!"))
        pattern = "".join(f"({s.rstrip('*')}.*)?" if "*" in s else re.escape(s) for s in steps)
        if re.fullmatch(pattern, f"/{cwd.strip('/')}/"):
            return not override.startswith("!")
    return True


def _read_header(data: bytes) -> Header:
    encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    block = frontmatter.between_fences(data.decode(encoding, "replace"), _FENCES)
    trouble = None
    try:
        fields = frontmatter.parse_as_js_yaml(block + "\n").fields
    except Rejected as rejected:
        if rejected.problem.code == "could-not-check":
            raise
        fields, trouble = {}, rejected.problem
    name, description = (frontmatter.typed(fields.get(key)) for key in ("name", "description"))
    if not (isinstance(name, str) and isinstance(description, str)):
        name, description = _scan_lines(block)
    return Header(_UNSAFE_IN_NAME.sub("-", name), description, fields, trouble)


def _scan_lines(block: str) -> tuple[str, str]:
    """The fallback: any case or indentation, the last wins, and a description may run on."""
    values: dict[str, str] = {}
    lines = block.split("\n")
    for index, line in enumerate(lines):
        if field := _FIELD_LINE.match(line):
            key, value = field[2].lower(), field[3].strip()
            if key == "description":
                first = [] if re.fullmatch(r"([>|][-+]?)?", value) else [value]
                value = " ".join([*first, *_run_on(lines[index + 1 :], len(field[1]))])
            values[key] = value
    for key in ("name", "description"):
        if key not in values:
            raise frontmatter.missing(key)
        values[key] = re.sub(r"^([\"'])(.*)\1$", r"\2", values[key])
    return values["name"], values["description"]


def _run_on(lines: list[str], indent: int) -> Iterator[str]:
    """Up to a blank line, a comment, a name or description, or a key that is no deeper."""
    for line in lines:
        key = _KEY_LINE.match(line)
        if (
            line.strip()[:1] in ("", "#")
            or _FIELD_LINE.match(line)
            or (key and len(key[1]) <= indent)
        ):
            return
        yield line.strip()


CLIENT = Client(
    "gemini",
    discover,
    ".gemini/skills",
    ("0.72.0", "0.72.0"),
    owns=(".gemini",),
    variables=("GEMINI_CLI_HOME",),
    plugins=PLUGINS,
)
