"""OpenCode's frontmatter: gray-matter over js-yaml 3, with one retry."""

import re
from collections.abc import Callable
from typing import Any

from pytest_skills.clients import gray_matter
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.skill import Header

TOP_LEVEL_VALUE = re.compile(r"^([a-zA-Z_]\w*)[ \t]*:[ \t]*([^\s\"'][^\r\n]*)", re.MULTILINE)


def read_header(data: bytes, repair: Callable[[str], str] | None = None) -> Header:
    """A fork may have a `repair` of its own."""
    fields = _fields(data, repair or _repair)
    name = _text(fields, "name")
    if name is None:
        raise frontmatter.missing("name")
    return Header(name, _text(fields, "description"), fields)


def read_settings(data: bytes) -> dict[str, Any]:
    """The frontmatter of an agent or a command, which may have none, in the types of JSON."""
    if not data.removeprefix(frontmatter.BOM.encode()).startswith(b"---"):
        return {}
    return {key: gray_matter.as_json(value) for key, value in _fields(data, _repair).items()}


def _fields(data: bytes, repair: Callable[[str], str]) -> dict[str, Any]:
    text = data.decode("utf-8-sig", "replace")
    block = frontmatter.between_fences(text, gray_matter.FENCES)
    # The repair looks for a closed block at the very first byte.
    if data.startswith((b"---\n", b"---\r\n")) and b"\n---" in data:
        return frontmatter.parse_or_repair(block, repair, gray_matter.parse).fields
    return gray_matter.parse(block).fields


def _text(fields: dict[str, Any], key: str) -> str | None:
    if key not in fields:
        return None
    value = gray_matter.as_json(fields[key])
    if value is None:
        raise frontmatter.missing(key)
    if not isinstance(value, str):
        raise frontmatter.not_text(key)
    return value


def _repair(block: str) -> str:
    def as_literal(line: re.Match[str]) -> str:
        return f"{line[1]}: |-\n  {line[2].strip()}" if ":" in line[2] else line[0]

    return TOP_LEVEL_VALUE.sub(as_literal, block)
