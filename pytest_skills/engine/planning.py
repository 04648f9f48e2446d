"""Deciding what a run checks, without building anything."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from pytest_skills.artifacts.model import Artifact
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import basename, posix
from pytest_skills.base.records import DeliveryRecord, Report, combined
from pytest_skills.engine.artifact_checks import (
    checks_alone,
    has_or_owes_a_skill,
    is_given_in,
    opened,
    without_skills,
)
from pytest_skills.engine.grade import grade
from pytest_skills.engine.plan import Check, Plan, needs_of, no_skill_checked
from pytest_skills.engine.project_checks import checks_of, new_project
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill import Subject
from pytest_skills.routes.package.artifact_only import installed_skill, skills_in
from pytest_skills.routes.packing import Source
from pytest_skills.rules.required import Requirement, requirements
from pytest_skills.settings.options import CheckOptions, NewFolder

ARCHIVE_ENDINGS = (".tgz", ".whl", ".tar.gz", ".zip", ".skill")


def make_plan(
    repositories: list[Repository],
    artifact_files: list[Path],
    options: CheckOptions,
    new_folder: NewFolder,
    builds_folder: NewFolder,
) -> Plan:
    """With any `artifact_files`, nothing is packed, and a package without one is passed over."""
    plan = Plan(options, new_folder, builds_folder)
    artifacts = tuple(
        each for file in artifact_files for each in opened(plan, file, repositories[0])
    )
    for repository in repositories if artifacts or not artifact_files else ():
        project = new_project(plan, repository, artifacts)
        plan.projects.append(project)
        plan.checks += checks_of(project)
        plan.untested = combined([plan.untested, project.passed_over()])
    for artifact in artifacts:
        if not any(is_given_in(project, artifact) for project in plan.projects):
            plan.checks += checks_alone(plan, artifact)
    lone = (DeliveryRecord(d.route, d.name, is_whole=True) for d in plan.lone_artifacts)
    plan.untested.deliveries += lone
    start, needs = repositories[0].root, list(dict.fromkeys([*needs_of(plan.checks), *artifacts]))
    if artifacts and not has_or_owes_a_skill(plan, artifacts):
        run = partial(without_skills, plan, artifacts)
        plan.checks.append(Check(posix(artifacts[0].path), "skills", run))
    meant = [skill for each in plan.projects for skill in each.skills if not skill.passed_over]
    for wanted in requirements(options):
        # A source does not stand in for the artifact that is about to be published.
        if wanted.is_met_by(meant) and (wanted.glob or not artifact_files):
            continue
        if _is_answered_by_uploads(wanted, plan.uploaded, artifacts):
            continue
        run = partial(_look_in_artifacts, plan, wanted, needs)
        plan.checks.append(Check(start, f"{wanted.key}[{wanted.wanted}]", run, needs))
    if not plan.checks:
        plan.checks.append(
            Check(start, "skills", partial(no_skill_checked, plan.untested, options))
        )
    return plan


def _is_answered_by_uploads(
    wanted: Requirement, uploaded: list[Subject], artifacts: tuple[Artifact, ...]
) -> bool:
    if wanted.glob:
        # `skills_ship` is about packages.
        return bool(uploaded) and not artifacts
    return any(wanted.wanted in (skill.name, basename(skill.path)) for skill in uploaded)


def _look_in_artifacts(plan: Plan, wanted: Requirement, needs: list[Source]) -> Report:
    """A build may make a skill that no source has."""
    for need in needs:
        with suppress(CouldNotCheck):
            installed = plan.packing.installed(need)
            folders = skills_in(installed.artifact)
            if wanted.is_met_by(installed_skill(installed, folder) for folder in folders):
                return Report()
    subject = Subject(name=wanted.wanted, path=".", shown=wanted.wanted)
    return grade(
        subject,
        plan.options,
        str,
        faults=[wanted.unmet([each.path.name for each in needs if isinstance(each, Artifact)])],
    )
