"""Telling a run that asks for the checks from one that only has `--skills` in its `addopts`."""

from pathlib import Path
from typing import NamedTuple

import pytest

from pytest_skills.engine.plan import Check


def asks_for_checks(config: pytest.Config) -> bool:
    """Whether the run is meant to check skills, whatever else it selects."""
    is_typed = "--skills" in config.invocation_params.args
    return bool(is_typed or config.option.skills_only or config.option.skills_artifact)


class Part(NamedTuple):
    """The folders of `project` to which a run is confined. It has none if it names only files."""

    project: Path
    folders: list[Path]

    def holds(self, check: Check) -> bool:
        return any(Path(check.group, check.name).is_relative_to(each) for each in self.folders)


def part_named(config: pytest.Config, paths: list[Path]) -> Part | None:
    """What `paths`, or else the starting folder, select of the project. None means all of it."""
    start = config.invocation_params.dir.resolve()
    folders = [path.resolve() for path in paths or [start] if path.is_dir()]
    for project in (config.rootpath.resolve(), start):
        if all(project in folder.parents for folder in folders):
            return Part(project, folders)
        if project in folders:
            break
    return None
