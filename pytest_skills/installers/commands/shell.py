"""Splits shell lines, as manuals print them, into simple commands."""

import re
import shlex
from collections.abc import Iterator
from itertools import dropwhile, takewhile
from typing import NamedTuple

# No install command is longer, and shlex is slow.
_MAX_LENGTH = 4000
_OPERATORS = ";&|()"
# Stands for a continued line's end among the words.
_LINE_END = "\0"
_CONTINUED = re.compile(r"(?:\\|\s[`^])$")
_COMMENT = re.compile(r"(?:^|\s)(?:#|//\s)")
_PROMPT = re.compile(
    r"^\s*(?:\(\w+\) )?(?:(?:PS[^>]{0,80}|[\w@:~/\\.-]{0,80})[$%>]\s|[$>!\u276f\u203a\u279c]\s?)"
)
_OPTIONAL = re.compile(r"\[-[^\[\]]*\]")
_BRACKETED = re.compile(r"<[^<>\s][^<>]*>|\[[^\[\]]*\]|\$\([^()]*\)")
_ASSIGNMENT = re.compile(r"\w+=|(?:env|sudo|command|exec|time|RUN)$")
# A redirection, or a remark that starts with an arrow or a dash.
_AFTERTHOUGHT = re.compile(r"\d?>|<$|<[<=-]|[-=]>|-$|[\u2013\u2014\u2190\u2192]")


class Command(NamedTuple):
    line: int
    words: list[str]

    @property
    def text(self) -> str:
        return " ".join(shlex.quote(w) if re.search(r"[\s*]", w) else w for w in self.words)


def logical_lines(code: str, first_line: int) -> Iterator[tuple[int, str, str]]:
    """The number, text and comment of each line, with continued lines joined."""
    parts: list[str] = []
    for number, line in enumerate([*code.split("\n"), ""], first_line):
        text, *comment = _COMMENT.split(line, maxsplit=1)
        text, is_continued = _CONTINUED.subn("", text.rstrip())
        parts.append(text)
        if not is_continued:
            yield number + 1 - len(parts), f" {_LINE_END} ".join(parts), "".join(comment)
            parts = []


def commands(text: str, line: int) -> Iterator[Command]:
    """Those of one logical line, less prompts, variables set before them and redirections."""
    words: list[str] = []
    start = line
    for word in [*_words(text), ";"]:
        if word == _LINE_END:
            line += 1
        elif word and not word.strip(_OPERATORS):
            proper = dropwhile(_ASSIGNMENT.match, words)
            if kept := list(takewhile(lambda each: not _AFTERTHOUGHT.match(each), proper)):
                yield Command(start, kept)
            words = []
        else:
            start = start if words else line
            words.append(word)


def _words(text: str) -> list[str]:
    if len(text) > _MAX_LENGTH:
        return []
    text = _OPTIONAL.sub("", _PROMPT.sub("", text.replace("\xa0", " "), count=1))
    text = _BRACKETED.sub(lambda found: re.sub(r"([\s|()])", r"\\\1", found[0]), text)
    lexer = shlex.shlex(text, posix=True, punctuation_chars=_OPERATORS)
    lexer.whitespace_split, lexer.commenters = True, ""
    try:
        return list(lexer)
    except ValueError:  # An open quote: this is prose.
        return []
