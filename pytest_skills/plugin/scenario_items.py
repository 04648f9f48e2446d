"""One test per scenario and client."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.text import printable
from pytest_skills.discovery.scan import Scan
from pytest_skills.plugin.plain_item import PlainItem
from pytest_skills.plugin.shared import (
    ask_real,
    ask_real_model,
    new_folder,
    node_name,
    real_installs,
    registry,
    tell,
)
from pytest_skills.scenarios import run
from pytest_skills.scenarios.load import load, read_text
from pytest_skills.scenarios.model import VIEWS, Case, Scenario
from pytest_skills.world.tree import NotOnThisSystem


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator["ScenarioItem"]:
        shown = Path(os.path.relpath(self.path, self.config.invocation_params.dir)).as_posix()
        try:
            text = read_text(self.path, shown)
            scenarios = load(text, shown, registry(self.config), self.path.parent)
        except SkillsError as error:
            raise self.CollectError(str(error)) from None
        for scenario in scenarios:
            for client, case in scenario.cases.items():
                name = node_name(f"{scenario.name}[{client}]")
                yield ScenarioItem.from_parent(self, name=name, scenario=scenario, case=case)


class ScenarioItem(PlainItem):
    def __init__(self, *, scenario: Scenario, case: Case, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.scenario = scenario
        self.case = case

    def runtest(self) -> None:
        scenario, case, options = self.scenario, self.case, self.config.option
        if options.skills_record:
            # Until it is answered, this keeps the file from being rewritten.
            tell(self, "unanswered", [scenario.file, self.name])
        disagreements: list[SkillsError] = []
        is_real = scenario.install and (options.skills_real or options.skills_record)
        really = real_installs(self, disagreements.append, case.client) if is_real else None
        try:
            world = run.build(scenario, new_folder(self.config))
            run.install_for(case.client, scenario, world, really)
        except NotOnThisSystem as reason:
            pytest.skip(str(reason))
        scan = run.scan_in(scenario, world, case.client)
        if options.skills_record and self._record(scan):
            return
        failures = run.failures(scenario, case, scan)
        if options.skills_real:
            try:
                ask_real(self, scan)
                if case.model_keys:
                    ask_real_model(self, scan)
            except SkillsError as error:
                disagreements.append(error)
        failures += [f"{printable(scenario.file)}:{case.line}: {each}" for each in disagreements]
        if failures:
            raise SkillsError("\n".join(failures))

    def _record(self, scan: Scan) -> bool:
        from pytest_skills.real.compare import real_listing
        from pytest_skills.real.compare_offers import real_views

        scenario, case = self.scenario, self.case
        lists = {}
        if "expect" in case.lists and (listed := ask_real(self, scan, real_listing)) is not None:
            lists["expect"] = listed
        if case.model_keys and (views := ask_real_model(self, scan, real_views)):
            lists |= {key: views[VIEWS[key]] for key in case.model_keys}
        tell(self, "answer", [scenario.file, self.name, scenario.name, str(case.client), lists])
        return bool(lists)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.case.line - 1, self.name
