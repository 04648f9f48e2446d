"""Judging whether a package's skills reach those who install it."""

import os
import shlex
from pathlib import Path

from pytest_skills.artifacts.archive import npm_name
from pytest_skills.artifacts.explain import why_missing, why_not_executable
from pytest_skills.artifacts.model import Artifact, Package
from pytest_skills.artifacts.source_map import SourceMap
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.problem import Problem
from pytest_skills.checks.claims import Claim
from pytest_skills.checks.delivery import Delivery
from pytest_skills.checks.depot import Depot
from pytest_skills.checks.opinions import Sheet
from pytest_skills.checks.references import companions, referred_to
from pytest_skills.checks.repository import Repository
from pytest_skills.checks.results import Finding, Level
from pytest_skills.checks.subjects import Subject
from pytest_skills.discovery.skill import SKILL_FILE


def could_not_check(sheet: Sheet, error: CouldNotCheck) -> None:
    headline = f"{sheet.shown} could not be checked"
    sheet.add(Finding("fail", "could-not-check", headline, error.message, error.fix))


def blame(level: Level, code: str, headline: str, cause: Problem, artifact: str) -> Finding:
    file, line, _ = cause.at
    return Finding(level, code, headline, cause.cause, cause.fix, None, artifact, file, line)


class Shipping:
    def __init__(
        self, repository: Repository, depot: Depot, sources: dict[Package, Package | Artifact]
    ) -> None:
        """`sources` says what to install for each package that is checked."""
        self.repository = repository
        self.depot = depot
        self.sources = sources
        self._shipments: dict[Package, tuple[SourceMap, Delivery]] = {}

    def receive(self, package: Package) -> tuple[SourceMap, Delivery]:
        if package not in self._shipments:
            delivery = self.depot.get(self.sources[package])
            disks = self.repository.disk, delivery.disk
            shipment = SourceMap(package, delivery.built, *disks, delivery.installed)
            self._shipments[package] = shipment, delivery
        return self._shipments[package]

    def judge(self, sheet: Sheet, subject: Subject) -> bool:
        """Whether it arrived. Of several packages in one folder, any one may bring it."""
        by_folder: dict[Path, list[Claim]] = {}
        for claim in subject.claims:
            by_folder.setdefault(claim.package.folder, []).append(claim)
        return any([self._judge_claims(sheet, subject, claims) for claims in by_folder.values()])  # noqa: C419 - judge all

    def _judge_claims(self, sheet: Sheet, subject: Subject, claims: list[Claim]) -> bool:
        arrived, missing = False, []
        firsts = {claim.package: claim for claim in reversed(claims)}
        for package, claim in sorted(firsts.items(), key=lambda pair: pair[0].ecosystem):
            if package not in self.sources:
                continue
            try:
                shipment, delivery = self.receive(package)
            except CouldNotCheck as error:
                could_not_check(sheet, error)
                continue
            if copies := shipment.copies([claim.route, *subject.routes]):
                arrived = True
                delivery.judge(sheet, copies)
                self._check_companions(sheet, claim, shipment, copies)
            else:
                missing.append(claim)
        # With one package unchecked, we cannot say that none has it.
        if not arrived and len(missing) == len(firsts):
            self._report_missing(sheet, max(missing, key=lambda claim: claim.named))
        return arrived

    def _report_missing(self, sheet: Sheet, claim: Claim) -> None:
        package = claim.package
        shipment, delivery = self.receive(package)
        source = f"{claim.route}/{SKILL_FILE}"
        headline = (
            f"{self.repository.show(source)} is not in {delivery.file_name},"
            f" so nobody who installs {package.name} gets it"
        )
        cause = why_missing(package, Path(source), shipment.built)
        level: Level = "fail" if claim.owed else "warn"
        finding = blame(level, "not-in-artifact", headline, cause, delivery.file_name)
        if not claim.named:
            entry = shlex.quote(f"not-in-artifact:{self.repository.relative(claim.route)}")
            finding.exemption = f"if it is installed from git, set: skills_ignore = {entry}"
        sheet.add(finding)
        inside = shipment.usual_place(claim.route)[len(delivery.installed) + 1 :]
        for consumer in delivery.consumers if claim.owed else ():
            sheet.mark(consumer, "not-in-artifact", overrule=consumer in delivery.targets([inside]))

    def _check_companions(
        self, sheet: Sheet, claim: Claim, shipment: SourceMap, copies: list[str]
    ) -> None:
        disk, package, show = self.repository.disk, claim.package, self.repository.show
        artifact = shipment.built.artifact.path.name
        names = [
            name for name in companions(disk, claim.route) if disk.is_file(f"{claim.route}/{name}")
        ]
        rename = npm_name if package.ecosystem == "npm" else str

        def lost_from(copy: str) -> list[str]:
            return [name for name in names if not shipment.disk.is_file(f"{copy}/{rename(name)}")]

        copy = min(copies, key=lambda each: len(lost_from(each)))
        lost = lost_from(copy)
        kept = sorted(set(names) - set(lost))
        for name, (page, line) in (
            referred_to(disk, claim.route, lost, kept) if lost else {}
        ).items():
            source = f"{claim.route}/{name}"
            referrer = show(f"{claim.route}/{page}")
            headline = f"{show(source)} is not in {artifact}, and {referrer}:{line} refers to it"
            cause = why_missing(package, Path(source), shipment.built)
            sheet.add(blame("fail", "file-not-in-artifact", headline, cause, artifact))
        for name in kept:
            source = f"{claim.route}/{name}"
            if _is_script(source) and not _may_run(f"{copy}/{rename(name)}"):
                headline = f"{show(source)} loses its run bit in {artifact}"
                cause = why_not_executable(package, Path(source))
                sheet.add(blame("warn", "not-executable", headline, cause, artifact))


def _may_run(path: str) -> bool:
    return bool(os.stat(path).st_mode & 0o100)


def _is_script(path: str) -> bool:
    """Some disks mark every file executable, documents included."""
    return _may_run(path) and not path.endswith((".md", ".json", ".txt", ".yaml", ".yml"))
