"""A skill's file that no delivery finds, since it is not called SKILL.md."""

from pytest_skills.base.edits import Move
from pytest_skills.base.paths import basename, parent
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.repository import Repository


def wrong_file_name(repository: Repository, file: str, target: str) -> Observation:
    """Return the fault of `file`, with the move to `target` that mends it."""
    cause = f"the file is called {basename(file)}, and agents and installers look for {SKILL_FILE}"
    is_in_place = parent(file) == parent(target)
    fix = f"rename it to {SKILL_FILE}" if is_in_place else f"move it to {repository.show(target)}"
    problem = Problem("wrong-file-name", cause, fix, edits=(Move(file, target),))
    return fault("", "is not found as a skill", problem, is_loss=True)
