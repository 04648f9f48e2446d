"""Which clients a run asks, and which of them are in use."""

from collections.abc import Iterable
from functools import cached_property

from pytest_skills.clients.registry import ALWAYS_REPORTED, DEFAULT_AGENTS, Registry
from pytest_skills.discovery.client import Client

EVERY_CLIENT = "all"


class Clients:
    def __init__(self, registry: Registry, names: Iterable[str]) -> None:
        self.registry = registry
        named = (
            client
            for name in names
            for client in (self._every() if name == EVERY_CLIENT else [registry.get(name)])
        )
        self.named = list({str(client): client for client in named}.values())
        self.named_agents = [client for client in self.named if not client.ecosystems]
        self._declared = {client.name for client in registry.declared()}

    @cached_property
    def agents(self) -> list[Client]:
        return self._with_pins(self.registry.agents())

    def consumers(self, ecosystem: str) -> list[Client]:
        readers = [each for each in self.registry.consumers() if ecosystem in each.ecosystems]
        return self._with_pins(readers)

    def named_consumers(self, ecosystem: str) -> list[Client]:
        return [client for client in self.named if ecosystem in client.ecosystems]

    def in_use(self, top_names: set[str]) -> set[str]:
        """The clients in use on every route, given the files and folders at a project's top."""
        if self.named:
            return {str(client) for client in self.named}
        signed = (
            agent.name
            for agent in self.agents
            if not top_names.isdisjoint({*agent.owns, *agent.settings_files} - {*agent.shares})
        )
        return {*DEFAULT_AGENTS, *self._declared, *signed}

    def to_ask(self, in_use: set[str]) -> list[Client]:
        """The agents in use, and those that the JSON report always has."""
        always = {*ALWAYS_REPORTED, *self._declared}
        return [agent for agent in self.agents if agent.name in always or str(agent) in in_use]

    @cached_property
    def owners(self) -> dict[str, Client]:
        """Each client folder's owner. A client that we add takes no folder from a team's own."""
        by_claim = sorted(
            self.agents,
            key=lambda agent: (agent.name in ALWAYS_REPORTED, agent.name in self._declared),
        )
        return {folder: agent for agent in by_claim for folder in agent.owns}

    def _every(self) -> list[Client]:
        return [*self.registry.agents(), *self.registry.consumers()]

    def _with_pins(self, clients: list[Client]) -> list[Client]:
        """Each named version stands in for the newest."""
        return [
            each
            for client in clients
            for each in [pin for pin in self.named if pin.name == client.name] or [client]
        ]
