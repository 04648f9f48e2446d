"""How pi reads a skill: with the npm package `yaml`, and with no retry."""

import re

from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.skill import Header

# It passes over the fourth character, whatever that is.
_FENCES = re.compile(r"---(?:.(.*?))??\n---", re.DOTALL)


def read_header(data: bytes) -> Header:
    text = re.sub(r"\r\n?", "\n", data.decode("utf-8-sig", "replace"))
    block = frontmatter.between_fences(text, _FENCES)
    fields = frontmatter.parse_by_spec(block + "\n").without_repeats().fields
    name, description = (frontmatter.typed(fields.get(key)) for key in ("name", "description"))
    if not isinstance(description, str | None):
        raise frontmatter.not_text("description")
    if not description or not description.strip():
        raise frontmatter.missing("description")
    return Header(name if name and isinstance(name, str) else None, description, fields)
