"""The tests of one folder: one for each skill, and for what belongs to no skill."""

from collections.abc import Iterator
from functools import partial

from pytest_skills.artifacts.model import Artifact
from pytest_skills.base.paths import basename, parent
from pytest_skills.base.problem import Problem
from pytest_skills.base.records import NotChecked, Report, combined
from pytest_skills.discovery.observation import fault
from pytest_skills.engine.grade import grade
from pytest_skills.engine.naming_files import checks_of_names
from pytest_skills.engine.plan import Check, Plan
from pytest_skills.engine.project import Project
from pytest_skills.engine.unfollowed import as_findings
from pytest_skills.repository.contents import Contents
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill import FoundSkill, Subject
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Delivery


def new_project(plan: Plan, repository: Repository, artifacts: tuple[Artifact, ...]) -> Project:
    contents = Contents(repository, plan.options)
    return Project(Context(contents, plan.options, plan.new_folder, plan.packing, artifacts))


def checks_of(project: Project) -> Iterator[Check]:
    # The test of a delivery's first skill also answers for the delivery itself.
    unanswered = {delivery: None for delivery in project.deliveries if delivery.subject}
    for skill in project.checked:
        deliveries = [claim.delivery for claim in project.table.claims[skill]]
        first_of = [d for d in deliveries if d in unanswered and not d.has_own_test]
        for delivery in first_of:
            del unanswered[delivery]
        is_root = skill.folder == project.repository.root
        group = skill.keys[0] if is_root else parent(skill.folder)
        name = skill.name if is_root else basename(skill.folder)
        needs = [need for delivery in deliveries for need in delivery.needs]
        yield Check(group, name, partial(_check, project, skill, first_of), needs)
    for delivery in unanswered:
        if delivery.test_id:
            run = partial(project.check_delivery, delivery)
            yield Check(*delivery.test_id, run, list(delivery.needs))
    if project.options.grades_unfollowed and project.unfollowed:
        run = partial(as_findings, project.unfollowed, project.repository, project.options)
        yield Check(project.repository.root, "install-commands", run)
    yield from checks_of_names(project)
    for misnamed in project.context.contents.misnamed:
        if misnamed.target:
            run = partial(project.check_misnamed, misnamed)
            yield Check(parent(misnamed.file), basename(misnamed.file), run)
    for folder in sorted(project.repository.inventory.not_entered):
        if "skills" in project.repository.relative(folder).split("/"):
            yield Check(parent(folder), basename(folder), partial(_unreadable, project, folder))


def _check(project: Project, skill: FoundSkill, deliveries: list[Delivery]) -> Report:
    own = project.check(skill)
    return combined([own, *map(project.check_delivery, deliveries)]) if deliveries else own


def _unreadable(project: Project, folder: str) -> Report:
    repository = project.repository
    shown = repository.show(folder)[:200]
    spellings = repository.spellings([folder])
    subject = Subject(name=basename(folder), path=shown, shown=shown, spellings=spellings)
    cause = "the folder cannot be read, or lies past the limit on nesting"
    problem = Problem("could-not-check", cause, "give it read permission, or move it up")
    unknown = fault(shown, "could not be checked", problem)
    report = grade(subject, project.options, repository.show, faults=[unknown])
    report.not_checked.append(NotChecked(shown, "that cannot be read", problem.fix, "folder"))
    return report
