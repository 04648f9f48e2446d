"""What every route is, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from pytest_skills.discovery.client import Client
from pytest_skills.discovery.install import InstallRequest
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.stage import Stage
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.model import ClientResult, Journey, Placement
from pytest_skills.routes.stages import MemoryStage
from pytest_skills.settings.options import CheckOptions, NewFolder, Viewpoint

P = TypeVar("P", bound=Placement)
Setup = Callable[[Stage], Place]


class RealScan(NamedTuple):
    """A simulated scan of a world on disk, which the real program can be held to."""

    scan: Scan
    is_target: bool


class RealInstall(NamedTuple):
    """An install from git that was simulated, which the real installer can be held to."""

    route: str
    request: InstallRequest
    top: str
    clients: tuple[Client, ...]
    new_folder: NewFolder

    @property
    def is_target(self) -> bool:
        return True


Question = RealScan | RealInstall


@dataclass
class Context:
    repository: Repository
    skills: list[FoundSkill]
    options: CheckOptions
    new_folder: NewFolder
    viewpoint: Viewpoint | None = None

    @cached_property
    def in_use(self) -> set[str]:
        repository = self.repository
        names = {
            *repository.disk.listing(repository.root),
            *repository.disk.listing(repository.top),
        }
        meant = (skill for skill in self.skills if not skill.passed_over)
        names.update(at.client_folder for skill in meant for at in skill.in_client_folders)
        return self.options.clients.in_use(names)

    @cached_property
    def agents(self) -> list[Client]:
        return self.options.clients.to_ask(self.in_use)

    def mark(self, result: ClientResult, *, is_target: bool) -> ClientResult:
        """Note whom the result matters to."""
        result.is_target = is_target
        result.in_use = is_target or str(result.client) in self.in_use
        return result


class Route(ABC, Generic[P]):
    def __init__(self, context: Context) -> None:
        self.context = context
        self.repository = context.repository
        self.options = context.options
        self._scans: dict[Hashable, Scan] = {}

    @abstractmethod
    def placements(self, skill: FoundSkill, earlier: list[Placement]) -> Iterable[P]:
        """Where the skill is on this route, given its placements on the routes before it."""

    @abstractmethod
    def follow(self, placement: P) -> Iterable[Journey]:
        """Stage the placement, and ask the simulated clients."""

    @abstractmethod
    def real_scans(self, placements: list[P]) -> Iterator[Question]:
        """What to ask of the real programs about these placements, in as few worlds as it takes."""

    def forget(self) -> None:
        self._scans.clear()

    def scan_in_memory(self, client: Client, stage_key: Hashable, setup: Setup) -> Scan:
        """The client's scan of what `setup` lays out, made once for each key."""
        key = str(client), stage_key
        if key not in self._scans:
            stage = MemoryStage(self.repository.disk, self.repository.root)
            self._scans[key] = Scan.run(client, setup(stage), stage.disk)
        return self._scans[key]

    def scans_on_disk(self, clients: Iterable[Client], setups: Iterable[Setup]) -> Iterator[Scan]:
        """Each client's scan of each setup, all in one new world."""
        from pytest_skills.routes.real_stage import RealStage

        stage = RealStage(self.repository.disk, self.context.new_folder())
        for place in [setup(stage) for setup in setups]:
            yield from (stage.world.scan(client, place) for client in clients)
