"""Giving each of a skill's problems the edits that mend it, where that takes no judgement."""

import posixpath

from pytest_skills.base.edits import Copy, ReplaceText
from pytest_skills.base.paths import basename, parent, within
from pytest_skills.base.problem import Problem
from pytest_skills.checks.fixes import own_file
from pytest_skills.checks.fixes.moves import Moves
from pytest_skills.checks.model import FoundSkill, Journey
from pytest_skills.checks.outside_files import OutsideFile
from pytest_skills.checks.repository import Repository
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.disk import Disk

_LOST_OVER_A_LINK = (
    *("link-not-followed", "broken-link", "file-not-installed"),
    *("not-in-artifact", "file-not-in-artifact"),
)


class FixPlanning:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._moves = Moves(repository)

    def add_edits(self, skill: FoundSkill, journeys: list[Journey]) -> None:
        for journey in journeys:
            for result in (*journey.results, *journey.remarks):
                # Most clients never look at most places, which is no finding.
                is_told = result.is_target or result.code != "outside-search-path"
                if result.problem and result.in_use and is_told:
                    result.problem = self._planned(result.problem, skill)
            for defect in journey.defects:
                defect.problem = self._planned(defect.problem, skill)

    def _planned(self, problem: Problem, skill: FoundSkill) -> Problem:
        disk = self._repository.disk
        if skill.disk is not disk:
            return problem._replace(edits=())
        if problem.code == "not-in-artifact" and as_authored(disk, skill.file).is_internal:
            return problem._replace(edits=())
        if problem.edits:
            return self._moves.made_safe(problem)
        if problem.code in _LOST_OVER_A_LINK:
            return self._without_link(problem)
        return own_file.for_json(own_file.for_frontmatter(problem, skill), disk)

    def _without_link(self, problem: Problem) -> Problem:
        disk, link = self._repository.disk, problem.at.file
        if not (link and disk.is_link(link) and disk.exists(link)):
            return problem
        real = disk.resolve(link)
        # What git ignores may be private, and a folder cannot be copied into itself.
        if self._repository.ignored_by_git(real) or within(link, real):
            return problem
        fix = "replace the link with a copy of what it leads to"
        return problem._replace(fix=fix, edits=(Copy(real, link),))


def copied_in(problem: Problem, repository: Repository, folder: str, file: OutsideFile) -> Problem:
    """`problem`, mended by a copy in the skill's `folder` of a file that it links to."""
    disk, page = repository.disk, f"{folder}/{file.page}"
    target = f"{parent(page)}/{basename(file.source)}"
    written = posixpath.relpath(file.source, parent(page))
    if not (file.is_link and disk.is_file(file.source)) or _is_unfit(disk, file.source, target):
        return problem
    from pytest_skills.editing.content import whole

    lines = enumerate((disk.text(page) or "").split("\n"), 1)
    numbers = [number for number, line in lines if whole(written).search(line)]
    if not numbers or repository.ignored_by_git(file.source):
        return problem
    renamed = [ReplaceText(page, number, written, basename(target)) for number in numbers]
    return problem._replace(edits=(Copy(file.source, target), *renamed))


def _is_unfit(disk: Disk, source: str, target: str) -> bool:
    """A page of another skill, or one with links of its own, would not work from elsewhere."""
    text = disk.text(source) or "" if source.endswith(".md") else ""
    has_links = any(not part.startswith(("http", "#", "mailto:")) for part in text.split("](")[1:])
    return disk.exists(target) or basename(source).lower() == "skill.md" or has_links
