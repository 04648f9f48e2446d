"""Links in a skill that lead nowhere, and files that it names and that do not exist."""

from collections.abc import Iterator
from functools import cached_property

from pytest_skills.base.paths import join
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.absent_files import AbsentFile, absent_files
from pytest_skills.repository.hidden import hidden_in
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.rules.rule import Judged, Rule


class Links(Rule):
    def faults(self, judged: Judged) -> Iterator[Observation]:
        repository, skill = self.repository, judged.skill
        disk, show, hidden = skill.disk, repository.show, hidden_in(repository)
        files = self.contents.files_in(skill.folder)
        # Authors also write paths from the top of the repository, or of their plugin.
        bases = [*skill.folders, *(at.base for at in skill.in_client_folders)]
        bases = [*dict.fromkeys([skill.folder, *bases, *disk.upward(skill.folder)])]

        def exists(name: str) -> bool:
            paths = (join(base, name) for base in bases)
            return any(disk.exists(path) or hidden.covers(path) for path in paths)

        for file in absent_files(files.pages, exists, sorted(files.folders)):
            if not judged.is_made_on_the_way(file.path):
                yield self._absent(skill, file)
        for link in self._broken_by_skill.get(skill.folder, ()):
            cause = f"{show(link)} links to {show(disk.link_target(link))}"
            problem = Problem("broken-link", cause, "replace it with the file")
            yield fault(f"a link in {skill.path}", "leads nowhere", problem, show(link))

    def _absent(self, skill: FoundSkill, file: AbsentFile) -> Observation:
        show, page = self.repository.show, f"{skill.folder}/{file.page}"
        cause = f"{'links to' if file.is_link else 'names'} {file.path}, which does not exist"
        at, about = Location(line=file.line), show(join(skill.folder, file.path))
        if file.page != SKILL_FILE:
            cause, at = f"{show(page)}:{file.line} {cause}", Location(page, file.line)
        if not file.is_link:
            problem = Problem(
                "names-missing-file", cause, "correct the path, or add the file", at=at
            )
            return fault(skill.path, "sends the model to a file that it lacks", problem, about)
        problem = Problem("broken-link", cause, "correct the link, or add the file", at=at)
        subject = f"a link in {skill.path}"
        return fault(subject, "leads nowhere", problem, about, is_loss=file.is_resource_link)

    @cached_property
    def _broken_by_skill(self) -> dict[str, list[str]]:
        disk = self.repository.disk
        broken: dict[str, list[str]] = {}
        for link in sorted(self.repository.inventory.broken_links):
            if hidden_in(self.repository).covers(disk.link_target(link)):
                continue
            above = (each for each in disk.upward(link)[1:] if SKILL_FILE in disk.listing(each))
            broken.setdefault(next(above, ""), []).append(link)
        return broken
