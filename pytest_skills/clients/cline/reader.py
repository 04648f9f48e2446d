"""Cline's frontmatter: optional, but strict YAML where there is one. It needs a body."""

import re
from typing import Any

from pytest_skills.base.problem import Rejected
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.skill import Header

# The closing fence need not end its line.
_FENCES = re.compile(r"---\r?\n(.*?)\r?\n---", re.DOTALL)
_TAB_AFTER_BLOCK = re.compile(r"^\w.*: [|>][-+]?\r?\n(?: .*\n|\r?\n)*+\t", re.MULTILINE)
_NEEDS_BODY = "add the skill's instructions below its frontmatter"


def read_header(data: bytes) -> Header:
    text = data.decode("utf-8-sig", "replace")
    fenced = _FENCES.match(text)
    fields = parse(fenced[1]) if fenced else {}
    if not text[fenced.end() if fenced else 0 :].strip():
        raise Rejected("bad-frontmatter", "the file has no instructions", _NEEDS_BODY, 1)
    trouble = None if fenced else frontmatter.unfenced(text).problem
    header = Header(text_of(fields, "name"), text_of(fields, "description"), fields, trouble)
    off_switch(header)
    return header


def parse(block: str) -> dict[str, Any]:
    if tab := _TAB_AFTER_BLOCK.search(block):
        cause, line = "a line of a block of text starts with a tab", block.count("\n", 0, tab.end())
        raise Rejected("bad-frontmatter", cause, "indent with spaces, not tabs", line + 2)
    return frontmatter.parse_by_spec(block).without_repeats().fields


def text_of(fields: dict[str, Any], key: str) -> str | None:
    value = frontmatter.typed(fields.get(key))
    if value is not None and not isinstance(value, str):
        raise frontmatter.not_text(key)
    return (value or "").strip() or None


def off_switch(header: Header) -> str | None:
    """The line that switches it off. `enabled` is looked at only where `disabled` is not set."""
    for key, off in (("disabled", True), ("enabled", False)):
        value = frontmatter.typed(header.fields.get(key))
        if isinstance(value, bool):
            return f"{key}: {str(off).lower()}" if value is off else None
        if value is not None:
            cause = f'"{key}" is neither true nor false'
            raise Rejected("bad-frontmatter", cause, "write true or false, without quotes")
    return None
