"""What a run will check: its tests, and what they share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from pytest_skills.base.records import Report, combined
from pytest_skills.engine.grade import grade
from pytest_skills.engine.project import Project
from pytest_skills.repository.skill import Subject
from pytest_skills.routes.delivery import Delivery
from pytest_skills.routes.packing import Packing, Source
from pytest_skills.routes.questions import Question, RealScan
from pytest_skills.rules.required import nothing_checked
from pytest_skills.settings.options import CheckOptions, NewFolder


@dataclass
class Check:
    """One test. Its id is `group`::`name`, where `group` is a real path."""

    group: str
    name: str
    run: Callable[[], Report]
    # What must be built or installed first.
    needs: list[Source] = field(default_factory=list)

    @classmethod
    def of_all(cls, checks: list["Check"]) -> "Check":
        """One that makes all of these, under the id of the first."""
        first = checks[0]
        if len(checks) == 1:
            return first
        return cls(
            first.group, first.name, lambda: combined(c.run() for c in checks), needs_of(checks)
        )


class Plan:
    def __init__(
        self, options: CheckOptions, new_folder: NewFolder, builds_folder: NewFolder
    ) -> None:
        self.options = options
        self.new_folder = new_folder
        self.packing = Packing(options, new_folder, builds_folder)
        self.projects: list[Project] = []
        self.checks: list[Check] = []
        # Those of the given artifacts that belong to none of the projects' packages.
        self.lone_artifacts: list[Delivery] = []
        # The skills of the given archives that are no packages.
        self.uploaded: list[Subject] = []
        # Most runs make no `not-followed` finding, so an unused entry for one is not called stale.
        entries = [e for e in options.exemptions.entries if not e.startswith("not-followed:")]
        # What has no test of its own: the skills that were passed over, and the exemptions.
        self.untested = Report(exempted=dict.fromkeys(entries, 0))

    def close(self) -> None:
        """End the run's children, and drop what was read."""
        self.packing.close()
        for project in self.projects:
            project.forget()

    def real_scans(self) -> Iterator[Question]:
        named = self.options.clients.named_agents
        for question in (question for project in self.projects for question in project.questions()):
            client = question.scan.client if isinstance(question, RealScan) else None
            # Asking is slow, and an agent that was left out by name must not fail the run.
            if (
                not client
                or question.is_target
                or client.ecosystems
                or not named
                or client in named
            ):
                yield question
        for delivery in self.lone_artifacts:
            yield from delivery.questions([])


def needs_of(checks: list[Check]) -> list[Source]:
    return list(dict.fromkeys(need for check in checks for need in check.needs))


def no_skill_checked(report: Report, options: CheckOptions) -> Report:
    """The failure of a run whose `report` has no skill that was checked."""
    defect = nothing_checked(report)
    return grade(Subject(name="", path=".", shown=""), options, str, faults=[defect])
