"""The routes `npm` and `wheel`: a skill is packed, installed, and found by a package consumer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_skills.artifacts.model import Artifact, Package
from pytest_skills.base.codes import NOT_CHECKED
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import basename, lineage, parent, posix, within
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.engine.recording import LEFT_OUT
from pytest_skills.repository.skill import FoundSkill, InClientFolder
from pytest_skills.routes.base import Context, RealScan, Route
from pytest_skills.routes.model import Defect, Journey, Placement
from pytest_skills.routes.package.consumers import Consumers, skill_file_in
from pytest_skills.routes.package.holders import Holder, Holders
from pytest_skills.routes.package.packing import Packing, Source
from pytest_skills.routes.package.stale import other_text

if TYPE_CHECKING:
    from pytest_skills.artifacts.source_map import SourceMap
    from pytest_skills.routes.package.installed import Installed

_UNPACKED = Problem(NOT_CHECKED, "nothing was packed", "run pytest-skills check")
_NOT_GIVEN = Problem(NOT_CHECKED, "its artifact was not given", "give it too, or give none")


@dataclass(eq=False)
class InPackages(Placement):
    """Any one of these packages may bring the skill."""

    holders: list[Holder]
    # The skill's folders that lie in an import package.
    imported: list[str]

    @property
    def serves_clients(self) -> bool:
        return self.purpose is not None

    def takes(self, at: InClientFolder) -> bool:
        return at.folder in self.imported


class PackageRoute(Route[InPackages]):
    def __init__(
        self,
        context: Context,
        packages: list[Package],
        packing: Packing | None,
        artifacts: list[Artifact],
    ) -> None:
        """With any `artifacts`, nothing is packed; with no `packing`, nothing is installed."""
        super().__init__(context)
        meant = [
            each for skill in context.skills if not skill.passed_over for each in skill.folders
        ]
        self._holders = Holders(packages, self.repository.root, meant)
        self._packing = packing
        self._artifacts = artifacts
        self._maps: dict[Package, SourceMap] = {}
        self._withholds: dict[tuple[Package, str], bool] = {}
        self._consumers: dict[Package, Consumers] = {}

    def placements(self, skill: FoundSkill, earlier: list[Placement]) -> Iterable[InPackages]:
        demanded = [f for f in skill.folders if self.options.must_ship(self._spellings(f))]
        holders = [
            holder
            for folder in demanded or skill.folders
            for holder in self._holders.of(folder, must_ship=bool(demanded), from_git=bool(earlier))
        ]
        imported = [folder for folder in skill.folders if self._holders.importer(folder)]
        owing = [holder for holder in holders if holder.owes]
        is_for_contributors = not earlier and any(
            at.folder not in imported for at in skill.in_client_folders
        )
        # Packages in one folder are alternatives, and so are all that could meet skills_ship.
        groups: dict[Path | None, dict[Package, Holder]] = {}
        for holder in owing or ([] if is_for_contributors else holders):
            group = groups.setdefault(None if demanded else holder.package.folder, {})
            group.setdefault(holder.package, holder)
        purpose = "shipped" if owing else None
        found = [InPackages(skill, purpose, [*each.values()], imported) for each in groups.values()]
        held = {holder.package for each in found for holder in each.holders}
        for package in self._holders.copiers if self._packing and not demanded else ():
            if package not in held:
                copier = Holder(package, skill.folder, False, False, may_copy=True)
                found.append(InPackages(skill, None, [copier], imported))
        return found or ([InPackages(skill, None, [], imported)] if imported else [])

    def sources(self, placements: Iterable[InPackages]) -> dict[Package, Source]:
        """What to install for each package that holds a skill or promises one."""
        if self._artifacts:
            return self._given
        holding = {holder.package for each in placements for holder in each.holders}
        return {
            each: each
            for each in self._holders.publishable
            if each in holding or (each.skill_paths and not self.is_above(each))
        }

    def is_above(self, package: Package) -> bool:
        """Whether the folder under test is only a part of the package."""
        return self._holders.is_above(package)

    def follow(self, placement: InPackages) -> Iterable[Journey]:
        holders = sorted(placement.holders, key=lambda holder: holder.package.ecosystem)
        journeys = {holder: self._through(placement, holder) for holder in holders}
        has_arrived = any(journey and journey.has_arrived for journey in journeys.values())
        # A package that only might have copied it tells nothing, unless it was the last hope.
        telling = [
            journey
            for holder, journey in journeys.items()
            if journey
            and (journey.has_arrived or not holder.may_copy or (holder.owes and not has_arrived))
        ]
        if telling or not any(holder.owes or not holder.may_copy for holder in holders):
            return telling
        return [self._missing(placement, max(holders, key=_likelihood))]

    def real_scans(self, placements: list[InPackages]) -> Iterator[RealScan]:
        if self._packing:
            for source in self.sources(placements).values():
                yield from real_scans_of(source, self.context, self._packing)

    def installed(self, package: Package) -> tuple[Installed, SourceMap]:
        """Raises CouldNotCheck."""
        from pytest_skills.artifacts.source_map import SourceMap

        assert self._packing
        installed = self._packing.installed(self._given.get(package, package))
        if package not in self._maps:
            disks = self.repository.disk, installed.disk
            self._maps[package] = SourceMap(package, installed.built, *disks, installed.folder)
            self._consumers[package] = Consumers.of_artifact(self.context, installed)
        return installed, self._maps[package]

    def consumers(self, package: Package) -> Consumers:
        """By the manifest that was packed, once there is one."""
        if package not in self._consumers:
            manifest = self.repository.disk.text(f"{posix(package.folder)}/package.json")
            self._consumers[package] = Consumers(self.context, package.ecosystem, manifest)
        return self._consumers[package]

    @cached_property
    def _given(self) -> dict[Package, Source]:
        if not self._artifacts:
            return {}
        from packaging.utils import canonicalize_name

        return {
            package: artifact
            for package in self._holders.publishable
            for artifact in self._artifacts
            if (artifact.kind == "npm") == (package.ecosystem == "npm")
            and canonicalize_name(artifact.name) == canonicalize_name(package.name)
        }

    def _through(self, placement: InPackages, holder: Holder) -> Journey | None:
        """The journey through one package; None if its artifact lacks the skill."""
        skill, package = placement.skill, holder.package
        if self._packing is None:
            journey = self._stopped(placement, holder, _UNPACKED)
            journey.to_copy = (skill.disk, skill.file) if holder.owes else None
            return journey
        if self._artifacts and package not in self._given:
            return self._stopped(placement, holder, _NOT_GIVEN)
        try:
            installed, source_map = self.installed(package)
        except CouldNotCheck as error:
            journey = self._stopped(placement, holder, error.problem)
            effect, is_doubtful = "could not be checked", not holder.owes
            journey.defects.append(Defect(skill.shown, effect, error.problem, None, is_doubtful))
            if holder.owes:
                # What needs no build is still checked.
                journey.serves_clients, journey.to_copy = False, (skill.disk, skill.file)
            return journey
        copies = source_map.copies([holder.folder, *skill.folders])
        copies = [each for each in copies if not _is_other_page(skill, installed, each)]
        if not copies:
            return None
        from pytest_skills.routes.package.packed_files import lost_files

        journey = self.consumers(package).arrived(skill, installed, copies)
        alone = self._has_withheld_neighbour(holder)
        journey.defects += lost_files(self.repository, holder, source_map, copies, alone)
        if package in self._given:
            file = f"{copies[0]}/{SKILL_FILE}"
            journey.defects += other_text(package, installed.artifact, skill, installed.disk, file)
        return journey

    def _has_withheld_neighbour(self, holder: Holder) -> bool:
        """Whether its skills folder also has a skill that the package is not to ship."""
        folder = next((step for step in lineage(holder.folder) if basename(step) == "skills"), "")
        key = holder.package, folder
        if key not in self._withholds:
            self._withholds[key] = bool(folder) and any(
                self._is_withheld(skill, holder.package)
                for skill in self.context.skills
                if within(skill.folder, folder)
            )
        return self._withholds[key]

    def _is_withheld(self, skill: FoundSkill, package: Package) -> bool:
        holders = self._holders.of(skill.folder, must_ship=False, from_git=False)
        return bool(
            skill.is_kept_back(self.repository)
            or self.options.exemptions.matching(skill.spellings, LEFT_OUT)
            or any(each.passes_over for each in holders if each.package == package)
        )

    def _spellings(self, folder: str) -> list[str]:
        return self.repository.spellings([folder]) if self.options.ship else []

    def _stopped(self, placement: InPackages, holder: Holder, problem: Problem) -> Journey:
        package = holder.package
        folder = package.usual_place(holder.folder)
        journey = self.consumers(package).stopped(folder, problem)
        journey.purpose = placement.purpose
        journey.serves_clients = holder.owes and any(each.is_target for each in journey.results)
        journey.how_to_get = f"install the package {package.name}"
        return journey

    def _missing(self, placement: InPackages, holder: Holder) -> Journey:
        from pytest_skills.artifacts.explain import why_missing
        from pytest_skills.routes.package.packed_files import needed_files

        package, file = holder.package, f"{holder.folder}/{SKILL_FILE}"
        installed, _ = self.installed(package)
        alone = self._has_withheld_neighbour(holder)
        needed = needed_files(self.repository, holder.folder)
        problem = why_missing(package, Path(file), installed.built, alone=alone, needed=needed)
        journey = self._stopped(placement, holder, problem)
        journey.artifact = installed.file_name
        effect = f"is not in {installed.file_name}, so nobody who installs {package.name} gets it"
        is_doubtful = holder.passes_over or not holder.owes
        defect = Defect(self.repository.show(file), effect, problem, is_doubtful=is_doubtful)
        if not holder.names:
            defect.exemption = f"{problem.code}:{self.repository.relative(holder.folder)}"
        journey.defects.append(defect)
        for result in journey.results:
            result.is_excused = not holder.owes
        # A skill that need not ship is installed from git, like one of a collection.
        if self.options.exemptions.matching(placement.skill.spellings, problem.code):
            journey.serves_clients = False
        return journey


def _is_other_page(skill: FoundSkill, installed: Installed, folder: str) -> bool:
    """Whether `folder` has only a lowercase skill.md with another text, such as a manual page."""
    file = skill_file_in(installed, folder)
    is_exact = file == f"{folder}/{SKILL_FILE}"
    return not is_exact and installed.disk.content(file) != skill.disk.content(skill.file)


def _likelihood(holder: Holder) -> tuple[bool, bool, bool]:
    """Ranks the package that most likely should have shipped a skill highest."""
    return not holder.may_copy, holder.names, holder.may_copy and bool(holder.package.skill_paths)


def real_scans_of(source: Source, context: Context, packing: Packing) -> Iterator[RealScan]:
    # The skill's own test reports a failed build.
    with suppress(CouldNotCheck):
        installed = packing.installed(source)
        consumers = Consumers.of_artifact(context, installed)
        targets = consumers.targets(list(map(parent, installed.artifact.files)))
        for consumer in consumers.all:
            yield RealScan(installed.scan(consumer), consumer in targets)
