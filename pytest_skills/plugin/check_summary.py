"""On the controller: gathering the checks' results, and writing every report from them."""

from __future__ import annotations

import json
import os
from pathlib import Path

import pytest

from pytest_skills.base.files import write_whole
from pytest_skills.base.paths import posix
from pytest_skills.base.text import printable
from pytest_skills.checks.results import Result, nothing_checked
from pytest_skills.plugin.only import NOTES
from pytest_skills.plugin.shared import news_in
from pytest_skills.report import github, terminal
from pytest_skills.report.json_report import json_report


class CheckSummary:
    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.by_test: dict[str, list[Result]] = {}
        self.announced: set[str] = set()
        self.results: list[Result] = []
        self.notes = [f"warning: {note}" for note in config.stash.get(NOTES, [])]

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        for kind, news in news_in(report):
            if kind == "waiting":
                self.announce(news)
            elif kind in ("results", "passed-over"):
                key = report.nodeid if kind == "results" else ""
                self.by_test[key] = [Result.from_data(data) for data in news]

    def announce(self, work: str) -> None:
        reporter = self.config.pluginmanager.getplugin("terminalreporter")
        if work not in self.announced and reporter and self.config.option.verbose >= 0:
            self.announced.add(work)
            reporter.write_line(printable(f"{work} ..."))
            reporter.flush()

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        options = self.config.option
        if options.collectonly or exitstatus == pytest.ExitCode.USAGE_ERROR:
            return
        in_order = (result for _, results in sorted(self.by_test.items()) for result in results)
        self.results = sorted(in_order, key=lambda result: result.path)
        is_quiet = exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)
        # --last-failed rightly leaves out the checks that passed.
        if (
            is_quiet
            and not any(each.was_checked for each in self.results)
            and not getattr(options, "lf", False)
        ):
            self.results.append(nothing_checked(self.results))
            self.notes += str(self.results[-1].findings[0]).split("\n")
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
        try:
            self._write_files()
        except OSError as error:
            self.notes.append(f"error: a report could not be written: {error}")
            session.exitstatus = pytest.ExitCode.USAGE_ERROR

    def _write_files(self) -> None:
        if self.config.option.skills_json:
            path = self.config.invocation_params.dir / self.config.option.skills_json
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, json.dumps(json_report(self.results), indent=2).encode() + b"\n")
        if _on_github() and os.environ.get("GITHUB_STEP_SUMMARY"):
            with open(os.environ["GITHUB_STEP_SUMMARY"], "a", encoding="utf-8") as summary:
                summary.write(github.job_summary(self.results))

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if not (self.results or self.notes):
            return
        width = self.config.get_terminal_writer().fullwidth
        in_full = self.config.option.verbose > 0
        warnings = [*map(printable, self.notes), *terminal.warnings(self.results, in_full=in_full)]
        table = terminal.summary(self.results, width, in_full=in_full)
        for title, lines in (("skills warnings", warnings), ("skills", table)):
            if lines:
                terminalreporter.section(title)
                terminalreporter.line("\n".join(lines))
        if _on_github():
            workspace = Path(os.environ.get("GITHUB_WORKSPACE", self.config.invocation_params.dir))
            for annotation in github.annotations(self.results, posix(workspace.resolve())):
                terminalreporter.line(annotation)


def _on_github() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"
