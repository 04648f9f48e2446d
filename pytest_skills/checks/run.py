"""All the checks of one run: its projects, its artifacts and what its settings demand."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import basename, posix
from pytest_skills.checks.demands import look_in_artifacts, unmet_by_sources
from pytest_skills.checks.plan import EXEMPT, Check, ProjectPlan
from pytest_skills.checks.policy import Policy
from pytest_skills.checks.repository import Repository
from pytest_skills.checks.results import Finding, Result, nothing_checked
from pytest_skills.checks.stages import NewFolder

if TYPE_CHECKING:
    from pytest_skills.artifacts.model import Artifact
    from pytest_skills.checks.depot import Depot


class Run:
    def __init__(
        self,
        repositories: list[Repository],
        artifact_files: list[Path],
        policy: Policy,
        new_folder: NewFolder,
        builds_folder: NewFolder,
    ) -> None:
        self.policy = policy
        self.new_folder = new_folder
        self._builds_folder = builds_folder
        self._depot: Depot | None = None
        self._start = repositories[0].root
        self.projects: list[ProjectPlan] = []
        self.checks: list[Check] = []
        self.passed_over: list[Result] = []
        artifacts = [artifact for file in artifact_files for artifact in self._open(file)]
        for repository in repositories if artifacts or not artifact_files else ():
            self._add(ProjectPlan(repository, policy, new_folder, self.depot, artifacts))
        for artifact in artifacts:
            if not any(artifact in plan.sources.values() for plan in self.projects):
                self._add_alone(artifact, repositories)
        self._add_demands()
        if not self.checks:
            self._add_fixed(self._start, "skills", nothing_checked(self.passed_over))

    def depot(self) -> Depot:
        """Made on first use, so that a run with no package imports no packer."""
        if self._depot is None:
            from pytest_skills.artifacts.build.builds import Builds
            from pytest_skills.checks.depot import Depot

            self._depot = Depot(self.policy, Builds(self._builds_folder()), self.new_folder)
        return self._depot

    def close(self) -> None:
        if self._depot:
            self._depot.close()
        for plan in self.projects:
            plan.forget()

    def _add(self, plan: ProjectPlan) -> None:
        self.projects.append(plan)
        self.checks += plan.checks()
        self.passed_over += plan.passed_over()

    def _add_fixed(self, group: str, name: str, result: Result) -> None:
        self.checks.append(Check(group, name, [result].copy))

    def _open(self, file: Path) -> Iterator[Artifact]:
        from pytest_skills.artifacts.archive import open_artifact

        try:
            yield open_artifact(file)
        except CouldNotCheck as error:
            self._add_fixed(posix(file), "artifact", _unchecked(file.name, error))

    def _add_alone(self, artifact: Artifact, repositories: list[Repository]) -> None:
        """An artifact whose package has no source here, or has been given another artifact."""
        group = posix(artifact.path)
        for repository in repositories:
            plan = ProjectPlan(repository, self.policy, self.new_folder, self.depot, [artifact])
            if plan.sources:
                self._add_shipped_only(plan, group)
                return
        if artifact.kind == "sdist":
            self._add_sdist(artifact)
            return
        from pytest_skills.checks.delivery import skills_in

        for folder, other in skills_in(artifact).items():
            if reason := other or (EXEMPT if self.policy.ignores([folder]) else None):
                purposes = ["other" if other else "shipped"]
                self.passed_over.append(
                    Result(basename(folder), folder, purposes, passed_over=reason)
                )
            else:
                run = partial(self._judge_alone, artifact, folder)
                self.checks.append(Check(group, folder or ".", run, [artifact]))

    def _add_sdist(self, sdist: Artifact) -> None:
        """It is its own source, and is judged by the wheel built from it."""
        from pytest_skills.artifacts.archive import contents, write_entry

        folder = self.new_folder()
        try:
            for name, entry in contents(sdist):
                write_entry(entry, folder, name)
        except OSError as error:
            problem = CouldNotCheck(
                f"it cannot be unpacked: {error}", "check the disk and the archive"
            )
            self._add_fixed(posix(sdist.path), "artifact", _unchecked(sdist.path.name, problem))
            return
        plan = ProjectPlan(Repository(folder), self.policy, self.new_folder, self.depot, [sdist])
        self._add_shipped_only(plan, posix(sdist.path))

    def _add_shipped_only(self, plan: ProjectPlan, group: str) -> None:
        for check in plan.checks():
            if check.needs:
                name = f"{plan.repository.relative(check.group)}/{check.name}"
                self.checks.append(Check(group, name, check.run, check.needs))

    def _judge_alone(self, artifact: Artifact, folder: str) -> list[Result]:
        from pytest_skills.checks.contents import judge_in_artifact

        try:
            return [judge_in_artifact(self.depot().get(artifact), folder, self.policy)]
        except CouldNotCheck as error:
            return [_unchecked(artifact.path.name, error)]

    def _add_demands(self) -> None:
        needs = list(dict.fromkeys(need for check in self.checks for need in check.needs))
        for demand in unmet_by_sources(self.policy, self.projects):
            run = partial(look_in_artifacts, demand, self.depot, needs)
            name = f"{demand.key}[{demand.wanted}]"
            self.checks.append(Check(self._start, name, run, needs))


def _unchecked(name: str, error: CouldNotCheck) -> Result:
    headline = f"{name} could not be checked"
    finding = Finding("fail", "could-not-check", headline, error.message, error.fix, artifact=name)
    return Result(name, name, findings=[finding])
