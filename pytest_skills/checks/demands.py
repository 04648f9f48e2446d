"""What `skills_require` and `skills_ship` ask for, and no source has."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import basename
from pytest_skills.checks.plan import ProjectPlan
from pytest_skills.checks.policy import Glob, Policy
from pytest_skills.checks.results import Finding, Result
from pytest_skills.discovery.authored import as_authored

if TYPE_CHECKING:
    from pytest_skills.artifacts.model import Artifact, Package
    from pytest_skills.checks.depot import Depot


class Demand(NamedTuple):
    key: str
    wanted: str
    glob: Glob | None = None

    def is_met_by(self, name: str | None, folder: str) -> bool:
        return self.glob.matches(folder) if self.glob else self.wanted in (name, basename(folder))


def unmet_by_sources(policy: Policy, projects: list[ProjectPlan]) -> Iterator[Demand]:
    demands = [Demand("skills_require", name) for name in policy.require]
    demands += [Demand("skills_ship", glob.pattern, glob) for glob in policy.ship]
    for demand in demands:
        if not any(
            demand.is_met_by(subject.name, plan.repository.relative(route))
            for plan in projects
            for subject in plan.subjects
            if not subject.passed_over
            for route in subject.routes
        ):
            yield demand


def look_in_artifacts(
    demand: Demand, depot: Callable[[], Depot], needs: list[Package | Artifact]
) -> list[Result]:
    """A build may yet make the skill."""
    from pytest_skills.checks.delivery import skills_in

    for need in needs:
        with suppress(CouldNotCheck):
            delivery = depot().get(need)
            for folder in skills_in(delivery.artifact):
                name = as_authored(delivery.disk, f"{delivery.installed}/{folder}/SKILL.md").name
                if demand.is_met_by(name, folder):
                    return []
    headline, fix = f'no skill matches "{demand.wanted}"', f"add it, or correct {demand.key}"
    finding = Finding("fail", "no-such-skill", headline, f"{demand.key} asks for it", fix)
    return [Result(demand.wanted, ".", findings=[finding])]
