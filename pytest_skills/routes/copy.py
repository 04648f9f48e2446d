"""The route `copy`: users copy the skill into an agent's folder themselves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from pytest_skills.base.paths import basename, parent
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk, Unreadable
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.discovery.stage import Stage
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.ask import result_in
from pytest_skills.routes.base import RealScan, Route
from pytest_skills.routes.model import ClientResult, Journey, Placement
from pytest_skills.routes.stages import MemoryStage

NAME = "copy"
_SKILLS_PER_WORLD = 500
# Few enough that no client drops one from its list for lack of room.
_SKILLS_PER_SCAN = 40


@dataclass(eq=False)
class Copied(Placement):
    disk: Disk
    file: str
    targets: list[Client]

    @cached_property
    def folder_name(self) -> str:
        """An installer names the copy after the skill's folder."""
        own = basename(parent(self.file)).lstrip(".")
        return own or as_authored(self.disk, self.file).name or "skill"


class CopyRoute(Route[Copied]):
    def placements(self, skill: FoundSkill, earlier: list[Placement]) -> Iterable[Copied]:
        return [] if any(each.serves_clients for each in earlier) else [self._from_source(skill)]

    def after(self, skill: FoundSkill, journeys: list[Journey]) -> list[Journey]:
        """The skill's journey on this route, unless one of its others serves clients."""
        if any(journey.serves_clients for journey in journeys):
            return []
        for journey in journeys:
            if journey.to_copy:
                # The package's own command may serve it, so it need only load somewhere.
                return list(self.follow(Copied(skill, None, *journey.to_copy, [])))
        return list(self.follow(self._from_source(skill)))

    def follow(self, placement: Copied) -> Iterable[Journey]:
        journey = Journey(
            NAME,
            "when copied into its skills folder",
            any_client_will_do=not placement.targets,
            how_to_get="copy or link its folder into the agent's own skills folder",
        )
        unreadable = _why_unreadable(placement.disk, placement.file)
        for agent in self.context.agents:
            if unreadable:
                result = ClientResult(agent, unreadable, effect=f"is not loaded by {agent}")
            else:
                result = self._ask(agent, placement)
            journey.results.append(self.context.mark(result, is_target=agent in placement.targets))
        return [journey]

    def real_scans(self, placements: list[Copied]) -> Iterator[RealScan]:
        for batch in _batches(placements, _SKILLS_PER_WORLD):
            for agent in self.context.agents:
                for scan in self.scans_on_disk([agent], [partial(_stage, agent, batch)]):
                    yield RealScan(scan, agent in self.options.clients.named_agents)

    def _from_source(self, skill: FoundSkill) -> Copied:
        return Copied(skill, None, skill.disk, skill.file, self.options.clients.named_agents)

    def _ask(self, agent: Client, placement: Copied) -> ClientResult:
        """Starting a client costs far more than reading a skill, so skills are first tried
        together. One that has any trouble there is tried alone, where no other can cause it."""
        skill = placement.skill
        batch = self._batch_of.get(skill) if placement.file == skill.file else None
        if batch:
            key = str(agent), batch[0].skill
            if key not in self._scans:
                self._scans[key] = _scan(agent, batch)
            result = _result(self._scans[key], placement)
            loaded = self._scans[key].loaded_at(result.key)
            if result.problem is None and loaded and not loaded.unoffered:
                return result
        return _result(_scan(agent, [placement]), placement)

    @cached_property
    def _batch_of(self) -> dict[FoundSkill, list[Copied]]:
        skills = (s for s in self.context.skills if not (s.passed_over or s.in_client_folders))
        batches = _batches([self._from_source(skill) for skill in skills], _SKILLS_PER_SCAN)
        return {each.skill: batch for batch in batches if len(batch) > 1 for each in batch}


def _scan(agent: Client, placements: list[Copied]) -> Scan:
    stage = MemoryStage()
    return Scan.run(agent, _stage(agent, placements, stage), stage.disk)


def _result(scan: Scan, placement: Copied) -> ClientResult:
    key = scan.place.path(f"{scan.client.folder}/{placement.folder_name}/{SKILL_FILE}")
    return result_in(scan, key)


def _stage(agent: Client, placements: list[Copied], stage: Stage) -> Place:
    for each in placements:
        folder = f"{agent.folder}/{each.folder_name}"
        stage.write(f"{folder}/{basename(each.file)}", each.disk.content(each.file) or b"")
        for name in agent.own_skill_files:
            if content := each.disk.content(f"{parent(each.file)}/{name}"):
                stage.write(f"{folder}/{name}", content)
    return stage.place


def _batches(placements: list[Copied], size: int) -> Iterator[list[Copied]]:
    """No batch has two skills of one name."""
    unfilled: list[tuple[list[Copied], set[str]]] = []
    for each in placements:
        own = {each.folder_name, each.skill.name}
        fitting = next((pair for pair in unfilled if own.isdisjoint(pair[1])), None)
        if fitting is None:
            unfilled.append(fitting := ([], set()))
        fitting[0].append(each)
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
