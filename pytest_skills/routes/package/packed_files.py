"""The other files of a skill that was packed: those that it lacks, and scripts that cannot run."""

import os
from collections.abc import Iterator
from pathlib import Path

from pytest_skills.artifacts.archive import npm_name
from pytest_skills.artifacts.explain import why_missing, why_not_executable
from pytest_skills.artifacts.source_map import SourceMap
from pytest_skills.base.paths import posix, within
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.repository.outside_files import (
    ONLY_NAMED,
    OutsideFile,
    beyond_the_skill,
    outside_files,
)
from pytest_skills.repository.references import companions, referred_to
from pytest_skills.repository.repository import Repository
from pytest_skills.routes.copied_in import copied_in


def lost_files(
    repository: Repository, folder: str, source_map: SourceMap, copies: list[str], alone: bool
) -> Iterator[Observation]:
    """Of the most complete of the skill's installed `copies`. `alone` is as for a Loss."""
    disk, show, package = repository.disk, repository.show, source_map.package
    artifact = source_map.built.artifact.path.name
    names = [name for name in companions(disk, folder) if disk.is_file(f"{folder}/{name}")]
    rename = npm_name if package.ecosystem == "npm" else str

    def lost_from(copy: str) -> list[str]:
        return [name for name in names if not source_map.disk.is_file(f"{copy}/{rename(name)}")]

    copy = min(copies, key=lambda each: len(lost_from(each)))
    lost = lost_from(copy)
    kept = sorted(set(names) - set(lost))
    referred = referred_to(disk, folder, lost, kept) if lost else {}
    needed = [f"{folder}/{name}" for name in referred]
    for name, (page, line) in referred.items():
        source = f"{folder}/{name}"
        effect = f"is not in {artifact}, and {show(f'{folder}/{page}')}:{line} refers to it"
        problem = why_missing(package, Path(source), source_map.built, alone=alone, needed=needed)
        problem = problem._replace(code="file-not-in-artifact")
        yield fault(show(source), effect, problem, show(source), is_loss=True)
    for each in outside_files(repository, folder, kept):
        if not each.has_arrived(source_map.disk, copy):
            yield _outside(repository, folder, source_map, each)
    for name in kept:
        source = f"{folder}/{name}"
        if _is_script(source) and not _may_run(f"{copy}/{rename(name)}"):
            problem = why_not_executable(package, Path(source))
            effect = f"loses its run bit in {artifact}"
            yield fault(show(source), effect, problem, about=show(source))


def needed_files(repository: Repository, folder: str) -> list[str]:
    """The files that the skill in `folder` refers to."""
    disk = repository.disk
    names = [name for name in companions(disk, folder) if disk.is_file(f"{folder}/{name}")]
    return [f"{folder}/{name}" for name in referred_to(disk, folder, names, [])]


def _outside(
    repository: Repository, folder: str, source_map: SourceMap, file: OutsideFile
) -> Observation:
    package, show, built = source_map.package, repository.show, source_map.built
    is_packed = package.usual_place(file.source) in built.artifact.files
    if within(file.source, posix(package.folder)) and package.ecosystem == "npm" and not is_packed:
        problem = why_missing(package, Path(file.source), built, alone=True)
    else:
        problem = beyond_the_skill(f"{folder}/{file.page}", file.line)
        problem = copied_in(problem, repository, folder, file)
    page = show(f"{folder}/{file.page}")
    effect = f"is not where {page}:{file.line} says once {built.artifact.path.name} is installed"
    problem = problem._replace(code="file-not-in-artifact")
    lost = fault(show(file.source), effect, problem, show(file.source), is_loss=True)
    return lost if file.is_link else lost.suspected(ONLY_NAMED)


def _may_run(path: str) -> bool:
    return bool(os.stat(path).st_mode & 0o100)


def _is_script(path: str) -> bool:
    # Some disks mark every file executable, documents included.
    return _may_run(path) and not path.endswith((".md", ".json", ".txt", ".yaml", ".yml"))
