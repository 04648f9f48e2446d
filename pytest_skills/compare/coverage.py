"""What a run can say of an earlier state, and what it did not or could not look at."""

from collections.abc import Collection
from typing import NamedTuple

from pytest_skills.base.codes import UNCHECKED_CODES
from pytest_skills.base.paths import within
from pytest_skills.base.records import Report
from pytest_skills.expectations.state import UNNAMED, Way
from pytest_skills.repository import samples
from pytest_skills.repository.hidden import HIDDEN_FOLDER
from pytest_skills.routes import copy, project


class Narrowing(NamedTuple):
    """How the user has limited a run."""

    # It is of a part of the project, or of given artifacts.
    is_partial: bool = False
    # The only skills that were selected, and the only clients that were named by an option.
    skills: Collection[str] | None = None
    clients: Collection[str] | None = None


class Coverage:
    def __init__(self, report: Report, narrowing: Narrowing) -> None:
        self.narrowing = narrowing
        self.is_partial = narrowing.is_partial or report.is_partial
        self.deliveries = {(record.route, record.name): record for record in report.deliveries}
        self._followed = {Way(o.skill, o.route, o.delivery) for o in report.outcomes}
        self._checked = {skill.name for skill in report.skills if not skill.passed_over}
        self._hidden = [entry.path for entry in report.not_checked if entry.kind == HIDDEN_FOLDER]
        exempt = {entry.path for entry in report.not_checked if entry.reason == samples.EXEMPT}
        self.exempt = {
            skill.name for skill in report.skills if skill.path in exempt
        } - self._checked
        self._find_unknown(report)

    def is_asked_about(self, way: Way) -> bool:
        """Return whether the user's limits leave the skill on that delivery in the run."""
        if self.narrowing.skills is not None and way.skill not in self.narrowing.skills:
            return False
        if not self.narrowing.is_partial or way in self._followed:
            return True
        record = self.deliveries.get(way[1:])
        return record.is_whole if record else not way.route and way.skill in self._checked

    def is_known(self, way: Way, path: str = "") -> bool:
        """Return whether nothing kept the run from seeing the skill, which lay at `path`."""
        is_gone = way[1:] not in self.deliveries
        if way[1:] in self._unknown_deliveries or way.skill in self._unknown_skills:
            return False
        if is_gone and way.route in self._unknown_routes:
            return False
        if way in self._followed or not way.route:
            return way.skill in self._checked or not self._hides_skills
        if path and not self._has_unreadable:
            return not any(within(path, hidden) for hidden in self._hidden)
        directory = project.directory_of(way.delivery) if way.route == project.NAME else None
        if directory and not self._has_unreadable:
            # The clients' folders of a directory all have names that start with a dot.
            own = f"{directory}/.".removeprefix("./")
            return not any(within(directory, at) or at.startswith(own) for at in self._hidden)
        return not (self._hides_skills or (self._hidden and way.route == copy.NAME))

    def covers(self, way: Way) -> bool:
        return self.is_asked_about(way) and self.is_known(way)

    def _find_unknown(self, report: Report) -> None:
        self._has_unreadable = False
        unpacked = (o for o in report.outcomes if o.step == "packed" and o.code in UNCHECKED_CODES)
        self._unknown_deliveries = {(outcome.route, outcome.delivery) for outcome in unpacked}
        self._unknown_skills: set[str] = set()
        paths = {skill.path for skill in report.skills}
        for finding in (f for f in report.findings if f.code == "could-not-check"):
            if finding.route and finding.path not in paths:
                self._unknown_deliveries.add((finding.route, finding.delivery or ""))
            elif finding.route == copy.NAME:
                # Its file cannot be read, so even its name may be another.
                self._unknown_skills.add(finding.skill)
            elif not finding.route and finding.skill != "real-clients":
                # A folder or an archive that cannot be read may hold any skill.
                self._has_unreadable = True
        self._hides_skills = report.is_partial or self._has_unreadable
        # A package whose manifest cannot be read has lost its name too.
        self._unknown_routes = {route for route, _ in self._unknown_deliveries}
        self._unknown_deliveries |= {(route, UNNAMED) for route in self._unknown_routes}
        if self._unknown_routes:
            self._unknown_deliveries.add((UNNAMED, UNNAMED))
