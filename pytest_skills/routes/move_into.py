"""The fix that moves a skill to where a client or an installer looks."""

from pytest_skills.base.edits import Move
from pytest_skills.base.paths import basename, within
from pytest_skills.base.problem import Problem
from pytest_skills.repository.skill import FoundSkill


def moved_into(problem: Problem, skill: FoundSkill, skills_folder: str, shown: str) -> Problem:
    """Return `problem`, mended by moving the skill into `skills_folder` if it can go there."""
    target = f"{skills_folder}/{basename(skill.folder)}"
    is_alone = len(skill.folders) == 1 and not skill.is_page_of_another
    if not is_alone or skill.disk.exists(target) or within(target, skill.folder):
        return problem
    fix = f"move it to {shown}/{basename(target)}".replace(" ./", " ")
    return problem._replace(fix=fix, edits=(Move(skill.folder, target),))
