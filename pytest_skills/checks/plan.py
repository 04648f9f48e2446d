"""Deciding what a run checks, without building anything."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from pytest_skills.artifacts.model import Artifact, Package
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import basename, parent, posix
from pytest_skills.base.problem import Problem
from pytest_skills.checks import samples
from pytest_skills.checks.grade import grade
from pytest_skills.checks.model import Defect, FoundSkill, Subject
from pytest_skills.checks.packing import Packing, Source
from pytest_skills.checks.project import Project
from pytest_skills.checks.records import unchecked
from pytest_skills.checks.report import ArtifactRecord, NotChecked, Report, SkillRecord, combined
from pytest_skills.checks.repository import Repository
from pytest_skills.checks.request import NewFolder, Request
from pytest_skills.checks.routes.artifact_only import installed_skill, skills_in
from pytest_skills.checks.routes.base import Question, RealScan
from pytest_skills.checks.routes.package import real_scans_of
from pytest_skills.checks.rules.required import Requirement, nothing_checked, requirements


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
    def __init__(self, request: Request, new_folder: NewFolder, builds_folder: NewFolder) -> None:
        self.request = request
        self.new_folder = new_folder
        self.packing = Packing(request, new_folder, builds_folder)
        self.projects: list[Project] = []
        self.checks: list[Check] = []
        # The skills of the given archives that are no packages.
        self.uploaded: list[Subject] = []
        # What has no test of its own: the skills that were passed over, and the exemptions.
        self.untested = Report(exempted=dict.fromkeys(request.exemptions.entries, 0))

    def close(self) -> None:
        """End the run's children, and drop what was read."""
        self.packing.close()
        for project in self.projects:
            project.forget()

    def real_scans(self) -> Iterator[Question]:
        named = self.request.clients.named_agents
        for project in self.projects:
            for each in project.real_scans(project.checked):
                # Asking is slow, and an agent that was left out by name must not fail the run.
                client = each.scan.client if isinstance(each, RealScan) else None
                if (
                    not client
                    or each.is_target
                    or client.ecosystems
                    or not named
                    or client in named
                ):
                    yield each
        staged = {source for project in self.projects for source in project.sources.values()}
        for source in (each for each in needs_of(self.checks) if each not in staged):
            yield from real_scans_of(source, self.projects[0].context, self.packing)


def plan(
    repositories: list[Repository],
    artifact_files: list[Path],
    request: Request,
    new_folder: NewFolder,
    builds_folder: NewFolder,
) -> Plan:
    """With any `artifact_files`, nothing is packed, and a package without one is passed over."""
    made = Plan(request, new_folder, builds_folder)
    artifacts = tuple(each for file in artifact_files for each in _opened(made, file))
    for repository in repositories if artifacts or not artifact_files else ():
        project = _project(made, repository, artifacts)
        made.projects.append(project)
        made.checks += _checks_of(project)
        made.untested = combined([made.untested, project.passed_over()])
    for artifact in artifacts:
        if not any(artifact in project.sources.values() for project in made.projects):
            made.checks += _checks_alone(made, artifact)
    start, needs = repositories[0].root, list(dict.fromkeys([*needs_of(made.checks), *artifacts]))
    if artifacts and not _has_or_owes_a_skill(made, artifacts):
        run = partial(_without_skills, made, artifacts)
        made.checks.append(Check(posix(artifacts[0].path), "skills", run))
    meant = [skill for each in made.projects for skill in each.skills if not skill.passed_over]
    for wanted in requirements(request):
        # A source does not stand in for the artifact that is about to be published.
        if wanted.is_met_by(meant) and (wanted.glob or not artifact_files):
            continue
        if _is_answered_by_uploads(wanted, made.uploaded, artifacts):
            continue
        run = partial(_look_in_artifacts, made, wanted, needs)
        made.checks.append(Check(start, f"{wanted.key}[{wanted.wanted}]", run, needs))
    if not made.checks:
        made.checks.append(
            Check(start, "skills", partial(no_skill_checked, made.untested, request))
        )
    return made


def needs_of(checks: list[Check]) -> list[Source]:
    return list(dict.fromkeys(need for check in checks for need in check.needs))


def no_skill_checked(report: Report, request: Request) -> Report:
    """The failure of a run whose `report` has no skill that was checked."""
    defect = nothing_checked(len(report.skills))
    return grade(Subject(name="", path=".", shown=""), request, str, defects=[defect])


def _project(made: Plan, repository: Repository, artifacts: tuple[Artifact, ...]) -> Project:
    return Project(
        repository, made.request, made.new_folder, packing=made.packing, artifacts=artifacts
    )


def _checks_of(project: Project) -> Iterator[Check]:
    # A package's first skill also answers for any skills that only its artifact has.
    unanswered = dict.fromkeys(project.sources)
    for skill in project.checked:
        holders = (holder for each in project.in_packages(skill) for holder in each.holders)
        packages = [holder.package for holder in holders if holder.package in project.sources]
        first_of = [package for package in packages if package in unanswered]
        for package in first_of:
            del unanswered[package]
        is_root = skill.folder == project.repository.root
        group = skill.keys[0] if is_root else parent(skill.folder)
        name = skill.name if is_root else basename(skill.folder)
        run = partial(_check, project, skill, first_of)
        yield Check(group, name, run, [project.sources[each] for each in packages])
    for package in unanswered:
        if package.skill_paths or project.sources[package] is not package:
            run = partial(_check, project, None, [package])
            yield Check(posix(package.manifest), package.name, run, [project.sources[package]])
    if project.has_commands_to_check:
        yield Check(project.repository.root, "install-commands", project.check_commands)
    for folder in sorted(project.repository.inventory.not_entered):
        if "skills" in project.repository.relative(folder).split("/"):
            yield Check(parent(folder), basename(folder), partial(_unreadable, project, folder))


