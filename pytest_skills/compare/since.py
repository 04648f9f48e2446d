"""Judging a change: old findings are known, and what arrived before must arrive still."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace

from pytest_skills.base.problem import Location, Problem
from pytest_skills.base.records import Finding, NotChecked, PluginSkill, Report, combined
from pytest_skills.compare.changes import Comparison
from pytest_skills.compare.coverage import Coverage, Narrowing
from pytest_skills.compare.deleted_files import DeletedFiles
from pytest_skills.compare.losses import Earlier, in_words, losses
from pytest_skills.compare.sides import Side
from pytest_skills.compare.started import Started
from pytest_skills.discovery.observation import fault
from pytest_skills.discovery.verdict import DOCUMENTED
from pytest_skills.engine.grade import grade
from pytest_skills.expectations.state import UNNAMED, State, Way, client_name, fault_of, state_of
from pytest_skills.repository.hidden import HIDDEN_FOLDER
from pytest_skills.repository.skill import Subject
from pytest_skills.routes.package.artifact import ROUTES
from pytest_skills.settings.options import CheckOptions

_LINE_NUMBER = re.compile(r":\d+")


def changes_between(
    old: Side, new: Side, options: CheckOptions, started: Started | None = None
) -> Report:
    """Return a report of the changes alone, and of what could not be compared."""
    before, after = old.report, new.report
    if old.is_package or new.is_package:
        before, after = _shipped_alike(before, after)
    narrowing = Narrowing(clients=options.clients_of_option)
    comparison = Comparison(state_of(before), after, narrowing, started)
    earlier = Coverage(before, Narrowing())
    changes = [
        change
        for change in comparison.changes
        if change.kind != "gained"
        or earlier.is_known(Way(change.skill, change.route, change.delivery), change.path)
    ]
    for change in changes:
        change.route, change.delivery = (
            n.replace(UNNAMED, "") for n in (change.route, change.delivery)
        )
    report = Report(changes=changes, since=old.name)
    unknown = [finding.path for finding in before.findings if finding.code == "could-not-check"]
    reason = f"that could not be checked in {old.name}, and so not compared with it"
    report.not_checked += [NotChecked(path, reason) for path in unknown]
    reason = f"that arrived in {old.name}, and could not be checked now"
    report.not_checked += [NotChecked(way.skill, reason) for way in comparison.unknown]
    hidden = (entry for entry in before.not_checked if entry.kind == HIDDEN_FOLDER)
    report.not_checked += [entry for entry in hidden if entry not in after.not_checked]
    is_unsure = any(finding.code == "could-not-check" for finding in after.findings)
    report.is_partial = bool(report.not_checked) or is_unsure or before.is_partial
    return report


class Since:
    def __init__(self, old: Side, options: CheckOptions) -> None:
        self._old, self._options = old, options
        self._state = state_of(old.report)
        self._deleted_files = DeletedFiles(old, options)
        self._causes: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for finding in old.report.findings:
            self._causes[_likeness(finding)].append(_LINE_NUMBER.sub("", finding.cause))

    @property
    def state(self) -> State:
        return self._state

    def mark_known(self, report: Report) -> Report:
        """Mark what the old side has too. Where there are more now, the new words are not known."""
        known = [finding for finding in report.findings if self._state.knows(finding)]
        counts = Counter(map(_likeness, known))
        for finding in known:
            causes, words = (
                self._causes.get(_likeness(finding)),
                _LINE_NUMBER.sub("", finding.cause),
            )
            has_no_more = not causes or counts[_likeness(finding)] <= len(causes)
            finding.known |= has_no_more or any(words in cause for cause in causes or ())
        self._deleted_files.add_to(report)
        return report

    def compare(self, new: Side, started: Started | None, *, has_expected_file: bool) -> Report:
        """Return the changes, and the findings that only a comparison can make."""
        report, name = changes_between(self._old, new, self._options, started), self._old.name
        paths = {skill.name: skill.path for skill in self._old.report.skills}
        earlier = Earlier(
            lambda clients, way: f"reached {clients}{in_words(way)} in {name}, and no longer does",
            path_of=lambda skill: paths.get(skill, ""),
        )
        changes = [
            replace(change, route=change.route or UNNAMED, delivery=change.delivery or UNNAMED)
            # The file tells of each loss that its author has not accepted.
            for change in (() if has_expected_file else report.changes)
        ]
        lost = losses(changes, new.report, self._options, earlier)
        return combined([report, *lost, *self._stale_versions(new.report)])

    def _stale_versions(self, report: Report) -> Iterator[Report]:
        before, after = (_by_plugin(side.plugins) for side in (self._old.report, report))
        for key, skills in after.items():
            now, earlier = skills[0], before.get(key)
            if not earlier or earlier[0].version != now.version:
                continue
            if sorted(skill.digest for skill in earlier) != sorted(s.digest for s in skills):
                cause = f'its version is "{now.version}" as in {self._old.name}, and users update'
                cause += " only to a new version"
                fix = f'raise "version" in {now.file}, or take it out so that each commit is one'
                at = Location(now.real_file, now.line)
                problem = Problem("stale-version", cause, fix, DOCUMENTED, at)
                subject = Subject(name=now.plugin, path=now.file, shown=f"the plugin {now.plugin}")
                subject.spellings = [skill.path for skill in skills]
                stale = fault("", "has changed skills that its users will not get", problem)
                graded = grade(subject, self._options, str, faults=[stale])
                for finding in graded.findings:
                    finding.file = now.file
                yield graded


def _likeness(finding: Finding) -> tuple[str, ...]:
    """Return what findings share that only their words tell apart."""
    way, *rest = fault_of(finding)
    return finding.skill, way.route, *map(str, rest), client_name(finding.client or "")


def _shipped_alike(old: Report, new: Report) -> tuple[Report, Report]:
    """Return what both sides ship: by the packages that they share, or else by any package."""
    routes = ROUTES.values()
    old_names, new_names = ({(d.route, d.name) for d in r.deliveries} for r in (old, new))
    shared = {name for name in old_names & new_names if name[0] in routes}

    def shipped(report: Report) -> Report:
        if shared:
            outcomes = [o for o in report.outcomes if (o.route, o.delivery) in shared]
        else:
            packed = (o for o in report.outcomes if o.route in (*routes, UNNAMED))
            outcomes = [replace(outcome, delivery=UNNAMED) for outcome in packed]
        return replace(report, outcomes=outcomes)

    return shipped(old), shipped(new)


def _by_plugin(skills: list[PluginSkill]) -> dict[tuple[str, str], list[PluginSkill]]:
    plugins: dict[tuple[str, str], list[PluginSkill]] = defaultdict(list)
    for skill in skills:
        plugins[skill.route, skill.plugin].append(skill)
    return plugins
