"""The test that `--skills --skills-real` adds."""

from pathlib import Path
from typing import Any

import pytest

from pytest_skills.base.errors import SkillsError
from pytest_skills.checks.rehearsal import rehearsals
from pytest_skills.checks.run import Run
from pytest_skills.plugin.plain_item import PlainItem
from pytest_skills.plugin.shared import ask_real, tell
from pytest_skills.real.cache import installed_versions
from pytest_skills.real.compare import can_ask


class RealItem(PlainItem):
    """A target must be installed. Any other client is asked if it is."""

    def __init__(self, *, run: Run, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.run = run

    def runtest(self) -> None:
        problems, absent, skipped = [], [], None
        any_asked = False
        for scan, is_target in rehearsals(self.run):
            client = scan.client
            if (
                can_ask(client)
                and not is_target
                and client.version not in installed_versions(client.name)
            ):
                tell(self, "simulated", str(client))
                absent.append(client.name)
                continue
            any_asked |= can_ask(client)
            try:
                ask_real(self, scan)
            except SkillsError as error:
                problems.append(str(error))
            except pytest.skip.Exception as skip:
                skipped = skip
        if absent and not any_asked:
            command = f"pytest-skills clients install {' '.join(dict.fromkeys(absent))}"
            problems.append(f"no real client that reads these skills is installed; run: {command}")
        if problems:
            raise SkillsError("\n\n".join(dict.fromkeys(problems)))
        if skipped:
            raise skipped

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.config.rootpath, 0, self.name