def _check(project: Project, skill: FoundSkill | None, packages: list[Package]) -> Report:
    own = project.check(skill) if skill else Report()
    if not packages:
        return own
    from pytest_skills.checks.contents import check_package

    return combined([own, *(check_package(project, package) for package in packages)])


def _unreadable(project: Project, folder: str) -> Report:
    repository = project.repository
    shown = repository.show(folder)[:200]
    spellings = repository.spellings([folder])
    subject = Subject(name=basename(folder), path=shown, shown=shown, spellings=spellings)
    cause = "the folder cannot be read, or lies past the limit on nesting"
    problem = Problem("could-not-check", cause, "give it read permission, or move it up")
    defect = Defect(shown, "could not be checked", problem)
    report = grade(subject, project.request, repository.show, defects=[defect])
    report.not_checked.append(NotChecked(shown, "that cannot be read", problem.fix, "folder"))
    return report


def _opened(made: Plan, file: Path) -> Iterator[Artifact]:
    """A package's artifact. Any other file gets its check at once."""
    from pytest_skills.artifacts.archive import open_artifact
    from pytest_skills.artifacts.skill_archive import open_skill_archive
    from pytest_skills.checks.uploaded import check_archive, skill_in

    try:
        if archive := open_skill_archive(file):
            made.uploaded.append(skill := skill_in(archive))
            run = partial(check_archive, archive, made.request)
            made.checks.append(Check(posix(file), skill.name, run))
        else:
            yield open_artifact(file)
    except CouldNotCheck as error:
        made.checks.append(_failed_artifact(made, file, error.problem))


def _is_answered_by_uploads(
    wanted: Requirement, uploaded: list[Subject], artifacts: tuple[Artifact, ...]
) -> bool:
    if wanted.glob:
        # `skills_ship` is about packages.
        return bool(uploaded) and not artifacts
    return any(wanted.wanted in (skill.name, basename(skill.path)) for skill in uploaded)


def _failed_artifact(made: Plan, file: Path, problem: Problem) -> Check:
    return Check(posix(file), "artifact", partial(unchecked, file.name, problem, made.request))


def _checks_alone(made: Plan, artifact: Artifact) -> Iterator[Check]:
    """For an artifact whose package has no source here, or has been given another artifact."""
    from pytest_skills.checks.contents import check_in_artifact

    for known in made.projects:
        project = _project(made, known.repository, (artifact,))
        if project.sources:
            yield from _shipped_only(project, artifact)
            return
    if artifact.kind == "sdist":
        yield from _checks_of_sdist(made, artifact)
        return
    for folder, reason in skills_in(artifact).items():
        entries = [] if reason else made.request.exemptions.matching([folder])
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
    yield from _shipped_only(_project(made, Repository(folder, made.request), (sdist,)), sdist)


def _shipped_only(project: Project, artifact: Artifact) -> Iterator[Check]:
    for check in _checks_of(project):
        if check.needs:
            name = f"{project.repository.relative(check.group)}/{check.name}"
            yield Check(posix(artifact.path), name, check.run, check.needs)


def _has_or_owes_a_skill(made: Plan, artifacts: tuple[Artifact, ...]) -> bool:
    """One that it owes and lacks fails by itself, with the cause."""
    owed = (
        holder.owes and holder.package in project.sources
        for project in made.projects
        for skill in project.checked
        if not made.request.exemptions.matching(skill.spellings, "not-in-artifact")
        for placement in project.in_packages(skill)
        for holder in placement.holders
    )
    return any(None in skills_in(each).values() for each in artifacts) or any(owed)


def _without_skills(made: Plan, artifacts: tuple[Artifact, ...]) -> Report:
    parts = []
    for artifact in artifacts:
        name = artifact.path.name
        cause = f"{artifact.name} {artifact.version} has no SKILL.md, samples aside"
        fix = "give the artifact that should ship them, or pack the skills into this one"
        defect = Defect(name, "has no skill", Problem("no-such-skill", cause, fix), artifact=name)
        subject = Subject(name=artifact.name, path=name, shown=name)
        parts.append(grade(subject, made.request, str, defects=[defect]))
        parts[-1].artifacts.append(ArtifactRecord(name, artifact.name, artifact.version))
    return combined(parts)


def _look_in_artifacts(made: Plan, wanted: Requirement, needs: list[Source]) -> Report:
    """A build may make a skill that no source has."""
    for need in needs:
        with suppress(CouldNotCheck):
            installed = made.packing.installed(need)
            folders = skills_in(installed.artifact)
            if wanted.is_met_by(installed_skill(installed, folder) for folder in folders):
                return Report()
    subject = Subject(name=wanted.wanted, path=".", shown=wanted.wanted)
    return grade(
        subject,
        made.request,
        str,
        defects=[wanted.defect([each.path.name for each in needs if isinstance(each, Artifact)])],
    )
