"""Reading the options of `--skills`, and adding its checks to the session."""

from __future__ import annotations

import os
from collections.abc import Generator
from functools import partial
from pathlib import Path

import pytest

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import posix
from pytest_skills.checks.policy import Policy
from pytest_skills.checks.repository import Repository
from pytest_skills.checks.run import Run
from pytest_skills.plugin.check_items import CheckItem, Skills, progress
from pytest_skills.plugin.only import ScenariosOnly
from pytest_skills.plugin.shared import (
    new_folder,
    registry,
    shared_folder,
)


def read_policy(config: pytest.Config) -> Policy:
    try:
        return Policy(
            registry(config),
            clients=config.option.skills_client or config.getini("skills_clients"),
            ship=config.getini("skills_ship"),
            require=config.getini("skills_require"),
            ignore=config.getini("skills_ignore"),
            strict=config.option.skills_strict,
        )
    except (SkillsError, TypeError, ValueError) as error:
        raise pytest.UsageError(f"pytest-skills: {error}") from None


class Checks:
    """Adds the checks to the session's collection."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.start = config.invocation_params.dir
        self.policy = read_policy(config)
        self.artifacts = [
            self.start / file for file in dict.fromkeys(config.option.skills_artifact or ())
        ]
        given = [arg for arg in config.option.file_or_dir if arg in config.invocation_params.args]
        # An id of ours, FOLDER::NAME, selects a check; pytest itself could not resolve it.
        self.selected = [arg for arg in given if self._is_check_id(arg)]
        paths = [self.start / arg.split("::")[0] for arg in given]
        for path in [*([] if config.getoption("pyargs") else paths), *self.artifacts]:
            if not path.exists():
                raise pytest.UsageError(f"file or directory not found: {path}")
        folders = [(self.start / arg).resolve() for arg in given if (self.start / arg).is_dir()]
        self.roots = list(dict.fromkeys(folders)) or [self.start.resolve()]
        self.run: Run | None = None

    def _is_check_id(self, arg: str) -> bool:
        path, separator, _ = arg.partition("::")
        return bool(separator) and not path.endswith((".py", ".skills.yaml", ".skills.yml"))

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self) -> None:
        config = self.config
        if config.pluginmanager.hasplugin("dsession"):
            return  # xdist's workers collect.
        repositories = [Repository(root, self._label(root)) for root in self.roots]
        folders = partial(new_folder, config), partial(shared_folder, config)
        self.run = Run(repositories, self.artifacts, self.policy, *folders)
        config.add_cleanup(self.run.close)
        config.args = [arg for arg in config.args if arg not in self.selected]
        if config.option.skills_only:
            noted = [file for each in repositories for file in each.inventory.noted]
            only = ScenariosOnly([Path(file) for file in noted if ".skills.y" in file])
            config.pluginmanager.register(only, "skills-scenarios-only")
            only.narrow(config)

    def _label(self, root: Path) -> str:
        relative = posix(os.path.relpath(root, self.start.resolve()))
        return "" if len(self.roots) == 1 or relative == "." else f"{relative}/"

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if isinstance(collector, pytest.Session) and self.run:
            ids = (arg.partition("::") for arg in self.selected)
            selected = {(posix((self.start / path).resolve()), name) for path, _, name in ids}
            ours = Skills.from_parent(
                collector, name="skills", nodeid="skills", run=self.run, selected=selected
            )
            report.result = [ours, *report.result]
        return report

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> None:
        """Start every build at once. xdist's workers instead build what each of them needs."""
        items = [item for item in session.items if isinstance(item, CheckItem)]
        needs = list(dict.fromkeys(need for item in items for need in item.check.needs))
        summary = self.config.pluginmanager.getplugin("skills-summary")
        if needs and self.run and summary and not self.config.option.collectonly:
            for need in needs:
                summary.announce(progress(need))
            self.run.depot().order(needs)
            if session.items[: len(items)] != items:
                # A user's test runs before a check, and its mocks would reach the packing threads.
                self.run.depot().await_orders()
