"""The tests of the archives that were given."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from pytest_skills.artifacts.model import Artifact
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import basename, posix
from pytest_skills.base.problem import Problem
from pytest_skills.base.records import ArtifactRecord, NotChecked, Report, SkillRecord, combined
from pytest_skills.engine.grade import grade
from pytest_skills.engine.plan import Check, Plan
from pytest_skills.engine.project import Project
from pytest_skills.engine.project_checks import checks_of, new_project
from pytest_skills.engine.recording import unchecked
from pytest_skills.repository import samples
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill import Subject
from pytest_skills.routes.model import Defect
from pytest_skills.routes.package.artifact_only import skills_in


def opened(made: Plan, file: Path) -> Iterator[Artifact]:
    """A package's artifact. Any other file gets its check at once."""
    from pytest_skills.artifacts.archive import open_artifact
    from pytest_skills.artifacts.skill_archive import open_skill_archive
    from pytest_skills.engine.uploaded import check_archive, skill_in

    try:
        if archive := open_skill_archive(file):
            made.uploaded.append(skill := skill_in(archive))
            run = partial(check_archive, archive, made.options)
            made.checks.append(Check(posix(file), skill.name, run))
        else:
            yield open_artifact(file)
    except CouldNotCheck as error:
        made.checks.append(_failed_artifact(made, file, error.problem))


def _failed_artifact(made: Plan, file: Path, problem: Problem) -> Check:
    return Check(posix(file), "artifact", partial(unchecked, file.name, problem, made.options))


def checks_alone(made: Plan, artifact: Artifact) -> Iterator[Check]:
    """For an artifact whose package has no source here, or has been given another artifact."""
    from pytest_skills.engine.package_checks import check_in_artifact

    for known in made.projects:
        project = new_project(made, known.repository, (artifact,))
        if project.sources:
            yield from _shipped_only(project, artifact)
            return
    if artifact.kind == "sdist":
        yield from _checks_of_sdist(made, artifact)
        return
    for folder, reason in skills_in(artifact).items():
        entries = [] if reason else made.options.exemptions.matching([folder])
        if reason or entries:
            purposes, reason = (["other"], reason) if reason else (["shipped"], samples.EXEMPT)
            skipped = Report(
                skills=[SkillRecord(basename(folder), folder, purposes, passed_over=True)],
                not_checked=[NotChecked(folder, reason, samples.REMEDIES[reason])],
                exempted=dict.fromkeys(entries, 1),
            )
            made.untested = combined([made.untested, skipped])
        else:
            run = partial(check_in_artifact, made.projects[0], made.packing, artifact, folder)
            yield Check(posix(artifact.path), folder or ".", run, [artifact])


def _checks_of_sdist(made: Plan, sdist: Artifact) -> Iterator[Check]:
    """It is its own source, and is judged by the wheel built from it."""
    from pytest_skills.artifacts.archive import contents, write_entry

    folder = made.new_folder()
    try:
        for name, entry in contents(sdist):
            write_entry(entry, folder, name)
    except OSError as error:
        cause, fix = f"it cannot be unpacked: {error}", "check the disk and the archive"
        yield _failed_artifact(made, sdist.path, Problem("could-not-check", cause, fix))
        return
    yield from _shipped_only(new_project(made, Repository(folder, made.options), (sdist,)), sdist)


def _shipped_only(project: Project, artifact: Artifact) -> Iterator[Check]:
    for check in checks_of(project):
        if check.needs:
            name = f"{project.repository.relative(check.group)}/{check.name}"
            yield Check(posix(artifact.path), name, check.run, check.needs)


def has_or_owes_a_skill(made: Plan, artifacts: tuple[Artifact, ...]) -> bool:
    """One that it owes and lacks fails by itself, with the cause."""
    owed = (
        holder.owes and holder.package in project.sources
        for project in made.projects
        for skill in project.checked
        if not made.options.exemptions.matching(skill.spellings, "not-in-artifact")
        for placement in project.in_packages(skill)
        for holder in placement.holders
    )
    return any(None in skills_in(each).values() for each in artifacts) or any(owed)


def without_skills(made: Plan, artifacts: tuple[Artifact, ...]) -> Report:
    parts = []
    for artifact in artifacts:
        name = artifact.path.name
        cause = f"{artifact.name} {artifact.version} has no SKILL.md, samples aside"
        fix = "give the artifact that should ship them, or pack the skills into this one"
        defect = Defect(name, "has no skill", Problem("no-such-skill", cause, fix), artifact=name)
        subject = Subject(name=artifact.name, path=name, shown=name)
        parts.append(grade(subject, made.options, str, defects=[defect]))
        parts[-1].artifacts.append(ArtifactRecord(name, artifact.name, artifact.version))
    return combined(parts)
