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
from pytest_skills.real.compare_offers import can_ask_model, real_views
from pytest_skills.scenarios.load import load, read_text
from pytest_skills.scenarios.model import MODEL_KEYS, SUFFIXES, VIEWS, Scenario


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
    """How many have a recorded list for the client's bare name, and a report on each that moved."""

    def keys_of(scenario: Scenario) -> list[str]:
        # A pinned release never moves.
        case = scenario.cases.get(client.name)
        askable = ("expect", *(MODEL_KEYS if can_ask_model(client) else ()))
        return [key for key in askable if case and key in case.lists]

    def moved(scenario: Scenario) -> str | None:
        keys, recorded = keys_of(scenario), scenario.cases[client.name].lists
        heading = f"{scenario.file}:{recorded[keys[0]].key.line}: {scenario.name}"
        try:
            with simulated(scenario, client) as scan:
                views = {"listed": real_listing(scan)} if "expect" in keys else {}
                views |= real_views(scan) if keys != ["expect"] else {}
        except ClientFailed as failure:
            return quoted_lines(f"{heading}\n{failure}")
        lines = []
        for key in keys:
            view = VIEWS[key]
            gone, new = unmatched(recorded[key].entries, views[view])
            if gone or new:
                lines += [f"no longer {view}: {listing(gone)}", f"newly {view}:     {listing(new)}"]
        return quoted_lines("\n".join([heading, *lines])) if lines else None

    following = list(filter(keys_of, scenarios))
    return len(following), list(filter(None, pool.map(moved, following)))
