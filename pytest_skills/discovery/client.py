"""What is declared about a client, and its versions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from pytest_skills.base.errors import SkillsError
from pytest_skills.discovery.verdict import DOCUMENTED, MEASURED

if TYPE_CHECKING:
    from semver import Version

    from pytest_skills.discovery.scan import Scan

GUIDE = "guide"


@dataclass(frozen=True)
class Client:
    name: str
    scan: Callable[[Scan], None]
    # The folder that it reads first of all, in a project or, for a consumer, in a package.
    folder: str
    # The oldest and newest version that its rules were checked against.
    verified: tuple[str, str] | None = None
    evidence: str = MEASURED
    # "npm" and "python", for a package consumer; empty for an agent.
    ecosystems: tuple[str, ...] = ()
    has_guide: bool = False
    pin: str | None = None

    def __str__(self) -> str:
        return f"{self.name}@{self.pin}" if self.pin else self.name

    def at(self, pin: str) -> Client:
        if pin == GUIDE and self.has_guide:
            return replace(self, pin=pin)
        if self.verified is None:
            raise SkillsError(f'{self.name} has no versions; write "{self.name}" alone')
        try:
            _parse(pin)
        except ValueError:
            example = f"{self.name}@{self.verified[1]}"
            raise SkillsError(f'"{pin}" is not a version of {self.name}; try {example}') from None
        return replace(self, pin=pin)

    @property
    def is_guide(self) -> bool:
        return self.pin == GUIDE

    @property
    def version(self) -> str | None:
        if self.pin and not self.is_guide:
            return self.pin
        return self.verified[1] if self.verified else None

    def since(self, boundary: str) -> bool:
        """Whether this version has the change that came with `boundary`."""
        return self.pin is None or self.is_guide or _at_least(self.pin, boundary)

    def cite(self, evidence: str | None) -> str:
        """The evidence of a rule, with the versions that it holds for."""
        if self.is_guide:
            return f"{DOCUMENTED} in guides to {self.name}; the program differs"
        evidence = evidence or self.evidence
        if self.verified is None:
            return evidence
        oldest, newest = self.verified
        span = newest if oldest == newest else f"{oldest} to {newest}"
        pin = self.pin
        is_newer = pin and not _at_least(newest, pin) and not pin.startswith(f"{newest}.")
        if pin and (is_newer or not _at_least(pin, oldest)):
            return f"unverified for {self}; {evidence} for {span}"
        return f"{evidence} for {self.name} {span}"


def _parse(version: str) -> Version:
    from semver import Version

    return Version.parse(version, optional_minor_and_patch=True)


@cache
def _at_least(version: str, boundary: str) -> bool:
    return _parse(version) >= _parse(boundary)
