"""Keeping other people's text inert."""

import re

# "::" at the start of a line and "##[" anywhere are commands to GitHub Actions.
_COMMAND = re.compile(r"^(\s*:):|(##)\[")


def printable(text: str) -> str:
    """One line with no control characters, which no terminal or log will act on."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
    if "::" not in text and "##[" not in text:
        return text
    return _COMMAND.sub(lambda found: f"{found[1] or found[2]}\\{found[0][-1]}", text)


def quoted_lines(text: str, indent: str = "  ") -> str:
    """The first line as it is, and the rest behind a bar."""
    first, *rest = text.split("\n")
    return "\n".join([printable(first), *(f"{indent}| {printable(line)}" for line in rest)])


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def in_a_sentence(names: list[str]) -> str:
    """Return the names as "a, b and c"."""
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)
