"""What the page's table holds: for each skill and client, the journey on each route."""

from collections import defaultdict
from typing import NamedTuple

from pytest_skills.base.codes import ARRIVING, UNCHECKED_CODES
from pytest_skills.base.records import Finding, Outcome, Report, SkillRecord
from pytest_skills.report.grid import client_order, heading_of, in_words

_STEPS = ("packed", "installed", "loaded", "shown")
_FIRST_STEP = {"npm": "packed", "wheel": "packed", "project": "loaded", "copy": "loaded"}
_LOST_AT = {"file-not-in-artifact": "packed", "file-not-installed": "installed"}
# Worst first.
_TONES = ("fail", "warn", "known", "unsure", "ok", "absent")


class Journey(NamedTuple):
    heading: str
    word: str
    tone: str
    # Each step's name, with "done", "lost" or a few words on why it is neither.
    steps: list[tuple[str, str]]
    cause: str
    fix: str
    evidence: str


class Row(NamedTuple):
    skill: SkillRecord
    tone: str
    # One list for each client, worst first; empty where no route leads to it.
    cells: list[list[Journey]]


class Table(NamedTuple):
    clients: list[str]
    rows: list[Row]


def skills_table(report: Report) -> Table:
    """Skills in trouble come first."""
    findings: dict[tuple[str, str], list[Finding]] = defaultdict(list)
    for finding in report.findings:
        findings[finding.path, finding.skill].append(finding)
    journeys: dict[tuple[str, str, str], list[Journey]] = defaultdict(list)
    for each in report.outcomes:
        journey = _journey(each, findings[each.path, each.skill], heading_of(each.route, report))
        journeys[each.path, each.skill, each.client].append(journey)
    clients = sorted({outcome.client for outcome in report.outcomes}, key=client_order)
    rows = []
    for skill in (each for each in report.skills if not each.passed_over):
        cells = [
            sorted(journeys[skill.path, skill.name, client], key=lambda j: _TONES.index(j.tone))
            for client in clients
        ]
        tones = [cell[0].tone for cell in cells if cell]
        tones += map(_tone, findings[skill.path, skill.name])
        rows.append(Row(skill, min(tones, key=_TONES.index, default="unsure"), cells))
    rows.sort(key=lambda row: _TONES.index(row.tone))
    return Table(clients, rows)


def _journey(outcome: Outcome, findings: list[Finding], heading: str) -> Journey:
    telling = (
        each
        for each in findings
        if (each.route, each.delivery) == (outcome.route, outcome.delivery)
        and each.client in (None, outcome.client)
        and (each.code == outcome.code or each.client)
    )
    finding = next(telling, None)
    word = in_words(outcome.code)
    if outcome.code in UNCHECKED_CODES:
        tone = "unsure"
    else:
        tone = _tone(finding) if finding else "ok" if outcome.code in ARRIVING else "absent"
    return Journey(
        _heading(outcome, heading),
        "if copied" if outcome.route == "copy" and outcome.code == "found" else word,
        tone,
        _steps(outcome),
        (finding.message if finding.about else finding.cause) if finding else outcome.cause,
        finding.fix if finding else outcome.fix,
        (finding.evidence if finding else None) or outcome.evidence,
    )


def _heading(outcome: Outcome, of_route: str) -> str:
    if outcome.route == "copy" or not outcome.via:
        return of_route
    return f"{'in the project' if outcome.route == 'project' else 'installed'} {outcome.via}"


def _steps(outcome: Outcome) -> list[tuple[str, str]]:
    first = _STEPS.index(_FIRST_STEP.get(outcome.route, "installed"))
    if outcome.code in ARRIVING and outcome.step != "shown":
        return [*((step, "done") for step in _STEPS[first:-1]), ("shown", outcome.shown)]
    last = _STEPS.index(_LOST_AT.get(outcome.code, outcome.step))
    there = "not checked" if outcome.code in UNCHECKED_CODES else "lost"
    return [
        (step, "done" if number < last else there if number == last else "not reached")
        for number, step in enumerate(_STEPS)
        if number >= min(first, last)
    ]


def _tone(finding: Finding) -> str:
    return "known" if finding.known else finding.level
