"""The skills that Claude Code preloads into a subagent, as measured on 2.1.358."""

import re
from typing import Any

from pytest_skills.clients.claude_code.reader import fields_of
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.client import Client


def preloads(client: Client, data: bytes) -> list[tuple[int, str]]:
    """Return the line and the name of each skill that a subagent's file asks for."""
    fields = fields_of(client, data) if b"skills" in data else {}
    lines = data.decode("utf-8-sig", "replace").split("\n")
    start = next((n for n, line in enumerate(lines) if re.match(r"\W*skills\W*:", line)), 0)
    first_lines: dict[str, int] = {}
    for number, line in enumerate(lines[start:] if "skills" in fields else (), start + 1):
        for word in re.findall(r"""[^\s,\[\]"']+""", line):
            first_lines.setdefault(word, number)
    return [(first_lines.get(name, start + 1), name) for name in _names(fields.get("skills"))]


def is_manual_only(client: Client, data: bytes) -> bool:
    """Return whether a skill or a command is kept from the model, and so from every subagent."""
    value = frontmatter.stringified(fields_of(client, data).get("disable-model-invocation"))
    return (value or "").strip().lower() in ("true", "yes", "on", "1")


def _names(value: Any) -> list[str]:
    """Return the names in a list or a string. Commas and spaces part them, also in an item."""
    items = value if isinstance(value, list) else [value]
    texts = (item for item in items if isinstance(frontmatter.typed(item), str))
    return list(dict.fromkeys(name for text in texts for name in re.findall(r"[^\s,]+", text)))
