"""Skills that git ignores, and that a fresh clone therefore lacks."""

from collections.abc import Iterator

from pytest_skills.base.paths import within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.checks.model import Defect, FoundSkill
from pytest_skills.checks.repository import Repository
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.discovery.verdict import MEASURED


def ignored(repository: Repository, skill: FoundSkill, *, may_be_built: bool) -> Iterator[Defect]:
    paths = [*(f"{at.folder}/{SKILL_FILE}" for at in skill.in_client_folders), skill.keys[0]]
    path = next(filter(None, map(repository.ignored_by_git, paths)), None)
    # A shipped skill in an ignored `dist` is made by the build.
    if path is None or (may_be_built and "skills" not in repository.relative(path).split("/")):
        return
    effect = f"is not in a fresh clone, since git ignores {repository.show(path)}"
    yield Defect(skill.shown, effect, why_ignored(repository, path))


def why_ignored(repository: Repository, path: str) -> Problem:
    fix = "narrow that rule, or add the skill with git add --force"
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
