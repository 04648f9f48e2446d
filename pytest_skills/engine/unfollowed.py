"""Reporting the ways of installing that were not followed."""

from pytest_skills.base.paths import basename
from pytest_skills.base.problem import Problem
from pytest_skills.base.records import A_WAY, NotChecked, Report, combined
from pytest_skills.discovery.observation import fault
from pytest_skills.engine.grade import grade
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill import Subject
from pytest_skills.repository.unfollowed import Unfollowed
from pytest_skills.settings.options import CheckOptions


def listed(ways: list[Unfollowed], repository: Repository) -> list[NotChecked]:
    return [NotChecked(_spelled(way, repository), way.reason, way.remedy, A_WAY) for way in ways]


def as_findings(ways: list[Unfollowed], repository: Repository, options: CheckOptions) -> Report:
    """Return a finding for each way, which fails a strict run unless it is accepted."""
    parts = []
    for way in ways:
        file = str(way.at.file)
        shown, spellings = repository.show(file), repository.spellings([file])
        subject = Subject(name=basename(file), path=shown, shown=shown, spellings=spellings)
        problem = Problem("not-followed", way.reason, way.remedy, at=way.at)
        seen = fault(_spelled(way, repository), "was not followed", problem)
        parts.append(grade(subject, options, repository.show, faults=[seen]))
        for finding in parts[-1].findings:
            finding.command, finding.may_be_meant = way.text, True
    return combined(parts)


def _spelled(way: Unfollowed, repository: Repository) -> str:
    return f"`{way.text}` ({repository.show(str(way.at.file))}:{way.at.line or 1})"
