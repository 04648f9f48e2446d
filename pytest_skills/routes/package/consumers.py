"""Whom a package's skills are meant for, and what those consumers make of them once installed."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING

from pytest_skills.base.problem import Problem
from pytest_skills.base.records import Step
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.settings import table
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.ask import best_result, brings_description
from pytest_skills.routes.base import Context
from pytest_skills.routes.model import ClientResult, Defect, Journey

if TYPE_CHECKING:
    from pytest_skills.routes.package.installed import Installed

ROUTES = {"npm": "npm", "python": "wheel"}


class Consumers:
    """The consumers of one package."""

    def __init__(self, context: Context, ecosystem: str, package_json: str | None) -> None:
        clients = context.options.clients
        self.route = ROUTES[ecosystem]
        self.all = clients.consumers(ecosystem)
        self._context = context
        self._ecosystem = ecosystem
        self._named = clients.named_consumers(ecosystem)
        usual = [each for each in self.all if ecosystem in dict(each.default_for)]
        try:
            manifest = table(json.loads((package_json or "{}").removeprefix("\ufeff")))
        except (ValueError, RecursionError):
            manifest = {}
        chosen = [each for each in usual if each.is_chosen_by and each.is_chosen_by(manifest)]
        self._is_assumed = not (chosen or self._named)
        self._default = chosen or [each for each in usual if not each.is_chosen_by]

    @classmethod
    def of_artifact(cls, context: Context, installed: Installed) -> Consumers:
        package_json = installed.disk.text(f"{installed.folder}/package.json")
        return cls(context, installed.ecosystem, package_json)

    def targets(self, folders: list[str]) -> list[Client]:
        """For a skill in these folders of the package. By default, only of its own layout."""
        return self._named or [
            each
            for each in self._default
            if any(re.search(dict(each.default_for)[self._ecosystem], f"{f}/") for f in folders)
        ]

    def stopped(self, folder: str, problem: Problem, step: Step = "packed") -> Journey:
        """The journey of a skill that no consumer could be asked about."""
        targets = self.targets([folder])
        results = [self._mark(ClientResult(each, problem, step), targets) for each in self.all]
        return Journey(self.route, results=results)

    def arrived(self, skill: FoundSkill, installed: Installed, folders: list[str]) -> Journey:
        """The journey of a skill whose installed copies are `folders`."""
        keys = [f"{folder}/{SKILL_FILE}" for folder in folders]
        targets = self.targets(list(map(installed.inside, folders)))
        file = skill_file_in(installed, folders[0])
        journey = Journey(
            self.route,
            f"once {installed.file_name} is installed",
            installed.file_name,
            purpose="shipped",
            serves_clients=bool(targets),
            has_arrived=True,
            # A command that serves a packed skill.md writes it out under a name of its choice.
            to_copy=(installed.disk, file) if file == keys[0] else (skill.disk, skill.file),
        )
        for scan in map(installed.scan, self.all):
            journey.results.append(self._mark(best_result((scan, key) for key in keys), targets))
        if self._is_assumed and any(map(brings_description, journey.results)):
            for result in journey.results:
                result.is_excused = True
        if not targets and not any(installed.scan(c).loaded_at(k) for c in self.all for k in keys):
            journey.defects.append(self._unfound(skill, installed, file))
        return journey

    def _unfound(self, skill: FoundSkill, installed: Installed, key: str) -> Defect:
        package = "" if self._ecosystem == "npm" else "PACKAGE/"
        fix = (
            f"ship it in {package}{self._default[0].folder}/,"
            " unless the package's own command serves it"
        )
        problem = Problem("outside-search-path", f"it is installed as {installed.inside(key)}", fix)
        effect = f"is in {installed.file_name}, but no package consumer finds it"
        return Defect(skill.shown, effect, problem)

    def _mark(self, result: ClientResult, targets: list[Client]) -> ClientResult:
        self._context.mark(result, is_target=result.client in targets)
        result.in_use |= not self._named and result.client in self._default
        return result


def skill_file_in(installed: Installed, folder: str) -> str:
    """The SKILL.md of an installed folder, in the case in which it was packed."""
    names = sorted(name for name in installed.disk.listing(folder) if name.lower() == "skill.md")
    return f"{folder}/{SKILL_FILE if SKILL_FILE in names or not names else names[0]}"
