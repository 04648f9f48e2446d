"""Judging a change: old findings are known, and what arrived before must arrive still."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from pytest_skills.base.codes import NO_LONGER_ARRIVES
from pytest_skills.base.problem import Location, Problem
from pytest_skills.base.records import Change, Finding, NotChecked, PluginSkill, Report, combined
from pytest_skills.compare.changes import NO_ROUTE, REMOVED, changes_between
from pytest_skills.compare.sides import Side
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.discovery.verdict import DOCUMENTED
from pytest_skills.engine.grade import grade
from pytest_skills.repository import samples
from pytest_skills.repository.skill import Subject
from pytest_skills.settings.options import CheckOptions

_Key = tuple[str, str, str | None]
_LINE_NUMBER = re.compile(r":\d+")


def judged_since(old: Side, new: Side, options: CheckOptions) -> Report:
    since = Since(old, options, {skill.path for skill in new.report.skills})
    return combined([since.mark_known(new.report), since.compare(new)])


class Since:
    def __init__(self, old: Side, options: CheckOptions, present: set[str]) -> None:
        """`present` has the path of each skill that there is now."""
        self._old, self._options, self._present = old, options, present
        self._findings: dict[_Key, list[Finding]] = defaultdict(list)
        for finding in old.report.findings:
            self._findings[_key(finding)].append(finding)

    def mark_known(self, report: Report) -> Report:
        """Each old finding answers for one new one; at first only for one in the same words."""
        used: set[int] = set()
        for same_words in (True, False):
            for finding in filter(_can_be_known, report.findings):
                for old in self._findings.get(_key(finding), ()):
                    if finding.known or id(old) in used or not self._is_same(old, finding):
                        continue
                    if not same_words or _words(finding.cause) in _words(old.cause):
                        finding.known = True
                        used.add(id(old))
        return report

    def compare(self, new: Side) -> Report:
        """The changes, and the findings that only a comparison can make."""
        passed_over = {each.path: each.reason for each in new.report.not_checked}
        changes = [
            change
            for change in changes_between(self._old, new)
            if passed_over.get(change.path) not in (samples.EXEMPT, samples.NOT_GIVEN)
        ]
        parts = [Report(changes=changes, since=self._old.name)]
        causes: dict[str, list[Finding]] = defaultdict(list)
        for finding in new.report.findings:
            causes[finding.skill].append(finding)
        lost = (change for change in changes if change.kind == "lost")
        for name, alike in groupby(lost, key=lambda change: change.skill):
            parts.append(self._lost(list(alike), causes[name], passed_over))
        parts += self._stale_versions(new.report)
        unknown = (f for f in self._old.report.findings if f.code == "could-not-check" and f.fails)
        reason = f"that could not be checked in {self._old.name}, and so not compared with it"
        parts[0].not_checked += [NotChecked(finding.path, reason) for finding in unknown]
        return combined(parts)

    def _is_same(self, old: Finding, new: Finding) -> bool:
        has_moved = old.path not in self._present
        if old.level != new.level == "fail" or (old.path != new.path and not has_moved):
            return False
        if old.route and old.route != new.route:
            return False
        if new.about is None or old.about is None:
            # The first release's reports name a lost file only in their message.
            return new.about is None or new.about in old.cause
        return old.about.removeprefix(old.path) == new.about.removeprefix(new.path)

    def _lost(
        self, changes: list[Change], findings: list[Finding], passed_over: dict[str, str]
    ) -> Report:
        first, old = changes[0], self._old.name
        clients = ", ".join(change.client for change in changes)
        subject = Subject(name=first.skill, path=first.path, shown=first.path)
        subject.spellings = [first.path]
        if first.after == REMOVED:
            cause = f"it reached {clients} in {old}, and no skill has its name now"
            problem = Problem(REMOVED, cause, "if that is not intended, restore it")
            defect = fault(first.path, "was removed", problem)
            return self._graded(subject, defect, None)
        was_at = next((s.path for s in self._old.report.skills if s.name == first.skill), "")
        undo = f"move it back to {was_at}" if was_at != first.path else f"undo that change to {old}"
        told = (f for f in findings if f.code == first.after or first.after == NO_ROUTE)
        if finding := next(told, None):
            at = Location(finding.real_file, finding.line)
            problem = Problem(NO_LONGER_ARRIVES, finding.cause, finding.fix, finding.evidence, at)
        elif first.after == NO_ROUTE:
            cause = (
                f"the route {first.route} no longer takes it"
                if first.route
                else "no route takes it"
            )
            reason = passed_over.get(first.path)
            problem = Problem(NO_LONGER_ARRIVES, f"it is now {reason}" if reason else cause, undo)
        else:
            why = f"pytest-skills why {first.skill}"
            cause = f"its outcome on the route {first.route} is now {first.after}; see `{why}`"
            problem = Problem(NO_LONGER_ARRIVES, cause, undo)
        effect = f"reached {clients} in {old}, and no longer does"
        exemption = f"{NO_LONGER_ARRIVES}:{first.path}"
        lost = fault(first.path, effect, problem)
        report = self._graded(subject, lost, finding.file if finding else None)
        for graded in report.findings:
            graded.exemption = exemption
        return report

    def _stale_versions(self, report: Report) -> Iterator[Report]:
        before, after = (_by_plugin(each.plugins) for each in (self._old.report, report))
        for key, skills in after.items():
            now, earlier = skills[0], before.get(key)
            if not earlier or earlier[0].version != now.version:
                continue
            if sorted(each.digest for each in earlier) != sorted(each.digest for each in skills):
                cause = f'its version is "{now.version}" as in {self._old.name}, and users update'
                cause += " only to a new version"
                fix = f'raise "version" in {now.file}, or take it out so that each commit is one'
                at = Location(now.real_file, now.line)
                problem = Problem("stale-version", cause, fix, DOCUMENTED, at)
                subject = Subject(name=now.plugin, path=now.file, shown=now.file)
                subject.spellings = [each.path for each in skills]
                effect = "has changed skills that its users will not get"
                defect = fault(f"the plugin {now.plugin}", effect, problem)
                yield self._graded(subject, defect, now.file)

    def _graded(self, subject: Subject, defect: Observation, shown_file: str | None) -> Report:
        return grade(subject, self._options, lambda real: shown_file or real, faults=[defect])


def _can_be_known(finding: Finding) -> bool:
    """That something was not checked before either does not make it safe to pass."""
    return finding.code != "could-not-check" and bool(finding.skill)


def _key(finding: Finding) -> _Key:
    return finding.skill, finding.code, finding.client and finding.client.partition("@")[0]


def _words(cause: str) -> str:
    return _LINE_NUMBER.sub("", cause)


def _by_plugin(skills: list[PluginSkill]) -> dict[tuple[str, str], list[PluginSkill]]:
    plugins: dict[tuple[str, str], list[PluginSkill]] = defaultdict(list)
    for skill in skills:
        plugins[skill.route, skill.plugin].append(skill)
    return plugins
