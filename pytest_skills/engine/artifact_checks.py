"""The tests of the archives that were given."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from pytest_skills.artifacts.model import Artifact
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import basename, posix
from pytest_skills.base.problem import Problem
from pytest_skills.base.records import ArtifactRecord, NotChecked, Report, SkillRecord, combined
from pytest_skills.discovery.observation import fault
from pytest_skills.engine.grade import grade
from pytest_skills.engine.plan import Check, Plan
from pytest_skills.engine.project import Project
from pytest_skills.engine.project_checks import checks_of, new_project
from pytest_skills.engine.recording import unchecked
from pytest_skills.repository import samples
from pytest_skills.repository.contents import Contents
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill import Subject
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Basis
from pytest_skills.routes.package.artifact import ArtifactDelivery, has_a_skill
from pytest_skills.routes.package.artifact_only import skills_in
from pytest_skills.routes.pi_package import delivery_of


def opened(plan: Plan, file: Path, repository: Repository) -> Iterator[Artifact]:
    """A package's artifact. Any other file gets its check at once."""
    from pytest_skills.artifacts.archive import open_artifact
    from pytest_skills.artifacts.skill_archive import open_skill_archive
    from pytest_skills.engine.uploaded import check_archive
    from pytest_skills.routes.archive import skill_in

    try:
        if archive := open_skill_archive(file):
            plan.uploaded.append(skill := skill_in(archive))
            context = Context(Contents(repository, plan.options), plan.options, plan.new_folder)
            run = partial(check_archive, archive, context)
            plan.checks.append(Check(posix(file), skill.name, run))
        else:
            yield open_artifact(file)
    except CouldNotCheck as error:
        plan.checks.append(_failed_artifact(plan, file, error.problem))


def _failed_artifact(plan: Plan, file: Path, problem: Problem) -> Check:
    return Check(posix(file), "artifact", partial(unchecked, file.name, problem, plan.options))


def checks_alone(plan: Plan, artifact: Artifact) -> Iterator[Check]:
    """For an artifact whose package has no source here, or has been given another artifact."""
    for known in plan.projects:
        project = new_project(plan, known.repository, (artifact,))
        if is_given_in(project, artifact):
            plan.lone_artifacts += [delivery for delivery in project.deliveries if delivery.needs]
            yield from _shipped_only(project, artifact)
            return
    if artifact.kind == "sdist":
        yield from _checks_of_sdist(plan, artifact)
        return
    delivery = delivery_of(plan.projects[0].context, artifact)
    plan.lone_artifacts.append(delivery)
    for folder, reason in skills_in(artifact).items():
        entries = [] if reason else plan.options.exemptions.matching([folder])
        if reason or entries:
            purposes, reason = (["other"], reason) if reason else (["shipped"], samples.EXEMPT)
            skipped = Report(
                skills=[SkillRecord(basename(folder), folder, purposes, passed_over=True)],
                not_checked=[NotChecked(folder, reason, samples.REMEDIES[reason])],
                exempted=dict.fromkeys(entries, 1),
            )
            plan.untested = combined([plan.untested, skipped])
        else:
            run = partial(_check_in_artifact, plan.projects[0], delivery, artifact, folder)
            yield Check(posix(artifact.path), folder or ".", run, [artifact])


def is_given_in(project: Project, artifact: Artifact) -> bool:
    """Return whether the artifact stands for one of the project's packages."""
    packages = (d for d in project.deliveries if isinstance(d, ArtifactDelivery))
    return any(artifact in delivery.needs for delivery in packages)


def _check_in_artifact(
    project: Project, delivery: ArtifactDelivery, artifact: Artifact, folder: str
) -> Report:
    try:
        claim = delivery.claim_for(folder)
    except CouldNotCheck as error:
        return unchecked(artifact.path.name, error.problem, project.options)
    return combined([project.check_made(claim), delivery.notes()])


def _checks_of_sdist(plan: Plan, sdist: Artifact) -> Iterator[Check]:
    """It is its own source, and is judged by the wheel built from it."""
    from pytest_skills.artifacts.archive import contents, write_entry

    folder = plan.new_folder()
    try:
        for name, entry in contents(sdist):
            write_entry(entry, folder, name)
    except OSError as error:
        cause, fix = f"it cannot be unpacked: {error}", "check the disk and the archive"
        yield _failed_artifact(plan, sdist.path, Problem("could-not-check", cause, fix))
        return
    project = new_project(plan, Repository(folder, plan.options), (sdist,))
    plan.lone_artifacts += [delivery for delivery in project.deliveries if delivery.needs]
    yield from _shipped_only(project, sdist)


def _shipped_only(project: Project, artifact: Artifact) -> Iterator[Check]:
    for check in checks_of(project):
        if check.needs:
            name = f"{project.repository.relative(check.group)}/{check.name}"
            yield Check(posix(artifact.path), name, check.run, check.needs)


def has_or_owes_a_skill(plan: Plan, artifacts: tuple[Artifact, ...]) -> bool:
    """One that it owes and lacks fails by itself, with the cause."""
    owed = (
        claim.basis >= Basis.BELOW and claim.delivery.needs
        for project in plan.projects
        for skill in project.checked
        if not plan.options.exemptions.matching(skill.spellings, "not-in-artifact")
        for claim in project.table.claims[skill]
    )
    # A package's own command may make the skill.
    deliveries = (delivery for project in plan.projects for delivery in project.deliveries)
    has_command = any(delivery.command and delivery.needs for delivery in deliveries)
    return any(map(has_a_skill, artifacts)) or has_command or any(owed)


def without_skills(plan: Plan, artifacts: tuple[Artifact, ...]) -> Report:
    parts = []
    for artifact in artifacts:
        name = artifact.path.name
        cause = f"{artifact.name} {artifact.version} has no SKILL.md, samples aside"
        fix = "give the artifact that should ship them, or pack the skills into this one"
        defect = fault(name, "has no skill", Problem("no-such-skill", cause, fix))
        defect = defect._replace(artifact=name)
        subject = Subject(name=artifact.name, path=name, shown=name)
        parts.append(grade(subject, plan.options, str, faults=[defect]))
        parts[-1].artifacts.append(ArtifactRecord(name, artifact.name, artifact.version))
    return combined(parts)
