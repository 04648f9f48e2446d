"""Bringing a project's skills to the targets that do not look where they lie."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from pytest_skills.base.codes import OUT_OF_REACH
from pytest_skills.base.paths import lineage, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.clients.registry import SPEC_AGENT
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.fixes import moves
from pytest_skills.fixes.links import LinkPlan
from pytest_skills.repository.skill import FoundSkill, InClientFolder
from pytest_skills.routes.ask import best_result
from pytest_skills.routes.base import Context
from pytest_skills.routes.model import ClientResult


class _Placed(NamedTuple):
    folders: list[InClientFolder]
    # Which agents are in use is known only once every skill is placed.
    targets: Callable[[], list[Client]]


class ProjectFixes:
    def __init__(self, context: Context, scan_started_in: Callable[[Client, str], Scan]) -> None:
        self._context, self._options = context, context.options
        self._scan = scan_started_in
        self._placed: dict[FoundSkill, _Placed] = {}
        self._link_plan = cache(self._plan_links)
        self._is_read = cache(self._is_read_by_any)
        self._is_manual = cache(self._is_manual_for_any)

    def add(
        self, skill: FoundSkill, folders: list[InClientFolder], targets: Callable[[], list[Client]]
    ) -> None:
        self._placed[skill] = _Placed(folders, targets)

    def planned(self, result: ClientResult, skill: FoundSkill) -> Problem:
        """The problem of a target that does not get the skill, with its fix."""
        agent, problem, placed = result.client, result.problem, self._placed[skill]
        assert problem
        base, repository = self._base(skill), self._context.repository
        if problem.code == "link-not-followed" and not problem.at.file:
            paths = (f"{at.folder}/{SKILL_FILE}" for at in placed.folders)
            steps = (step for path in paths for step in lineage(path) if within(step, base))
            return problem._replace(at=Location(next(filter(repository.disk.is_link, steps), None)))
        if result.code in OUT_OF_REACH and self._is_dead_link(skill):
            link, target = skill.folder, repository.disk.link_target(skill.folder)
            cause = f"{repository.show(link)} links to {repository.show(target)}"
            fix = "point the link at the skill, or remove it"
            return Problem("broken-link", f"{cause}, which leads nowhere", fix, at=Location(link))
        if not self._needs_a_place(result, skill):
            return problem
        if not self._is_read(skill):
            folder = f"{base}/{placed.targets()[0].folder}"
            return moves.into(problem, skill, folder, repository.show(folder))
        if not agent.how_to_guard and self._is_manual(skill):
            there = repository.show(f"{base}/{agent.folder}")
            fix = f"it is manual-only, and {agent} has no such switch"
            folder = repository.relative(skill.folder)
            fix += f": to keep it from {agent}, add {result.code}:{folder} to skills_ignore;"
            fix += f" if its model may use it, link it into {there}"
            return problem._replace(fix=f"{fix} and add guard-lost:{folder} instead")
        return self._link_plan(base).mend(problem, skill, agent)

    def _is_dead_link(self, skill: FoundSkill) -> bool:
        return skill.disk.is_link(skill.folder) and not skill.disk.exists(skill.folder)

    def _needs_a_place(self, result: ClientResult, skill: FoundSkill) -> bool:
        """Whether the client would take the skill, if only it lay in a folder that it reads."""
        return (
            result.code in OUT_OF_REACH
            and not (result.scan and result.scan.named(skill.name))
            and not (skill.is_page_of_another and result.code == "too-deep")
            and not self._options.exemptions.matching(skill.spellings, result.code)
        )

    def _plan_links(self, base: str) -> LinkPlan:
        here = [
            skill
            for skill in self._placed
            if self._base(skill) == base
            and not (skill.passed_over or self._options.exemptions.matching(skill.spellings))
            and self._is_read(skill)
            and not self._is_dead_link(skill)
        ]
        manual_only = set(filter(self._is_manual, here))
        needs = [
            (skill, agent)
            for skill in here
            for agent in self._placed[skill].targets()
            if (agent.how_to_guard or skill not in manual_only)
            and not self._scan(agent, base).loaded_at(skill.keys[0])
            and self._needs_a_place(self._result(agent, skill), skill)
        ]
        agents = (agent for agent in self._context.agents if agent.name != SPEC_AGENT)
        asked = dict.fromkeys([*agents, *(agent for _, agent in needs)])
        scans = [self._scan(agent, base) for agent in asked]
        repository, copies = self._context.repository, self._options.windows
        return LinkPlan(repository, base, needs, scans, manual_only, copies=copies)

    def _is_read_by_any(self, skill: FoundSkill) -> bool:
        """Whether moving the skill might take it from a client."""
        results = (self._result(agent, skill) for agent in self._context.agents)
        return any(result.code not in OUT_OF_REACH for result in results)

    def _is_manual_for_any(self, skill: FoundSkill) -> bool:
        scans = (self._scan(agent, self._base(skill)) for agent in self._context.agents)
        loaded = (scan.loaded_at(key) for scan in scans for key in skill.keys)
        return any(each and each.is_manual_only for each in loaded)

    def _result(self, agent: Client, skill: FoundSkill) -> ClientResult:
        return best_result((self._scan(agent, self._base(skill)), key) for key in skill.keys)

    def _base(self, skill: FoundSkill) -> str:
        return self._placed[skill].folders[0].base
