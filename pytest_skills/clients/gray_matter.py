"""Frontmatter as the npm package gray-matter reads it, over js-yaml 3."""

import re
from typing import Any

from pytest_skills.discovery import frontmatter

# Unclosed, the whole file is the block.
FENCES = re.compile(r"---[ \t]*+(?:ya?ml)?[ \t]*\r?\n(.*?)(?:(?<=\n)---|\Z)", re.DOTALL)
_TAB_BEFORE_KEY = re.compile(r"^\t+(?=[\w-]+:\s)", re.MULTILINE)
_LONE_TABBED_ITEM = re.compile(r"(?<=:\n)\t+(?=- .*\n(?!\s*- ))")
# YAML 1.1 has more numbers than 1.2, and dates.
_OLD_NUMBER = re.compile(
    r"[-+]?(0b[01_]*[01]|0x[\da-fA-F_]*[\da-fA-F]|[1-9][\d_]*(:[0-5]?\d)+(\.[\d_]*)?"
    r"|(0|[1-9][\d_]*)(\.[\d_]*)?(?<!_))"
)
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d{4}-\d\d?-\d\d?([Tt]|[ \t]+)\d\d?:\d\d:\d\d.*")


def parse(block: str) -> frontmatter.Document:
    """js-yaml 3 skips a leading tab, and does not count it as indentation."""
    block = block.replace("\r\n", "\n")
    if "\t" in block:
        block = _LONE_TABBED_ITEM.sub("", _TAB_BEFORE_KEY.sub("", block))
    return frontmatter.parse_as_js_yaml(block)


def as_json(value: Any) -> Any:
    """A parsed value in the types of JSON."""
    if isinstance(value, dict):
        return {key: as_json(each) for key, each in value.items()}
    if isinstance(value, list):
        return [as_json(each) for each in value]
    if not isinstance(value, frontmatter.Bare):
        return value
    if _DATE.fullmatch(value):
        # An object with no keys, as far as a schema can tell.
        return {}
    typed = frontmatter.typed(value)
    if isinstance(typed, frontmatter.Number):
        return float(typed.as_javascript())
    # Only its type matters.
    return 1 if _OLD_NUMBER.fullmatch(value) else typed
