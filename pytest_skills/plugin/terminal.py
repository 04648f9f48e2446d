"""Writing a report's lines through pytest's terminal."""

from __future__ import annotations

import pytest

from pytest_skills.report.lines import Line, write_plain

_MARKUP = {
    "fail": {"red": True, "bold": True},
    "warn": {"yellow": True},
    "ok": {"green": True},
    "dim": {"light": True},
    "heading": {"bold": True},
}


class Terminal:
    def __init__(self, reporter: pytest.TerminalReporter) -> None:
        self._reporter = reporter
        self._writer = reporter.config.get_terminal_writer()
        self.in_full: bool = reporter.config.option.verbose > 0
        # None where the output is no terminal, so that nothing is wrapped or cut.
        self.width = self._writer.fullwidth if reporter.isatty else None

    def section(self, title: str, lines: list[Line]) -> None:
        if lines:
            self._reporter.section(title)
            self._reporter.write(self.text(lines, coloured=True))

    def text(self, lines: list[Line], *, coloured: bool) -> str:
        pieces: list[str] = []

        def write(text: str, style: str) -> None:
            markup = _MARKUP.get(style, {}) if coloured else {}
            pieces.append(self._writer.markup(text, **markup))

        write_plain(lines, write, self.width)
        return "".join(pieces)
