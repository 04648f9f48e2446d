"""Checking an artifact for itself: the skills that no source accounts for, or why it has none."""

from pytest_skills.artifacts.model import Artifact, Package
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import posix
from pytest_skills.base.records import NotChecked, Report, combined
from pytest_skills.engine.grade import grade
from pytest_skills.engine.project import Project
from pytest_skills.engine.recording import unchecked
from pytest_skills.repository.skill import Subject
from pytest_skills.routes.model import Defect
from pytest_skills.routes.package.artifact_only import (
    follow_installed,
    installed_skill,
    never_made,
    skills_in,
)
from pytest_skills.routes.package.consumers import Consumers
from pytest_skills.routes.package.installed import Installed
from pytest_skills.routes.package.packing import Packing
from pytest_skills.routes.package.stale import other_version


def check_package(project: Project, package: Package) -> Report:
    """All about a package that the checks of its source's skills leave out."""
    repository, options = project.repository, project.options
    manifest = posix(package.manifest)
    subject = Subject(
        name=package.name,
        path=repository.show(manifest),
        shown=f"the package {package.name}",
        source=manifest,
        spellings=repository.spellings([posix(package.folder)]),
    )
    holders = (h for s in project.skills for each in project.in_packages(s) for h in each.holders)
    has_own = any(h.package == package and (h.owes or not h.may_copy) for h in holders)
    try:
        installed, source_map = project.package_route.installed(package)
    except CouldNotCheck as error:
        # Each of its own skills reports the failure already.
        defects = [] if has_own else [Defect(subject.shown, "could not be checked", error.problem)]
        report = grade(subject, options, repository.show, defects=defects)
        reason = "that could not be packed"
        report.not_checked.append(NotChecked(subject.path, reason, "mend its build", "package"))
        return report
    accounted = {
        installed.inside(copy)
        for skill in project.skills
        if not skill.passed_over or options.exemptions.matching(skill.spellings)
        for copy in source_map.copies(skill.folders)
    }
    skills = skills_in(installed.artifact)
    consumers = project.package_route.consumers(package)
    parts = [Report(artifacts=[installed.record()])]
    unaccounted = [each for each, other in skills.items() if not other and each not in accounted]
    for folder in () if project.package_route.is_above(package) else unaccounted:
        if entries := options.exemptions.matching([folder]):
            parts.append(Report(exempted=dict.fromkeys(entries, 1)))
        else:
            parts.append(_check_installed(project, installed, consumers, folder))
    defects = [] if has_own or skills else list(never_made(package, installed.built))
    if project.sources[package] is not package:
        defects += other_version(package, installed.artifact)
    return combined([*parts, grade(subject, options, repository.show, defects=defects)])


def check_in_artifact(
    project: Project, packing: Packing, artifact: Artifact, folder: str
) -> Report:
    """One skill of an artifact that has no source here."""
    try:
        installed = packing.installed(artifact)
    except CouldNotCheck as error:
        return unchecked(artifact.path.name, error.problem, project.options)
    consumers = Consumers.of_artifact(project.context, installed)
    return _check_installed(project, installed, consumers, folder)


def _check_installed(
    project: Project, installed: Installed, consumers: Consumers, folder: str
) -> Report:
    skill = installed_skill(installed, folder)
    journeys = [follow_installed(skill, installed, consumers)]
    report = project.report(skill, [*journeys, *project.copy_route.after(skill, journeys)], [])
    report.skills[0].artifact = installed.file_name
    report.artifacts.append(installed.record())
    return report
