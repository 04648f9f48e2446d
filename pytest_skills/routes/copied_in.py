"""Mending a link out of a skill's folder, by a copy of the file inside it."""

import posixpath

from pytest_skills.base.edits import Copy, ReplaceText
from pytest_skills.base.paths import basename, parent
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.outside_files import OutsideFile
from pytest_skills.repository.references import companions
from pytest_skills.repository.repository import Repository


def copied_in(problem: Problem, repository: Repository, folder: str, file: OutsideFile) -> Problem:
    """Every page of the skill in `folder` then refers to the copy."""
    disk, source = repository.disk, file.source
    target = f"{folder}/{basename(source)}"
    if not (file.is_link and _can_be_copied(disk, source)) or disk.exists(target):
        return problem
    from pytest_skills.editing.content import whole

    edits = []
    for name in (SKILL_FILE, *(each for each in companions(disk, folder) if each.endswith(".md"))):
        page = f"{folder}/{name}"
        old, new = (posixpath.relpath(each, parent(page)) for each in (source, target))
        for number, line in enumerate((disk.text(page) or "").split("\n"), 1):
            if old in line and whole(old).search(line):
                edits.append(ReplaceText(page, number, old, new))
    if not edits or repository.ignored_by_git(source):
        return problem
    return problem._replace(edits=(Copy(source, target), *edits))


def _can_be_copied(disk: Disk, source: str) -> bool:
    """Another skill's file, or a page with links of its own, would not work from elsewhere."""
    text = disk.text(source) or "" if source.endswith(".md") else ""
    has_links = any(not part.startswith(("http", "#", "mailto:")) for part in text.split("](")[1:])
    return disk.is_file(source) and basename(source).lower() != "skill.md" and not has_links
