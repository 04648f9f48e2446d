"""Explaining the names in a report that are not those of agents."""

from collections.abc import Iterable

from pytest_skills.clients.registry import CONSUMERS, built_in
from pytest_skills.report.lines import Line

_START = "  note:  "
_ECOSYSTEMS = {"python": "Python"}


def explanations(clients: Iterable[str]) -> list[Line]:
    """Return a line for each package consumer among the clients."""
    names = dict.fromkeys(client.partition("@")[0] for client in clients)
    return [_explanation(name) for name in names if name in CONSUMERS]


def explained_once(lines: list[Line]) -> list[Line]:
    """Return the lines with each explanation only where it first appears."""
    told: set[str] = set()
    kept = []
    for line in lines:
        if line.text not in told:
            kept.append(line)
        if line.text.startswith(_START):
            told.add(line.text)
    return kept


def _explanation(name: str) -> Line:
    kinds = " and ".join(_ECOSYSTEMS.get(kind, kind) for kind in built_in(name).ecosystems)
    said = f"{name} is a tool that gives agents the skills of installed {kinds} packages"
    return Line(_START + said, "dim", len(_START))
