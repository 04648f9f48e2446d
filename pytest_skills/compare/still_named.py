"""Failing a change that takes away a skill which something still names."""

from functools import cached_property
from pathlib import Path

from pytest_skills.base.codes import NAMES_MISSING_SKILL
from pytest_skills.base.paths import basename
from pytest_skills.base.records import Finding, Report, combined
from pytest_skills.compare.changes import REMOVED
from pytest_skills.engine.grade import grade
from pytest_skills.expectations.state import State
from pytest_skills.repository.contents import Contents
from pytest_skills.repository.repository import repositories_at
from pytest_skills.rules.names.calls import Calls
from pytest_skills.settings.options import CheckOptions


class StillNamed:
    """The repository is read again only if a name leads nowhere, or a skill was deleted."""

    def __init__(self, folders: list[Path], options: CheckOptions) -> None:
        self._folders, self._options, self._start = folders, options, Path.cwd()

    def fail_taken_away(self, report: Report, old: State) -> None:
        """Make a failure of each new finding whose missing skill arrived in the `old` state."""
        named = [f for f in report.findings if f.code == NAMES_MISSING_SKILL and not f.known]
        gone = self._gone(old) if named else set()
        for finding in named:
            if basename(finding.about or "") in gone:
                _fail(finding)

    def calls_to_removed(self, compared: Report, new: Report) -> Report:
        """Return a failure for each call `/name` to a skill that the comparison finds deleted."""
        removed = [change for change in compared.changes if change.after == REMOVED]
        names = {name for change in removed for name in (change.skill, basename(change.path))}
        checked = {skill.path for skill in new.skills if not skill.passed_over}
        parts = []
        for contents in self._contents if names else ():
            calls, show = Calls(contents, self._options), contents.repository.show
            for skill in (skill for skill in contents.skills if skill.path in checked):
                faults = calls.to_deleted(skill, names)
                parts.append(grade(skill, self._options, show, faults=faults))
        report = combined(parts)
        for finding in report.findings:
            _fail(finding)
        return report

    def _gone(self, old: State) -> set[str]:
        """Return the names and the folders' names of the skills that are not where they were."""
        now = [(c.repository.show, skill) for c in self._contents for skill in c.skills]
        names = {skill.name for _, skill in now}
        paths = {show(folder) for show, skill in now for folder in skill.folders}
        gone = set()
        for way, by_client in old.arrivals.items():
            # The file of expected skills has no paths.
            for path in {arrival.path for arrival in by_client.values() if arrival.reach}:
                if way.skill not in names or (path and path not in paths):
                    gone |= {way.skill, basename(path)}
        return gone

    @cached_property
    def _contents(self) -> list[Contents]:
        repositories = repositories_at(self._folders, self._options, self._start)
        return [Contents(repository, self._options) for repository in repositories]


def _fail(finding: Finding) -> None:
    finding.level, finding.is_strict_only = "fail", False
    finding.effect = finding.effect.replace("is not there", "is no longer there")
