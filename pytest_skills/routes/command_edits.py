"""Fixes that change an install command in the README."""

import re

from pytest_skills.base.edits import ReplaceText
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.checkout import Commit
from pytest_skills.repository.readme import InstallCommand


def in_command(problem: Problem, command: InstallCommand | None, commit: Commit) -> Problem:
    """`problem`, mended in the command if it can be, and that stands whole on its line."""
    if not (problem.in_command and command and command.at.file and command.at.line):
        return problem
    from pytest_skills.editing.content import whole

    (file, line), (old, new) = command.at[:2], problem.in_command
    assert file
    assert line
    lines = (commit.disk.text(file) or "").split("\n")
    if line > len(lines) or not whole(command.text).search(lines[line - 1]):
        return problem
    if not old:
        text = f"{command.text} {new}"
    elif old.startswith("/"):
        # A path of the repository follows the address, or is the value of an option.
        path = rf"((?<=\S)[/:]|--path[ =](?:\./)?){re.escape(old[1:])}(?=/?(?:[\s@#]|$))"
        places = list(re.finditer(path, command.text))
        if not places:
            return problem
        text = command.text[: places[-1].end(1)] + new[1:] + command.text[places[-1].end() :]
    elif found := list(whole(old).finditer(command.text)):
        text = command.text[: found[-1].start()] + new + command.text[found[-1].end() :]
    else:
        return problem
    fix = f"in {commit.show(file)}:{line}, write `{text}`"
    return problem._replace(fix=fix, edits=(ReplaceText(file, line, command.text, text),))
