"""Kilo's frontmatter: OpenCode's, but its one retry puts a value with a colon in quotes."""

import re

from pytest_skills.base.problem import Rejected
from pytest_skills.clients.opencode import reader
from pytest_skills.discovery.skill import Header


def read_header(data: bytes) -> Header:
    return reader.read_header(data, _repair)


def is_repaired(data: bytes) -> bool:
    """Of a file that is read: whether that took the retry."""
    try:
        reader.read_header(data, lambda block: block)
    except Rejected:
        return True
    return False


def _repair(block: str) -> str:
    def quoted(line: re.Match[str]) -> str:
        value = line[2].strip().replace("\\", "\\\\").replace('"', '\\"')
        return f'{line[1]}: "{value}"' if ":" in value else line[0]

    return reader.TOP_LEVEL_VALUE.sub(quoted, block)
