"""Splits a code block into commands, and expands their words as bash does.

A block is seldom a valid script: it has prompts, output and placeholders such as <name>, which
a bash parser rejects or takes for redirections. And shlex forgets what was quoted.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from pytest_skills.installers.commands.shell import logical_lines

_MAX_LENGTH = 4000
_MAX_WORDS = 200
_PROMPT = re.compile(r"^\s*[$%>\u276f]\s+")
_TOKEN = re.compile(
    r"""(?P<word>(?:<[\w][^<>]*>|\$\([^()]*\)|`[^`]*`|"[^"]*"|'[^']*'|\\.|(?!2>)[^\s;&|()<>"'])++)"""
    r"|(?P<redirection>[2&]?>>?(?:&\d)?|<+)|(?P<operator>&&|\|\||[;&|()])"
)
_PIECE = re.compile(r"""'([^']*)'|"([^"]*)"|\\(.)|([^'"\\]+)""")
_VARIABLE = re.compile(r"\$\(pwd\)|`pwd`|\$(\w+)|\$\{(\w+)(?::?-([^{}]*))?\}")
_PREFIXES = ("sudo", "command", "export", "then", "do", "else")
# Characters for private use stand for those that quotes keep from being a pattern.
_SPECIAL, _QUOTED = "*?[{", "\ue000\ue001\ue002\ue003"


class Command(NamedTuple):
    line: int
    # As they are written, with their quotes.
    words: list[str]
    # The file that its output is sent to.
    output: str
    # The operators before and after it.
    after: str
    before: str
    # The comments since the command before it.
    comment: str

    @property
    def text(self) -> str:
        return " ".join([*self.words, *([">", self.output] if self.output else [])])


def commands_in(code: str, first_line: int) -> Iterator[Command]:
    """Yield each simple command of a block."""
    comments = ""
    for line, text, comment in logical_lines(code, first_line):
        comments += f"{comment}\n"
        text = _PROMPT.sub("", text.replace("\xa0", " ")) if len(text) <= _MAX_LENGTH else ""
        words: list[str] = []
        start, output, after, redirection = line, "", "", ""
        for token in _TOKEN.finditer(f"{text} ;"):
            if token[0] == "\0":
                line += 1
            elif token["redirection"]:
                redirection = "" if "&" in token[0][1:] else token[0]
            elif token["word"] and redirection:
                output, redirection = token[0] if redirection == ">" else output, ""
            elif token["word"] and (words or token[0] not in _PREFIXES):
                start = start if words else line
                words.append(token[0])
            elif token["operator"]:
                if words:
                    yield Command(start, words, output, after, token[0], comments)
                    comments = ""
                words, output, after = [], "", token[0]


def expand(word: str, variables: Mapping[str, str]) -> list[str]:
    """Return the words that braces, the tilde and variables make. Unknown variables are kept."""

    def value(found: re.Match[str]) -> str:
        name = found[1] or found[2] or "PWD"
        default = found[3] and _VARIABLE.sub(value, re.sub(r"^~", "$HOME", found[3]))
        return variables.get(name, default or found[0])

    parts = []
    for single, double, escaped, bare in _PIECE.findall(re.sub(r"^~(?=/|$)", "$HOME", word)):
        quoted = single or escaped or _VARIABLE.sub(value, double)
        parts += [quoted.translate(str.maketrans(_SPECIAL, _QUOTED)), _VARIABLE.sub(value, bare)]
    text = "".join(parts)[:_MAX_LENGTH]
    if not re.search(r"\{[^{}]*,[^{}]*\}", text):
        return [text]
    import bracex

    try:
        return bracex.expand(text, limit=_MAX_WORDS)
    except (bracex.ExpansionLimitException, RecursionError):
        return [text]


def literal(word: str) -> str:
    """Return an expanded word as a program gets it when it matches no file."""
    return word.translate(str.maketrans(_QUOTED, _SPECIAL))


def is_pattern(word: str) -> bool:
    return bool(re.search(r"[*?]|\[.+\]", word))
