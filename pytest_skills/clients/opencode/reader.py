"""OpenCode's frontmatter: gray-matter over js-yaml 3, with one retry."""

import re
from typing import Any

from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.skill import Header

# Unclosed, the whole file is the block.
_FENCES = re.compile(r"---[ \t]*(?:ya?ml)?[ \t]*\r?\n(.*?)(?:(?<=\n)---|\Z)", re.DOTALL)
_TOP_LEVEL_VALUE = re.compile(r"^([a-zA-Z_]\w*)[ \t]*:[ \t]*([^\s\"'][^\r\n]*)", re.MULTILINE)
_TAB_BEFORE_KEY = re.compile(r"^\t+(?=[\w-]+:\s)", re.MULTILINE)
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d{4}-\d\d?-\d\d?([Tt]|[ \t]+)\d\d?:\d\d:\d\d.*")


def read_header(data: bytes) -> Header:
    text = data.decode("utf-8-sig", "replace")
    block = _TAB_BEFORE_KEY.sub("", frontmatter.between_fences(text, _FENCES))
    # The repair looks for a closed block at the very first byte.
    if data.startswith(b"---") and b"\n---" in data:
        fields = frontmatter.parse_or_repair(block, _repair, frontmatter.parse_strictly).fields
    else:
        fields = frontmatter.parse_strictly(block).fields
    name = _text(fields, "name")
    if name is None:
        raise frontmatter.missing("name")
    return Header(name, _text(fields, "description"), fields)


def _text(fields: dict[str, Any], key: str) -> str | None:
    if key not in fields:
        return None
    value = frontmatter.typed(fields[key])
    if value is None:
        raise frontmatter.missing(key)
    is_date = isinstance(fields[key], frontmatter.Bare) and _DATE.fullmatch(fields[key])
    if is_date or not isinstance(value, str):
        raise frontmatter.not_text(key)
    return value


def _repair(block: str) -> str:
    def as_literal(line: re.Match[str]) -> str:
        return f"{line[1]}: |-\n  {line[2].strip()}" if ":" in line[2] else line[0]

    return _TOP_LEVEL_VALUE.sub(as_literal, block)
