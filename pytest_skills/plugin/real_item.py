"""The test that `--skills --skills-real` adds."""

from pathlib import Path
from typing import Any

import pytest

from pytest_skills.base.errors import SkillsError
from pytest_skills.discovery.client import Client
from pytest_skills.engine.plan import Plan
from pytest_skills.engine.real_check import ask_installer, disagreements
from pytest_skills.plugin.plain_item import PlainItem
from pytest_skills.plugin.shared import ask_real, tell
from pytest_skills.real.compare_offers import confirm_with_budget
from pytest_skills.routes.questions import Question, RealScan


class RealItem(PlainItem):
    def __init__(self, *, plan: Plan, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.plan = plan

    def runtest(self) -> None:
        skips = []

        def ask(question: Question) -> None:
            try:
                if isinstance(question, RealScan):
                    ask_real(self, question.scan, confirm_with_budget)
                else:
                    confirmation = ask_installer(question)
                    for note in confirmation.notes:
                        tell(self, "note", note)
                    for program in confirmation.programs:
                        tell(self, "asked", "@".join(program.rsplit(" ", 1)))
            except pytest.skip.Exception as skip:
                skips.append(skip)

        def pass_over(client: Client) -> None:
            tell(self, "simulated", str(client))

        if problems := disagreements(self.plan.real_scans(), ask, pass_over):
            raise SkillsError("\n\n".join(problems))
        if skips:
            raise skips[0]

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.config.rootpath, 0, self.name
