"""Judging a run against `expected-skills.txt`, and working out what `accept` would record."""

import os
from pathlib import Path

from pytest_skills.base.codes import UNCHECKED_CODES
from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import posix
from pytest_skills.base.problem import Location, Problem
from pytest_skills.base.records import NotChecked, Report, combined
from pytest_skills.base.text import count
from pytest_skills.compare.changes import Comparison
from pytest_skills.compare.coverage import Coverage, Narrowing
from pytest_skills.compare.losses import Earlier, in_words, losses
from pytest_skills.compare.started import Started
from pytest_skills.discovery.observation import fault
from pytest_skills.engine.grade import grade
from pytest_skills.expectations.expected_file import (
    NAME,
    ExpectedFile,
    find_expected,
    read_expected,
)
from pytest_skills.expectations.lines import lines_of
from pytest_skills.expectations.state import ANY_SKILL, Arrival, Fault, State, Way, state_of
from pytest_skills.repository.skill import Subject
from pytest_skills.routes import copy
from pytest_skills.settings.options import CheckOptions

_MAX_LINES_QUOTED = 5


class Expected:
    """The file of expected skills, as it applies to a run of `folders`."""

    def __init__(
        self, file: ExpectedFile, folders: list[Path], options: CheckOptions, has_artifacts: bool
    ) -> None:
        self.file, self._options = file, options
        is_partial = has_artifacts or folders != [file.path.parent]
        self.narrowing = Narrowing(is_partial, clients=options.clients_of_option)
        self._shown = posix(os.path.relpath(file.path, folders[0] if len(folders) == 1 else None))
        options.project_root = posix(file.path.parent)

    @classmethod
    def of(
        cls, folders: list[Path], options: CheckOptions, *, has_artifacts: bool = False
    ) -> "Expected | None":
        """Return the file that applies, if there is one. Raises SkillsError if it is malformed."""
        found = list(dict.fromkeys(filter(None, map(find_expected, folders))))
        if len(found) > 1:
            names = " and ".join(posix(os.path.relpath(path)) for path in found[:2])
            raise SkillsError(f"{names} are of different projects; check each project by itself")
        return cls(read_expected(found[0]), folders, options, has_artifacts) if found else None

    def mark_known(self, report: Report) -> Report:
        for finding in report.findings:
            finding.known |= self.file.state.knows(finding)
        return report

    def compare(self, report: Report, started: Started, skills: set[str] | None = None) -> Report:
        """Return what is lost, and what `accept` would change. `skills` are the selected ones."""
        old = self.file.state
        comparison = Comparison(old, report, self.narrowing._replace(skills=skills), started)
        earlier = Earlier(self._effect, self._place)
        result = combined(losses(comparison.changes, report, self._options, earlier))
        reason = f"that {self._shown} expects, and that could not be checked"
        result.not_checked += [NotChecked(way.skill, reason) for way in comparison.unknown]
        accepted = self.accepted(report, comparison.coverage)
        if accepted != old:
            result.to_accept = changed_lines(old, accepted)
            lost = {
                Way(c.skill, c.route, c.delivery) for c in comparison.changes if c.kind == "lost"
            }
            result = combined([result, self._not_recorded(accepted, lost)])
        return result

    def accepted(self, report: Report, coverage: Coverage | None = None) -> State:
        """Return the file's state, with all that the run has shown in place of what it had."""
        coverage = coverage or Coverage(report, self.narrowing)
        old, new, named = self.file.state, state_of(report), coverage.narrowing.clients
        # A skill whose build failed is tried as a copy, which says nothing of how it is delivered.
        unbuilt = {o.skill for o in report.outcomes if o.code == "could-not-check"}
        accepted = State()
        for way in {*old.arrivals, *new.arrivals}:
            before, after = old.arrivals.get(way, {}), new.arrivals.get(way, {})
            if not self._is_settled(way, coverage, unbuilt):
                arrivals = before
            else:
                unasked = {c for c in before if named is not None and c not in {*named, *after}}
                unasked |= {
                    c for c, a in after.items() if a.code in UNCHECKED_CODES and c in before
                }
                arrivals = {
                    c: _RECORDED[a.reach] for c, a in after.items() if a.reach and not a.is_assumed
                }
                arrivals |= {client: before[client] for client in unasked}
            if arrivals:
                accepted.arrivals[way] = arrivals
        for key in {*old.faults, *new.faults}:
            kept = old.faults.get(key, {})
            if self._is_settled(key.way, coverage, unbuilt) and self._was_looked_for(key, coverage):
                kept = {
                    c: level for c, level in kept.items() if named is not None and c not in named
                }
            levels = kept | ({} if _is_stand_in(key.way, unbuilt) else new.faults.get(key, {}))
            if levels:
                # A finding for every client takes in those for one of them.
                accepted.faults[key] = {"": min(levels.values())} if "" in levels else levels
        return accepted

    def _is_settled(self, way: Way, coverage: Coverage, unbuilt: set[str]) -> bool:
        """Return whether the run shows all there is to record of the skill on that delivery."""
        if _is_stand_in(way, unbuilt) or (way.route == copy.NAME and coverage.narrowing.is_partial):
            return False
        return coverage.covers(way)

    def _was_looked_for(self, key: Fault, coverage: Coverage) -> bool:
        if key.code == "spec-violation":
            return self._options.strict
        if key.code == "not-followed":
            return self._options.grades_unfollowed and not coverage.is_partial
        return key.way.skill != ANY_SKILL or not coverage.is_partial

    def _not_recorded(self, accepted: State, lost: set[Way]) -> Report:
        """Return the one warning for new arrivals, and for lines that no longer hold."""
        old = self.file.state
        ways = {*old.arrivals, *accepted.arrivals} - lost
        # Someone's own ignored skill is on one machine alone, so its absence is no news.
        faults = [key for key in old.faults if key.code != "git-ignored"]
        still = {
            key: {c: level for c, level in old.faults[key].items() if _holds(accepted, key, c)}
            for key in faults
        }
        before = State(
            {w: old.arrivals.get(w, {}) for w in ways}, {k: old.faults[k] for k in faults}
        )
        lines = changed_lines(before, State({w: accepted.arrivals.get(w, {}) for w in ways}, still))
        if not lines:
            return Report()
        rest = len(lines) - _MAX_LINES_QUOTED
        quoted = [
            *lines[:_MAX_LINES_QUOTED],
            *([f"and {count(rest, 'more line')}"] if rest > 0 else []),
        ]
        cause = "\n".join(
            ["a skill has a new arrival, or a recorded line no longer holds:", *quoted]
        )
        fix = "run `pytest-skills accept`, and commit the file"
        problem = Problem("not-recorded", cause, fix, at=Location(posix(self.file.path)))
        subject = Subject(name=NAME, path=self._shown, shown=self._shown, spellings=[NAME])
        behind = fault("", "is out of date", problem)
        return grade(subject, self._options, lambda real: self._shown, faults=[behind])

    def _effect(self, clients: str, way: Way) -> str:
        place = f"{self._shown}:{self.file.numbers.get(way, 1)}"
        return f"no longer reaches {clients}{in_words(way)}, as {place} says it should"

    def _place(self, way: Way) -> tuple[Location, str]:
        return Location(posix(self.file.path), self.file.numbers.get(way, 1)), self._shown


_RECORDED = {"loaded": Arrival("loaded"), "offered": Arrival("offered")}


def changed_lines(old: State, new: State) -> list[str]:
    """Return the lines that go, after "- ", and those that come, after "+ "."""
    before, after = lines_of(old), lines_of(new)
    changed = [("-", line) for key, line in before.items() if after.get(key) != line]
    changed += [("+", line) for key, line in after.items() if before.get(key) != line]
    changed.sort(key=lambda pair: pair[1].split(" | ")[:2])
    return [f"{sign} {line}" for sign, line in changed]


def _holds(state: State, key: Fault, client: str) -> bool:
    levels = state.faults.get(key, {})
    return bool(levels) and (not client or client in levels or "" in levels)


def _is_stand_in(way: Way, unbuilt: set[str]) -> bool:
    return way.route == copy.NAME and way.skill in unbuilt
