"""Who gets each skill of a repository, seen from one folder, with nothing packed."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pytest_skills.base.paths import basename, posix, within
from pytest_skills.base.records import Report, SkillRecord
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.observation import Observation, best_answer
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.engine.home.agents import agents_at_home, agents_set_up
from pytest_skills.engine.home.answers import answer_at_home, files_met, name_of, path_of
from pytest_skills.engine.project import Project
from pytest_skills.engine.recording import record_outcomes
from pytest_skills.engine.result import DeliveryResult
from pytest_skills.repository.contents import Contents
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Scope
from pytest_skills.routes.project import ProjectRoute
from pytest_skills.routes.questions import RealScan
from pytest_skills.routes.viewpoint import scan_from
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
        self.viewpoint = viewpoint
        self._everyone = everyone
        self._at_home = agents_at_home(viewpoint, options.clients) if viewpoint.home else []
        self._projects = [
            Project(
                Context(Contents(repository, options), options, new_folder, viewpoint=viewpoint)
            )
            for repository in _repositories(viewpoint, options)
        ]
        self._owners: dict[FoundSkill, Project | None] = {}
        known: set[str] = set()
        for each in self._projects:
            new = [skill for skill in each.skills if known.isdisjoint(skill.keys)]
            self._owners |= dict.fromkeys(new, each)
            known.update(key for skill in new for key in skill.keys)
        for file, scan in sorted(self._met().items()):
            if file not in known:
                self._owners[_outsider(file, scan)] = None
        self.skills = list(self._owners)

    def explain(self, skill: FoundSkill) -> Explanation:
        owner = self._owners[skill]
        here = [best_answer(scan, skill.keys) for scan in self._scans]
        if self.viewpoint.home:
            plugin = next((name for a in here if a.loaded for name in a.loaded.plugins), None)
            here = [answer_at_home(scan, skill.keys, plugin) for scan in self._scans]
        # A consumer that finds it has a package installed here, and so is of interest.
        finders = (a.client for a in here if a.client and a.client.ecosystems and not a.problem)
        in_use = set(map(str, (*finders, *self._at_home)))
        if owner or not self._at_home:
            in_use |= (owner or self._projects[0]).context.in_use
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
        folders |= {path_of(each.key) for scan in self._scans if (each := scan.named(asked))}
        by_name = [
            skill
            for skill in self.skills
            if asked in (skill.name, *map(basename, skill.folders))
            or not folders.isdisjoint(map(path_of, skill.keys))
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
        if self.viewpoint.home or self.viewpoint.add_dirs:
            report.notes.append("the real programs saw only the repository, with an empty home")
        return report

    @cached_property
    def _scans(self) -> list[Scan]:
        return list(map(self._scan_of, self._clients() if self._projects else self._at_home))

    def _scan_of(self, client: Client) -> Scan:
        start = self.viewpoint.start
        if not self._projects:
            return scan_from(self.viewpoint, Disk(start), client, start, self._options.model)
        route = next(r for r in self._projects[0].routes if isinstance(r, ProjectRoute))
        return route.scan_started_in(client, start)

    def _clients(self) -> list[Client]:
        clients, repository = self._options.clients, self._projects[0].repository
        has_packages = "node_modules" in repository.disk.listing(repository.root)
        wants_consumers = self._everyone or has_packages or repository.inventory.in_dependencies
        consumers = clients.registry.consumers() if wants_consumers else []
        agents = dict.fromkeys([*self._projects[-1].context.agents, *self._at_home])
        return clients.named or [*agents, *consumers]

    def _met(self) -> dict[str, Scan]:
        """The files that clients met; with a home, also those that its agents are kept from."""
        met: dict[str, Scan] = {}
        for scan in self._scans:
            keys = [*(loaded.key for loaded in scan.loaded), *scan.problems]
            met |= {key: scan for key in keys if basename(key) == SKILL_FILE}
            if scan.client in self._at_home:
                met |= dict.fromkeys(files_met(scan), scan)
        # A user may ask why one agent lacks a skill that only another has.
        if self._everyone and self.viewpoint.home:
            for agent in agents_set_up(self.viewpoint, self._options.clients):
                if agent not in self._at_home:
                    scan = self._scan_of(agent)
                    met = dict.fromkeys(files_met(scan), scan) | met
        return met


def _repositories(viewpoint: Viewpoint, options: CheckOptions) -> list[Repository]:
    """Return the start, which is judged exactly as a check of it would be, and its repository."""
    # The home is no repository, and holds far too much to be searched like one.
    if viewpoint.home and within(viewpoint.home, viewpoint.start):
        return []
    inner = Repository(Path(viewpoint.start), options)
    if inner.top == inner.root:
        return [inner]
    return [inner, Repository(Path(inner.top), options, viewpoint.start)]


def _outsider(file: str, scan: Scan) -> FoundSkill:
    return FoundSkill(
        name=name_of(scan, file),
        path=scan.show(path_of(file)),
        shown=scan.show(file),
        source=file,
        disk=scan.disk,
        file=file,
        keys=[file],
        folders=[path_of(file)],
        passed_over=OUTSIDE,
    )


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
