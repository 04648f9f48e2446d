"""How Claude Code spells a skill in the list that it sends its model."""

import re
import unicodedata

from pytest_skills.clients.claude_code.names import Origin
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate

# Control, format and other characters that have no look of their own.
_INVISIBLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f"
    r"\u2028-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    r"\U000e0000-\U000e0fff]+"
)


def name(own: str, label: str) -> str:
    """A label is shown if it has only letters, marks, digits and a few signs."""
    if label == own or not all(c in "_.:-" or unicodedata.category(c)[0] in "LMN" for c in label):
        return own
    return f"{own} ({label})"


def description(scan: Scan, skill: Candidate, origin: Origin, name: str, identity: str) -> str:
    """`name` is `identity` with a prefix, if another skill has taken that."""
    text = skill.header.description or ("Custom command" if origin.is_command else "Skill")
    if name != identity:
        folder = name.removesuffix(f":{identity}")
        text += (
            f' (scoped to {folder}/ — use this instead of the unscoped "{identity}" skill'
            f" when the files being changed are under {folder}/)"
        )
    elif origin.source == "nested":
        folder = origin.base[len(scan.place.cwd) + 1 :]
        text += f" (from {folder}/.claude/skills — applies when working on files under {folder}/)"
    if when := when_to_use(skill):
        text += f" - {when}"
    return _INVISIBLE.sub(" ", text).replace("<", "&lt;").replace(">", "&gt;")


def when_to_use(skill: Candidate) -> str:
    value = skill.header.fields.get("when_to_use")
    parts = value if isinstance(value, list) else [value]
    return ",".join(frontmatter.stringified(part) or "" for part in parts)


def cut(text: str, limit: int) -> str:
    """It counts as JavaScript does, and so may cut an emoji in two."""
    units = text.encode("utf-16-le", "surrogatepass")
    if len(units) <= 2 * limit:
        return text
    return units[: 2 * max(limit - 1, 0)].decode("utf-16-le", "replace") + "…"


def width(text: str) -> int:
    """The budget is spent in a terminal's columns."""
    return len(text) if text.isascii() else sum(map(_columns, text))


def _columns(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
