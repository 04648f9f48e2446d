"""Many random worlds for one client, with each disagreement cut down to a scenario file."""

from collections.abc import Iterator
from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.text import count, quoted_lines
from pytest_skills.discovery.client import Client
from pytest_skills.drift.builder import Draft
from pytest_skills.drift.comparison import Comparison, compare_world
from pytest_skills.drift.scenario_file import write_scenario
from pytest_skills.drift.shrink import shrink
from pytest_skills.drift.worlds import random_world


class Batch(NamedTuple):
    client: Client
    seed: int
    comparisons: list[Comparison]

    @property
    def disagreements(self) -> list[int]:
        return [
            index for index, comparison in enumerate(self.comparisons) if comparison.differences
        ]

    def __str__(self) -> str:
        worlds = len(self.comparisons)
        agreed = worlds - len(self.disagreements)
        listed = sum(len(comparison.real or []) for comparison in self.comparisons)
        races = sum(comparison.races for comparison in self.comparisons)
        refused = sum(
            comparison.real is None and not comparison.differences
            for comparison in self.comparisons
        )
        return (
            f"{self.client.name} {self.client.version}, seed {self.seed}: {agreed} of "
            f"{count(worlds, 'world')} agree ({agreed / worlds:.1%}); {count(listed, 'skill')} "
            f"listed, {count(races, 'race')}, {count(refused, 'foreseen refusal')} to start"
        )


def compare_batch(client: Client, seed: int, worlds: int, pool: Executor) -> Batch:
    drafts = (random_world(client.name, seed, index) for index in range(worlds))
    return Batch(client, seed, list(pool.map(lambda draft: compare_world(draft, client), drafts)))


def explain(found: Batch, most: int, out: Path, pool: Executor) -> Iterator[str]:
    """Shrink the first `most` disagreements into files in `out`, and describe every one."""

    def describe(index: int) -> str:
        heading, comparison = f"world {index}", found.comparisons[index]
        if index in found.disagreements[:most]:
            name = f"{found.client.name}-{found.client.version}-{found.seed}-{index}"
            draft = _shrunk(random_world(found.client.name, found.seed, index), found.client)
            smaller = compare_world(draft, found.client)
            if smaller.differences:
                comparison = smaller
                heading += f", shrunk to {_write(out, name, draft, found.client, comparison)}"
            else:
                heading += ", whose answer varies from run to run"
        return quoted_lines("\n".join([heading, *comparison.differences]))

    return pool.map(describe, found.disagreements)


def _shrunk(draft: Draft, client: Client) -> Draft:
    def disagrees(smaller: Draft) -> bool:
        try:
            return bool(compare_world(smaller, client).differences)
        except SkillsError:
            # Without its `project`, say, a world's paths may collide.
            return False

    return shrink(draft, disagrees)


def _write(out: Path, name: str, draft: Draft, client: Client, comparison: Comparison) -> Path:
    listed = [
        entry.name if entry.folder is None else dict([entry]) for entry in comparison.real or []
    ]
    scenario = {"name": name, **draft, "expect": {str(client): listed}}
    return write_scenario(out, scenario, comparison.differences)
