"""OpenCode's frontmatter: gray-matter over js-yaml 3, with one retry."""

import re
from typing import Any

from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.skill import Header

# Unclosed, the whole file is the block.
_FENCES = re.compile(r"---[ \t]*+(?:ya?ml)?[ \t]*\r?\n(.*?)(?:(?<=\n)---|\Z)", re.DOTALL)
_TOP_LEVEL_VALUE = re.compile(r"^([a-zA-Z_]\w*)[ \t]*:[ \t]*([^\s\"'][^\r\n]*)", re.MULTILINE)
_TAB_BEFORE_KEY = re.compile(r"^\t+(?=[\w-]+:\s)", re.MULTILINE)
_LONE_TABBED_ITEM = re.compile(r"(?<=:\n)\t+(?=- .*\n(?!\s*- ))")
# YAML 1.1 has more numbers than 1.2, and dates.
_OLD_NUMBER = re.compile(
    r"[-+]?(0b[01_]*[01]|0x[\da-fA-F_]*[\da-fA-F]|[1-9][\d_]*(:[0-5]?\d)+(\.[\d_]*)?"
    r"|(0|[1-9][\d_]*)(\.[\d_]*)?(?<!_))"
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d{4}-\d\d?-\d\d?([Tt]|[ \t]+)\d\d?:\d\d:\d\d.*")


def read_header(data: bytes) -> Header:
    fields = _fields(data)
    name = _text(fields, "name")
    if name is None:
        raise frontmatter.missing("name")
    return Header(name, _text(fields, "description"), fields)


def read_settings(data: bytes) -> dict[str, Any]:
    """The frontmatter of an agent or a command, which may have none, in the types of JSON."""
    if not data.removeprefix(frontmatter.BOM.encode()).startswith(b"---"):
        return {}
    return {key: _as_json(value) for key, value in _fields(data).items()}


def _as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_json(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_as_json(each) for each in value]
    if not isinstance(value, frontmatter.Bare):
        return value
    if _DATE.fullmatch(value):
        # An object with no keys, as far as the schema can tell.
        return {}
    typed = frontmatter.typed(value)
    if isinstance(typed, frontmatter.Number):
        return float(typed.as_javascript())
    # Only its type matters.
    return 1 if _OLD_NUMBER.fullmatch(value) else typed


def _fields(data: bytes) -> dict[str, Any]:
    text = data.decode("utf-8-sig", "replace")
    block = frontmatter.between_fences(text, _FENCES)
    # The repair looks for a closed block at the very first byte.
    if data.startswith((b"---\n", b"---\r\n")) and b"\n---" in data:
        return frontmatter.parse_or_repair(block, _repair, _parse).fields
    return _parse(block).fields


def _parse(block: str) -> frontmatter.Document:
    """js-yaml 3 skips a leading tab, and does not count it as indentation."""
    block = _TAB_BEFORE_KEY.sub("", block.replace("\r\n", "\n"))
    return frontmatter.parse_as_js_yaml(_LONE_TABBED_ITEM.sub("", block))


def _text(fields: dict[str, Any], key: str) -> str | None:
    if key not in fields:
        return None
    value = frontmatter.typed(fields[key])
    if value is None:
        raise frontmatter.missing(key)
    bare = fields[key] if isinstance(fields[key], frontmatter.Bare) else ""
    if not isinstance(value, str) or _DATE.fullmatch(bare) or _OLD_NUMBER.fullmatch(bare):
        raise frontmatter.not_text(key)
    return value


def _repair(block: str) -> str:
    def as_literal(line: re.Match[str]) -> str:
        return f"{line[1]}: |-\n  {line[2].strip()}" if ":" in line[2] else line[0]

    return _TOP_LEVEL_VALUE.sub(as_literal, block)
