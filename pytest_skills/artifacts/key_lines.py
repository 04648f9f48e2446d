"""Find the line of each value in valid JSON or TOML, which their parsers don't keep."""

import re
from collections import deque
from typing import NamedTuple

Key = tuple[str | int, ...]

_TOKEN = r"""(?sx)
    "{3}(?:\\.|[^\\])*?"{3,5} | '{3}.*?'{3,5} | "(?:\\.|[^"\\])*" | '[^']*'
    | \#[^\n]* | [][{}=:,.\n] | [^][{}=:,.\s"'\#]+
"""


class _Token(NamedTuple):
    text: str
    line: int


def key_lines(text: str) -> dict[Key, int]:
    """Map each path of keys and indexes to the line where it first appears."""
    reader = _Reader(text)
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
            if not token.startswith("#"):
                self.tokens.append(_Token(token, line))
            line += token.count("\n")

    def peek(self) -> str:
        return self.tokens[0].text if self.tokens else ""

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
            else:
                self.value(self.key(table))

    def key(self, path: Key) -> Key:
        while self.skip(".", "\n") not in ("=", ":", "]", ""):
            token = self.tokens.popleft()
            path = (*path, token.text.strip("\"'"))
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
        while self.skip_blank() not in ("}", "]"):
            if opening == "{":
                self.value(self.key(path))
            else:
                self.lines[(*path, index)] = self.tokens[0].line
                self.value((*path, index))
                index += 1
        self.tokens.popleft()
