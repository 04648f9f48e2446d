"""Kilo keeps a project's skills, and what they include, inside the project."""

import re
from collections.abc import Iterator

from pytest_skills.base.paths import parent, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate

IN_SETTINGS = re.compile(r"\{(env|file):([^{}]+)\}")
_IN_SKILL = re.compile(r"(?<!\$)\{(env|file):([^{}]+)\}")


def refusal(scan: Scan, project: str, skill: Candidate, scope: str | None) -> Problem | None:
    """`scope` is the folder that its file must lie in; None if its place is trusted."""
    if scope is None and not within(skill.file, project):
        return None
    if scope and not within(skill.file, scan.disk.resolve(scope)):
        cause = f"{scan.client} follows no link or path that leads from a project out of it"
        fix = "copy it into the project, or link it from ~/.kilo/skills"
        return Problem("link-not-followed" if skill.path != skill.file else "untrusted", cause, fix)
    text = scan.disk.text(skill.file) or ""
    body = text.find("\n---") + 1
    for line, reference in forbidden(scan, project, text[body:], parent(skill.path), _IN_SKILL):
        cause = f"{scan.client} refuses a project's skill whose instructions have {reference}"
        at = Location(line=text.count("\n", 0, body) + line)
        return Problem("untrusted", cause, f"write it as ${reference}, or remove it", at=at)
    return None


def forbidden(
    scan: Scan, project: str, text: str, folder: str, pattern: re.Pattern[str]
) -> Iterator[tuple[int, str]]:
    """With its line: each use of a variable, and of a file outside the project."""
    place, disk = scan.place, scan.disk
    for number, line in enumerate(text.split("\n"), 1):
        for reference in () if line.lstrip().startswith("//") else pattern.finditer(line):
            found = disk.find(place.locate(reference[2], folder, tilde=True))
            if reference[1] == "env" or (found and not within(found[0], project)):
                yield number, reference[0]
