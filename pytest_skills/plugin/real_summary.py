"""On the controller: counting what real clients were asked, and recording their answers."""

from __future__ import annotations

from collections import Counter, defaultdict

import pytest

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.text import count, printable
from pytest_skills.discovery.compare import Entry
from pytest_skills.plugin.shared import news_in, registry
from pytest_skills.scenarios.record import record

_LABELS = {
    "asked": "asked",
    "sent": "asked for the model's list",
    "installed": "real installs",
    "simulated": "simulated only",
}


class RealSummary:
    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.counts: dict[str, Counter[str]] = defaultdict(Counter)
        self.answers: dict[str, dict[tuple[str, str, str], list[Entry]]] = defaultdict(dict)
        self.unanswered: dict[str, set[str]] = defaultdict(set)
        self.crashed = False
        self.lines: list[str] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        # xdist reports a test whose worker died with a phase of its own.
        self.crashed |= report.when not in ("setup", "call", "teardown")
        for kind, news in news_in(report):
            if kind in (*_LABELS, "note"):
                self.counts[kind][news] += 1
            elif kind == "unanswered":
                self.unanswered[news[0]].add(news[1])
            elif kind == "answer":
                file, test, scenario, client, lists = news
                self.unanswered[file].discard(test)
                for key, entries in lists.items():
                    self.answers[file][scenario, client, key] = [Entry(*entry) for entry in entries]

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        cut_short = self.crashed or exitstatus == pytest.ExitCode.INTERRUPTED
        for file in sorted(self.unanswered):
            if cut_short or self.unanswered[file]:
                self.lines.append(f"{file}: left alone, since not every client answered")
                continue
            try:
                path = self.config.invocation_params.dir / file
                changed = record(path, file, self.answers[file], registry(self.config))
            except (SkillsError, OSError) as error:
                self.lines.append(f"{file}: left alone: {error}")
                session.exitstatus = pytest.ExitCode.TESTS_FAILED
            else:
                self.lines.append(
                    f"{file}: recorded {count(changed, 'list')}"
                    if changed
                    else f"{file}: unchanged"
                )

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        terminalreporter.section("real clients")
        for kind, label in _LABELS.items():
            counts = self.counts[kind]
            if kind in ("sent", "installed") and not counts:
                continue
            each = ", ".join(f"{client} ({number})" for client, number in sorted(counts.items()))
            terminalreporter.line(f"{label}: {counts.total()}" + (f": {each}" if each else ""))
        for line in [*self.counts["note"], *self.lines]:
            terminalreporter.line(printable(line))
