"""Keeping pytest from searching each skill's folder for tests, which is slower than its check."""

from pathlib import Path

import pytest

from pytest_skills.base.paths import lineage, posix
from pytest_skills.discovery.disk import Disk, Kind
from pytest_skills.engine.project import Project
from pytest_skills.repository.repository import SCENARIO_FILES

# All that pytest and this plugin may collect, doctests included.
_COLLECTED = (".py", ".txt", ".rst", *SCENARIO_FILES)


class TestlessFolders:
    def __init__(self, projects: list[Project]) -> None:
        self._disks = {
            step: project.repository.disk
            for project in projects
            for skill in project.skills
            for step in lineage(skill.folder)
        }

    def pytest_ignore_collect(self, collection_path: Path, config: pytest.Config) -> bool | None:
        folder = posix(collection_path)
        disk = self._disks.get(folder)
        if disk is None or not disk.is_folder(folder) or _may_collect_any_file(config):
            return None
        return None if _may_hold_a_test(disk, folder) else True


def _may_collect_any_file(config: pytest.Config) -> bool:
    """Asked anew for each folder, since a conftest.py above it may have added a collector."""
    # In pytest 8, config.hook wraps some of them in plain functions.
    relay = config.pluginmanager.hook
    hooks = relay.pytest_collect_file, relay.pytest_collect_directory
    modules = (each.function.__module__ for hook in hooks for each in hook.get_hookimpls())
    has_others = not all(str(name).startswith(("_pytest.", "pytest_skills.")) for name in modules)
    return has_others or bool(config.getoption("doctestglob", None))


def _may_hold_a_test(disk: Disk, top: str) -> bool:
    folders = [top]
    for folder in folders:
        for name, kind in disk.entries(folder).items():
            if kind is Kind.LINK or name.endswith(_COLLECTED):
                return True
            if kind is Kind.FOLDER:
                folders.append(f"{folder}/{name}")
    return False
