"""One skill of a repository, however many copies and links it has."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pytest_skills.base.paths import basename, parent
from pytest_skills.checks.homes import Home
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.skill import SKILL_FILE

if TYPE_CHECKING:
    from pytest_skills.checks.claims import Claim
    from pytest_skills.checks.plugins import Plugin


@dataclass(eq=False)
class Subject:
    name: str
    # The file that holds its text; it may be misnamed, or missing behind a broken link.
    file: str
    # Where a scan would rule on it, for each copy.
    keys: list[str]
    # Every folder that it is, or is reached as.
    routes: list[str]
    passed_over: str | None = None
    homes: list[Home] = field(default_factory=list)
    plugins: list[Plugin] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)

    @classmethod
    def at(cls, disk: Disk, file: str, passed_over: str | None = None) -> Subject:
        folder = parent(file)
        name = as_authored(disk, file).name or basename(folder)
        return cls(name, file, [f"{folder}/{SKILL_FILE}"], [folder], passed_over)

    @property
    def folder(self) -> str:
        return parent(self.keys[0])

    @property
    def purposes(self) -> list[str]:
        if self.passed_over:
            return ["other"]
        shipped = any(claim.owed for claim in self.claims)
        signs = {"project": self.homes, "plugin": self.plugins, "shipped": shipped}
        return [purpose for purpose, sign in signs.items() if sign] or ["collection"]

    def absorb(self, copy: Subject) -> None:
        self.keys += copy.keys
        self.routes += copy.routes
        self.homes += copy.homes
