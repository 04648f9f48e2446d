"""Find the line of each value in JSON or TOML, which their parsers don't keep."""

import json
import re
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from pytest_skills.base.edits import Key

_MAX_DEPTH = 100
# A string or comment that is never closed runs to the end, so no text is scanned twice.
_TOKEN = r"""(?sx)
    "{3}(?:\\.?|[^"\\]++|"(?!"{2}))*+"{0,5} | '{3}.*?(?:'{3,5}|\Z)
    | "(?:\\.?|[^"\\]++)*+"? | '[^']*+'?
    | \#[^\n]* | //[^\n]* | /\*.*?(?:\*/|\Z)
    | [][{}=:,.\n] | [^][{}=:,.\s"'\#/]+
"""


class _Unreadable(Exception):
    """The text stops making sense here."""


class _Token(NamedTuple):
    text: str
    line: int


def key_lines(text: str) -> dict[Key, int]:
    """Map each path of keys and indexes to the line where it first appears.

    Comments are passed over. Text that is not valid gives the keys that could be made out.
    """
    reader = _Reader(text.removeprefix("\ufeff"))
    with suppress(_Unreadable):
        if reader.skip_blank() == "{":
            reader.value(())
        else:
            reader.tables()
    return reader.lines


class _Reader:
    def __init__(self, text: str) -> None:
        self.lines: dict[Key, int] = {}
        self.tokens: deque[_Token] = deque()
        line = 1
        for token in re.findall(_TOKEN, text):
            if not token.startswith(("#", "//", "/*")):
                self.tokens.append(_Token(token, line))
            line += token.count("\n")

    def peek(self) -> str:
        return self.tokens[0].text if self.tokens else ""

    def take(self) -> _Token:
        if not self.tokens:
            raise _Unreadable
        return self.tokens.popleft()

    def skip(self, *texts: str) -> str:
        while self.peek() in texts:
            self.tokens.popleft()
        return self.peek()

    def skip_blank(self) -> str:
        return self.skip("\n", ",")

    def tables(self) -> None:
        table: Key = ()
        while token := self.skip_blank():
            if token == "[":
                self.skip("[")
                table = self.key(())
                self.skip("]")
            elif token in ("]", "}"):
                raise _Unreadable
            else:
                self.value(self.key(table))

    def key(self, path: Key) -> Key:
        while self.skip(".", "\n") not in ("=", ":", "]", ""):
            token = self.tokens.popleft()
            path = _deeper(path, _unquoted(token.text))
            self.lines.setdefault(path, token.line)
        return path

    def value(self, path: Key) -> None:
        opening = self.skip("=", ":", "\n")
        if opening not in ("{", "["):
            while self.peek() not in (",", "]", "}", "\n", ""):
                self.tokens.popleft()
            return
        self.tokens.popleft()
        index = 0
        while self.skip_blank() not in ("}", "]", ""):
            if opening == "{":
                self.value(self.key(path))
            else:
                self.lines[(*path, index)] = self.tokens[0].line
                self.value(_deeper(path, index))
                index += 1
        self.take()


def _deeper(path: Key, step: str | int) -> Key:
    if len(path) >= _MAX_DEPTH:
        raise _Unreadable
    return (*path, step)


def _unquoted(token: str) -> str:
    if token.startswith('"') and "\\" in token:
        with suppress(ValueError):
            return str(json.loads(token))
    return token[1:-1] if token[0] in "\"'" else token
