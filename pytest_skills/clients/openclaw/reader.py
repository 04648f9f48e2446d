"""How OpenClaw reads a SKILL.md. Every field becomes text, a list or a mapping as JSON."""

import json
import re
from typing import Any

from pytest_skills.base.problem import Rejected
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.skill import Candidate, Header

_FENCES = re.compile(r"---[^\S\n]*\n(?:(.*?)\n)??---[^\S\n]*(?:\n|\Z)", re.DOTALL)
# A line, and the indented or empty ones below it.
_ENTRY = re.compile(r"^([\w-]+):(.*)((?:\n(?:[ \t].*|$))*)", re.ASCII | re.MULTILINE)
_PROSE = re.compile(
    r"""^(["']?)(description|read_when|summary)\1:([ \t].*)((?:\n(?:[ \t].*|$))*)""", re.MULTILINE
)
_BLOCK_SCALAR = re.compile(r"[|>]([1-9][+-]?|[+-][1-9]?)?")
_UNCLOSED = re.compile(r""""(?:[^"\\]|\\.)*+|'(?:[^']|'')*+|\[[^\]]*|\{[^}]*""")
_FLAGS = dict.fromkeys(("true", "1", "yes", "on"), True) | dict.fromkeys(
    ("false", "0", "no", "off"), False
)


def read_header(data: bytes) -> Header:
    text = re.sub(r"\r\n?", "\n", data.decode("utf-8-sig", "replace"))
    block = frontmatter.between_fences(text, _FENCES)
    fields = _as_written(block)
    with_colon = {entry[1] for entry in _ENTRY.finditer(block) if ":" in entry[2]}
    for key, value in frontmatter.parse_or_repair(block, _quote_prose, _parse).fields.items():
        if not isinstance(value, list | dict):
            scalar = frontmatter.stringified(value)
            fields |= {} if scalar is None else {key.strip(): scalar.strip()}
        elif key not in with_colon:
            fields[key.strip()] = json.dumps(
                _plain(value), ensure_ascii=False, separators=(",", ":")
            )
    if not fields.get("description", "").strip():
        raise frontmatter.missing("description")
    return Header(fields.get("name", "").strip() or None, fields["description"].strip(), fields)


def flag(skill: Candidate, key: str, *, default: bool) -> bool:
    return _FLAGS.get(skill.header.fields.get(key, "").strip().lower(), default)


def _parse(block: str) -> frontmatter.Document:
    document = frontmatter.parse_by_spec(block + "\n").without_repeats()
    if not isinstance(document.value, dict | None):
        fix = 'write it as lines of "key: value", with a space after each colon'
        raise Rejected("bad-frontmatter", "the frontmatter is not a YAML mapping", fix, 2)
    return document


def _as_written(block: str) -> dict[str, str]:
    """Each field's own text, which stands in where YAML finds null."""
    fields = {}
    for key, first, more in _ENTRY.findall(block):
        runs_on = not first.strip() and more[1:2] in (" ", "\t")
        if value := more.strip() if runs_on else _unquoted(first.strip()):
            fields[key] = value
    return fields


def _quote_prose(block: str) -> str:
    """It quotes the line of YAML's first error, if that line starts one of three fields."""

    def quoted(entry: re.Match[str]) -> str:
        _, key, first, more = entry.groups()
        value = first.strip()
        # YAML misses a closing quote or bracket only at the end of the frontmatter.
        is_told_later = _UNCLOSED.fullmatch(value) and entry.end(3) < len(block)
        is_spared = key != "description" and ": " not in value
        if not value or _BLOCK_SCALAR.fullmatch(value) or is_told_later or is_spared:
            return entry[0]
        try:
            _parse(entry[0])
        except Rejected:
            return f"{key}: {json.dumps(_unquoted(value), ensure_ascii=False)}{more}"
        return entry[0]

    return _PROSE.sub(quoted, block)


def _unquoted(text: str) -> str:
    return text[1:-1] if text[:1] in ("'", '"') and text[-1] == text[0] else text


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_plain(inner) for inner in value]
    scalar = frontmatter.typed(value)
    if not isinstance(scalar, frontmatter.Number):
        return scalar
    number = scalar.as_javascript()
    return json.loads(number) if number[-1].isdigit() else None
