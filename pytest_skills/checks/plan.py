"""Deciding what to check, without building anything."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_skills.artifacts.find import find_packages
from pytest_skills.artifacts.model import Package
from pytest_skills.base.paths import basename, parent, posix
from pytest_skills.checks.census import Census
from pytest_skills.checks.claims import Claims, names_skills_folder
from pytest_skills.checks.judge import Judge
from pytest_skills.checks.plugins import attach_plugins
from pytest_skills.checks.policy import Policy
from pytest_skills.checks.repository import Repository
from pytest_skills.checks.results import Finding, Result
from pytest_skills.checks.stages import NewFolder
from pytest_skills.checks.subjects import Subject

if TYPE_CHECKING:
    from pytest_skills.artifacts.model import Artifact
    from pytest_skills.checks.depot import Depot
    from pytest_skills.checks.shipped import Shipping

EXEMPT = "exempted by skills_ignore"
NOT_GIVEN = "in a package whose artifact was not given"


@dataclass
class Check:
    """One test. Its id is `group`::`name`."""

    group: str
    name: str
    run: Callable[[], list[Result]]
    # What must be built or installed first.
    needs: list[Package | Artifact] = field(default_factory=list)


def sort_by_purpose(repository: Repository, policy: Policy) -> tuple[list[Subject], list[Package]]:
    """Its skills, each with its purposes, and its packages."""
    subjects = Census(repository, policy.agents).subjects()
    packages = find_packages(Path(repository.root))
    attach_plugins(repository, subjects)
    claims = Claims(repository, packages, policy)
    for subject in subjects:
        claims.attach(subject)
    return subjects, packages


class ProjectPlan:
    def __init__(
        self,
        repository: Repository,
        policy: Policy,
        new_folder: NewFolder,
        depot: Callable[[], Depot],
        artifacts: list[Artifact],
    ) -> None:
        """With any `artifacts`, nothing is built: packages without one are passed over."""
        self.repository = repository
        self.policy = policy
        self._new_folder = new_folder
        self._depot = depot
        self.subjects, packages = sort_by_purpose(repository, policy)
        self.sources = _sources(self.subjects, packages, artifacts)
        self.skipped: dict[Subject, str] = {}
        for subject in self.subjects:
            if reason := self._why_skipped(subject):
                self.skipped[subject] = reason

    @cached_property
    def shipping(self) -> Shipping | None:
        if not self.sources:
            return None
        from pytest_skills.checks.shipped import Shipping

        return Shipping(self.repository, self._depot(), self.sources)

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.repository, self.subjects, self.policy, self._new_folder, self.shipping)

    def forget(self) -> None:
        """Drop what was read and judged, which slows pytest's closing garbage collections."""
        self.repository.disk.forget()
        vars(self).pop("judge", None)

    @property
    def checked(self) -> list[Subject]:
        return [subject for subject in self.subjects if subject not in self.skipped]

    def passed_over(self) -> list[Result]:
        show = self.repository.show
        return [
            Result(subject.name, show(subject.folder), subject.purposes, passed_over=reason)
            for subject, reason in self.skipped.items()
        ]

    def checks(self) -> Iterator[Check]:
        # A package's first skill also answers for any skills that only its artifact has.
        unanswered = dict.fromkeys(self.sources)
        for subject in self.checked:
            packages = [claim.package for claim in subject.claims if claim.package in self.sources]
            first_of = [package for package in dict.fromkeys(packages) if package in unanswered]
            for package in first_of:
                del unanswered[package]
            is_root = subject.folder == self.repository.root
            group = subject.keys[0] if is_root else parent(subject.folder)
            name = subject.name if is_root else basename(subject.folder)
            run = partial(self._run, subject, first_of)
            yield Check(group, name, run, [self.sources[each] for each in packages])
        for package in unanswered:
            if names_skills_folder(package) or self.sources[package] is not package:
                manifest, run = posix(package.manifest), partial(self._run, None, [package])
                yield Check(manifest, package.name, run, [self.sources[package]])
        yield from self._unreadable_folders()

    def _run(self, subject: Subject | None, packages: list[Package]) -> list[Result]:
        results = [self.judge.judge(subject)] if subject else []
        for package in packages:
            from pytest_skills.checks.contents import judge_generated

            assert self.shipping
            results += judge_generated(self.shipping, package, self.subjects, self.policy)
        return [result for result in results if result.purposes or result.findings]

    def _unreadable_folders(self) -> Iterator[Check]:
        for folder in sorted(self.repository.inventory.not_entered):
            relative, shown = self.repository.relative(folder), self.repository.show(folder)[:200]
            if "skills" in relative.split("/") and not self.policy.ignores(
                [relative], "could-not-check"
            ):
                cause = "the folder cannot be read, or lies past the limit on nesting"
                fix = "give it read permission, or move it up"
                finding = Finding(
                    "fail", "could-not-check", f"{shown} could not be checked", cause, fix
                )
                result = Result(basename(folder), shown, findings=[finding])
                yield Check(parent(folder), basename(folder), [result].copy)

    def _why_skipped(self, subject: Subject) -> str | None:
        if subject.passed_over:
            return subject.passed_over
        if self.policy.ignores([self.repository.relative(route) for route in subject.routes]):
            return EXEMPT
        given = [claim for claim in subject.claims if claim.package in self.sources]
        return NOT_GIVEN if subject.purposes == ["shipped"] and not given else None


def _sources(
    subjects: list[Subject], packages: list[Package], artifacts: list[Artifact]
) -> dict[Package, Package | Artifact]:
    """What to install for each package that holds a skill or names a skills folder."""
    holding = {claim.package for subject in subjects for claim in subject.claims}
    publishable = [package for package in packages if package.publishable]
    if not artifacts:
        return {each: each for each in publishable if each in holding or names_skills_folder(each)}
    from packaging.utils import canonicalize_name

    return {
        package: artifact
        for package in publishable
        for artifact in artifacts
        if (artifact.kind == "npm") == (package.ecosystem == "npm")
        and canonicalize_name(artifact.name) == canonicalize_name(package.name)
    }
