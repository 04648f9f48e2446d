"""Claude Code's frontmatter. A bad one never drops a skill: it loses every field."""

import json
import re
from functools import partial
from typing import Any

from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate, Header
from pytest_skills.discovery.verdict import Rejected, Ruling

COLON_REPAIR = "2.1.69"
DUPLICATE_KEYS_PARSE = "2.1.113"
TABS_PARSE = "2.1.163"
BOM_PARSES = "2.1.239"

MAX_BYTES = 1_000_000
# The closing dashes need not start a line.
_FENCES = re.compile(r"---\s*\n(.*?)---\s*", re.DOTALL)
_TOP_LEVEL_VALUE = re.compile(r"^([a-zA-Z_-]+):[ \t]+([^\r\n]+)$", re.MULTILINE)
_NEEDS_QUOTES = re.compile(r"[{}\[\]*&#!|>%@`]|: ")


def read_skills(scan: Scan, found: list[Candidate]) -> list[Candidate]:
    return scan.read(found, partial(_read, scan.client))


def _read(client: Client, data: bytes) -> Header:
    if len(data) > MAX_BYTES:
        cause = f"the file has {len(data):,} bytes, and the limit is {MAX_BYTES:,}"
        raise Rejected("too-large", cause, "move the detail into files that it refers to")
    text = data.decode("utf-8-sig" if client.since(BOM_PARSES) else "utf-8", "replace")
    fenced = _FENCES.match(text)
    fields: dict[str, Any] = {}
    trouble = None
    try:
        if fenced is None:
            raise frontmatter.unfenced(text)
        fields = _parse(client, fenced[1])
    except Rejected as rejected:
        trouble = rejected.ruling
    if fenced and fenced[1][-1:] not in ("", "\n"):
        trouble = Ruling("", "--- inside a value ends the frontmatter", "reword it without ---")
    body = text[fenced.end() :] if fenced else text
    description = (frontmatter.stringified(fields.get("description")) or "").strip()
    name = frontmatter.stringified(fields.get("name"))
    return Header(name, description or _first_line(body), fields, trouble)


def _parse(client: Client, block: str) -> dict[str, Any]:
    def repair(broken: str) -> str:
        if client.since(TABS_PARSE):
            broken = re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), broken)
        return _TOP_LEVEL_VALUE.sub(_quote, broken) if client.since(COLON_REPAIR) else broken

    lenient = client.since(DUPLICATE_KEYS_PARSE)
    parser = frontmatter.parse if lenient else frontmatter.parse_strictly
    return frontmatter.parse_or_repair(block, repair, parser).fields


def _quote(line: re.Match[str]) -> str:
    key, value = line.groups()
    quoted = value[0] in "\"'" and value[-1] == value[0]
    if quoted or not _NEEDS_QUOTES.search(value):
        return line[0]
    return f"{key}: {json.dumps(value, ensure_ascii=False)}"


def _first_line(body: str) -> str:
    line = body.lstrip("\ufeff \t\r\n").partition("\n")[0].strip()
    line = re.sub(r"^#+\s+", "", line)
    return line if len(line) <= 100 else f"{line[:97]}..."


def flag(skill: Candidate, key: str, default: bool) -> bool:
    if key not in skill.header.fields:
        return default
    value = frontmatter.stringified(skill.header.fields[key]) or ""
    return value.lower() in ("true", "yes", "on", "1")
