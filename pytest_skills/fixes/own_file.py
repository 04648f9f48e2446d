"""Fixes that rewrite one file so that its reader takes it, and leave its words as they are."""

from pytest_skills.base.edits import MendJson, QuoteValues, Resave, SetKey, TextEdit
from pytest_skills.base.paths import basename
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.disk import Disk
from pytest_skills.repository.skill import FoundSkill


def for_frontmatter(problem: Problem, skill: FoundSkill) -> Problem:
    file = skill.disk.resolve(skill.file)
    if problem.code == "missing-name":
        name = basename(skill.folders[0])
        return _if_it_changes(skill.disk, problem, SetKey(file, ("name",), name))
    if problem.mending == "quote-values":
        return _if_it_changes(skill.disk, problem, QuoteValues(file))
    if problem.mending == "resave":
        return _if_it_changes(skill.disk, problem, Resave(file))
    return problem


def for_json(problem: Problem, disk: Disk) -> Problem:
    file = problem.at.file
    if problem.code != "bad-config" or not file or not file.endswith(".json") or problem.at.key:
        return problem
    return _if_it_changes(disk, problem, MendJson(file))


def _if_it_changes(disk: Disk, problem: Problem, edit: TextEdit) -> Problem:
    from pytest_skills.editing.content import edited
    from pytest_skills.editing.errors import CannotEdit

    content = disk.content(edit.file)
    try:
        changes = content is not None and edited(content, edit) != content
    except CannotEdit:
        return problem
    return problem._replace(edits=(edit,)) if changes else problem
