"""The files that a skill in an artifact needs and lacks, where no source tells what it had."""

from collections.abc import Callable, Iterator

from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.absent_files import RESOURCE_FOLDERS, absent_files


def lacking(
    pages: dict[str, str],
    exists: Callable[[str], bool],
    folders: set[str],
    show: Callable[[str], str],
    artifact: str,
) -> Iterator[Observation]:
    """Yield a fault for each such file. `folders` are those that the skill has."""
    for file in absent_files(pages, exists, sorted({*RESOURCE_FOLDERS, *folders})):
        cause, at = "links to it" if file.is_link else "names it", Location(line=file.line)
        if file.page != SKILL_FILE:
            cause, at = f"{show(file.page)}:{file.line} {cause}", Location()
        if file.is_link and not file.is_resource_link:
            problem = Problem("broken-link", cause, "correct the link, or ship the file", at=at)
            yield fault(file.path, f"leads nowhere in {artifact}", problem, file.path)
            continue
        fix = "ship the skill's whole folder; run this beside the source to see what drops it"
        problem = Problem("file-not-in-artifact", cause, fix, at=at)
        lost = fault(
            show(file.path), f"is not in {artifact}", problem, show(file.path), is_loss=True
        )
        yield lost if file.is_link else lost.suspected("it may be a file of the user's project")
