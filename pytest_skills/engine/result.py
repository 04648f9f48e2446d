"""What became of one skill on one delivery."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from pytest_skills.discovery.client import Client
from pytest_skills.discovery.observation import Observation
from pytest_skills.expectations.table import Expectation
from pytest_skills.routes.delivery import Delivery


class DeliveryResult(NamedTuple):
    expectation: Expectation
    # One for each client that was asked.
    answers: list[Observation]
    # These also tell of a loss at the step "packed", so no answer repeats it.
    faults: list[Observation]
    # The names of the clients that are in use on every delivery.
    in_use: Container[str]
    # About a skill that a client loaded, and that its model does not get as it was meant to.
    remarks: tuple[Observation, ...] = ()

    @classmethod
    def of(
        cls, expectation: Expectation, observed: Iterable[Observation], in_use: Container[str]
    ) -> "DeliveryResult":
        result = cls(expectation, [], [], in_use)
        for seen in observed:
            (result.answers if seen.client else result.faults).append(seen)
        return result

    @property
    def delivery(self) -> Delivery:
        return self.expectation.claim.delivery

    def is_target(self, client: Client | None) -> bool:
        return client in self.expectation.audience.targets

    def is_in_use(self, client: Client | None) -> bool:
        audience = self.expectation.audience
        return client in audience.targets or str(client) in self.in_use or client in audience.in_use

    @property
    def answers_in_use(self) -> list[Observation]:
        return [answer for answer in self.answers if self.is_in_use(answer.client)]
