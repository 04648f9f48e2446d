"""How Cursor reads a SKILL.md: in most encodings, with gray-matter, and with no retry."""

import json
import re
from typing import Any

from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients import gray_matter
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import dig, items, table
from pytest_skills.discovery.skill import Candidate, Header

DESCRIPTION_LIMIT = 1536
MANUAL_ONLY = "disable-model-invocation"
_MARKDOWN = (".md", ".mdc", ".markdown", "/.cursorrules")
_LANGUAGE = re.compile(r"\A---[ \t]*((?i:ya?ml)|json)[ \t]*(?=\r?\n)")
_CONTROL = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f]")
_PLAIN_BYTES = frozenset([*b"\t\n\r", *range(32, 127)])
# Strongest first, each with its width and the place of an ASCII character's byte.
_WIDE = (("utf-32-le", 4, 0), ("utf-32-be", 4, 3), ("utf-16-le", 2, 0), ("utf-16-be", 2, 1))


def read(scan: Scan, skills: list[Candidate]) -> list[Candidate]:
    """Those that it can read, each named after its folder."""
    markdown = []
    for skill in skills:
        if skill.file.lower().endswith(_MARKDOWN):
            markdown.append(skill)
        else:
            cause = f"SKILL.md is a link to {scan.show(skill.file)}, which is not a Markdown file"
            fix = "give that file the ending .md, or replace the link with it"
            scan.drop(skill, Problem("link-not-followed", cause, fix))
    return scan.read(markdown, _read_header)


def read_in_plugin(scan: Scan, skills: list[Candidate]) -> list[Candidate]:
    """Return those of a plugin that it can read: as UTF-8, with or without a description."""
    return scan.read(skills, _read_plugin_header)


def why_a_rule(skill: Candidate) -> Problem | None:
    """Return why a plugin's skill is none. Its `metadata.surfaces` is not heeded."""
    return _why_no_skill({"alwaysApply": skill.header.fields.get("alwaysApply")})


def why_left_out(skill: Candidate) -> Problem | None:
    return _why_no_skill(dict(skill.header.fields))


def _why_no_skill(fields: dict[str, Any]) -> Problem | None:
    given = dig(fields, "metadata", "surfaces")
    words = given.split(",") if isinstance(given, str) else []
    surfaces = items(given) or [word.strip() for word in words if word.strip()]
    if surfaces and "sdk" not in surfaces:
        cause = 'metadata.surfaces keeps it to other parts of Cursor than "sdk"'
        return Problem("disabled", cause, "add sdk to that list, or remove the list")
    if fields.get("alwaysApply") is True:
        cause = "alwaysApply: true makes it a rule, which is always sent, and no longer a skill"
        return Problem("disabled", cause, "remove that line")
    return None


def _read_header(data: bytes) -> Header:
    fields = _fields(_decode(data).removeprefix(frontmatter.BOM))
    description = fields.get("description")
    text = description if isinstance(description, str) else ""
    if text or fields.get(MANUAL_ONLY) is True or _why_no_skill(fields):
        return Header(None, text, fields)
    raise (frontmatter.missing if description in (None, "") else frontmatter.not_text)(
        "description"
    )


def _read_plugin_header(data: bytes) -> Header:
    text = data.decode("utf-8", "replace").removeprefix(frontmatter.BOM)
    # With no line feed, gray-matter takes the whole file for the opening line.
    has_block = text.startswith("---") and not text.startswith("----") and "\n" in text
    fields = _fields(text) if has_block else {}
    description = fields.get("description")
    return Header(None, description if isinstance(description, str) else "", fields)


def _fields(text: str) -> dict[str, Any]:
    language = _LANGUAGE.match(text)
    block = frontmatter.between_fences(_LANGUAGE.sub("---", text), gray_matter.FENCES)
    if not language or language[1] != "json":
        fields = table(gray_matter.as_json(gray_matter.parse(block).fields))
        return {**table(fields.get("<<")), **fields}
    try:
        return table(json.loads(block))
    except (ValueError, RecursionError):
        cause = "the frontmatter is marked as JSON, and is not"
        raise Rejected("bad-frontmatter", cause, "start the file with --- alone", 1) from None


def _decode(data: bytes) -> str:
    may_be_wide = b"\0" in data[:200] or data.startswith((b"\xff\xfe", b"\xfe\xff"))
    for encoding, width, at in _WIDE if may_be_wide else ():
        units = [data[start : start + width] for start in range(0, 50 * width, width)]
        units = [unit for unit in units if len(unit) == width]
        plain = sum(unit[at] in _PLAIN_BYTES and unit.count(0) == width - 1 for unit in units)
        if data.startswith(frontmatter.BOM.encode(encoding)) or plain > 0.8 * len(units):
            return data.decode(encoding, "replace")
    start = data[:8192]
    if b"\0" in start or (start and len(_CONTROL.findall(start)) >= 0.05 * len(start)):
        cause = "the file has control characters, so it is taken for binary"
        raise Rejected("bad-frontmatter", cause, "remove them, and save it as UTF-8")
    text = data.decode("utf-8", "replace")
    # The program guesses at an encoding. Western text is the usual case.
    is_legacy = "\ufffd" in text and text.replace("\ufffd", "").isascii()
    return data.decode("cp1252", "replace") if is_legacy else text
