"""Reading the options of `--skills`, and adding its checks to the session."""

from __future__ import annotations

import os
from collections.abc import Generator
from functools import partial
from pathlib import Path

import pytest

from pytest_skills.base.errors import SkillsError, unknown
from pytest_skills.base.paths import posix
from pytest_skills.engine.plan import Check, Plan, needs_of
from pytest_skills.engine.planning import ARCHIVE_ENDINGS, make_plan
from pytest_skills.plugin.check_items import CheckItem, Skills
from pytest_skills.plugin.comparisons import Comparisons
from pytest_skills.plugin.only import ScenariosOnly
from pytest_skills.plugin.selection import asks_for_checks, part_named
from pytest_skills.plugin.shared import new_folder, node_name, registry, shared_folder
from pytest_skills.plugin.testless_folders import TestlessFolders
from pytest_skills.repository.repository import SCENARIO_FILES, repositories_at
from pytest_skills.routes.packing import describe_work
from pytest_skills.settings.files import PREFIX, with_package_json
from pytest_skills.settings.options import CheckOptions
from pytest_skills.settings.values import given_by_options


def read_options(config: pytest.Config, start: Path) -> CheckOptions:
    flags = config.option
    try:
        settings = with_package_json(_ini_values(config), config.inipath, start)
        given = given_by_options(vars(flags), PREFIX)
        if given.get("model") == "":
            del given["model"]  # An unset variable in `--skills-model=$MODEL` leaves the key.
        settings = settings.overridden(given)
        options = CheckOptions(settings, registry(config), posix(config.rootpath.resolve()))
        options.wants_details = bool(flags.skills_html)
        options.wants_digests |= bool(flags.skills_json)
        # Only stored reports have them; a test's properties go to JUnit.
        is_stored = flags.skills_json or getattr(flags, "xmlpath", None)
        options.wants_every_code = bool(is_stored)
        return options
    except (SkillsError, TypeError, ValueError) as error:
        raise pytest.UsageError(f"pytest-skills: {error}") from None


def _ini_values(config: pytest.Config) -> dict[str, object]:
    """What pytest's file and `-o` set, as written, so that the command reads it just the same."""
    in_file = getattr(config, "_inicfg", None) or vars(config).get("inicfg", {})
    # pytest 9 wraps each value, and pytest 8 keeps -o apart.
    values = {key: getattr(value, "value", value) for key, value in in_file.items()}
    overrides = (each.partition("=") for each in config.getoption("override_ini", None) or ())
    return values | {key: value for key, _, value in overrides}


