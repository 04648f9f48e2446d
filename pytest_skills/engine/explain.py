"""Who gets each skill of a repository, seen from one folder, with nothing packed."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pytest_skills.base.paths import basename, parent, posix
from pytest_skills.base.records import Report, SkillRecord
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.inventory import take_inventory
from pytest_skills.discovery.observation import Observation, best_answer
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.engine.project import Project
from pytest_skills.engine.recording import record_outcomes
from pytest_skills.engine.result import DeliveryResult
from pytest_skills.repository.contents import Contents
from pytest_skills.repository.find_skills import skill_at
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Scope
from pytest_skills.routes.project import ProjectRoute
from pytest_skills.routes.questions import RealScan
from pytest_skills.settings.options import CheckOptions, NewFolder, Viewpoint

OUTSIDE = "outside the repository"


@dataclass
class Explanation:
    skill: FoundSkill
    purposes: list[str]
    # The same as a check follows; none for a skill that a check passes over.
    results: list[DeliveryResult]
    passed_over: str | None
    # What each client that is started here makes of the skill where it lies.
    here: list[Observation]
    # The names of the clients whose answer here is of interest.
    in_use: set[str]

    def by_client(self) -> dict[str, Observation]:
        """Each client's result here or, if it does not look here, once the skill is installed."""
        answers = {str(answer.client): answer for answer in self.here}
        for result in self.results:
            delivery = result.delivery
            # A copy is not the skill, and another folder is not here.
            if delivery.purpose is None or (delivery.scope is Scope.LOCAL and delivery.via):
                continue
            for answer in result.answers:
                earlier = answers.get(str(answer.client))
                if earlier and earlier.code == "outside-search-path":
                    answers[str(answer.client)] = answer
        return answers


class Explainer:
    def __init__(
        self, options: CheckOptions, viewpoint: Viewpoint, new_folder: NewFolder, *, everyone: bool
    ) -> None:
        """Unless `everyone` is set, consumers are asked only where packages are installed."""
        self._options = options
        self._viewpoint = viewpoint
        self._everyone = everyone
        # What lies below the start is judged exactly as a check of that folder judges it.
        inner = Repository(Path(viewpoint.start), options)
        repositories = [inner]
        if inner.top != inner.root:
            repositories.append(Repository(Path(inner.top), options, viewpoint.start))
        self._projects = [
            Project(
                Context(Contents(repository, options), options, new_folder, viewpoint=viewpoint)
            )
            for repository in repositories
        ]
        self._owners: dict[FoundSkill, Project | None] = {}
        known: set[str] = set()
        for each in self._projects:
            new = [skill for skill in each.skills if known.isdisjoint(skill.keys)]
            self._owners |= dict.fromkeys(new, each)
            known.update(key for skill in new for key in skill.keys)
        for file, scan in sorted(self._met().items()):
            if file not in known:
                self._owners[self._outsider(file, scan)] = None
        self.skills = list(self._owners)

    def explain(self, skill: FoundSkill) -> Explanation:
        owner = self._owners[skill]
        context = (owner or self._projects[0]).context
        here = [best_answer(scan, skill.keys) for scan in self._scans]
        # A consumer that finds it has a package installed here, and so is of interest.
        finders = (a.client for a in here if a.client and a.client.ecosystems and not a.problem)
        in_use = context.in_use | set(map(str, finders))
        if owner is None:
            return Explanation(skill, ["other"], [], OUTSIDE, here, in_use)
        reason = owner.skipped.get(skill)
        results = [] if reason else owner.results(skill)
        return Explanation(skill, owner.purposes(skill), results, reason, here, in_use)

    def matching(self, asked: str) -> list[FoundSkill]:
        """By its own name, a client's name for it, or its folder."""
        paths = {posix(os.path.abspath(os.path.expanduser(asked)))}
        paths.update(scan.place.path(asked) for scan in self._scans)
        folders = {posix(os.path.realpath(each.removesuffix(f"/{SKILL_FILE}"))) for each in paths}
        folders |= {each.folder for scan in self._scans if (each := scan.named(asked))}
        by_name = [
            skill
            for skill in self.skills
            if asked in (skill.name, *map(basename, skill.folders))
            or not folders.isdisjoint(map(parent, skill.keys))
        ]
        # Clients list a plugin's skill as PLUGIN:NAME.
        bare = asked.rpartition(":")[2]
        return by_name or (self.matching(bare) if bare and bare != asked else [])

    def ask_real(self, skills: list[FoundSkill], progress: Callable[[str], None]) -> Report:
        """Hold the routes of these skills against the real programs, which get an empty home."""
        from pytest_skills.engine.real_check import check_real

        scans = (
            each
            for owner in self._projects
            for each in owner.questions(
                [s for s in skills if self._owners[s] is owner and s not in owner.skipped]
            )
            if not isinstance(each, RealScan)
            or each.is_target
            or str(each.scan.client) in owner.context.in_use
        )
        report = check_real(scans, self._options, progress)
        if self._viewpoint.home or self._viewpoint.add_dirs:
            report.notes.append("the real programs saw only the repository, with an empty home")
        return report

    @cached_property
    def _scans(self) -> list[Scan]:
        route = next(r for r in self._projects[0].routes if isinstance(r, ProjectRoute))
        return [route.scan_started_in(each, self._viewpoint.start) for each in self._clients()]

    def _clients(self) -> list[Client]:
        clients, repository = self._options.clients, self._projects[0].repository
        has_packages = "node_modules" in repository.disk.listing(repository.root)
        wants_consumers = self._everyone or has_packages or repository.inventory.in_dependencies
        consumers = clients.registry.consumers() if wants_consumers else []
        return clients.named or [*self._projects[-1].context.agents, *consumers]

    def _met(self) -> dict[str, Scan]:
        """The files that clients met; with a home, also what lies deeper than agents look."""
        met: dict[str, Scan] = {}
        for scan in self._scans:
            keys = [*(loaded.key for loaded in scan.loaded), *scan.problems]
            if self._viewpoint.home and not scan.client.ecosystems:
                for folder in filter(scan.disk.is_folder, map(scan.disk.resolve, scan.searched)):
                    keys += take_inventory(scan.disk, folder).skill_files
            met |= {key: scan for key in keys if basename(key) == SKILL_FILE}
        return met

    def _outsider(self, file: str, scan: Scan) -> FoundSkill:
        skill = skill_at(self._projects[0].repository, file, OUTSIDE, scan.disk)
        skill.path, skill.shown = scan.show(parent(file)), scan.show(file)
        return skill


def as_report(explanations: list[Explanation]) -> Report:
    """The outcomes are a check's. `clients` says what each client that is started here sees."""
    report = Report()
    for each in explanations:
        record_outcomes(report, each.skill, each.results)
        codes = {name: result.code for name, result in each.by_client().items()}
        skill, is_passed_over = each.skill, bool(each.passed_over)
        report.skills.append(
            SkillRecord(skill.name, skill.path, each.purposes, codes, is_passed_over)
        )
    return report
