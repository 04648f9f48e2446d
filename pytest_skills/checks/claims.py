"""Which package, if any, owes each skill to those who install it."""

from pathlib import Path
from typing import NamedTuple

from pytest_skills.artifacts.model import Package
from pytest_skills.base.paths import lineage, posix, within
from pytest_skills.checks.bystanders import GENERATED
from pytest_skills.checks.policy import Policy
from pytest_skills.checks.repository import Repository
from pytest_skills.checks.subjects import Subject


class Claim(NamedTuple):
    package: Package
    route: str
    # Otherwise the skill only lies inside the package, and its absence is a warning.
    owed: bool
    # By the manifest or by skills_ship, and so surely meant to ship.
    named: bool


def names_skills_folder(package: Package) -> list[str]:
    return [path for path in package.named_paths if {"skills", "SKILL.md"} & set(path.split("/"))]


class Claims:
    def __init__(self, repository: Repository, packages: list[Package], policy: Policy) -> None:
        self.repository = repository
        self.policy = policy
        self.publishable = [package for package in packages if package.publishable]
        self.by_folder: dict[str, list[Package]] = {}
        self.importers: dict[str, Package] = {}
        for package in packages:
            self.by_folder.setdefault(posix(package.folder), []).append(package)
            self.importers |= {posix(folder): package for folder in package.import_packages}
        self.reaching_out = [
            package
            for package in self.publishable
            if any(path.startswith("..") for path in package.named_paths)
        ]

    def attach(self, subject: Subject) -> None:
        if subject.passed_over:
            return
        claims = [claim for route in subject.routes for claim in self._claims(subject, route)]
        subject.homes = [home for home in subject.homes if not self._importer(home.route)]
        subject.claims = [claim for claim in claims if claim.owed]
        if not subject.claims and self._is_generated(subject):
            subject.passed_over = GENERATED
        elif not subject.claims and (subject.plugins or not subject.homes):
            subject.claims = claims

    def _claims(self, subject: Subject, route: str) -> list[Claim]:
        demanded = self.policy.must_ship(self.repository.relative(route))
        if importer := self._importer(route):
            return [Claim(importer, route, True, True)] if importer.publishable else []
        folder = next((step for step in lineage(route) if step in self.by_folder), None)
        holders = [each for each in self.by_folder.get(folder or "", ()) if each.publishable]
        if demanded:
            return [Claim(package, route, True, True) for package in holders or self.publishable]
        naming = [p for p in dict.fromkeys(holders + self.reaching_out) if p.names(Path(route))]
        top = route[len(folder or "") + 1 :].partition("/")[0]
        claims = [Claim(package, route, True, True) for package in naming]
        for package in holders:
            # The root's .claude/skills and the like are for contributors.
            if package not in naming and not top.startswith("."):
                usual = top == "skills" and not subject.plugins
                claims.append(Claim(package, route, usual or package.problem is not None, False))
        return claims

    def _importer(self, route: str) -> Package | None:
        if not self.importers:
            return None
        return next(
            (self.importers[step] for step in lineage(route) if step in self.importers), None
        )

    def _is_generated(self, subject: Subject) -> bool:
        """An ignored `.claude` holds someone's own skills; an ignored `dist` holds stale copies."""
        ignored = self.repository.ignored_by_git(subject.folder)
        if ignored is None or ignored == subject.folder or len(subject.routes) > 1:
            return False
        if subject.homes:
            return within(subject.homes[0].base, ignored)
        return "skills" not in self.repository.relative(ignored).split("/")
