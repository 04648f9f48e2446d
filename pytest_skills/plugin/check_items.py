"""One test per skill."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from pytest_skills.base.errors import SkillsError
from pytest_skills.checks.plan import Check
from pytest_skills.checks.policy import Policy
from pytest_skills.checks.repository import Repository
from pytest_skills.checks.results import Result
from pytest_skills.checks.run import Run
from pytest_skills.discovery.disk import posix
from pytest_skills.plugin.only import ScenariosOnly
from pytest_skills.plugin.shared import (
    PlainItem,
    new_folder,
    node_name,
    registry,
    shared_folder,
    tell,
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
            ours = Skills.from_parent(collector, name="skills", nodeid="skills", checks=self)
            report.result = [ours, *report.result]
        return report


class Skills(pytest.Collector):
    def __init__(self, *, checks: Checks, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.checks = checks
        assert checks.run
        self.run = checks.run
        self.is_under_way = False

    def collect(self) -> Iterator[pytest.Item]:
        self.add_marker("skills")
        rootdir, start = self.config.rootpath.resolve(), self.checks.start
        selected = {
            (posix((start / arg.partition("::")[0]).resolve()), arg.partition("::")[2])
            for arg in self.checks.selected
        }
        prefixes: dict[str, str] = {}
        seen = set()
        for check in self.run.checks:
            name = node_name(check.name)
            if (check.group, name) in seen or (selected and (check.group, name) not in selected):
                continue
            seen.add((check.group, name))
            if check.group not in prefixes:
                prefixes[check.group] = node_name(posix(os.path.relpath(check.group, rootdir)))
            nodeid = f"{prefixes[check.group]}::{name}"
            yield CheckItem.from_parent(self, name=name, nodeid=nodeid, check=check)
        if self.config.option.skills_real:
            from pytest_skills.plugin.real_item import RealItem

            yield RealItem.from_parent(
                self, name="real-clients", nodeid=".::real-clients", run=self.run
            )

    def get_under_way(self, first: pytest.Item) -> None:
        """Start every build that the selected tests need, so that they run side by side."""
        self.is_under_way = True
        tell(first, "passed-over", [result.to_data() for result in self.run.passed_over])
        items = (item for item in self.session.items if isinstance(item, CheckItem))
        needs = list(dict.fromkeys(need for item in items for need in item.check.needs))
        if needs:
            self.run.depot().order(needs)


class CheckItem(PlainItem):
    parent: Skills

    def __init__(self, *, check: Check, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.check = check

    def setup(self) -> None:
        if not self.parent.is_under_way:
            self.parent.get_under_way(self)
        for need in self.check.needs:
            kind = getattr(need, "ecosystem", None)
            tell(
                self,
                "waiting",
                f"packing {need.name} ({kind})" if kind else f"installing {need.name}",
            )

    def runtest(self) -> None:
        results = self.check.run()
        tell(self, "results", [result.to_data() for result in results])
        for result in results:
            self.user_properties += _properties(result)
        failures = [each for result in results for each in result.findings if each.level == "fail"]
        if failures:
            raise SkillsError("\n\n".join(map(str, failures)))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.config.rootpath / self.nodeid.partition("::")[0], 0, self.name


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
