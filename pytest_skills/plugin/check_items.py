"""One test per skill."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import posix
from pytest_skills.base.records import Report, to_data
from pytest_skills.engine.plan import Check, Plan
from pytest_skills.plugin.plain_item import PlainItem
from pytest_skills.plugin.shared import REAL_CLIENTS_ID, node_name, tell
from pytest_skills.routes.packing import describe_work


class Skills(pytest.Collector):
    def __init__(
        self, *, plan: Plan, selects: Callable[[Check], bool], is_whole: bool, **kwargs: Any
    ) -> None:
        super().__init__(**kwargs)
        self.plan = plan
        self.selects = selects
        self.is_whole = is_whole
        # Of every check, selected or not.
        self.ids: list[str] = []
        self.has_told_plan = False
        self._prefixes: dict[str, str] = {}
        self._items: dict[str, CheckItem] = {}

    def item_for(self, check: Check) -> CheckItem:
        """Return the test of a check, which is made once."""
        nodeid = self._id_of(check)
        if nodeid not in self._items:
            folder = self.config.rootpath / self._prefixes[check.group]
            self._items[nodeid] = CheckItem.from_parent(
                self, name=node_name(check.name), nodeid=nodeid, check=check, folder=folder
            )
        return self._items[nodeid]

    def _id_of(self, check: Check) -> str:
        if check.group not in self._prefixes:
            path = os.path.relpath(check.group, self.config.rootpath.resolve())
            self._prefixes[check.group] = node_name(posix(path))
        return f"{self._prefixes[check.group]}::{node_name(check.name)}"

    def collect(self) -> Iterator[pytest.Item]:
        self.add_marker("skills")
        self.ids = []
        # Two checks can spell one id; then one test makes both.
        by_id: dict[tuple[str, str], list[Check]] = {}
        for check in self.plan.checks:
            by_id.setdefault((check.group, node_name(check.name)), []).append(check)
        for checks in by_id.values():
            self.ids.append(self._id_of(checks[0]))
            if self.selects(checks[0]):
                yield self.item_for(Check.of_all(checks))
        if self.config.option.skills_real and (
            self.is_whole or any(map(self.selects, self.plan.checks))
        ):
            from pytest_skills.plugin.real_item import RealItem

            yield RealItem.from_parent(
                self, name="real-clients", nodeid=REAL_CLIENTS_ID, plan=self.plan
            )


class CheckItem(PlainItem):
    parent: Skills

    def __init__(self, *, check: Check, folder: Path, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.folder = folder
        self.check = check
        self.check_id = self.nodeid

    def setup(self) -> None:
        # What was passed over has no test of its own, so the first check to run reports it.
        if not self.parent.has_told_plan:
            tell(self, "plan", [to_data(self.parent.plan.untested), self.parent.ids])
            self.parent.has_told_plan = True
        for need in self.check.needs:
            tell(self, "waiting", describe_work(need))

    def runtest(self) -> None:
        report = self.check.run()
        tell(self, "report", [self.check_id, to_data(report)])
        self.user_properties += _properties(report)
        if report.exit_code:
            from pytest_skills.report.text import failures

            lines = failures(report, self.parent.plan.options.settings, in_full=True)
            raise SkillsError("\n".join(line.text for line in lines))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.folder, 0, self.name


def _properties(report: Report) -> Iterator[tuple[str, object]]:
    for skill in report.skills:
        yield "skill", node_name(skill.name)
        yield "skill.path", node_name(skill.path)
        yield "skill.purposes", ",".join(skill.purposes)
        yield from ((f"skill.client.{client}", code) for client, code in skill.clients.items())
    for finding in report.findings:
        yield (
            f"skill.{'known' if finding.known else finding.level}",
            f"{finding.code}: {node_name(finding.message)}",
        )
