"""The command's output: coloured and wrapped on a terminal, plain elsewhere."""

import shutil
import sys
from collections.abc import Iterable
from typing import TextIO

from pytest_skills.base.text import printable
from pytest_skills.report.lines import Line, write_plain

_RICH_STYLES = {
    "fail": "bold red",
    "warn": "yellow",
    "ok": "green",
    "dim": "dim",
    "heading": "bold",
}


def width() -> int | None:
    """The terminal's, or None if the output goes elsewhere."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def show(lines: Iterable[Line]) -> None:
    pieces: list[tuple[str, str]] = []
    write_plain(lines, lambda text, style: pieces.append((text, style)), width())
    if not sys.stdout.isatty():
        sys.stdout.write(_showable("".join(text for text, _ in pieces), sys.stdout))
        return
    from rich.console import Console
    from rich.segment import Segment, Segments
    from rich.style import Style

    styles = {name: Style.parse(style) for name, style in _RICH_STYLES.items()}
    segments = (Segment(_showable(text, sys.stdout), styles.get(style)) for text, style in pieces)
    Console().print(Segments(segments), crop=False)


def progress(text: str) -> None:
    """Say on stderr what long work is starting."""
    note(f"{text} ...")


def note(text: str) -> None:
    print(_showable(printable(text), sys.stderr), file=sys.stderr, flush=True)


def _showable(text: str, stream: TextIO) -> str:
    encoding = stream.encoding or "utf-8"
    return text.encode(encoding, "backslashreplace").decode(encoding)
