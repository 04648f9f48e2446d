"""Claude Code's frontmatter. A bad one never drops a skill: it loses every field."""

import json
import re
from typing import Any

from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan, reader_for
from pytest_skills.discovery.skill import Candidate, Header

COLON_REPAIR = "2.1.69"
DUPLICATE_KEYS_PARSE = "2.1.113"
TABS_PARSE = "2.1.163"
LOOSE_BOOLEANS = "2.1.218"
BOM_PARSES = "2.1.239"
LONG_LABELS_IGNORED = "2.1.292"
CRLF_REPAIR = "2.1.337"

MAX_BYTES = 1_000_000
MAX_NAME = 256
MAX_CRLF_REPAIRS = 8
# The closing dashes need not start a line.
_FENCES = re.compile(r"---(?>\s*\n)(.*?)---\s*", re.DOTALL)
_TOP_LEVEL_VALUE = re.compile(r"^([a-zA-Z_-]+):[ \t]+(\S[^\r\n]*)$", re.MULTILINE)
_NEEDS_QUOTES = re.compile(r"[{}\[\]*&#!|>%@`]|: ")
# An anchor, a tag, a block, an alias, a comment, or something opened and not closed.
_MEANS_MORE = re.compile(
    r"""^[&!|>]|^\*[\w-]+($|[\s,])|(^|\s)#|^\[(?!.*\]$)|^\{(?!.*\})|^(["'])(?!.*\3$)"""
)


def read_skills(scan: Scan, found: list[Candidate]) -> list[Candidate]:
    return scan.read(found, reader_for(_read, scan.client))


def fields_of(client: Client, data: bytes) -> dict[str, Any]:
    """Return the fields that it reads from a file's frontmatter."""
    return dict(_read(client, data[:MAX_BYTES]).fields)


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
        trouble = rejected.problem
    if fenced and fenced[1][-1:] not in ("", "\n"):
        trouble = Problem("", "--- inside a value ends the frontmatter", "reword it without ---")
    body = text[fenced.end() :] if fenced else text
    description = (frontmatter.stringified(fields.get("description")) or "").strip()
    label = _label(fields.get("name"))
    if label and len(label) > MAX_NAME and client.since(LONG_LABELS_IGNORED):
        label = None
    return Header(label, description or _first_line(body), fields, trouble)


def _parse(client: Client, block: str) -> dict[str, Any]:
    def parse(text: str) -> frontmatter.Document:
        document = frontmatter.parse_by_spec(text)
        return document if client.since(DUPLICATE_KEYS_PARSE) else document.without_repeats()

    def repair(broken: str) -> str:
        if client.since(CRLF_REPAIR) and _is_safe_to_quote(broken.replace("\r\n", "\n")):
            broken = broken.replace("\r\n", "\n")
        if client.since(COLON_REPAIR):
            broken = _TOP_LEVEL_VALUE.sub(_quote, broken)
        if client.since(TABS_PARSE):
            broken = re.sub(r"(?m)^\t+", lambda tabs: "  " * len(tabs[0]), broken)
        return broken

    return frontmatter.parse_or_repair(block, repair, parse).fields


def _quote(line: re.Match[str]) -> str:
    key, value = line.groups()
    quoted = value[0] in "\"'" and value[-1] == value[0]
    is_list = value[0] == "[" and value[-1] == "]" and isinstance(_value_alone(line), list)
    if quoted or is_list or not _NEEDS_QUOTES.search(value):
        return line[0]
    return f"{key}: {json.dumps(value, ensure_ascii=False)}"


def _is_safe_to_quote(block: str) -> bool:
    """A CRLF file is repaired only if quoting cannot change what any line meant."""
    changed = [line for line in _TOP_LEVEL_VALUE.finditer(block) if _quote(line) != line[0]]
    return len(changed) <= MAX_CRLF_REPAIRS and not any(
        _MEANS_MORE.search(line[2].rstrip()) or _value_alone(line) not in (None, line[2].rstrip())
        for line in changed
    )


def _value_alone(line: re.Match[str]) -> Any:
    try:
        return frontmatter.parse(line[0]).fields.get(line[1])
    except Rejected:
        return None


def _label(value: Any) -> str | None:
    """JavaScript's `String()`, whatever the value."""
    if isinstance(value, list):
        return ",".join(_label(item) or "" for item in value)
    return "[object Object]" if isinstance(value, dict) else frontmatter.stringified(value)


def _first_line(body: str) -> str:
    line = body.lstrip("\ufeff \t\r\n").partition("\n")[0].strip()
    line = re.sub(r"^#+\s+", "", line)
    return line if len(line) <= 100 else f"{line[:97]}..."


def flag(scan: Scan, skill: Candidate, key: str, default: bool) -> bool:
    if key not in skill.header.fields:
        return default
    value = frontmatter.stringified(skill.header.fields[key]) or ""
    if scan.client.since(LOOSE_BOOLEANS):
        return value.strip().lower() in ("true", "yes", "on", "1")
    return value == "true"
