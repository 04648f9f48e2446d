"""Findings as the page lists them: those with one cause and one fix stand together."""

from collections.abc import Iterable
from typing import NamedTuple

from pytest_skills.base.records import Finding

# Worst first. Each is also a class of the style sheet.
TONES = ("fail", "warn", "known", "unsure", "ok", "absent")


class Problem(NamedTuple):
    tone: str
    code: str
    cause: str
    fix: str
    headlines: tuple[str, ...]


def tone_of(finding: Finding) -> str:
    return "known" if finding.known else finding.level


def worst(tones: Iterable[str]) -> str:
    return min(tones, key=TONES.index, default="unsure")


def problems(findings: Iterable[Finding]) -> tuple[Problem, ...]:
    """Return every one of the findings, the worst first."""
    headlines: dict[tuple[str, str, str, str], dict[str, None]] = {}
    for finding in findings:
        shared = tone_of(finding), finding.code, finding.cause, finding.fix
        headlines.setdefault(shared, {})[finding.headline] = None
    found = (Problem(*shared, tuple(lines)) for shared, lines in headlines.items())
    return tuple(sorted(found, key=lambda problem: TONES.index(problem.tone)))
