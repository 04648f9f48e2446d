"""The route `upload`: a skill's folder, or a given archive, is held to a service's rules."""

import os
from collections.abc import Iterator
from functools import cached_property

from pytest_skills.base.paths import join, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.checkout import Fetching
from pytest_skills.discovery.file_tree import Folder, Node, walk
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.discovery.verdict import DOCUMENTED
from pytest_skills.installers import upload
from pytest_skills.repository.markdown import links
from pytest_skills.repository.readme import says_to_upload
from pytest_skills.repository.skill import FoundSkill, Subject
from pytest_skills.routes.base import Context
from pytest_skills.routes.from_git import Installs
from pytest_skills.routes.model import ClientResult, Defect, Journey

_VIA = "by its documented rules; nothing was uploaded"


class UploadRoute:
    """It stages nothing and has no program to be held to, so it is not a `Route`."""

    def __init__(self, context: Context, installs: Installs) -> None:
        self._repository = context.repository
        self._installs = installs
        self._is_named = upload.ROUTE in context.options.routes

    def after(self, skill: FoundSkill, journeys: list[Journey]) -> list[Journey]:
        """The skill's journey on this route, which repeats no cause that `journeys` tell."""
        content = skill.disk.content(skill.file) if self._applies else None
        if content is None or skill.is_for_contributors or skill.is_page_of_another:
            return []
        if as_authored(skill.disk, skill.file).is_internal:
            return []
        refusals = [*upload.of_entry_file(content), *upload.of_files(self._files(skill))]
        journey = judged(skill, refusals, list(self._left_behind(skill)))
        if not self._is_named:
            codes = {each.code for j in journeys for each in j.results if each.in_use}
            told = {each.problem.cause for each in refusals if each.problem.code in codes}
            lost = {each.about for j in journeys for each in j.defects if each.about}
            journey.defects = [
                each
                for each in journey.defects
                if each.problem.cause not in told and each.about not in lost
            ]
            for defect in journey.defects:
                defect.is_doubtful = True
        return [journey]

    @cached_property
    def _applies(self) -> bool:
        return self._is_named or says_to_upload(self._repository)

    def _files(self, skill: FoundSkill) -> dict[str, int]:
        """What a zip of its folder holds, made in a fresh clone."""
        node: Node | None = self._installs.commit.tree(Fetching(submodules=True))
        for name in filter(None, self._installs.path_of(skill.folder).split("/")):
            node = node.children.get(name) if isinstance(node, Folder) else None
        files = {SKILL_FILE: 0} if node is None else {}
        for path, each in walk(node, "") if node else ():
            if not isinstance(each, Folder):
                is_file = each.origin and skill.disk.is_file(each.origin)
                files[path[1:]] = os.path.getsize(str(each.origin)) if is_file else 0
        return files

    def _left_behind(self, skill: FoundSkill) -> Iterator[Defect]:
        for line, target in links(skill.disk.text(skill.file) or ""):
            path = join(skill.folder, target)
            if not within(path, skill.folder) and skill.disk.exists(path):
                lost = self._repository.show(path)
                cause = "links to it, and it lies outside the skill's folder"
                fix = "move or copy it into that folder, and link to it there"
                at = Location(line=line)
                problem = Problem("file-not-in-artifact", cause, fix, DOCUMENTED, at)
                yield Defect(lost, "is not in a zip of the skill", problem, about=lost)


def judged(subject: Subject, refusals: list[upload.Refusal], lost_files: list[Defect]) -> Journey:
    journey = Journey(upload.ROUTE, _VIA, serves_clients=False)
    journey.how_to_get = f"zip its folder, and upload that to {upload.SERVICE}"
    for problem, is_certain in refusals:
        code = problem.code if problem.code == "could-not-check" else upload.REFUSED
        effect = f"{'would' if is_certain else 'may'} be refused by {upload.SERVICE}"
        defect = Defect(subject.shown, effect, problem._replace(code=code))
        defect.is_doubtful = not is_certain
        journey.defects.append(defect)
    decisive = next((each for each in journey.defects if not each.is_doubtful), None)
    result = ClientResult(upload.SERVICE, None, "packed", is_target=True, in_use=True)
    if decisive:
        result.problem, result.effect = decisive.problem, decisive.effect
    journey.results.append(result)
    journey.defects += lost_files
    return journey
