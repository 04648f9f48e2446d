"""Keeping pytest's list of failures from telling one cause once for each skill."""

import pytest

from pytest_skills.base.records import Report
from pytest_skills.plugin.terminal import Terminal
from pytest_skills.report.groups import Group, describe, grouped
from pytest_skills.report.lines import paragraphs
from pytest_skills.settings.values import Settings


def tell_each_cause_once(
    failures: list[tuple[pytest.TestReport, Report]], settings: Settings, terminal: Terminal
) -> None:
    """Give each cause to the first test that it fails. JUnit has had the full texts already."""
    failures = sorted(failures, key=lambda failure: failure[0].nodeid)
    tests = {id(finding): test for test, report in failures for finding in report.findings}
    findings = (each for _, report in failures for each in report.findings if each.fails)
    told: dict[str, list[Group]] = {}
    teller: dict[str, str] = {}
    for group in grouped(findings):
        first = tests[id(group.findings[0])].nodeid
        told.setdefault(first, []).append(group)
        teller |= {tests[id(finding)].nodeid: first for finding in group.findings}
    for test, _ in failures:
        if test.nodeid in told:
            parts = (describe(g, settings, in_full=terminal.in_full) for g in told[test.nodeid])
            test.longrepr = terminal.text(paragraphs(parts), coloured=False).rstrip("\n")
        elif test.nodeid in teller:
            test.longrepr = f"same cause as {teller[test.nodeid]}"
            # pytest's own mark for a failure that needs no section; the short summary keeps it.
            vars(test)["_pdbshown"] = True
