"""One test per skill."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from pytest_skills.artifacts.model import Package
from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import posix
from pytest_skills.checks.plan import Check
from pytest_skills.checks.results import Result
from pytest_skills.checks.run import Run
from pytest_skills.plugin.plain_item import PlainItem
from pytest_skills.plugin.shared import (
    node_name,
    tell,
)

if TYPE_CHECKING:
    from pytest_skills.artifacts.model import Artifact


class Skills(pytest.Collector):
    def __init__(self, *, run: Run, selected: set[tuple[str, str]], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.run = run
        self.selected = selected
        # They have no tests of their own, so the first check to run reports them.
        self.untold = run.passed_over

    def collect(self) -> Iterator[pytest.Item]:
        self.add_marker("skills")
        rootdir, selected = self.config.rootpath.resolve(), self.selected
        places: dict[str, tuple[str, Path]] = {}
        seen = set()
        for check in self.run.checks:
            name = node_name(check.name)
            if (check.group, name) in seen or (selected and (check.group, name) not in selected):
                continue
            seen.add((check.group, name))
            if check.group not in places:
                prefix = node_name(posix(os.path.relpath(check.group, rootdir)))
                places[check.group] = prefix, self.config.rootpath / prefix
            prefix, folder = places[check.group]
            yield CheckItem.from_parent(
                self, name=name, nodeid=f"{prefix}::{name}", check=check, folder=folder
            )
        if self.config.option.skills_real:
            from pytest_skills.plugin.real_item import RealItem

            yield RealItem.from_parent(
                self, name="real-clients", nodeid=".::real-clients", run=self.run
            )


class CheckItem(PlainItem):
    parent: Skills

    def __init__(self, *, check: Check, folder: Path, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.folder = folder
        self.check = check

    def setup(self) -> None:
        if self.parent.untold:
            tell(self, "passed-over", [result.to_data() for result in self.parent.untold])
            self.parent.untold = []
        for need in self.check.needs:
            tell(self, "waiting", progress(need))

    def runtest(self) -> None:
        results = self.check.run()
        tell(self, "results", [result.to_data() for result in results])
        for result in results:
            self.user_properties += _properties(result)
        failures = [each for result in results for each in result.findings if each.level == "fail"]
        if failures:
            raise SkillsError("\n\n".join(map(str, failures)))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.folder, 0, self.name


def progress(need: Package | Artifact) -> str:
    if isinstance(need, Package):
        return f"packing {need.name} ({need.ecosystem})"
    return f"installing {need.path.name}"


def _properties(result: Result) -> list[tuple[str, object]]:
    return [
        ("skill", node_name(result.name)),
        ("skill.path", node_name(result.path)),
        ("skill.purposes", ",".join(result.purposes)),
        *((f"skill.client.{client}", code) for client, code in result.clients.items()),
        *(
            (f"skill.{each.level}", f"{each.code}: {node_name(each.message)}")
            for each in result.findings
        ),
    ]
