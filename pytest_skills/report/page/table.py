"""What the page's table holds: a row for each skill, and a cell for each client."""

from collections import defaultdict
from typing import NamedTuple

from pytest_skills.base.records import Finding, Report
from pytest_skills.report.grid import client_order
from pytest_skills.report.page.journeys import Journey, journey, lost_journey
from pytest_skills.report.page.problems import TONES, Problem, problems, tone_of, worst

# A skill's path and name.
_Skill = tuple[str, str]
# The journeys of one skill to one client, the worst first.
Panel = tuple[Journey, ...]


class Cell(NamedTuple):
    word: str
    tone: str
    codes: list[str]
    # Its place in `Table.panels`.
    panel: int


class Row(NamedTuple):
    number: int
    name: str
    path: str
    description: str
    tone: str
    problems: tuple[Problem, ...]
    # None where no delivery leads to the client.
    cells: list[Cell | None]


class Table(NamedTuple):
    clients: list[str]
    rows: list[Row]
    # Cells that read alike share a panel, which keeps the page of a large collection small.
    panels: list[Panel]

    @property
    def codes(self) -> list[str]:
        """Return each code by which rows can be chosen."""
        codes = {code for panel in self.panels for way in panel for code in way.codes}
        return sorted(codes | {problem.code for row in self.rows for problem in row.problems})


def skills_table(report: Report, *, losses_fail: bool) -> Table:
    """Return the table, with the skills in trouble first, and a row for each removed skill."""
    findings: dict[_Skill, list[Finding]] = defaultdict(list)
    for finding in report.findings:
        findings[finding.path, finding.skill].append(finding)
    descriptions = {(s.path, s.name): s.description for s in report.skills if not s.passed_over}
    journeys: dict[tuple[_Skill, str], list[Journey]] = defaultdict(list)
    vias: dict[tuple[str, str], set[str]] = defaultdict(set)
    for outcome in report.outcomes:
        vias[outcome.path, outcome.delivery].add(outcome.via)
    for outcome in report.outcomes:
        skill = outcome.path, outcome.skill
        way = journey(outcome, findings[skill], vias[outcome.path, outcome.delivery])
        journeys[skill, outcome.client].append(way)
    for change in (change for change in report.changes if change.kind == "lost"):
        skill = change.path or change.skill, change.skill
        descriptions.setdefault(skill, "")
        lost = lost_journey(change, report.since, findings[skill], fails=losses_fail)
        # Of two that are equally grave, the cell shows the change.
        journeys[skill, change.client].insert(0, lost)
    clients = sorted({client for _, client in journeys}, key=client_order)
    panels: dict[Panel, int] = {}
    rows = []
    for number, (skill, description) in enumerate(descriptions.items()):
        cells = [_cell(journeys[skill, client], panels) for client in clients]
        tone = worst([*(cell.tone for cell in cells if cell), *map(tone_of, findings[skill])])
        path, name = skill
        rows.append(Row(number, name, path, description, tone, problems(findings[skill]), cells))
    rows.sort(key=lambda row: TONES.index(row.tone))
    return Table(clients, rows, list(panels))


def _cell(journeys: list[Journey], panels: dict[Panel, int]) -> Cell | None:
    if not journeys:
        return None
    panel = tuple(sorted(journeys, key=lambda way: TONES.index(way.tone)))
    codes = list(dict.fromkeys(code for way in panel for code in way.codes))
    return Cell(panel[0].word, panel[0].tone, codes, panels.setdefault(panel, len(panels)))
