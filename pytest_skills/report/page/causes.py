"""The page's cards: one for each cause, which between them hold every finding."""

from typing import NamedTuple

from pytest_skills.base.codes import CODES
from pytest_skills.base.records import Finding, Report
from pytest_skills.base.text import count
from pytest_skills.report.exemptions import how_to_exempt
from pytest_skills.report.groups import grouped, to_tell
from pytest_skills.report.page.problems import Problem, problems, tone_of
from pytest_skills.report.page.table import Row
from pytest_skills.settings.values import Settings


class Cause(NamedTuple):
    title: str
    # One finding's effect, where the title, the cause or the fix needs it.
    example: str
    # The card tells this one's cause and fix, and then lists them all.
    first: Problem
    problems: tuple[Problem, ...]
    size: int
    may_be_accepted: bool
    how_to_exempt: str
    skills: list[Row]


def causes(report: Report, settings: Settings, rows: list[Row]) -> list[Cause]:
    """Return the failures, then the warnings, then what is known."""
    told = to_tell(report.findings)
    known = (finding for finding in report.findings if finding.known)
    groups = [list(group.findings) for group in (*grouped(told), *grouped(known))]
    # A loss that only repeats the cause of a failure goes on that failure's card.
    by_cause = {(f.skill, f.cause): group for group in groups for f in group if f.fails}
    placed = {id(finding) for group in groups for finding in group}
    for finding in report.findings:
        if id(finding) not in placed:
            if group := by_cause.get((finding.skill, finding.cause)):
                group.append(finding)
            else:
                groups.append([finding])
    row_of = {(row.path, row.name): row for row in rows}
    return [_cause(group, settings, row_of) for group in groups]


def _cause(findings: list[Finding], settings: Settings, rows: dict[tuple[str, str], Row]) -> Cause:
    first, listed = findings[0], problems(findings)
    size = sum(len(problem.headlines) for problem in listed)
    is_new = tone_of(first) != "known"
    entries = list(dict.fromkeys(f.exemption for f in findings if f.exemption and is_new))
    subjects = dict.fromkeys((finding.path, finding.skill) for finding in findings)
    skills = [rows[subject] for subject in subjects if subject in rows]
    is_alike = len(skills) == size and all(
        finding.effect == first.effect and not finding.about for finding in findings
    )
    if size == 1:
        title = first.headline
    elif is_alike:
        title = f"Each of {count(size, 'skill')} {first.effect}"
    else:
        title = CODES[first.code].meaning if first.code in CODES else first.code
    return Cause(
        title,
        "" if size == 1 or (is_alike and len(listed) == 1) else listed[0].headlines[0],
        listed[0],
        listed,
        size,
        is_new and any(finding.may_be_meant for finding in findings),
        how_to_exempt(entries, settings) if entries else "",
        skills,
    )
