"""The tests of the files that name skills: subagents, AGENTS.md, CLAUDE.md and the lock file."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from pytest_skills.base.paths import basename, lineage, parent, within
from pytest_skills.base.records import NotChecked, Report
from pytest_skills.discovery.observation import Observation
from pytest_skills.engine.grade import grade
from pytest_skills.engine.plan import Check
from pytest_skills.engine.project import Project
from pytest_skills.repository.repository import INSTRUCTION_FILES, LOCK_FILE
from pytest_skills.repository.samples import why_passed_over
from pytest_skills.repository.skill import Subject
from pytest_skills.repository.skill_names import skill_paths
from pytest_skills.rules.names.lock import uninstalled
from pytest_skills.rules.names.paths import dead_paths
from pytest_skills.rules.names.subagents import Subagents

_Look = Callable[[], Iterable[Observation | NotChecked]]


def checks_of_names(project: Project) -> Iterator[Check]:
    """Yield a test for each file that names a skill. A run with no skill fails for that alone."""
    if not project.checked or project.context.artifacts:
        return
    for file, look in dict(_naming_files(project)).items():
        if within(file, project.repository.root) and not project.repository.ignored_by_git(file):
            yield Check(parent(file), basename(file), partial(_check, project, file, look))


def _naming_files(project: Project) -> Iterator[tuple[str, _Look]]:
    contents, repository = project.context.contents, project.repository
    subagents = Subagents(contents)
    for subagent in subagents.find():
        yield subagent.file, partial(subagents.faults, subagent)
    for noted in repository.inventory.noted:
        if basename(noted) not in (LOCK_FILE, *INSTRUCTION_FILES):
            continue
        # A page inside a skill is about the projects of that skill's users.
        is_in_skill = any(s in contents.by_folder for s in lineage(noted) if s != repository.root)
        if is_in_skill or why_passed_over(repository.relative(noted)):
            continue
        file = repository.disk.resolve(noted)
        if basename(noted) == LOCK_FILE:
            yield noted, partial(uninstalled, contents, noted)
        elif any(skill_paths(repository.disk.text(file) or "")):
            yield file, partial(dead_paths, contents, file)


def _check(project: Project, file: str, look: _Look) -> Report:
    repository, found = project.repository, list(look())
    shown, spellings = repository.show(file), repository.spellings([file])
    name = file[len(repository.project_top) + 1 :]
    subject = Subject(name=name, path=shown, shown=shown, source=file, spellings=spellings)
    faults = [fault for fault in found if isinstance(fault, Observation)]
    report = grade(subject, project.options, repository.show, faults=faults)
    report.not_checked += [entry for entry in found if isinstance(entry, NotChecked)]
    return report
