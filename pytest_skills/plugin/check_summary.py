"""On the controller: gathering the checks' reports, and writing every output from them."""

from __future__ import annotations

import json
import sys
from collections.abc import Generator

import pytest

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.files import write_whole
from pytest_skills.base.records import NotChecked, Report, combined, from_data
from pytest_skills.base.text import printable, quoted_lines
from pytest_skills.engine.plan import no_skill_checked
from pytest_skills.plugin.only import NOTES
from pytest_skills.plugin.repeated_failures import tell_each_cause_once
from pytest_skills.plugin.selection import asks_for_checks
from pytest_skills.plugin.shared import REAL_CLIENTS_ID, news_in
from pytest_skills.plugin.terminal import Terminal
from pytest_skills.report import github_actions, text
from pytest_skills.report.as_json import json_report
from pytest_skills.report.destination import (
    check_json_path,
    check_page_path,
    check_paths,
    check_sarif_path,
)
from pytest_skills.report.lines import paragraphs
from pytest_skills.settings.options import CheckOptions


def check_report_paths(config: pytest.Config) -> None:
    """Refuse, before any work, a report's path at which writing would destroy something."""
    start = config.invocation_params.dir
    guards = {"json": check_json_path, "html": check_page_path, "sarif": check_sarif_path}
    given = {kind: config.getoption(f"skills_{kind}") for kind in guards}
    try:
        check_paths(
            (f"--skills-{kind}", start / name, guards[kind]) for kind, name in given.items() if name
        )
    except SkillsError as error:
        raise pytest.UsageError(f"pytest-skills: {quoted_lines(str(error))}") from None


class CheckSummary:
    def __init__(self, config: pytest.Config, options: CheckOptions) -> None:
        self.config = config
        self.options = options
        self.untested = Report()
        self.planned: list[str] = []
        self.by_test: dict[str, Report] = {}
        self.failed: dict[str, pytest.TestReport] = {}
        self.announced: set[str] = set()
        self.report: Report | None = None
        self.failed_ids: set[str] = set()
        # Of the run itself, and so of no test.
        self.own_failure = Report()

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed:
            self.failed_ids.add(report.nodeid)
        for kind, news in news_in(report):
            if kind == "waiting":
                self.announce(news)
            elif kind == "plan":
                self.untested, self.planned = from_data(news[0]), news[1]
            elif kind == "report":
                self.by_test[news[0]] = from_data(news[1])
                if report.failed:
                    self.failed[news[0]] = report

    @property
    def _other_failures(self) -> int:
        """Return how many checks failed with no finding: one that broke, or the real clients'."""
        ours = self.failed_ids & {*self.planned, REAL_CLIENTS_ID}
        return len(ours - self.failed.keys())

    def announce(self, work: str) -> None:
        reporter = self.config.pluginmanager.getplugin("terminalreporter")
        if work not in self.announced and reporter and self.config.option.verbose >= 0:
            self.announced.add(work)
            reporter.write_line(printable(f"{work} ..."))
            reporter.flush()

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session, exitstatus: int) -> None:
        flags = self.config.option
        if flags.collectonly or exitstatus == pytest.ExitCode.USAGE_ERROR:
            return
        report = self._whole()
        is_quiet = exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)
        none_checked = all(skill.passed_over for skill in report.skills)
        if is_quiet and none_checked and self._owes_a_skill():
            self.own_failure = no_skill_checked(report, self.options)
            report = combined([report, self.own_failure])
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
        elif is_quiet and not self.by_test:
            report.notes.append("this run left out the checks of skills")
        self.report = report
        try:
            self._write_files(report)
        except OSError as error:
            report.notes.append(f"error: a report could not be written: {error}")
            session.exitstatus = pytest.ExitCode.USAGE_ERROR

    def _owes_a_skill(self) -> bool:
        """Whether checking no skill is a failure, and not what the user chose."""
        flags = self.config.option
        # These rightly leave out the checks that passed.
        if getattr(flags, "lf", False) or getattr(flags, "stepwise", False):
            return False
        ran_every_check = bool(self.planned) and all(test in self.by_test for test in self.planned)
        return ran_every_check or asks_for_checks(self.config)

    def _whole(self) -> Report:
        notes = Report(notes=[f"warning: {note}" for note in self.config.stash.get(NOTES, [])])
        parts = [self.by_test[test] for test in self.planned if test in self.by_test]
        report = combined([notes, self.untested, *parts])
        if unrun := [test for test in self.planned if test not in self.by_test]:
            reason, remedy = "that did not run", "select every check"
            report.not_checked += [NotChecked(test, reason, remedy, "check") for test in unrun]
            # An exemption may be for one of those.
            report.exempted = {entry: used for entry, used in report.exempted.items() if used}
        return report

    def _write_files(self, report: Report) -> None:
        if self.config.option.skills_json:
            path = self.config.invocation_params.dir / self.config.option.skills_json
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, json.dumps(json_report(report), indent=2).encode() + b"\n")
        if self.config.option.skills_html:
            from pytest_skills.report import page

            path = self.config.invocation_params.dir / self.config.option.skills_html
            page.write(path, report, self.options.settings, self.config.rootpath)
        if self.config.option.skills_sarif:
            from pytest_skills.report import sarif

            sarif.write(self.config.invocation_params.dir / self.config.option.skills_sarif, report)
        if github_actions.is_active():
            github_actions.write_job_summary(
                report, self.options.settings, other_failures=self._other_failures
            )

    @pytest.hookimpl(wrapper=True, tryfirst=True, specname="pytest_terminal_summary")
    def pytest_terminal_summary_before_failures(
        self, terminalreporter: pytest.TerminalReporter
    ) -> Generator[None]:
        failures = [(self.failed[test], self.by_test[test]) for test in self.failed]
        tell_each_cause_once(failures, self.options.settings, Terminal(terminalreporter))
        return (yield)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        report, terminal = self.report, Terminal(terminalreporter)
        if report is None or report == Report():
            return
        settings, in_full = self.options.settings, terminal.in_full
        terminal.section("skills warnings", text.warnings(report, settings, in_full=in_full))
        terminal.section(
            "skills failed", text.failures(self.own_failure, settings, in_full=in_full)
        )
        parts = [text.summary(report, terminal.width, in_full=in_full)]
        if self.by_test or report.findings or self._other_failures:
            parts.append([text.verdict_line(report, other_failures=self._other_failures)])
        terminal.section("skills", paragraphs(parts))
        if github_actions.is_active():
            terminalreporter.flush()
            github_actions.write_annotations(report, settings, sys.stdout)
