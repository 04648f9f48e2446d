"""Whom a package's skills are meant for."""

import json
import re
from collections.abc import Sequence

from pytest_skills.discovery.client import Client
from pytest_skills.discovery.settings import table
from pytest_skills.installers.registry import USUAL_AGENTS
from pytest_skills.routes.delivery import Audience
from pytest_skills.settings.clients import Clients


class Consumers:
    """The consumers of one package, and the agents into whose folders they put its skills."""

    def __init__(self, clients: Clients, ecosystem: str, package_json: str | None) -> None:
        self.all = clients.consumers(ecosystem)
        self._ecosystem = ecosystem
        self._named = clients.named_consumers(ecosystem)
        usual = [consumer for consumer in self.all if ecosystem in dict(consumer.default_for)]
        try:
            manifest = table(json.loads((package_json or "{}").removeprefix("\ufeff")))
        except (ValueError, RecursionError):
            manifest = {}
        # Those to which the manifest opts in.
        self.chosen = [c for c in usual if c.is_chosen_by and c.is_chosen_by(manifest)]
        self.is_any_chosen = bool(self.chosen or self._named)
        self.default = self.chosen or [c for c in usual if not c.is_chosen_by]
        usual_agents = [agent for agent in clients.agents if agent.name in USUAL_AGENTS]
        self.agents = clients.named_agents if clients.named else usual_agents

    def targets(self, folders: list[str]) -> list[Client]:
        """Return the named consumers, or else the default ones whose layout has these folders."""
        return self._named or [
            consumer
            for consumer in self.default
            if any(re.search(dict(consumer.default_for)[self._ecosystem], f"{f}/") for f in folders)
        ]

    def audience(self, folders: list[str], agents: Sequence[Client]) -> Audience:
        """Return whom a skill in these folders of the package is for, with the `agents`."""
        targets = self.targets(folders)
        is_open = bool(targets) and not self.is_any_chosen
        onlookers = () if self._named else self.default
        return Audience([*targets, *agents], self.all if is_open else (), onlookers)
