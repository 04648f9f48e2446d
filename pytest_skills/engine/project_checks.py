"""The tests of one folder: one for each skill, and for what belongs to no skill."""

from collections.abc import Iterator
from functools import partial

from pytest_skills.artifacts.model import Artifact, Package
from pytest_skills.base.paths import basename, parent, posix
from pytest_skills.base.problem import Problem
from pytest_skills.base.records import NotChecked, Report, combined
from pytest_skills.engine.grade import grade
from pytest_skills.engine.plan import Check, Plan
from pytest_skills.engine.project import Project
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill import FoundSkill, Subject
from pytest_skills.routes.model import Defect


def new_project(made: Plan, repository: Repository, artifacts: tuple[Artifact, ...]) -> Project:
    return Project(
        repository, made.options, made.new_folder, packing=made.packing, artifacts=artifacts
    )


def checks_of(project: Project) -> Iterator[Check]:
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
    from pytest_skills.engine.package_checks import check_package

    return combined([own, *(check_package(project, package) for package in packages)])


def _unreadable(project: Project, folder: str) -> Report:
    repository = project.repository
    shown = repository.show(folder)[:200]
    spellings = repository.spellings([folder])
    subject = Subject(name=basename(folder), path=shown, shown=shown, spellings=spellings)
    cause = "the folder cannot be read, or lies past the limit on nesting"
    problem = Problem("could-not-check", cause, "give it read permission, or move it up")
    defect = Defect(shown, "could not be checked", problem)
    report = grade(subject, project.options, repository.show, defects=[defect])
    report.not_checked.append(NotChecked(shown, "that cannot be read", problem.fix, "folder"))
    return report
