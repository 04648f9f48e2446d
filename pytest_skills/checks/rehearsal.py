"""The settings of a run, made again as worlds in which a real client can be started."""

import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import basename, parent, posix, within
from pytest_skills.checks.plan import ProjectPlan
from pytest_skills.checks.plugin_install import install_plugin
from pytest_skills.checks.run import Run
from pytest_skills.checks.stages import NewFolder, alone_folder
from pytest_skills.discovery.disk import Disk, Kind
from pytest_skills.discovery.scan import Scan
from pytest_skills.world.world import World

_READ_BY_CLIENTS = (".md", ".json", ".jsonc", ".toml", ".yaml")
_NOT_COPIED = ("node_modules", ".git", ".venv")
_SKILLS_PER_WORLD = 500


class Rehearsal(NamedTuple):
    scan: Scan
    is_target: bool


def rehearsals(run: Run) -> Iterator[Rehearsal]:
    for plan in run.projects:
        yield from _in_place(plan, run.new_folder)
        yield from _as_plugins(plan, run.new_folder)
        yield from _copied(plan, run.new_folder)
    for need in dict.fromkeys(need for check in run.checks for need in check.needs):
        # The skill's own test reports a failed build.
        with suppress(CouldNotCheck):
            delivery = run.depot().get(need)
            targets = delivery.targets(list(map(parent, delivery.artifact.files)))
            for consumer in delivery.consumers:
                yield Rehearsal(delivery.world.scan(consumer), consumer in targets)


def _in_place(plan: ProjectPlan, new_folder: NewFolder) -> Iterator[Rehearsal]:
    subjects = [subject for subject in plan.checked if subject.homes]
    if not subjects:
        return
    repository, world = plan.repository, World(new_folder())
    _copy(repository.disk, posix(world.project), repository.top)
    targets = {target for subject in subjects for target in plan.judge.targets(subject)}
    for base in sorted({home.base for subject in subjects for home in subject.homes}):
        for agent in plan.policy.agents:
            cwd = f".{base[len(repository.top) :]}"
            yield Rehearsal(world.scan(agent, world.start(cwd)), agent in targets)


def _as_plugins(plan: ProjectPlan, new_folder: NewFolder) -> Iterator[Rehearsal]:
    plugins = (plugin for subject in plan.checked for plugin in subject.plugins)
    for (client, source), plugin in {
        (p.client, p.marketplace or p.folder): p for p in plugins
    }.items():
        world = World(new_folder())
        copy = posix(world.path("/plugin"))
        _copy(plan.repository.disk, copy, source)
        moved = replace(plugin, folder=copy, marketplace=plugin.marketplace and copy)
        disk = Disk(copy)
        place = install_plugin(moved, disk, world, partial(_copy, disk))
        for agent in (each for each in plan.policy.agents if each.name == client):
            yield Rehearsal(world.scan(agent, place), True)


def _copied(plan: ProjectPlan, new_folder: NewFolder) -> Iterator[Rehearsal]:
    """Many skills to a world, since asking is slow; but no two of one name."""
    disk = plan.repository.disk
    waiting = [subject for subject in plan.checked if subject.purposes == ["collection"]]
    while waiting:
        batch: dict[str, bytes] = {}
        names: set[str] = set()
        later = []
        for subject in waiting:
            folder = alone_folder(disk, subject.file)
            if names & {folder, subject.name} or len(batch) == _SKILLS_PER_WORLD:
                later.append(subject)
            else:
                names |= {folder, subject.name}
                batch[f"{folder}/{basename(subject.file)}"] = disk.content(subject.file) or b""
        waiting = later
        for agent in plan.policy.agents:
            world = World(new_folder())
            for path, content in batch.items():
                world.file(f"{agent.folder}/{path}", content)
            yield Rehearsal(world.scan(agent), agent in plan.policy.named_agents)


def _copy(disk: Disk, target: str, source: str) -> None:
    """Only what a client might read, with the links that stay inside."""
    folders = [source]
    for folder in folders:
        for name, kind in disk.entries(folder).items():
            path = f"{folder}/{name}"
            copy = Path(target + path[len(source) :])
            if kind is Kind.FOLDER and name not in _NOT_COPIED:
                folders.append(path)
            elif kind is Kind.LINK and within(disk.link_target(path), source):
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.symlink_to(os.path.relpath(disk.link_target(path), folder))
            elif kind is Kind.FILE and name.lower().endswith(_READ_BY_CLIENTS):
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)
