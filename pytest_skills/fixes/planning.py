"""Giving each of a skill's problems the edits that mend it, where that takes no judgement."""

from collections.abc import Callable, Sequence

from pytest_skills.base.edits import Copy, Edit, Link, Move, paths_of
from pytest_skills.base.paths import basename, parent, within
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.observation import Observation
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.fixes import own_file
from pytest_skills.fixes.brought_in import BroughtIn
from pytest_skills.fixes.in_project import ProjectFixes
from pytest_skills.fixes.moves import Moves
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Claim, Delivery
from pytest_skills.routes.project import ClientFolders

_NOT_PACKED = ("not-in-artifact", "file-not-in-artifact")
_LOST_OVER_A_LINK = ("link-not-followed", "broken-link", "file-not-installed", *_NOT_PACKED)


class FixPlanning:
    def __init__(self, context: Context, has_unfollowed_ways: Callable[[], bool]) -> None:
        self._brought_in = BroughtIn(context, has_unfollowed_ways)
        self._repository = context.repository
        self._moves = Moves(context.repository)
        self._in_project: dict[Delivery, ProjectFixes] = {}

    def planned(
        self, seen: Observation, claim: Claim, is_target: bool, deliveries: Sequence[Delivery]
    ) -> Problem:
        """Return the problem that was observed, with its edits. The skill has `deliveries`."""
        problem, delivery = seen.problem, claim.delivery
        assert problem
        if problem.outside and not seen.is_suspected:
            problem = self._brought_in.planned(problem, deliveries)
        is_in_place = isinstance(delivery, ClientFolders) and delivery.start == delivery.base
        if is_in_place and is_target and seen.step == "loaded" and not seen.is_fine:
            assert isinstance(delivery, ClientFolders)
            if delivery not in self._in_project:
                self._in_project[delivery] = ProjectFixes(delivery)
            problem = self._in_project[delivery].planned(seen, claim.skill)
        return self._outside_submodules(self._planned(problem, claim.skill))

    def with_safe_moves(self, problem: Problem) -> Problem:
        """Return a problem that has its own moves, less any that a person must make."""
        return self._outside_submodules(self._moves.made_safe(problem))

    def _planned(self, problem: Problem, skill: FoundSkill) -> Problem:
        disk = self._repository.disk
        if skill.disk is not disk:
            return problem._replace(edits=())
        if problem.code == "not-in-artifact" and skill.is_kept_back(self._repository):
            return problem._replace(edits=())
        if problem.code == "not-in-artifact" and self._is_in_an_ignored_group(skill):
            return problem._replace(edits=())
        if problem.code == "wrong-file-name" and basename(skill.file).lower() == "skill.md":
            rename = Move(skill.file, f"{skill.folder}/{SKILL_FILE}")
            problem = problem._replace(edits=() if disk.exists(rename.target) else (rename,))
        # Some were planned where a route staged the skill, and have no place in the repository.
        paths = (path for edit in problem.edits for path in paths_of(edit).values())
        if not all(within(path, self._repository.top) for path in paths):
            problem = problem._replace(edits=())
        if problem.edits:
            return self._moves.made_safe(problem)
        if problem.code in _LOST_OVER_A_LINK:
            return self._without_link(problem)
        return own_file.for_json(own_file.for_frontmatter(problem, skill), disk)

    def _is_in_an_ignored_group(self, skill: FoundSkill) -> bool:
        """Whether git ignores a folder between the skill and the `skills` folder above it."""
        ignored = self._repository.ignored_by_git(skill.folder)
        if ignored is None or ignored == skill.folder:
            return False
        return "skills" in self._repository.relative(parent(ignored)).split("/")

    def _outside_submodules(self, problem: Problem) -> Problem:
        """A commit of this repository would not hold an edit inside a submodule."""
        written = [path for edit in problem.edits for path in self._written_by(edit)]
        for submodule in self._repository.submodules:
            if any(within(path, submodule) for path in written):
                where = f"{self._repository.show(submodule)} is a submodule"
                fix = f"{problem.fix} ({where}, so change it in its own repository)"
                return problem._replace(fix=fix, edits=())
        return problem

    def _written_by(self, edit: Edit) -> list[str]:
        resolve = self._repository.disk.resolve
        if isinstance(edit, Link):
            places = [edit.link]
        elif isinstance(edit, Copy):
            places = [edit.target]
        elif isinstance(edit, Move):
            places = [edit.source, edit.target]
        else:
            return [resolve(path) for path in paths_of(edit).values()]
        return [f"{resolve(parent(place))}/{basename(place)}" for place in places]

    def _without_link(self, problem: Problem) -> Problem:
        disk, link = self._repository.disk, problem.at.file
        if not (link and disk.is_link(link) and disk.exists(link)):
            return problem
        real = disk.resolve(link)
        # What git ignores may be private, and a folder cannot be copied into itself.
        if self._repository.ignored_by_git(real) or within(link, real):
            return problem
        # A packer's own advice asks for the copy too, and knows its other ways out.
        usual = "replace the link with a copy of what it leads to"
        fix = problem.fix if problem.code in _NOT_PACKED else usual
        return problem._replace(fix=fix, edits=(Copy(real, link),))
