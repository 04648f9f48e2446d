"""The test that `--skills --skills-real` adds."""

from pathlib import Path
from typing import Any

import pytest

from pytest_skills.base.errors import SkillsError
from pytest_skills.checks.plan import Plan
from pytest_skills.checks.real_check import disagreements
from pytest_skills.discovery.scan import Scan
from pytest_skills.plugin.plain_item import PlainItem
from pytest_skills.plugin.shared import ask_real, tell


class RealItem(PlainItem):
    def __init__(self, *, plan: Plan, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.plan = plan

    def runtest(self) -> None:
        skips = []

        def ask(scan: Scan) -> None:
            try:
                ask_real(self, scan)
            except pytest.skip.Exception as skip:
                skips.append(skip)

        def pass_over(scan: Scan) -> None:
            tell(self, "simulated", str(scan.client))

        if problems := disagreements(self.plan.real_scans(), ask, pass_over):
            raise SkillsError("\n\n".join(problems))
        if skips:
            raise skips[0]

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.config.rootpath, 0, self.name
