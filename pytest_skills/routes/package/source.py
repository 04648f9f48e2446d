"""The delivery of a package whose source is in the repository."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_skills.artifacts.model import Artifact, Package
from pytest_skills.base.codes import NOT_CHECKED
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import basename, join, lineage, posix, within
from pytest_skills.base.patterns import covers
from pytest_skills.base.problem import Location, Problem
from pytest_skills.base.records import NotChecked, Report
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.skill import FoundSkill, Subject
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Audience, Basis, Claim
from pytest_skills.routes.package import stale
from pytest_skills.routes.package.artifact import ArtifactDelivery, has_a_skill, skill_file_in
from pytest_skills.routes.package.artifact_only import installed_skill, never_made, skills_in
from pytest_skills.routes.questions import Question
from pytest_skills.routes.usable.paths import in_package

if TYPE_CHECKING:
    from pytest_skills.artifacts.source_map import SourceMap

LEFT_OUT = "not-in-artifact"
_UNPACKED = Problem(NOT_CHECKED, "nothing was packed", "run pytest-skills check")
_NOT_GIVEN = Problem(NOT_CHECKED, "its artifact was not given", "give it too, or give none")


class PackageDelivery(ArtifactDelivery):
    folder: str

    def __init__(self, context: Context, package: Package, given: Artifact | None) -> None:
        """`given` is checked in place of what the package would build."""
        super().__init__(context, given or package)
        self.package, self._given = package, given
        self.needs = self.needs if given or not context.artifacts else []
        self.folder, manifest = posix(package.folder), posix(package.manifest)
        self.subject = Subject(
            name=package.name,
            path=self.repository.show(manifest),
            shown=f"the package {package.name}",
            source=manifest,
            spellings=self.repository.spellings([self.folder]),
        )
        self.test_id = (manifest, package.name) if package.skill_paths or given else None
        # Whether its manifest names a skill of the source, or its import package has one.
        self.names_a_skill = False
        self._copies: dict[tuple[FoundSkill, str], list[str]] = {}
        self._withholds: dict[str, bool] = {}

    @property
    def is_above_root(self) -> bool:
        """Return whether the folder under test is only a part of the package."""
        return not within(self.folder, self.repository.root)

    def copies(self, claim: Claim) -> list[str]:
        skill, key = claim.skill, (claim.skill, claim.folder)
        if self._why_unknown:
            return []
        if skill.disk is not self.repository.disk:
            return skill.folders
        if key not in self._copies:
            copies = self._source_map.copies([claim.folder, *skill.folders])
            self._copies[key] = [copy for copy in copies if not self._is_other_page(skill, copy)]
        return self._copies[key]

    def holds(self, claim: Claim) -> bool | None:
        return None if self._why_unknown else bool(self.copies(claim))

    def audience(self, claim: Claim) -> Audience:
        if self.copies(claim):
            return super().audience(claim)
        below = self._path_below_skills(claim)
        agents = self.consumers.agents if below and "/" not in below else []
        return self.consumers.audience([self.package.usual_place(claim.folder)], agents)

    def observe(self, claim: Claim, onlookers: Sequence[Client]) -> list[Observation]:
        skill = claim.skill
        if skill.disk is not self.repository.disk:
            return super().observe(claim, onlookers)
        if problem := self._why_unknown:
            told = (
                [] if problem.code == NOT_CHECKED else [fault("", "could not be checked", problem)]
            )
            return [*self._stopped(claim, problem), *told]
        if not (copies := self.copies(claim)):
            return self._missing(claim)
        from pytest_skills.routes.package.packed_files import InPackage

        alone = self._has_withheld_neighbour(claim.folder)
        seen = [*self._answers(claim)]
        source = self.context.sources.of(claim.folder)
        packed = [
            InPackage(self.repository, claim.folder, self._source_map, copy, alone)
            for copy in copies
        ]
        seen += source.faults(max(packed, key=lambda copy: sum(map(copy.has, source.files.names))))
        arrived = in_package(seen, self.installed.disk, self.installed.place, copies[0])
        via = f"installed from {self.artifact}"
        seen += self.context.installs.paths.that_fail(claim.folder, arrived, via)
        if self._given:
            file, disk = f"{copies[0]}/{SKILL_FILE}", self.installed.disk
            seen += stale.other_text(self.package, self._given, skill, disk, file)
        return seen

    def makes(self, claim: Claim, name: str) -> bool:
        if self._why_unknown:
            return True
        return any(self.installed.disk.exists(join(copy, name)) for copy in self.copies(claim))

    def leaves_out(self, claim: Claim) -> bool:
        disk, folder = self.repository.disk, claim.folder
        is_selected = self.package.names(Path(folder)) and not self._is_negated(folder)
        is_linked = disk.resolve(f"{folder}/{SKILL_FILE}") != f"{folder}/{SKILL_FILE}"
        return has_a_skill(self.installed.artifact) and not (is_selected or is_linked)

    def rewritten(self, claim: Claim) -> FoundSkill | None:
        for copy in self.copies(claim)[:1]:
            packed = self.installed.disk.content(f"{copy}/{SKILL_FILE}")
            if packed is not None and packed != claim.skill.disk.content(claim.skill.file):
                return installed_skill(self.installed, self.installed.inside(copy))
        return None

    def promises_skills(self) -> bool:
        package = self.package
        if self._given or self.names_a_skill or package.skill_paths or self.consumers.chosen:
            return True
        if self._why_unknown:
            # npm packs every folder of a package that has no list of files.
            lists_nothing = package.ecosystem == "npm" and not package.named_paths
            return lists_nothing or package.problem is not None or self._why_unknown is _UNPACKED
        return has_a_skill(self.installed.artifact)

    def why_unused(self) -> Iterator[Observation]:
        if not (self._why_unknown or self.has_checked_command):
            cause = (
                "its manifest names none, so we take the repository's other ways as the only ones"
            )
            fix = "if its users should get the skills, list the skills folder in its manifest"
            problem = Problem(LEFT_OUT, cause, fix, at=Location(posix(self.package.manifest)))
            unused = fault(str(self.artifact), "has none of the skills in its folder", problem)
            yield unused.suspected("other deliveries bring each of them")

    def faults(self, *, has_skills: bool) -> Iterator[Observation]:
        package, problem = self.package, self._why_unknown
        if problem and problem.code != NOT_CHECKED and not has_skills:
            unbuilt = fault("", "could not be checked", problem)
            is_promised = package.skill_paths or self._given
            yield unbuilt if is_promised else unbuilt.suspected("it promises no skill")
        if problem:
            return
        if not (has_skills or skills_in(self.installed.artifact)):
            yield from never_made(package, self.installed.built)
        if self._given:
            yield from stale.other_version(package, self._given)

    def made_skills(self) -> Iterator[Claim]:
        if self._why_unknown or self.is_above_root:
            return
        exemptions = self.context.options.exemptions
        accounted = {
            self.installed.inside(copy)
            for skill in self.context.contents.skills
            if not skill.passed_over or exemptions.matching(skill.spellings)
            for copy in self._source_map.copies(skill.folders)
        }
        for folder, passed_over in skills_in(self.installed.artifact).items():
            if not passed_over and folder not in accounted:
                yield self.claim_for(folder)

    def notes(self) -> Report:
        if not self._why_unknown:
            report = super().notes()
            if unfinished := self.installed.built.unfinished:
                script, what_happened, fix, output = unfinished
                reason = f"that {what_happened}, so a real publish may hold other files"
                path = f"{script} in {self.repository.show(posix(self.package.manifest))}"
                report.not_checked.append(NotChecked(path, reason, fix, "script"))
                said = f"{self.package.name}'s {script} script {what_happened}{output}"
                report.notes.append(said)
            return report
        if self._why_unknown.code == NOT_CHECKED:
            return Report()
        path, reason = (
            self.repository.show(posix(self.package.manifest)),
            "that could not be packed",
        )
        return Report(not_checked=[NotChecked(path, reason, "mend its build", "package")])

    def questions(self, claims: list[Claim]) -> Iterator[Question]:
        return iter(()) if self._why_unknown else super().questions(claims)

    @cached_property
    def _why_unknown(self) -> Problem | None:
        """Return why there is no artifact to look into, if there is none."""
        if self.context.packing is None:
            return _UNPACKED
        if not self.needs:
            return _NOT_GIVEN
        try:
            return None if self.installed else _UNPACKED
        except CouldNotCheck as error:
            return error.problem

    @cached_property
    def _source_map(self) -> SourceMap:
        from pytest_skills.artifacts.source_map import SourceMap

        installed = self.installed
        disks = self.repository.disk, installed.disk
        return SourceMap(self.package, installed.built, *disks, installed.folder)

    def _package_json(self) -> str | None:
        """Return the manifest that was packed, or else that of the source."""
        if self._why_unknown:
            return self.repository.disk.text(f"{self.folder}/package.json")
        return super()._package_json()

    def _path_below_skills(self, claim: Claim) -> str | None:
        if within(claim.folder, f"{self.folder}/skills"):
            return claim.folder[len(f"{self.folder}/skills/") :] or None
        return super()._path_below_skills(claim) if self.copies(claim) else None

    def _stopped(self, claim: Claim, problem: Problem) -> list[Observation]:
        """Return the answers for a skill that no client could be asked about."""
        clients = dict.fromkeys([*self.consumers.all, *self.audience(claim).targets])
        return [Observation(client, problem, "packed") for client in clients]

    def _missing(self, claim: Claim) -> list[Observation]:
        from pytest_skills.artifacts.explain import why_missing

        package, file = self.package, f"{claim.folder}/{SKILL_FILE}"
        alone = self._has_withheld_neighbour(claim.folder)
        needed = self.context.sources.of(claim.folder).needed()
        problem = why_missing(package, Path(file), self.installed.built, alone=alone, needed=needed)
        if unfinished := self.installed.built.unfinished:
            doubt = f"; the {unfinished.script} script, which could change that, "
            problem = problem._replace(cause=problem.cause + doubt + unfinished.what_happened)
        effect = f"is not in {self.artifact}, so nobody who installs {package.name} gets it"
        lost = fault(self.repository.show(file), effect, problem, is_loss=True)
        return [*self._stopped(claim, problem), lost._replace(step="packed")]

    def _is_other_page(self, skill: FoundSkill, folder: str) -> bool:
        """Return whether `folder` has only a skill.md with another text, such as a manual page."""
        file = skill_file_in(self.installed, folder)
        is_exact = file == f"{folder}/{SKILL_FILE}"
        return not is_exact and self.installed.disk.content(file) != skill.disk.content(skill.file)

    def _is_negated(self, folder: str) -> bool:
        file = f"{folder}/{SKILL_FILE}"[len(self.folder) + 1 :]
        return any(covers(glob, file) for glob in self.package.negated_paths)

    def _has_withheld_neighbour(self, folder: str) -> bool:
        """Return whether a fix must not pack the whole skills folder above `folder`."""
        above = next((step for step in lineage(folder) if basename(step) == "skills"), "")
        if above and above not in self._withholds:
            skills = (s for s in self.context.contents.skills if within(s.folder, above))
            self._withholds[above] = any(map(self._is_withheld, skills))
        return bool(above) and self._withholds[above]

    def _is_withheld(self, skill: FoundSkill) -> bool:
        """Return whether it is declared not to ship, or its author has yet to say so."""
        if skill.is_kept_back(self.repository):
            return True
        if self.context.options.exemptions.matching(skill.spellings, LEFT_OUT):
            return True
        claim = Claim(self, skill, skill.folder, Basis.BELOW)
        return not self.copies(claim) and self.leaves_out(claim)
