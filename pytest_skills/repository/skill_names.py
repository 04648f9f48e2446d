"""Finding the words of a page that plainly name a skill: calls, and paths."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pytest_skills.repository.markdown import MAX_CHARACTERS

_NAME = r"[A-Za-z0-9]\w*+(?:-\w++)*+"
# What follows makes the name a part of a path, of a file's name or of a pattern.
_END = r"(?![-/<{\[$=]|[.:][\w<{\[$]|:?\*(?!\*))"
_CALL = re.compile(rf"(?<![^\s`\"'(*|\[])(/?)({_NAME}(?::{_NAME})*+){_END}")
_SKILL_BEFORE = re.compile(r"(?i)\bskill(?: tool)?[\s:*(=`\"']*(?:(?:use|with)[\s*`\"']+)?\Z")
_SKILL_AFTER = re.compile(r"[`*\"']* skill\b")
_PATH = re.compile(r"(?<![^\s`\"'(*|\[@])[\w./-]++(?![<{\[$]|\*(?!\*))")
_SKILL_FOLDER = re.compile(
    r"((?:[\w.-]+/)*?skills/(?:[\w.-]+/)*?[\w-][\w.-]*)/SKILL\.md"
    r"|((?:[\w.-]+/)*?\.[a-z]+/skills/[A-Za-z0-9][\w-]*)(?:/.*)?"
)
_PLACEHOLDER = re.compile(
    r"(?i:(?:my|your|some|new|example|other)[-_].*|(?:.*[-_])?name|foo|bar|baz|x+|xyz"
    r"|skill|command|example)|[A-Z_-]+"
)
# With these, a line may give an example, or tell of a skill that is not meant to be there.
_DOUBT = re.compile(
    r"(?i)\be\.g\.|\b(?:examples?|for instance|such as|formerly|previously|no longer|renamed"
    r"|removed|deleted|deprecated|legacy|retired|planned|future|mkdir|there is no"
    r"|(?:if|when) (?:[^\s,]+ ){0,5}(?:installed|available|present|exists?))\b"
)
_TO_BE_MADE = re.compile(
    r"(?i)\b(?:creat(?:e|es|ing)|generates?|writes?|not|never|don't)\b[^,;]{0,24}\Z"
)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_MAX_LINE = 4000


class Call(NamedTuple):
    line: int
    # As it is written: "/kit:count", "kit:count" or "/count".
    written: str

    @property
    def name(self) -> str:
        return self.written.removeprefix("/")


def calls(text: str) -> Iterator[Call]:
    """Yield each `/name` and `/plugin:name`, and each `plugin:name` that is called a skill."""
    for number, line in _lines(text, "/", ":"):
        for found in _CALL.finditer(line):
            slash, name = found.groups()
            if not (slash or ":" in name) or _PLACEHOLDER.fullmatch(name.rpartition(":")[2]):
                continue
            before = line[max(0, found.start() - 40) : found.start()]
            is_skill = bool(_SKILL_BEFORE.search(before) or _SKILL_AFTER.match(line, found.end()))
            if (slash or is_skill) and not _DOUBT.search(line):
                yield Call(number, found[0])


def skill_paths(text: str) -> Iterator[tuple[int, str, str]]:
    """Yield the line of each relative path into a skill, the path, and the skill's folder."""
    for number, line in _lines(text, "skills/"):
        for found in _PATH.finditer(line):
            path = found[0].rstrip(".")
            inside = _SKILL_FOLDER.fullmatch(path) if "..." not in path else None
            folder = (inside[1] or inside[2]) if inside else ""
            if not folder or _PLACEHOLDER.fullmatch(folder.rpartition("/")[2]):
                continue
            if not (_DOUBT.search(line) or _TO_BE_MADE.search(line, 0, found.start())):
                yield number, path, folder


def _lines(text: str, *signs: str) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines that have one of `signs`, without their comments."""
    text = text[:MAX_CHARACTERS].removeprefix("\ufeff")
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) <= _MAX_LINE and any(sign in line for sign in signs):
            yield number, line
