"""The findings for what a comparison shows to be lost."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from pytest_skills.base.codes import NO_LONGER_ARRIVES
from pytest_skills.base.problem import Location, Problem
from pytest_skills.base.records import Change, Finding, Report
from pytest_skills.compare.changes import NO_ROUTE, NOT_OFFERED, REMOVED
from pytest_skills.discovery.observation import fault
from pytest_skills.engine.grade import grade
from pytest_skills.expectations.state import UNNAMED, Way
from pytest_skills.repository.skill import Subject
from pytest_skills.settings.options import CheckOptions


class Earlier(NamedTuple):
    """The state against which a loss is told."""

    # Given the clients and the way, it completes the sentence "the skill ...".
    effect: Callable[[str, Way], str]
    # Where the state has that way: the real place, and its file as reports spell it.
    place: Callable[[Way], tuple[Location, str]] | None = None
    # The folder that a skill of that name had, if that is known.
    path_of: Callable[[str], str] = lambda name: ""


def losses(
    changes: list[Change], report: Report, options: CheckOptions, earlier: Earlier
) -> Iterator[Report]:
    """Yield one finding for each skill, delivery and cause."""
    lost: dict[tuple[Way, str], list[Change]] = defaultdict(list)
    for change in (change for change in changes if change.kind == "lost"):
        lost[Way(change.skill, change.route, change.delivery), change.after].append(change)
    if not lost:
        return
    causes = _Causes(report, earlier)
    for (way, after), alike in lost.items():
        path = alike[0].path or way.skill
        subject = Subject(name=way.skill, path=path, shown=path, spellings=[path])
        problem, file = causes.problem(way, after, path)
        if earlier.place and not problem.at.file:
            at, file = earlier.place(way)
            problem = problem._replace(at=at)
        # Only the file of expected skills gives a way to declare that a deletion is meant.
        code = REMOVED if after == REMOVED and not earlier.place else NO_LONGER_ARRIVES
        effect = earlier.effect(", ".join(change.client for change in alike), way)
        seen = fault("", effect, problem._replace(code=code))
        graded = grade(subject, options, str, faults=[seen])
        for finding in graded.findings:
            finding.file = file
            finding.route, finding.delivery = (None if n == UNNAMED else n for n in way[1:])
            finding.may_be_meant = earlier.place is not None
            if code == NO_LONGER_ARRIVES and not earlier.place:
                finding.exemption = f"{code}:{path}"
        yield graded


def in_words(way: Way) -> str:
    """Return the way's delivery as the end of a sentence, with a space before it."""
    if way.delivery == UNNAMED:
        return "" if way.route == UNNAMED else f" by the route {way.route}"
    return f" from {way.delivery} ({way.route})"


class _Causes:
    def __init__(self, report: Report, earlier: Earlier) -> None:
        self._earlier = earlier
        self._names = {skill.name for skill in report.skills}
        self._passed_over = {entry.path: entry.reason for entry in report.not_checked}
        self._findings: dict[str, list[Finding]] = defaultdict(list)
        for finding in sorted(report.findings, key=lambda finding: finding.level):
            self._findings[finding.skill].append(finding)

    def problem(self, way: Way, after: str, path: str) -> tuple[Problem, str | None]:
        """Return why the skill is lost, and the responsible file if one is known."""
        on_route = [f for f in self._findings[way.skill] if way.route in (f.route, UNNAMED)]
        same = (f for f in self._findings[way.skill] if f.code == after and f.route is None)
        if after in (NO_ROUTE, REMOVED):
            told = next((finding for finding in on_route if finding.level == "fail"), None)
        else:
            told = next(
                (finding for finding in on_route if finding.code == after), next(same, None)
            )
        if told:
            at = Location(told.real_file, told.line)
            return Problem("", told.cause, told.fix, told.evidence, at), told.file
        was_at = self._earlier.path_of(way.skill)
        undo = f"move it back to {was_at}" if was_at not in ("", path) else "undo that change"
        why = f"see `pytest-skills why {way.skill}`"
        if way.skill not in self._names:
            return Problem("", "no skill has its name now", "restore it"), None
        if reason := self._passed_over.get(path):
            return Problem("", f"it is now {reason}", undo), None
        causes = {
            REMOVED: "the repository no longer has that delivery",
            NO_ROUTE: "that delivery no longer takes it to them",
            NOT_OFFERED: f"it is loaded, and no longer offered to the model; {why}",
        }
        return Problem("", causes.get(after, f"its outcome is now {after}; {why}"), undo), None
