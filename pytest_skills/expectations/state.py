"""Who gets which skill, and which findings there are: what a comparison knows of one side."""

import posixpath
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import normalize

from pytest_skills.base.codes import ARRIVING, UNCHECKED_CODES, Level
from pytest_skills.base.records import REACHES, Finding, Outcome, Reach, Report

# Stands for a route, a delivery or a file that an old stored report does not name.
UNNAMED = "*"
# What stands in the place of a skill's name, for a finding that is no one skill's.
ANY_SKILL, A_COMMAND = "(any skill)", "(install command)"


class Way(NamedTuple):
    """One skill on one delivery. A finding about the skill's own files has no route."""

    skill: str
    route: str
    delivery: str


class Arrival(NamedTuple):
    """How a skill fares with one client. The file of expected skills has only `reach`."""

    reach: Reach
    code: str = ""
    path: str = ""
    # Nothing says that anyone takes this way.
    is_assumed: bool = False


class Fault(NamedTuple):
    """What makes a finding the same one from commit to commit."""

    way: Way
    code: str
    # From the skill's folder.
    file: str = ""
    command: str = ""


@dataclass
class State:
    arrivals: dict[Way, dict[str, Arrival]] = field(default_factory=dict)
    # The level for each client, under "" if the finding is the same for all.
    faults: dict[Fault, dict[str, Level]] = field(default_factory=dict)

    def knows(self, finding: Finding) -> bool:
        """Return whether it has this finding, at a level that is no milder."""
        if not can_be_accepted(finding):
            return False
        client, level = client_name(finding.client or ""), own_level(finding)
        for fault in _spellings(fault_of(finding)):
            for known_client, known_level in self.faults.get(fault, {}).items():
                is_same_client = not client or known_client in ("", client)
                if is_same_client and known_level in ("fail", level):
                    return True
        return False


def state_of(report: Report) -> State:
    state = State(arrivals_in(report.outcomes))
    for finding in filter(can_be_accepted, report.findings):
        levels = state.faults.setdefault(fault_of(finding), {})
        client = client_name(finding.client or "")
        levels[client] = min(own_level(finding), levels.get(client, "warn"))
    return state


def arrivals_in(outcomes: Iterable[Outcome]) -> dict[Way, dict[str, Arrival]]:
    """Return each client's best outcome among namesakes, and its worst among its versions."""
    arrivals: dict[Way, dict[str, Arrival]] = {}
    is_pinned = False
    for outcome in outcomes:
        way = Way(_composed(outcome.skill), outcome.route, _composed(outcome.delivery))
        by_client = arrivals.setdefault(way, {})
        arrival = Arrival(outcome.reach, outcome.code, outcome.path, outcome.is_assumed)
        earlier = by_client.get(outcome.client)
        if earlier is None or rank(arrival) > rank(earlier):
            by_client[outcome.client] = arrival
        is_pinned = is_pinned or "@" in outcome.client
    for way, by_client in arrivals.items() if is_pinned else ():
        worst_last = sorted(by_client.items(), key=lambda pair: rank(pair[1]), reverse=True)
        arrivals[way] = {client_name(client): arrival for client, arrival in worst_last}
    return arrivals


def rank(arrival: Arrival) -> tuple[int, bool, int]:
    """Return a key by which a better arrival is the greater."""
    place = -ARRIVING.index(arrival.code) if arrival.code in ARRIVING else -len(ARRIVING)
    return REACHES.index(arrival.reach), arrival.code in UNCHECKED_CODES, place


def fault_of(finding: Finding) -> Fault:
    skill = A_COMMAND if finding.command else finding.skill
    # Which skills a full list cuts changes with any description, so they are accepted together.
    skill = ANY_SKILL if finding.code == "over-budget" else skill
    way = Way(_composed(skill), finding.route or "", _composed(finding.delivery or ""))
    file = finding.about or ""
    if file and file != UNNAMED:
        file = posixpath.relpath(f"/{_DEEP}/{file}", f"/{_DEEP}/{finding.path}")
    return Fault(way, finding.code, _composed(file), _composed(finding.command or ""))


def can_be_accepted(finding: Finding) -> bool:
    """Return whether it can be known. That a check failed before does not make it safe to pass."""
    return finding.code != "could-not-check" and bool(finding.skill)


def own_level(finding: Finding) -> Level:
    """Return the level that the finding has without `--strict`."""
    return "warn" if finding.is_strict_only else finding.level


def client_name(client: str) -> str:
    return client.partition("@")[0]


# Folders from which a path that starts with ../ can climb.
_DEEP = "/".join("_" * 32)


def _spellings(fault: Fault) -> Iterable[Fault]:
    """Yield the fault, and each way in which an earlier state may have it."""
    skill, route, delivery = fault.way
    # A plugin stays the same when it gets a catalog.
    for name in dict.fromkeys([delivery, delivery.rpartition("@")[0] or delivery, UNNAMED]):
        yield fault._replace(way=Way(skill, route, name))
    yield Fault(Way(skill, UNNAMED, UNNAMED), fault.code, UNNAMED)


def _composed(text: str) -> str:
    """Return the text with its accents spelled one way, since some disks split them off."""
    return text if text.isascii() else normalize("NFC", text)
