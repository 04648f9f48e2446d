"""What all running clients share."""

from pytest_skills.base.problem import Problem
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.result import Discovery
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.verdict import DOCUMENTED
from pytest_skills.world.tree import StrPath
from pytest_skills.world.world import World


class Session:
    """A client that sees changes on disk as they happen."""

    def __init__(self, world: World, client: Client, place: Place) -> None:
        self._world = world
        self._client = client
        self._place = place

    def discover(self) -> Discovery:
        return Discovery(self._scan(self._place))

    def _scan(self, place: Place) -> Scan:
        return self._world.scan(self._client, place)


class Server(Session):
    """A client that scans a project when it first needs a skill, and holds on to the result."""

    # How we know that it does, where that differs from the client's usual evidence.
    _evidence: str | None = None

    def __init__(self, world: World, client: Client, place: Place) -> None:
        super().__init__(world, client, place)
        self._held: dict[str, Scan] = {}

    def discover(self) -> Discovery:
        place = self._place
        if place.cwd not in self._held:
            self._held[place.cwd] = self._scan(place)
        # The second look only explains absences, so it must not touch the download cache.
        fresh = self._scan(place._replace(download=lambda url, cache: []))
        return Discovery(_HeldScan(self._held[place.cwd], fresh, place, self._evidence))

    def new_session(self, cwd: StrPath | None = None) -> None:
        """Open another session, in `cwd` if given. No project is scanned twice."""
        if cwd is not None:
            self._place = self._place._replace(cwd=self._world.start(cwd).cwd)

    def restart(self) -> None:
        self._held.clear()


class _HeldScan(Scan):
    """An earlier scan's skills, with absences explained against the whole world as it is now."""

    def __init__(self, held: Scan, fresh: Scan, place: Place, evidence: str | None) -> None:
        super().__init__(held.client, place, Disk(place.root))
        self._held = held
        self._fresh = fresh
        self._evidence = evidence
        self.loaded, self.searched, self.problems = held.loaded, held.searched, fresh.problems

    def loaded_at(self, key: str) -> Candidate | None:
        return self._held.loaded_at(key)

    def problem(self, key: str) -> Problem | None:
        if self.loaded_at(key):
            return self._held.problem(key)
        if not self._fresh.disk.holds(key):
            cause = "the sandbox sees only its own home and its mounts"
            fix = "move it into the project, or mount its folder"
            return Problem("outside-sandbox", cause, fix, DOCUMENTED)
        if self._fresh.loaded_at(key):
            cause = f"{self.client} scanned this project before the change, and keeps that result"
            fix = "restart it; a new session is not enough"
            return Problem("stale-scan", cause, fix, self._evidence)
        return self._fresh.problem(key)
