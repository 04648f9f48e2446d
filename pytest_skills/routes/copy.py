"""The route `copy`: we assume that users copy a skill into an agent's folder themselves."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from pytest_skills.base.paths import basename, parent
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk, Unreadable
from pytest_skills.discovery.observation import Observation, answer_in
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.discovery.stage import Stage
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Audience, Claim, Delivery, Scope
from pytest_skills.routes.questions import RealScan
from pytest_skills.routes.stages import MemoryStage
from pytest_skills.routes.usable.in_clone import InClone

NAME = "copy"
_SKILLS_PER_WORLD = 500
# Few enough that no client drops one from its list for lack of room.
_SKILLS_PER_SCAN = 40


class Copying(Delivery):
    route, name = NAME, "if copied"
    heading = "if copied into the agent's own skills folder (an assumption)"
    kind = "as if copied"
    via = "when copied into its skills folder"
    how_to_get = "copy or link its folder into the agent's own skills folder"
    scope = Scope.FALLBACK
    shares_budget = False

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._scans: dict[tuple[str, FoundSkill], Scan] = {}

    def audience(self, claim: Claim) -> Audience:
        # A skill that only an artifact has may be served by the package's own command.
        is_source = claim.skill.disk is self.repository.disk
        named = self.context.options.clients.named_agents if is_source else []
        return Audience(named, () if named else self.context.agents)

    def observe(self, claim: Claim, onlookers: Sequence[Client]) -> list[Observation]:
        skill = claim.skill
        seen = self.answers(skill, self.context.agents)
        has_source = skill.disk is self.repository.disk and not _why_unreadable(
            skill.disk, skill.file
        )
        if has_source and not self.repository.ignored_by_git(skill.folder):
            copy = InClone(self.repository, skill.folder)
            seen += self.context.sources.of(skill.folder).faults(copy)
        return seen

    def answers(self, skill: FoundSkill, agents: Sequence[Client]) -> list[Observation]:
        """Return what each of these agents makes of a copy of the skill's own file."""
        if problem := _why_unreadable(skill.disk, skill.file):
            return [Observation(a, problem, effect=f"is not loaded by {a}") for a in agents]
        return [self._ask(agent, skill) for agent in agents]

    def questions(self, claims: list[Claim]) -> Iterator[RealScan]:
        from pytest_skills.routes.real_stage import RealStage

        for batch in _batches([claim.skill for claim in claims], _SKILLS_PER_WORLD):
            for agent in self.context.agents:
                stage = RealStage(self.repository.disk, self.context.new_folder())
                scan = stage.world.scan(agent, _copy_in(agent, batch, stage))
                yield RealScan(scan, agent in self.context.options.clients.named_agents)

    def _ask(self, agent: Client, skill: FoundSkill) -> Observation:
        """Return the agent's answer about the skill, as if it were copied alone.

        Starting a client costs far more than reading a skill, so skills are first tried together.
        One that has any trouble there is tried alone, where no other can cause it.
        """
        if batch := self._batch_of.get(skill):
            key = str(agent), batch[0]
            if key not in self._scans:
                self._scans[key] = _scan(agent, batch)
            answer = _answer(self._scans[key], skill)
            if answer.problem is None and answer.loaded and not answer.loaded.unoffered:
                return answer
        return _answer(_scan(agent, [skill]), skill)

    @cached_property
    def _batch_of(self) -> dict[FoundSkill, list[FoundSkill]]:
        skills = self.context.contents.skills
        loose = [skill for skill in skills if not (skill.passed_over or skill.in_client_folders)]
        batches = _batches(loose, _SKILLS_PER_SCAN)
        return {skill: batch for batch in batches if len(batch) > 1 for skill in batch}


def write_skill(stage: Stage, agent: Client, disk: Disk, file: str, below: str) -> None:
    """Write what the agent reads of the skill in `file` to the path `below` its skills folder."""
    folder = f"{agent.folder}/{below}"
    stage.write(f"{folder}/{basename(file)}", disk.content(file) or b"")
    for name in agent.own_skill_files:
        if content := disk.content(f"{parent(file)}/{name}"):
            stage.write(f"{folder}/{name}", content)


def _folder_name(skill: FoundSkill) -> str:
    """Return the name that an installer gives the copy, which is that of the skill's folder."""
    own = basename(parent(skill.file)).lstrip(".")
    return own or as_authored(skill.disk, skill.file).name or "skill"


def _scan(agent: Client, skills: list[FoundSkill]) -> Scan:
    stage = MemoryStage(readings=skills[0].disk.readings)
    return Scan.run(agent, _copy_in(agent, skills, stage), stage.disk)


def _answer(scan: Scan, skill: FoundSkill) -> Observation:
    key = scan.place.path(f"{scan.client.folder}/{_folder_name(skill)}/{SKILL_FILE}")
    return answer_in(scan, key)


def _copy_in(agent: Client, skills: list[FoundSkill], stage: Stage) -> Place:
    for skill in skills:
        write_skill(stage, agent, skill.disk, skill.file, _folder_name(skill))
    return stage.place


def _batches(skills: list[FoundSkill], size: int) -> Iterator[list[FoundSkill]]:
    """Yield the skills in batches, none of which has two skills of one name."""
    unfilled: list[tuple[list[FoundSkill], set[str]]] = []
    for skill in skills:
        own = {_folder_name(skill), skill.name}
        fitting = next((pair for pair in unfilled if own.isdisjoint(pair[1])), None)
        if fitting is None:
            unfilled.append(fitting := ([], set()))
        fitting[0].append(skill)
        fitting[1].update(own)
        if len(fitting[0]) == size:
            unfilled.remove(fitting)
            yield fitting[0]
    yield from (batch for batch, _ in unfilled)


def _why_unreadable(disk: Disk, file: str) -> Problem | None:
    try:
        disk.read(file)
    except Unreadable as unreadable:
        if disk.is_link(file) and not disk.exists(file):
            cause = "it is a link that leads nowhere"
            return Problem("broken-link", cause, "replace it with the file")
        fix = "make it a readable text file of a modest size"
        return Problem("could-not-check", f"the file {unreadable}", fix)
    return None
