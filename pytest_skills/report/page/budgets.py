"""The page's bars: how full each client's list for its model is, and who pays for it."""

from collections import defaultdict
from typing import NamedTuple

from pytest_skills.base.records import BY_NAME_ONLY, CUT_SHORT, KEPT_BACK, BudgetUse, Report
from pytest_skills.discovery.listing import OVER_BUDGET
from pytest_skills.report.grid import client_order

_LOSSES = {
    KEPT_BACK: "Dropped from the list",
    BY_NAME_ONLY: "Sent with no description",
    CUT_SHORT: "Sent with the description cut short",
}


class Bar(NamedTuple):
    use: BudgetUse
    # The names of the skills, under the words for what they lose.
    losers: dict[str, list[str]]

    @property
    def tone(self) -> str:
        is_fine = self.use.sends_descriptions and self.use.needed <= self.use.budget
        return "ok" if is_fine and not self.losers else "warn"

    def percent(self, amount: int) -> str:
        """Return the share of the bar, which is as long as the budget or the need."""
        return f"{100 * amount / max(self.use.needed, self.use.budget, 1):.1f}%"


def budgets(report: Report) -> list[list[Bar]]:
    """Return each client's bars, one for each set of skills, with the fullest first."""
    # An outcome has one code, so that of a skill which also lacks a file does not tell.
    crowded = {
        (finding.path, finding.route, finding.delivery, finding.client)
        for finding in report.findings
        if finding.code == OVER_BUDGET
    }
    losers: dict[tuple[str, str, str], dict[str, list[str]]] = defaultdict(dict)
    for outcome in report.outcomes:
        way = outcome.path, outcome.route, outcome.delivery, outcome.client
        if outcome.code == OVER_BUDGET or (way in crowded and outcome.shown in _LOSSES):
            loss = _LOSSES.get(outcome.shown, "Left with no room")
            of_set = losers[outcome.client, outcome.route, outcome.via]
            of_set.setdefault(loss, []).append(outcome.skill)
    bars: dict[str, list[Bar]] = defaultdict(list)
    for use in sorted(report.budgets, key=lambda use: -use.needed / max(use.budget, 1)):
        bars[use.client].append(Bar(use, losers[use.client, use.route, use.via]))
    return [bars[client] for client in sorted(bars, key=client_order)]
