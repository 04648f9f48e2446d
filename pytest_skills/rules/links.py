"""Links in a skill that lead nowhere."""

from collections.abc import Iterator
from functools import cached_property

from pytest_skills.base.paths import join
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.hidden import hidden_in
from pytest_skills.repository.markdown import links
from pytest_skills.rules.rule import Judged, Rule


class Links(Rule):
    def faults(self, judged: Judged) -> Iterator[Observation]:
        repository, skill = self.repository, judged.skill
        disk, show = skill.disk, repository.show
        hidden = hidden_in(repository)
        subject = f"a link in {skill.path}"
        # Authors also write paths from the top of the repository.
        bases = [*skill.folders, skill.folder, repository.root]
        bases += [at.base for at in skill.in_client_folders]
        for line, target in links(disk.text(skill.file) or ""):
            paths = [join(base, target) for base in bases]
            if not any(map(disk.exists, paths)) and not any(map(hidden.covers, paths)):
                cause = f"links to {target}, which does not exist"
                fix = "correct the link, or add the file"
                problem = Problem("broken-link", cause, fix, at=Location(line=line))
                yield fault(subject, "leads nowhere", problem, show(join(skill.folder, target)))
        for link in self._broken_by_skill.get(skill.folder, ()):
            cause = f"{show(link)} links to {show(disk.link_target(link))}"
            problem = Problem("broken-link", cause, "replace it with the file")
            yield fault(subject, "leads nowhere", problem, show(link))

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
