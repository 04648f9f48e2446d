"""Holding a simulated install against the real installer's."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import posix
from pytest_skills.base.text import printable
from pytest_skills.clients.registry import AGENTS
from pytest_skills.discovery.checkout import Commit
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.compare import Entry, entries_of, listing, unmatched
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.install import Install, InstallRequest
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.result import Discovery
from pytest_skills.discovery.scan import Scan
from pytest_skills.installers.registry import installer_for
from pytest_skills.real.arrivals import arrivals, arrivals_on_disk, differences
from pytest_skills.real.ask import ClientFailed, Question, ask
from pytest_skills.real.compare import Disagreement, can_ask
from pytest_skills.real.compare_refusals import refusal_differences
from pytest_skills.real.git_host import ADDRESS
from pytest_skills.real.install import RealInstall, install_really
from pytest_skills.real.installer import real_installer
from pytest_skills.real.programs import program_names
from pytest_skills.world.installing import read_tree
from pytest_skills.world.world import World


class Compared(NamedTuple):
    simulated: Install
    real: RealInstall
    differences: list[str]
    # Whether either side left anything.
    has_arrivals: bool
    # The names that each real client lists.
    listed: Mapping[str, list[str]]
    # Without the listing of the commit.
    simulated_seconds: float

    def report(self) -> list[str]:
        refusals = [f"the simulator refuses: {p.cause}" for p in self.simulated.refusals.values()]
        return [*self.differences, *refusals, *self.real.last_words()]

    def disagreement(self) -> Disagreement:
        route = self.simulated.installer.route
        heading = f"the real {self.real.program} disagrees with the simulator on {route}"
        return Disagreement("\n  ".join([heading, *map(printable, self.report())]))


@dataclass
class RealInstalls:
    """The real installs into one world."""

    # If a route's program is this client, its release is the one that installs.
    client: Client | None = None
    compared: list[Compared] = field(default_factory=list)
    _addresses: dict[str, str] = field(default_factory=dict)

    def __call__(
        self, route: str, request: InstallRequest, folder: str, place: Place
    ) -> Install | None:
        """Gives the simulated install; None, with nothing done, if it cannot be run really."""
        if not can_install(route, request):
            return None
        # Clients know a catalog by its address, so each folder needs its own.
        another = ADDRESS.replace(".git", f"{len(self._addresses) or ''}.git")
        address = self._addresses.setdefault(folder, another)
        version = _version(route, [self.client] if self.client else [])
        self.compared.append(compare_install(route, version, request, folder, place, (), address))
        return self.compared[-1].simulated


def can_install(route: str, request: InstallRequest) -> bool:
    """An installer that serves any agent is run only for those whose real program we know."""
    known = set(AGENTS) & set(program_names())
    return installer_for(route).client is not None or known.issuperset(request.agents)


def confirm_install(
    route: str,
    request: InstallRequest,
    repository_top: str | Path,
    agents: Sequence[Client],
    new_folder: Callable[[], Path],
) -> Compared:
    """Raise Disagreement unless a commit of a real folder installs, and loads, as simulated.

    It goes into a new world, for those of `agents` that can be asked. The folder is only read.
    """
    __tracebackhide__ = True
    clients = tuple(filter(can_ask, agents))
    if not clients:
        raise SkillsError(f"no real client can be asked about {route}")
    request = request._replace(agents=tuple(dict.fromkeys(client.name for client in clients)))
    top, place = posix(Path(repository_top).resolve()), World(new_folder()).place
    compared = compare_install(route, _version(route, clients), request, top, place, clients)
    if compared.differences:
        raise compared.disagreement()
    return compared


def _version(route: str, clients: Sequence[Client]) -> str | None:
    program = real_installer(route).program
    return next((client.version for client in clients if client.name == program), None)


def compare_install(
    route: str,
    version: str | None,
    request: InstallRequest,
    folder: str,
    place: Place,
    clients: tuple[Client, ...] = (),
    address: str = ADDRESS,
) -> Compared:
    """Install in memory, and then really. Compare refusals, files and what `clients` list."""
    simulator, installer = installer_for(route), real_installer(route)
    # Without its causes, the simulator does not look for the errors of a plugin.
    request = request._replace(wants_causes=True)
    existing = read_tree(Disk(place.root), place.root)
    commit = Commit(Disk(place.root, folder), folder, place.show)
    commit.tree(simulator.fetching)
    start = time.perf_counter()
    simulated = Install.run(simulator, request, commit, place, existing=existing)
    seconds = time.perf_counter() - start
    # Now, since it reads files of the world that the real installer may change.
    ours = arrivals(installer, simulated.disk, place)
    scans = [Scan.run(client, place, simulated.disk) for client in clients]
    expected = [Discovery(scan).listed for scan in scans]

    real = install_really(route, version, request, folder, place, address)
    theirs = arrivals_on_disk(installer, place)
    found, listed = [*refusal_differences(real, simulated), *differences(theirs, ours)], {}
    for scan, discovery in zip(scans, expected, strict=True):
        wanted = [Entry(entry.name) for entry in entries_of(discovery)]
        names, unlike = _names(scan, wanted) if theirs or ours or wanted else ([], [])
        listed[scan.client.name] = names
        found += unlike
    return Compared(simulated, real, found, bool(theirs or ours), listed, seconds)


def _names(scan: Scan, wanted: list[Entry]) -> tuple[list[str], list[str]]:
    """What the real client lists, and how that differs from `wanted`."""
    client = scan.client
    try:
        answers = ask(client.name, str(client.version), Question.at(scan.place))
    except ClientFailed:
        # Both agree if the simulated client, too, is stopped by what was installed.
        if scan.code(f"{scan.place.root}/SKILL.md") != "bad-config":
            raise
        answers = []
    names = [answer.name for answer in answers]
    sides = zip(("real", "simulated"), unmatched([*map(Entry, names)], wanted), strict=True)
    return names, [f"only the {side} {client.name} lists {listing(e)}" for side, e in sides if e]
