"""How Claude Code spells a skill in the list that it sends its model."""

import re
import unicodedata

from pytest_skills.clients.claude_code.names import Origin
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate

# Control, format and other characters that have no look of their own.
_INVISIBLE = (
    r"[\x00-\x1f\x7f-\x9f\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f"
    r"\u2028-\u202e\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    r"\U000e0000-\U000e0fff]+"
)
_PICTURE = (
    r"[\xa9\xae\u203c\u2049\u2122\u2139\u2194-\u2199\u21a9\u21aa\u2300-\u23ff\u24c2\u25aa-\u27bf"
    r"\u2934\u2935\u2b05-\u2b55\U0001f170-\U0001faff]"
)
_SHADE = r"[\ufe0f\U0001f3fb-\U0001f3ff]"
# One emoji of several characters. The client has Unicode's list of them; this is their form.
_EMOJI = (
    r"[#*0-9]\ufe0f\u20e3|\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f"
    rf"|{_PICTURE}(?:{_SHADE}?(?:\u200d{_PICTURE}{_SHADE}?)+|{_SHADE})"
)
# Arabic and Indic scripts are spelled with joiners.
_JOINER = r"(?<=[\u0600-\u0dff])[\u200c\u200d](?=[\u0600-\u0dff])"
# In a longer text, it does not look for either.
_LONGEST_WITH_EMOJI = 4096
_NOT_PLAIN = rf"(?P<kept>{_EMOJI}|{_JOINER})|{_INVISIBLE}"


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
    if len(text.encode("utf-16-le", "surrogatepass")) > 2 * _LONGEST_WITH_EMOJI:
        text = re.sub(_INVISIBLE, " ", text)
    elif not text.isprintable() or not text.isascii():
        text = re.sub(_NOT_PLAIN, _visible, text)
    return text.replace("<", "&lt;").replace(">", "&gt;")


def _visible(match: re.Match[str]) -> str:
    kept = match["kept"] or " "
    # The selector that asks for a picture has no place after what is one already.
    is_needless = kept[1:] == "\ufe0f" and unicodedata.east_asian_width(kept[0]) == "W"
    return f"{kept[0]} " if is_needless else kept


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
    return len(text) if text.isascii() else sum(map(_columns, re.sub(_EMOJI, "  ", text)))


def _columns(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
