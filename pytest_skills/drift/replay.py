"""Put recorded scenarios to another release of a client."""

from collections.abc import Sequence
from concurrent.futures import Executor
from pathlib import Path

from pytest_skills.base.text import quoted_lines
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.compare import listing, unmatched
from pytest_skills.drift.comparison import simulated
from pytest_skills.real.ask import ClientFailed
from pytest_skills.real.compare import real_listing
from pytest_skills.scenarios.load import load, read_text
from pytest_skills.scenarios.model import SUFFIXES, Scenario


def read_scenarios(paths: Sequence[Path]) -> list[Scenario]:
    """From these files, and the scenario files below these folders."""
    files = [
        file
        for path in paths
        for file in (sorted(path.rglob("*")) if path.is_dir() else [path])
        if file == path or file.name.endswith(SUFFIXES)
    ]
    registry = Registry()
    return [s for file in files for s in load(read_text(file, str(file)), str(file), registry)]


def replay(scenarios: list[Scenario], client: Client, pool: Executor) -> tuple[int, list[str]]:
    """How many have an `expect` for the client's bare name, and a report on each that moved."""

    def moved(scenario: Scenario) -> str | None:
        recorded = scenario.cases[client.name].lists["expect"]
        lines = [f"{scenario.file}:{recorded.key.line}: {scenario.name}"]
        try:
            with simulated(scenario, client) as scan:
                gone, new = unmatched(recorded.entries, real_listing(scan))
        except ClientFailed as failure:
            return quoted_lines("\n".join([*lines, str(failure)]))
        lines += [f"no longer listed: {listing(gone)}", f"newly listed:     {listing(new)}"]
        return quoted_lines("\n".join(lines)) if gone or new else None

    # A pinned release never moves.
    following = [s for s in scenarios if (c := s.cases.get(client.name)) and "expect" in c.lists]
    return len(following), list(filter(None, pool.map(moved, following)))
