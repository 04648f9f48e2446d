"""The route `copy`: users copy the skill into an agent's folder themselves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from pytest_skills.base.paths import basename, parent
from pytest_skills.base.problem import Problem
from pytest_skills.checks.ask import result_in
from pytest_skills.checks.model import ClientResult, FoundSkill, Journey, Placement
from pytest_skills.checks.routes.base import RealScan, Route
from pytest_skills.checks.stages import MemoryStage
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk, Unreadable
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.discovery.stage import Stage

NAME = "copy"
_SKILLS_PER_WORLD = 500


@dataclass(eq=False)
class Copied(Placement):
    disk: Disk
    file: str
    targets: list[Client]

    @property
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
        for batch in _batches(placements):
            for agent in self.context.agents:
                for scan in self.scans_on_disk([agent], [partial(_stage, agent, batch)]):
                    yield RealScan(scan, agent in self.request.clients.named_agents)

    def _from_source(self, skill: FoundSkill) -> Copied:
        return Copied(skill, None, skill.disk, skill.file, self.request.clients.named_agents)

    def _ask(self, agent: Client, placement: Copied) -> ClientResult:
        stage = MemoryStage()
        place = _stage(agent, [placement], stage)
        key = place.path(f"{agent.folder}/{placement.folder_name}/{SKILL_FILE}")
        return result_in(Scan.run(agent, place, stage.disk), key)


def _stage(agent: Client, placements: list[Copied], stage: Stage) -> Place:
    for each in placements:
        path = f"{agent.folder}/{each.folder_name}/{basename(each.file)}"
        stage.write(path, each.disk.content(each.file) or b"")
    return stage.place


def _batches(waiting: list[Copied]) -> Iterator[list[Copied]]:
    """Many skills to a world, since asking is slow; but no two of one name."""
    while waiting:
        batch: list[Copied] = []
        later: list[Copied] = []
        names: set[str] = set()
        for each in waiting:
            own = {each.folder_name, each.skill.name}
            if names & own or len(batch) == _SKILLS_PER_WORLD:
                later.append(each)
            else:
                names |= own
                batch.append(each)
        yield batch
        waiting = later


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
