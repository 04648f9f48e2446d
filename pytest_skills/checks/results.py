"""What a check finds. Plain data, since it travels from xdist's workers."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal

from pytest_skills.base.text import count, printable, quoted_lines
from pytest_skills.discovery.verdict import CODES

Level = Literal["fail", "warn"]
PURPOSES = ("project", "plugin", "shipped", "collection", "other")
FINDING_CODES = (
    *CODES,
    *("mirror-drift", "mirror-partial", "git-ignored", "not-executable", "spec-violation"),
)


@dataclass
class Finding:
    level: Level
    code: str
    headline: str
    cause: str
    fix: str
    client: str | None = None
    artifact: str | None = None
    # The responsible line, where there is one; `file` is absolute.
    file: str | None = None
    line: int | None = None
    exemption: str | None = None

    @property
    def message(self) -> str:
        return f"{self.headline}: {self.cause}"

    def __str__(self) -> str:
        lines = [
            printable(self.headline),
            f"  cause: {quoted_lines(self.cause, ' ' * 9)}",
            f"  fix:   {printable(self.fix)}",
        ]
        if self.exemption:
            lines.append(f"  or:    {printable(self.exemption)}")
        return "\n".join([*lines, f"  code:  {self.code}"])


@dataclass
class Result:
    """One skill's row. With no purposes, it is about a package or a setting instead."""

    name: str
    path: str
    purposes: list[str] = field(default_factory=list)
    clients: dict[str, str] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)
    # Why it was not judged.
    passed_over: str | None = None

    @property
    def was_checked(self) -> bool:
        return bool(self.purposes) and self.passed_over is None

    @property
    def level(self) -> Level | None:
        levels = {finding.level for finding in self.findings}
        return "fail" if "fail" in levels else "warn" if levels else None

    def to_data(self) -> dict[str, Any]:
        return {**vars(self), "findings": [vars(finding) for finding in self.findings]}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Result":
        return cls(**{**data, "findings": [Finding(**each) for each in data["findings"]]})


def describe_passed_over(results: list[Result]) -> list[str]:
    reasons = Counter(result.passed_over for result in results if result.passed_over)
    examples = {result.passed_over: result.path for result in reversed(results)}
    return [
        f"{count(number, 'skill')} {reason} ({examples[reason]}{', ...' if number > 1 else ''})"
        for reason, number in sorted(reasons.items())
    ]


def nothing_checked(passed_over: list[Result]) -> Result:
    passed = "; ".join(describe_passed_over(passed_over))
    cause = f"passed over {passed}" if passed else "no SKILL.md was found or selected"
    fix = "start in the project's folder, or give its path"
    return Result(
        "", ".", findings=[Finding("fail", "no-such-skill", "no skill was checked", cause, fix)]
    )
