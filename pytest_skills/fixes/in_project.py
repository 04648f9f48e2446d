"""Bringing a project's skills to the targets that do not look where they lie."""

from functools import cache, cached_property

from pytest_skills.base.codes import OUT_OF_REACH
from pytest_skills.base.links import may_make_links
from pytest_skills.base.paths import lineage, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.clients.registry import SPEC_AGENT
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.observation import Observation, best_answer
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.fixes.links import LinkPlan
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.move_into import moved_into
from pytest_skills.routes.project import ClientFolders


class ProjectFixes:
    def __init__(self, folders: ClientFolders) -> None:
        self._folders, self._context = folders, folders.context
        self._options = folders.context.options
        self._is_read = cache(self._is_read_by_any)
        self._is_manual = cache(self._is_manual_for_any)

    def planned(self, result: Observation, skill: FoundSkill) -> Problem:
        """Return the problem of a target that does not get the skill, with its fix."""
        agent, problem = result.client, result.problem
        assert agent
        assert problem
        base, repository = self._folders.base, self._context.repository
        if problem.code == "link-not-followed" and not problem.at.file:
            paths = (f"{at.folder}/{SKILL_FILE}" for at in self._folders.places[skill])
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
            folder = f"{base}/{self._folders.targets(skill)[0].folder}"
            return moved_into(problem, skill, folder, repository.show(folder))
        if not agent.how_to_guard and self._is_manual(skill):
            there = repository.show(f"{base}/{agent.folder}")
            fix = f"it is manual-only, and {agent} has no such switch"
            folder = repository.relative(skill.folder)
            fix += f": to keep it from {agent}, add {result.code}:{folder} to skills_ignore;"
            fix += f" if its model may use it, link it into {there}"
            return problem._replace(fix=f"{fix} and add guard-lost:{folder} instead")
        return self._link_plan.mend(problem, skill, agent)

    def _is_dead_link(self, skill: FoundSkill) -> bool:
        return skill.disk.is_link(skill.folder) and not skill.disk.exists(skill.folder)

    def _needs_a_place(self, result: Observation, skill: FoundSkill) -> bool:
        """Whether the client would take the skill, if only it lay in a folder that it reads."""
        return (
            result.code in OUT_OF_REACH
            and not (result.scan and result.scan.named(skill.name))
            and not (skill.is_page_of_another and result.code == "too-deep")
            and not self._options.exemptions.matching(skill.spellings, result.code)
        )

    @cached_property
    def _link_plan(self) -> LinkPlan:
        here = [
            skill
            for skill in self._folders.places
            if not (skill.passed_over or self._options.exemptions.matching(skill.spellings))
            and self._is_read(skill)
            and not self._is_dead_link(skill)
        ]
        manual_only = set(filter(self._is_manual, here))
        needs = [
            (skill, agent)
            for skill in here
            for agent in self._folders.targets(skill)
            if (agent.how_to_guard or skill not in manual_only)
            and not self._folders.scan(agent).loaded_at(skill.keys[0])
            and self._needs_a_place(self._result(agent, skill), skill)
        ]
        agents = (agent for agent in self._context.agents if agent.name != SPEC_AGENT)
        asked = dict.fromkeys([*agents, *(agent for _, agent in needs)])
        scans = [self._folders.scan(agent) for agent in asked]
        repository, copies = self._context.repository, self._options.windows or not may_make_links()
        return LinkPlan(repository, self._folders.base, needs, scans, manual_only, copies=copies)

    def _is_read_by_any(self, skill: FoundSkill) -> bool:
        """Whether moving the skill might take it from a client."""
        results = (self._result(agent, skill) for agent in self._context.agents)
        return any(result.code not in OUT_OF_REACH for result in results)

    def _is_manual_for_any(self, skill: FoundSkill) -> bool:
        scans = (self._folders.scan(agent) for agent in self._context.agents)
        loaded = (scan.loaded_at(key) for scan in scans for key in skill.keys)
        return any(each and each.is_manual_only for each in loaded)

    def _result(self, agent: Client, skill: FoundSkill) -> Observation:
        return best_answer(self._folders.scan(agent), skill.keys)
