"""The route `upload`: a skill's folder, or a given archive, is held to a service's rules."""

import os
from collections.abc import Iterable, Iterator, Sequence

from pytest_skills.base.paths import join, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.checkout import Fetching
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.file_tree import Folder, Node, walk
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.discovery.verdict import DOCUMENTED
from pytest_skills.installers import upload
from pytest_skills.repository.markdown import links
from pytest_skills.repository.readme import says_to_upload
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Audience, Basis, Claim, Delivery, Route, Scope


class UploadRoute(Route):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        is_named = upload.ROUTE in context.options.routes
        applies = not context.artifacts and (is_named or says_to_upload(self.repository))
        self._uploads = [Upload(context)] if applies else []
        for delivery in self._uploads:
            delivery.is_assumed = not is_named

    def deliveries(self) -> Iterable[Delivery]:
        return self._uploads

    def claims(self, skill: FoundSkill) -> Iterator[Claim]:
        for delivery in self._uploads:
            if not skill.is_page_of_another and skill.disk.content(skill.file) is not None:
                yield from (Claim(delivery, skill, folder, Basis.BELOW) for folder in skill.folders)


class Upload(Delivery):
    """An upload of a zip of a skill's folder."""

    route = name = upload.ROUTE
    heading = "by the documented rules for an upload, which was not tried"
    via = "by its documented rules; nothing was uploaded"
    how_to_get = f"zip its folder, and upload that to {upload.SERVICE}"
    scope = Scope.EXTRA

    def audience(self, claim: Claim) -> Audience:
        return Audience([upload.SERVICE])

    def observe(self, claim: Claim, onlookers: Sequence[Client]) -> list[Observation]:
        skill = claim.skill
        content = skill.disk.content(skill.file) or b""
        refusals = [*upload.of_entry_file(content), *upload.of_files(self._files(skill))]
        return [*observed(refusals), *self._left_behind(skill)]

    def brings(self, claim: Claim) -> bool:
        """Return False, since nobody uploads a skill that the delivery need not bring."""
        return False

    def _files(self, skill: FoundSkill) -> dict[str, int]:
        """Return the size of each file in a zip of its folder, made in a fresh clone."""
        node: Node | None = self.repository.commit.tree(Fetching(submodules=True))
        for name in filter(None, self.repository.path_in_commit(skill.folder).split("/")):
            node = node.children.get(name) if isinstance(node, Folder) else None
        files = {SKILL_FILE: 0} if node is None else {}
        for path, entry in walk(node, "") if node else ():
            if not isinstance(entry, Folder):
                is_file = entry.origin and skill.disk.is_file(entry.origin)
                files[path[1:]] = os.path.getsize(str(entry.origin)) if is_file else 0
        return files

    def _left_behind(self, skill: FoundSkill) -> Iterator[Observation]:
        for line, target in links(skill.disk.text(skill.file) or ""):
            path = join(skill.folder, target)
            if not within(path, skill.folder) and skill.disk.exists(path):
                lost = self.repository.show(path)
                cause = "links to it, and it lies outside the skill's folder"
                fix = "move or copy it into that folder, and link to it there"
                at = Location(line=line)
                problem = Problem("file-not-in-artifact", cause, fix, DOCUMENTED, at)
                yield fault(lost, "is not in a zip of the skill", problem, lost, is_loss=True)


def observed(refusals: list[upload.Refusal]) -> list[Observation]:
    """Return the service's answer, and then a fault for each rule that the skill breaks."""
    faults = []
    for problem, is_certain in refusals:
        code = problem.code if problem.code == "could-not-check" else upload.REFUSED
        effect = f"{'would' if is_certain else 'may'} be refused by {upload.SERVICE}"
        refusal = fault("", effect, problem._replace(code=code))
        faults.append(refusal if is_certain else refusal.suspected("users report such refusals"))
    decisive = next((refusal.problem for refusal in faults if not refusal.is_suspected), None)
    return [Observation(upload.SERVICE, decisive, "packed"), *faults]
