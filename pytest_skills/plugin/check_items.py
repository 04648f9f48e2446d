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
from pytest_skills.plugin.shared import node_name, tell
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

    def collect(self) -> Iterator[pytest.Item]:
        self.add_marker("skills")
        self.ids = []
        rootdir = self.config.rootpath.resolve()
        places: dict[str, tuple[str, Path]] = {}
        # Two checks can spell one id; then one test makes both.
        by_id: dict[tuple[str, str], list[Check]] = {}
        for check in self.plan.checks:
            by_id.setdefault((check.group, node_name(check.name)), []).append(check)
        for (group, name), checks in by_id.items():
            if group not in places:
                prefix = node_name(posix(os.path.relpath(group, rootdir)))
                places[group] = prefix, self.config.rootpath / prefix
            prefix, folder = places[group]
            self.ids.append(f"{prefix}::{name}")
            if self.selects(checks[0]):
                yield CheckItem.from_parent(
                    self, name=name, nodeid=self.ids[-1], check=Check.of_all(checks), folder=folder
                )
        if self.config.option.skills_real and (
            self.is_whole or any(map(self.selects, self.plan.checks))
        ):
            from pytest_skills.plugin.real_item import RealItem

            yield RealItem.from_parent(
                self, name="real-clients", nodeid=".::real-clients", plan=self.plan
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
