"""The checks learn which findings are known, and one more test compares them with each baseline."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import pytest

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import posix
from pytest_skills.base.records import Report, combined
from pytest_skills.compare.baselines import Baselines
from pytest_skills.engine.plan import Check, Plan, needs_of
from pytest_skills.plugin.check_items import CheckItem
from pytest_skills.settings.options import CheckOptions


class Comparisons:
    def __init__(self, roots: list[Path], options: CheckOptions, *, has_artifacts: bool) -> None:
        try:
            self._baselines = Baselines(roots, options, has_artifacts=has_artifacts)
            self._baselines.prepare_since()
        except SkillsError as error:
            raise pytest.UsageError(f"pytest-skills: {error}") from None
        self._root, self._options = posix(roots[0]), options
        # The test against the file of expected skills.
        self.expected: Check | None = None
        # The ids of the selected checks, if that test itself was not among them.
        self._selected: set[tuple[str, str]] | None = None

    def add_to(self, plan: Plan) -> None:
        if not (self._baselines.expected or self._options.since):
            return
        checks, needs = list(plan.checks), needs_of(plan.checks)
        for check in checks:
            check.run = cache(partial(self._with_known_marked, check.run))
        if self._baselines.expected:
            run = partial(self._against_expected, plan, checks)
            self.expected = Check(self._root, "expected-skills", run, needs)
            plan.checks.append(self.expected)
        if self._options.since:
            run = partial(self._against_since, plan, checks)
            plan.checks.append(Check(self._root, "since", run, needs))

    def check_old(self) -> None:
        """Check the side `since` before the first test, since that may pack."""
        try:
            self._baselines.since()
        except SkillsError as error:
            raise pytest.UsageError(f"pytest-skills: {error}") from None

    def keep_with(self, items: list[pytest.Item], item: CheckItem) -> None:
        """If only some checks are selected, add the file's test, for the skills of those alone."""
        checks = [other.check for other in items if isinstance(other, CheckItem)]
        if checks and item not in items:
            self._selected = {(check.group, check.name) for check in checks}
            item.check.needs = needs_of(checks)
            items.append(item)

    def _with_known_marked(self, run: Callable[[], Report]) -> Report:
        self.check_old()
        return self._baselines.mark_known(run())

    def _against_since(self, plan: Plan, checks: list[Check]) -> Report:
        # Under xdist, this repeats the checks that other workers made.
        whole = combined([plan.untested, *(check.run() for check in checks)])
        return self._baselines.against_since(whole)

    def _against_expected(self, plan: Plan, checks: list[Check]) -> Report:
        selected = self._selected
        chosen = [c for c in checks if selected is None or (c.group, c.name) in selected]
        report = combined([plan.untested, *(check.run() for check in chosen)])
        if selected is None:
            return self._baselines.against_expected(report)
        # A name is covered only if every skill that has it was checked.
        paths = {skill.path for skill in report.skills}
        unrun = {s.name for project in plan.projects for s in project.skills if s.path not in paths}
        names = {skill.name for skill in report.skills if not skill.passed_over} - unrun
        return self._baselines.against_expected(report, names)
