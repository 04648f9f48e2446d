"""The Agent Skills spec's own rules, which only `--skills-strict` enforces."""

from pytest_skills.base.paths import basename, parent
from pytest_skills.checks.opinions import Sheet
from pytest_skills.checks.results import Finding
from pytest_skills.checks.spec_rules import violations
from pytest_skills.discovery.disk import Disk


def check_spec(sheet: Sheet, disk: Disk, file: str) -> None:
    content = disk.content(file)
    for problem in violations(content, basename(parent(file))) if content is not None else ():
        headline = f"{sheet.shown} breaks the Agent Skills spec"
        sheet.add(Finding("fail", "spec-violation", headline, problem.cause, problem.fix))
