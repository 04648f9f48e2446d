"""Lines of a report, with their styles, and writing them with or without wrapping."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from pytest_skills.base.text import printable

Style = Literal["", "fail", "warn", "ok", "dim", "heading"]
Span = tuple[str, Style]

# A short quoted text counts as one word, since it may be a path with spaces.
_WORD = re.compile(r'( *)((?:"[^"]{0,60}"|[^ ])+)')


class Line(NamedTuple):
    """`text` is already inert. `indent` is where its wrapped rest starts."""

    text: str
    style: Style = ""
    indent: int = 0
    wraps: bool = True
    # The same text in pieces, for a line of several styles. Such a line is never wrapped.
    spans: tuple[Span, ...] = ()


BLANK = Line("")


def paragraphs(parts: Iterable[list[Line]]) -> list[Line]:
    """The parts that are not empty, with a blank line between them."""
    return [line for part in parts if part for line in (BLANK, *part)][1:]


def write_plain(
    lines: Iterable[Line], write: Callable[[str, str], None], width: int | None
) -> None:
    """Call `write(text, style)` for each piece, newlines included. No width, no wrapping."""
    for line in lines:
        if line.spans:
            for text, style in line.spans:
                write(text, style)
            write("\n", "")
            continue
        for text in _wrapped(line, width) if width and line.wraps else [line.text]:
            if text:
                write(text, line.style)
            write("\n", "")


def columns_of(text: str) -> int:
    """How much room it takes on a terminal."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _wrapped(line: Line, width: int) -> Iterator[str]:
    text, used = "", 0
    for gap, word in _WORD.findall(line.text):
        size = columns_of(word)
        if used > line.indent and used + len(gap) + size > width:
            # A word that now starts a line must not become a workflow command.
            yield printable(text)
            text, used, gap = "", 0, " " * line.indent
        text += gap + word
        used += len(gap) + size
    yield printable(text)
