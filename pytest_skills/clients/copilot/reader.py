"""Copilot's frontmatter: strict YAML, and a type for each field that it knows."""

import re
from itertools import islice
from typing import Any

from pytest_skills.base.paths import basename
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate, Header
from pytest_skills.discovery.walk import Walk

WALK = Walk(enters_hidden=False, enters_skills=False)
MAX_DESCRIPTION = 1024
SWITCHES = ("disable-model-invocation", "user-invocable")
# Any skill replaces one of these, but no command does. The last is in no listing.
BUILT_INS = ("customize-cloud-agent", "github-pr-media", "discover-resources")

# The last line break is not given to YAML, so a block of text at the end lacks it.
_FENCES = re.compile(r"---[ \t]*\r?\n(?:(.*?)\r?\n)??---[ \t]*(?:\r?\n|\Z)", re.DOTALL)
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.: -]{0,63}")


def search(scan: Scan, folder: str) -> list[Candidate]:
    """In byte order of the whole path, so `a-b/SKILL.md` comes before `a/SKILL.md`."""
    return sorted(scan.search(folder, WALK), key=lambda skill: skill.path)


def read_skills(scan: Scan, found: list[Candidate]) -> list[Candidate]:
    return _validly_named(scan, scan.read(found, _read_skill))


def read_commands(scan: Scan, place: str) -> list[Candidate]:
    """A command file, or those at the top of a folder, are skills that need no frontmatter."""
    paths = [place, *(f"{place}/{name}" for name in scan.disk.listing(place))]
    files = [path for path in paths if path[-3:].lower() == ".md" and scan.disk.is_file(path)]
    commands = scan.read(map(scan.candidate, files), _read_command)
    for command in commands:
        command.name = basename(command.path)[:-3]
    # The file's own name must be valid, even where the frontmatter gives another.
    commands = _validly_named(scan, commands)
    for command in commands:
        if command.header.name is not None:
            command.name = command.header.name
    return [each for each in _validly_named(scan, commands) if not _loses_to_built_in(scan, each)]


def _loses_to_built_in(scan: Scan, command: Candidate) -> bool:
    if command.name in BUILT_INS:
        cause = f'the built-in skill "{command.name}" wins over a command'
        scan.drop(command, Problem("shadowed", cause, "rename it, or make it a skill"))
    return command.name in BUILT_INS


def _validly_named(scan: Scan, skills: list[Candidate]) -> list[Candidate]:
    kept = []
    for skill in skills:
        if _NAME.fullmatch(skill.name.strip()):
            skill.name = "-".join(skill.name.split())
            kept.append(skill)
        else:
            cause = f'{scan.client} refuses the name "{skill.name[:80]}"'
            fix = "use up to 64 ASCII letters, digits and hyphens, starting with a letter or digit"
            scan.drop(skill, Problem("bad-frontmatter", cause, fix))
    return kept


def _read_command(data: bytes) -> Header:
    text = data.decode("utf-8-sig", "replace")
    if not text.lstrip().startswith("---"):
        return Header(None, _opening(text), {})
    return _read_skill(data, switches=("disable-model-invocation",))


def _read_skill(data: bytes, switches: tuple[str, ...] = SWITCHES) -> Header:
    text = data.decode("utf-8-sig", "replace")
    fields = frontmatter.parse_strictly(frontmatter.between_fences(text, _FENCES)).fields
    for key in ("name", "description", "argument-hint", "allowed-tools"):
        if key in fields:
            _check_text(key, fields[key])
    for key in switches:
        if key in fields and not isinstance(frontmatter.typed(fields[key]), bool):
            raise Rejected(
                "bad-frontmatter", f'"{key}" is not a boolean', "write true or false, unquoted"
            )
    description = fields.get("description")
    if description is None:
        return Header(fields.get("name"), _opening(_FENCES.sub("", text, count=1)), fields)
    length = len(description.encode("utf-16-le")) // 2
    if length > MAX_DESCRIPTION:
        raise frontmatter.too_long("description", length, MAX_DESCRIPTION)
    return Header(fields.get("name"), str(description), fields)


def _check_text(key: str, value: Any) -> None:
    if frontmatter.typed(value) is None and key in ("name", "description"):
        raise frontmatter.missing(key)
    if frontmatter.typed(value) is None and key == "argument-hint":
        return
    for item in value if key == "allowed-tools" and isinstance(value, list) else [value]:
        zero_padded = isinstance(item, str) and re.fullmatch(r"0\d+", item)
        if not (zero_padded or isinstance(frontmatter.typed(item), str)):
            raise frontmatter.not_text(key)


def _opening(body: str) -> str:
    """The first three lines that are neither blank nor a heading."""
    lines = (line for line in map(str.strip, body.split("\n")) if line and line[0] != "#")
    return " ".join(islice(lines, 3))[:MAX_DESCRIPTION]
