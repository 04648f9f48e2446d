"""Crowded worlds for one client, compared on the list that it sends its model."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

from pytest_skills.base.text import count, quoted_lines
from pytest_skills.discovery.client import Client
from pytest_skills.drift.builder import Draft
from pytest_skills.drift.comparison import scenario_of, simulated
from pytest_skills.drift.crowds import crowded_world
from pytest_skills.drift.scenario_file import write_scenario
from pytest_skills.real.ask import ClientFailed
from pytest_skills.real.compare_offers import offer_differences, real_offers
from pytest_skills.real.question import Offer


@dataclass
class ListingBatch:
    client: Client
    seed: int
    out: Path
    differs: bool = False

    def run(self, indexes: list[int], pool: Executor) -> Iterator[str]:
        """A report on each disagreement as it is found, then the count."""
        totals = Counter[str]()
        for done, (offers, report) in enumerate(pool.map(self._compare, indexes), 1):
            totals.update(agreed=int(not report), offered=len(offers))
            totals.update(bare=sum(not offer.description for offer in offers))
            self.differs |= bool(report)
            if report:
                yield report
            if done % 10 == 0 or done == len(indexes):
                yield (
                    f"{self.client.name} {self.client.version}, seed {self.seed}: "
                    f"{totals['agreed']} of {count(done, 'crowded world')} agree "
                    f"({totals['agreed'] / done:.1%}); {count(totals['offered'], 'skill')} "
                    f"offered, {totals['bare']} by name alone"
                )

    def _compare(self, index: int) -> tuple[list[Offer], str]:
        draft = crowded_world(self.client.name, self.seed, index)
        with simulated(scenario_of(draft), self.client) as scan:
            try:
                offers = real_offers(scan)
                differences = offer_differences(offers, scan)
            except ClientFailed as failure:
                offers, differences = [], [str(failure)]
        if not differences:
            return offers, ""
        heading = f"world {index}, kept as {self._write(index, draft, offers, differences)}"
        return offers, quoted_lines("\n".join([heading, *differences]))

    def _write(self, index: int, draft: Draft, offers: list[Offer], notes: list[str]) -> Path:
        name = f"{self.client.name}-{self.client.version}-crowd-{self.seed}-{index}"
        expected = {str(self.client): sorted(offer.name for offer in offers)}
        return write_scenario(self.out, {"name": name, **draft, "expect_offered": expected}, notes)
