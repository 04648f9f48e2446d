"""What every route is given."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from pytest_skills.artifacts.model import Artifact
from pytest_skills.discovery.client import Client
from pytest_skills.repository.contents import Contents
from pytest_skills.repository.in_use import clients_in_use
from pytest_skills.routes.from_git import GitInstalls
from pytest_skills.routes.usable.files import Sources
from pytest_skills.settings.options import CheckOptions, NewFolder, Viewpoint

if TYPE_CHECKING:
    from pytest_skills.routes.packing import Packing


@dataclass
class Context:
    contents: Contents
    options: CheckOptions
    new_folder: NewFolder
    # None if nothing is to be packed.
    packing: Packing | None = None
    # With any, they are what is asked about: nothing is packed, and no command is followed.
    artifacts: tuple[Artifact, ...] = ()
    viewpoint: Viewpoint | None = None

    def __post_init__(self) -> None:
        self.repository = self.contents.repository
        self.sources = Sources(self.contents)
        self.installs = GitInstalls(self.contents, self.sources, self.options)

    @cached_property
    def in_use(self) -> set[str]:
        """Return the names of the clients that the settings name, or the repository shows."""
        return clients_in_use(self.repository, self.options.clients, self.contents.skills)

    @cached_property
    def agents(self) -> list[Client]:
        """Return the agents in use, and those that a stored report always has."""
        return self.options.clients.to_ask(self.in_use)
