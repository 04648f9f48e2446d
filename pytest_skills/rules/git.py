"""Skills that git ignores, and that a fresh clone therefore lacks."""

import shlex
from collections.abc import Iterable, Iterator

from pytest_skills.base.paths import lineage, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.discovery.verdict import MEASURED
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.rules.rule import Judged, Rule


class Ignored(Rule):
    def faults(self, judged: Judged) -> Iterable[Observation]:
        # An installer's answer says as much already.
        if "git-ignored" in judged.codes:
            return ()
        may_be_built = judged.is_in_a_package and not self.contents.project_folders(judged.skill)
        return _ignored(self.repository, judged.skill, may_be_built=may_be_built)


def _ignored(
    repository: Repository, skill: FoundSkill, *, may_be_built: bool
) -> Iterator[Observation]:
    paths = [*(f"{at.folder}/{SKILL_FILE}" for at in skill.in_client_folders), skill.keys[0]]
    lost = [file for file in paths if repository.ignored_by_git(file)]
    path = repository.ignored_by_git(lost[0]) if lost else None
    # A shipped skill in an ignored `dist` is made by the build.
    if path is None or (may_be_built and "skills" not in repository.relative(path).split("/")):
        return
    effect = f"is not in a fresh clone, since git ignores {repository.show(path)}"
    # Where the skill itself is committed, only its link or its copy is missing.
    subject = skill.shown if skill.keys[0] in lost else repository.show(lost[0])
    steps = (step for step in lineage(lost[0]) if within(step, path))
    link = min(filter(repository.disk.is_link, steps), key=len, default=None)
    file = skill.file if lost[0] == skill.keys[0] else lost[0]
    # Forcing a whole folder would also add the keys and other ignored files in it.
    fix = f"run: git add --force {shlex.quote(repository.show(link or file))}"
    fix += "" if link else " (and the same for each other file that the skill needs)"
    yield fault(subject, effect, why_ignored(repository, path)._replace(fix=fix))


def why_ignored(repository: Repository, path: str) -> Problem:
    fix = "add each file that the skill needs, by its name, with git add --force"
    problem = Problem("git-ignored", "an ignore rule matches it", fix, f"{MEASURED} with git")
    if rule := repository.ignore_rule(path):
        file, line, pattern = rule
        cause = f'{repository.show(file)}:{line} is "{pattern}"'
        problem = problem._replace(cause=cause, at=Location(file, line))
    return problem


def is_build_output(repository: Repository, skill: FoundSkill) -> bool:
    """Whether it is a stale copy in an ignored `dist`, and not in an ignored client folder."""
    path = repository.ignored_by_git(skill.folder)
    if path is None or path == skill.folder or len(skill.folders) > 1:
        return False
    if skill.in_client_folders:
        return within(skill.in_client_folders[0].base, path)
    return "skills" not in repository.relative(path).split("/")
