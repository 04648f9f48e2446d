"""The delivery of one artifact: it is installed in an empty project, and consumers are asked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from pytest_skills.artifacts.model import Artifact, Package
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import parent, within
from pytest_skills.base.problem import Problem
from pytest_skills.base.records import Report
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.observation import Observation, answer_in, best_answer, fault
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.routes.context import Context
from pytest_skills.routes.copy import write_skill
from pytest_skills.routes.delivery import Audience, Basis, Claim, Delivery
from pytest_skills.routes.package.artifact_only import installed_skill, missing_files, skills_in
from pytest_skills.routes.package.consumers import Consumers
from pytest_skills.routes.questions import Question, RealScan
from pytest_skills.routes.stages import MemoryStage
from pytest_skills.routes.usable.on_disk import OnDisk

if TYPE_CHECKING:
    from pytest_skills.routes.installed_artifact import Installed

ROUTES = {"npm": "npm", "python": "wheel"}
_HEADINGS = {"npm": "installed from the npm package", "python": "installed from the wheel"}


class ArtifactDelivery(Delivery):
    """By itself, it stands for an artifact that has no source here."""

    purpose = "shipped"
    shows_model_list = False

    def __init__(self, context: Context, source: Package | Artifact) -> None:
        super().__init__(context)
        self.needs, self.ecosystem = [source], source.ecosystem
        self.route, self.heading = ROUTES[self.ecosystem], _HEADINGS[self.ecosystem]
        self.name = f"package {source.name}"
        self.how_to_get = f"install the package {source.name}"
        self._agent_scans: dict[tuple[str, str], Scan] = {}

    @cached_property
    def installed(self) -> Installed:
        """Return the artifact in an empty project. Raises CouldNotCheck."""
        assert self.context.packing
        installed = self.context.packing.installed(self.needs[0])
        self.artifact = installed.file_name
        self.via = f"once {installed.file_name} is installed"
        return installed

    @cached_property
    def consumers(self) -> Consumers:
        return Consumers(self.context.options.clients, self.ecosystem, self._package_json())

    @cached_property
    def has_checked_command(self) -> bool:
        """Return whether `skills_install` runs one of its programs, which shows what users get."""
        if not self.context.options.install:
            return False
        from pytest_skills.artifacts.programs import as_installed

        return any(as_installed(line, self.needs[0]) for line in self.context.options.install)

    def claim_for(self, inside: str) -> Claim:
        """Return the claim on the skill in the folder `inside` of the installed package."""
        skill = installed_skill(self.installed, inside)
        return Claim(self, skill, skill.folder, Basis.NAMED)

    def audience(self, claim: Claim) -> Audience:
        copies = self.copies(claim)
        agents = self.consumers.agents if self._skills_folder(claim, copies) else []
        return self.consumers.audience(list(map(self.installed.inside, copies)), agents)

    def observe(self, claim: Claim, onlookers: Sequence[Client]) -> list[Observation]:
        skill, installed = claim.skill, self.installed
        copy = OnDisk(installed.disk, skill.folder, skill.folder)
        copy.code, copy.once_there = "file-not-in-artifact", f"in {installed.file_name}"
        unusable = self.context.sources.of_skill(skill).faults(copy)
        return [*self._answers(claim), *missing_files(skill, installed), *unusable]

    def copies(self, claim: Claim) -> list[str]:
        """Return the installed folders of the skill, the likeliest first."""
        return claim.skill.folders

    def notes(self) -> Report:
        return Report(artifacts=[self.installed.record()])

    def questions(self, claims: list[Claim]) -> Iterator[Question]:
        # The skill's own test reports a failed build.
        with suppress(CouldNotCheck):
            installed = self.installed
            targets = self.consumers.targets(list(map(parent, installed.artifact.files)))
            for consumer in self.consumers.all:
                yield RealScan(installed.scan(consumer), consumer in targets)

    def _package_json(self) -> str | None:
        return self.installed.disk.text(f"{self.installed.folder}/package.json")

    def _path_below_skills(self, claim: Claim) -> str | None:
        """Return the skill's path below the package's `skills` folder, if it lies there."""
        top, _, below = self.installed.inside(self.copies(claim)[0]).partition("/")
        return below if top == "skills" and below else None

    def _answers(self, claim: Claim) -> Iterator[Observation]:
        installed, copies = self.installed, self.copies(claim)
        keys = [f"{folder}/{SKILL_FILE}" for folder in copies]
        yield from (best_answer(installed.scan(consumer), keys) for consumer in self.consumers.all)
        if skills_folder := self._skills_folder(claim, copies):
            yield from (self._ask(a, skills_folder, copies[0]) for a in self.consumers.agents)
        is_targeted = self.consumers.targets(list(map(installed.inside, copies)))
        if not (is_targeted or self._is_loaded_by_a_consumer(copies) or self.has_checked_command):
            yield self._unfound(skill_file_in(installed, copies[0]))

    def _is_loaded_by_a_consumer(self, copies: list[str]) -> bool:
        scans = map(self.installed.scan, self.consumers.all)
        return any(scan.loaded_at(f"{copy}/{SKILL_FILE}") for scan in scans for copy in copies)

    def _skills_folder(self, claim: Claim, copies: list[str]) -> str | None:
        """Return the installed folder whose skills, with this one, are put to the agents."""
        below = self._path_below_skills(claim)
        if not below or ("/" in below and self._is_loaded_by_a_consumer(copies)):
            return None
        # A command that serves a packed skill.md writes it out under a name of its choice.
        if not self.installed.disk.is_file(f"{copies[0]}/{SKILL_FILE}"):
            return None
        is_kept = copies[0].endswith(f"/{below}")
        return copies[0].removesuffix(f"/{below}") if is_kept else parent(copies[0])

    def _ask(self, agent: Client, skills_folder: str, copy: str) -> Observation:
        """Return the answer of an agent into whose folder the package's skills were copied."""
        key, installed = (str(agent), skills_folder), self.installed
        if key not in self._agent_scans:
            stage = MemoryStage()
            names = (name for name in installed.artifact.files if name.lower().endswith("skill.md"))
            for file in map(installed.locate, sorted(names)):
                if within(parent(parent(file)), skills_folder):
                    below = parent(file)[len(skills_folder) + 1 :]
                    write_skill(stage, agent, installed.disk, file, below)
            self._agent_scans[key] = Scan.run(agent, stage.place, stage.disk)
        scan, below = self._agent_scans[key], copy[len(skills_folder) + 1 :]
        answer = answer_in(scan, scan.place.path(f"{agent.folder}/{below}/{SKILL_FILE}"))
        # Only loading and the description are judged, since the rest depends on the consumer.
        return answer._replace(problem=None, step="loaded") if answer.step == "shown" else answer

    def _unfound(self, file: str) -> Observation:
        package = "PACKAGE/" if self.ecosystem == "python" else ""
        fix = (
            f"ship it in {package}{self.consumers.default[0].folder}/,"
            " or name the package's own command that installs it in skills_install"
        )
        cause = f"it is installed as {self.installed.inside(file)}"
        effect = f"is in {self.artifact}, but no package consumer finds it"
        return fault("", effect, Problem("outside-search-path", cause, fix))


def has_a_skill(artifact: Artifact) -> bool:
    return None in skills_in(artifact).values()


def skill_file_in(installed: Installed, folder: str) -> str:
    """Return the SKILL.md of an installed folder, in the capitals with which it was packed."""
    names = sorted(name for name in installed.disk.listing(folder) if name.lower() == "skill.md")
    return f"{folder}/{SKILL_FILE if SKILL_FILE in names or not names else names[0]}"
