"""`--skills-since`: the checks learn what is known, and one more test compares the whole."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

import pytest

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import posix
from pytest_skills.base.records import Report, combined
from pytest_skills.compare.sides import Side, Sides
from pytest_skills.compare.since import Since
from pytest_skills.engine.plan import Check, Plan, needs_of
from pytest_skills.settings.options import CheckOptions


class Comparison:
    def __init__(self, roots: list[Path], options: CheckOptions, *, has_artifacts: bool) -> None:
        try:
            self._check_old = Sides(roots, options).prepare(options.since, from_merge_base=True)
        except SkillsError as error:
            raise pytest.UsageError(f"pytest-skills: {error}") from None
        self._root = posix(roots[0])
        self._options = options
        self._has_artifacts = has_artifacts
        self._present: set[str] = set()
        self._since: Since | None = None

    def add_to(self, plan: Plan) -> None:
        self._present = {skill.path for project in plan.projects for skill in project.skills}
        runs = [cache(check.run) for check in plan.checks]
        for check, run in zip(plan.checks, runs, strict=True):
            check.run = partial(self._with_known_marked, run)
        compare = partial(self._compare, plan.untested, runs)
        plan.checks.append(Check(self._root, "since", compare, needs_of(plan.checks)))

    def check_old(self) -> Since:
        """Once, and before the first test, since it may pack."""
        try:
            self._since = self._since or Since(self._check_old(), self._options, self._present)
        except SkillsError as error:
            raise pytest.UsageError(f"pytest-skills: {error}") from None
        return self._since

    def _with_known_marked(self, run: Callable[[], Report]) -> Report:
        return self.check_old().mark_known(run())

    def _compare(self, untested: Report, runs: Sequence[Callable[[], Report]]) -> Report:
        # Under xdist, this repeats the checks that other workers made.
        whole = combined([untested, *(run() for run in runs)])
        return self.check_old().compare(Side("", whole, self._has_artifacts))
