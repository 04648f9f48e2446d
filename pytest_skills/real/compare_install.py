"""Holding a simulated install against the real installer's."""

import time
from collections.abc import Mapping
from typing import NamedTuple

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
from pytest_skills.real.ask import Question, ask
from pytest_skills.real.install import RealInstall, install_really
from pytest_skills.real.installer import real_installer
from pytest_skills.world.installing import read_tree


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


def compare_install(
    route: str,
    version: str | None,
    request: InstallRequest,
    folder: str,
    place: Place,
    clients: tuple[Client, ...] = (),
) -> Compared:
    """Install in memory, and then really. Compare the files, and the names that `clients` list."""
    simulator, installer = installer_for(route), real_installer(route)
    existing = read_tree(Disk(place.root), place.root)
    commit = Commit(Disk(place.root, folder), folder, place.show)
    commit.tree(simulator.fetching)
    start = time.perf_counter()
    simulated = Install.run(simulator, request, commit, place, existing=existing)
    seconds = time.perf_counter() - start
    # Now, since it reads files of the world that the real installer may change.
    ours = arrivals(installer, simulated.disk, place)
    expected = [Discovery(Scan.run(client, place, simulated.disk)).listed for client in clients]

    real = install_really(route, version, request, folder, place)
    theirs = arrivals_on_disk(installer, place)
    found, listed = differences(theirs, ours), {}
    for client, discovery in zip(clients, expected, strict=True):
        wanted = [Entry(entry.name) for entry in entries_of(discovery)]
        names, unlike = _names(client, place, wanted) if theirs or ours or wanted else ([], [])
        listed[client.name] = names
        found += unlike
    return Compared(simulated, real, found, bool(theirs or ours), listed, seconds)


def _names(client: Client, place: Place, wanted: list[Entry]) -> tuple[list[str], list[str]]:
    """What the real client lists, and how that differs from `wanted`."""
    answers = ask(client.name, str(client.version), Question.at(place))
    names = [answer.name for answer in answers]
    sides = zip(("real", "simulated"), unmatched([*map(Entry, names)], wanted), strict=True)
    return names, [f"only the {side} {client.name} lists {listing(e)}" for side, e in sides if e]
