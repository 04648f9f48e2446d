"""What `accept` prints: the failures that it accepts, and the lines that it adds and drops."""

from typing import NamedTuple

from pytest_skills.base.records import Finding, Report
from pytest_skills.base.text import count, printable
from pytest_skills.report import text
from pytest_skills.report.groups import describe, grouped
from pytest_skills.report.lines import Line, paragraphs
from pytest_skills.settings.values import Settings

_MAX_ADDED = 40


class Acceptance(NamedTuple):
    file: str
    is_written: bool
    failures: list[Finding]
    # Each starts with "+ " or "- ".
    lines: list[str]
    # Those that went with their lines.
    comments: list[str]
    # What can never be accepted.
    left: Report


def describe_acceptance(acceptance: Acceptance, settings: Settings, *, in_full: bool) -> list[Line]:
    failures = [
        describe(group, settings, in_full=in_full, with_exemption=False)
        for group in grouped(acceptance.failures)
    ]
    unknown = text.failures(acceptance.left, settings, in_full=in_full)
    comments = [Line(printable(f"  {comment}"), wraps=False) for comment in acceptance.comments]
    return paragraphs(
        [
            [Line("These failures are now accepted, and no longer fail:", "heading")]
            * bool(failures),
            *failures,
            _lines(acceptance.lines, in_full),
            [Line("These comments went with their lines:", "heading"), *comments]
            if comments
            else [],
            [Line("These cannot be accepted, and their lines stay as they were:", "heading")]
            * bool(unknown),
            unknown,
            text.warnings(acceptance.left, settings, in_full=in_full),
            [Line(printable(_closing(acceptance)), "heading", 2)],
        ]
    )


def _lines(lines: list[str], in_full: bool) -> list[Line]:
    """Return every dropped line, since each is a loss, and the first of the added ones."""
    hidden = set() if in_full else set([line for line in lines if line[0] == "+"][_MAX_ADDED:])
    shown = [
        Line(printable(line), "ok" if line[0] == "+" else "fail", wraps=False)
        for line in lines
        if line not in hidden
    ]
    return (
        [*shown, Line(f"and {count(len(hidden), 'more added line')}; -v shows all")]
        if hidden
        else shown
    )


def _closing(acceptance: Acceptance) -> str:
    if not acceptance.is_written:
        return (
            "Nothing changed." if acceptance.left.findings else f"{acceptance.file} is up to date."
        )
    added = sum(line[0] == "+" for line in acceptance.lines)
    dropped = len(acceptance.lines) - added
    counts = f"{count(added, 'line')} added and {dropped:,} dropped"
    return f"Wrote {acceptance.file}, with {counts}. Commit it."