class Checks:
    """Adds the checks to the session's collection."""

    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.start = config.invocation_params.dir
        given = [arg for arg in config.option.file_or_dir if arg in config.invocation_params.args]
        # A shell glob after --skills-artifact leaves all its files but the first here.
        self.archives = [arg for arg in given if arg.endswith(ARCHIVE_ENDINGS)]
        files = dict.fromkeys([*(config.option.skills_artifact or ()), *self.archives])
        self.artifacts = [self.start / file for file in files]
        # An id of ours, FOLDER::NAME, selects a check; pytest itself could not resolve it.
        self.ids = {self._check_id(arg): arg for arg in given if _is_check_id(arg)}
        paths = [self.start / arg.split("::")[0] for arg in given]
        for path in [*([] if config.getoption("pyargs") else paths), *self.artifacts]:
            if not path.exists():
                raise pytest.UsageError(f"file or directory not found: {path}")
        folders = [(self.start / arg).resolve() for arg in given if (self.start / arg).is_dir()]
        self.roots = list(dict.fromkeys(folders)) or [self.start.resolve()]
        is_asked = asks_for_checks(config) or self.ids or self.archives
        self.part = None if is_asked else part_named(config, paths)
        if self.part:
            # As a project of its own, `tests` would owe every required skill and its samples too.
            self.roots = [self.part.project]
        self.options = read_options(config, self.roots[0] if len(self.roots) == 1 else self.start)
        self.plan: Plan | None = None
        self.comparison: Comparisons | None = None
        if not self._is_left_out:
            has_artifacts = bool(self.artifacts)
            self.comparison = Comparisons(self.roots, self.options, has_artifacts=has_artifacts)
        self._collector: Skills | None = None

    @property
    def _is_left_out(self) -> bool:
        return self.part is not None and not self.part.folders

    def _check_id(self, arg: str) -> tuple[str, str]:
        path, _, name = arg.partition("::")
        return posix((self.start / path).resolve()), name

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self) -> None:
        config = self.config
        if self._is_left_out:
            return
        # xdist's workers collect; its controller plans only to refuse a wrong id.
        if config.pluginmanager.hasplugin("dsession") and not self.ids:
            return
        repositories = repositories_at(self.roots, self.options, self.start)
        folders = partial(new_folder, config), partial(shared_folder, config)
        made = make_plan(repositories, self.artifacts, self.options, *folders)
        config.add_cleanup(made.close)
        if self.comparison:
            self.comparison.add_to(made)
        self._refuse_unknown_ids(made)
        if config.pluginmanager.hasplugin("dsession"):
            return
        self.plan = made
        config.args = [
            arg for arg in config.args if arg not in (*self.ids.values(), *self.archives)
        ]
        if self.archives and not (config.args or self.ids):
            usual = config.getini("testpaths") if self.start == config.rootpath else []
            config.args = [path for path in usual if os.path.exists(path)] or [str(self.start)]
        if config.option.skills_only:
            noted = [file for each in repositories for file in each.inventory.noted]
            only = ScenariosOnly([Path(file) for file in noted if file.endswith(SCENARIO_FILES)])
            config.pluginmanager.register(only, "skills-scenarios-only")
            only.narrow(config)
        else:
            config.pluginmanager.register(TestlessFolders(made.projects), "skills-testless-folders")

    def _selects(self, check: Check) -> bool:
        if self.ids:
            return (check.group, node_name(check.name)) in self.ids
        return self.part is None or self.part.holds(check)

    def _refuse_unknown_ids(self, made: Plan) -> None:
        known = {(check.group, node_name(check.name)) for check in made.checks if self.ids}
        for (group, name), arg in self.ids.items():
            if (group, name) not in known and name != "real-clients":
                there = [each for folder, each in known if folder == group]
                advice = unknown("name", name, there) if there else "no skill lies just there"
                raise pytest.UsageError(f"pytest-skills: no check has the id {arg}: {advice}")

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if isinstance(collector, pytest.Session) and self.plan:
            self._collector = ours = Skills.from_parent(
                collector,
                name="skills",
                nodeid="skills",
                plan=self.plan,
                selects=self._selects,
                is_whole=self.part is None,
            )
            report.result = [ours, *report.result]
        return report

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> Generator[None]:
        yield
        if self.comparison and self.comparison.expected and self._collector:
            item = self._collector.item_for(self.comparison.expected)
            self.comparison.keep_with(items, item)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> None:
        """Pack before the first test, whose mocks would otherwise reach the packing threads."""
        if self.plan is None or self.config.option.collectonly:
            return
        checks = [item.check for item in session.items if isinstance(item, CheckItem)]
        needs = needs_of(checks)
        if summary := self.config.pluginmanager.getplugin("skills-summary"):
            for need in needs:
                summary.announce(describe_work(need))
        self.plan.packing.build(needs)
        if self.comparison and checks:
            self.comparison.check_old()

    @pytest.hookimpl(tryfirst=True)
    def pytest_unconfigure(self) -> None:
        """Before pytest's closing garbage collections, which all that was read would slow."""
        if self.plan:
            self.plan.close()


def _is_check_id(arg: str) -> bool:
    path, separator, _ = arg.partition("::")
    return bool(separator) and not path.endswith((".py", *SCENARIO_FILES))
