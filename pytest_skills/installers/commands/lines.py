"""Each command on a page, with the text that a reader sees around it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pytest_skills.installers.commands import shell
from pytest_skills.installers.commands.page import Passage

_NOT_FOR_USERS = re.compile(
    r"^\W*(?:(?:local|for) )?(?:develop(?:ment|ing|ers?)|contribut\w+|maintain\w+|test(?:s|ing)"
    r"|releas\w+|publish\w+)(?: (?:setup|locally|guide|workflow))?\W*$|^\W*(?:uninstall|remov)",
    re.IGNORECASE,
)
_ADVISED_AGAINST = re.compile(
    r"\b(?:(?:not|n['\u2019]t|never|no longer) (?:use|run)|instead of|rather than|avoid)\W*$",
    re.IGNORECASE,
)
_NEARBY_CHARACTERS = 400


class Line(NamedTuple):
    command: shell.Command
    # The whole line, which may hold other commands, less its comment.
    written: str
    # The nearest heading, the prose on either side, and the line's comment.
    nearby: str
    # It is code within a sentence or a table, which often only mentions a command.
    is_inline: bool


def lines_for_users(passages: list[Passage], wanted: re.Pattern[str]) -> Iterator[Line]:
    """Yield the commands of each line that matches, outside the sections for contributors."""
    headings: dict[int, str] = {}
    shown = [passage for passage in passages if passage.kind != "link"]
    for index, passage in enumerate(shown):
        if passage.kind == "heading":
            headings = {level: text for level, text in headings.items() if level < passage.level}
            headings |= {passage.level: passage.text} if passage.text else {}
        if passage.kind not in ("block", "span") or not wanted.search(passage.text):
            continue
        before = _prose(shown[max(index - 1, 0) : index])[-_NEARBY_CHARACTERS:]
        after = _prose(shown[index + 1 : index + 2])[:_NEARBY_CHARACTERS]
        is_for_contributors = any(map(_NOT_FOR_USERS.search, headings.values()))
        if not (is_for_contributors or _ADVISED_AGAINST.search(before[-40:])):
            heading = headings[max(headings)] if headings else ""
            yield from _lines_of(passage, wanted, f"{heading}\n{before}\n{after}")


def _lines_of(passage: Passage, wanted: re.Pattern[str], around: str) -> Iterator[Line]:
    above = ""
    for number, text, comment in shell.logical_lines(passage.text, passage.line):
        if not text.strip():
            above = comment
        elif wanted.search(text):
            written = " ".join(text.replace("\0", " ").split()).removeprefix("$ ")
            for command in shell.commands(text, number):
                nearby = f"{around}\n{above}\n{comment}"
                yield Line(command, written, nearby, passage.kind == "span")


def _prose(passages: list[Passage]) -> str:
    return "".join(passage.text for passage in passages if passage.kind == "prose")
