"""The pytest entry point. It is idle unless used, so everything else is imported lazily.

PYTEST_DONT_REWRITE
"""

from __future__ import annotations

import sys
from collections.abc import Generator, Iterable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import pytest

from pytest_skills.settings.values import OPTIONS, SETTINGS

if TYPE_CHECKING:
    from pytest_skills import Client, SkillArtifacts, SkillWorld

_INI_TYPES: dict[type, Literal["args", "bool", "string"]] = {
    tuple: "args",
    bool: "bool",
    str: "string",
}


class Hooks:
    @staticmethod
    @pytest.hookspec
    def pytest_skills_clients() -> Iterable[Client]:
        """Return your own clients, each made by `declare_client`."""
        return ()


class PlainImports:
    """Keeps pytest from rewriting our modules, and so from ignoring their installed bytecode."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        return PathFinder.find_spec(name, path) if name.startswith("pytest_skills.") else None


def pytest_addhooks(pluginmanager: pytest.PytestPluginManager) -> None:
    pluginmanager.add_hookspecs(Hooks)
    # A project may load us by one name and its CI by the other, which pluggy would refuse.
    for name in ("skills", __name__):
        if not pluginmanager.has_plugin(name):
            pluginmanager.register(object(), name)


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("skills", "Agent Skills")
    for flag, effect in {
        "--skills": "also check that the project's skills reach their clients",
        "--skills-only": "check the project's skills, and collect none of its Python tests",
        "--skills-real": "also ask the real clients, and fail on a difference",
        "--skills-record": "rewrite each scenario's expect from the real clients",
    }.items():
        group.addoption(flag, action="store_true", help=effect)
    group.addoption(
        "--skills-artifact",
        action="append",
        metavar="FILE",
        help="check this .tgz, .whl, sdist, .zip or .skill instead; repeatable",
    )
    group.addoption("--skills-json", metavar="FILE", help="write the results as JSON")
    group.addoption("--skills-html", metavar="FILE", help="write the results as a page")
    group.addoption("--skills-sarif", metavar="FILE", help="write the findings as SARIF")
    for option, setting in OPTIONS.items():
        group.addoption(f"--skills-{option}", **setting.argparse_keywords())
    for name, setting in SETTINGS.items():
        kind = "linelist" if setting.about.is_lines else _INI_TYPES[setting.kind]
        parser.addini(f"skills_{name}", setting.about.help, type=kind)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> Generator[None]:
    finder = PlainImports()
    sys.meta_path.insert(0, finder)
    early_config.add_cleanup(lambda: sys.meta_path.remove(finder))
    if early_config.known_args_namespace.skills_only:
        from pytest_skills.plugin.only import stand_alone

        stand_alone(early_config, parser, args)
    return (yield)


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "skills: a check added by --skills")
    if any(value for name, value in vars(config.option).items() if name.startswith("skills")):
        from pytest_skills.plugin.activate import activate
        from pytest_skills.plugin.output import escape_unencodable, note_idle_options

        escape_unencodable(config)
        note_idle_options(config)
        activate(config)


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not file_path.name.endswith((".skills.yaml", ".skills.yml")):
        return None
    from pytest_skills.plugin.output import escape_unencodable
    from pytest_skills.plugin.scenario_items import ScenarioFile

    escape_unencodable(parent.config)
    return ScenarioFile.from_parent(parent, path=file_path)


def pytest_assertrepr_compare(
    config: pytest.Config, op: str, left: object, right: object
) -> list[str] | None:
    if not any(type(side).__module__ == "pytest_skills.discovery.result" for side in (left, right)):
        return None
    from pytest_skills.plugin.assertions import explain_comparison

    return explain_comparison(config, op, left, right)


@pytest.fixture
def skill_world(request: pytest.FixtureRequest) -> SkillWorld:
    """A throwaway filesystem in which to write skills, install packages and ask clients."""
    from pytest_skills.plugin.shared import new_world

    return new_world(request.node)


@pytest.fixture(scope="session")
def skill_artifacts(pytestconfig: pytest.Config) -> SkillArtifacts:
    """The project under test as `.npm`, `.wheel` and `.sdist`, each built once a run."""
    from pytest_skills.artifacts.builds import Builds
    from pytest_skills.plugin.check_collection import read_options
    from pytest_skills.plugin.shared import shared_folder
    from pytest_skills.world.project_artifacts import SkillArtifacts

    options = read_options(pytestconfig, pytestconfig.rootpath)
    builds = Builds(shared_folder(pytestconfig), options.settings.build, options.build_folder)
    return SkillArtifacts(pytestconfig.rootpath.resolve(), builds)
