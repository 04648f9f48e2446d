"""Which agents a home shows to be in use, and which of its folders are theirs."""

import os

from pytest_skills.base.paths import within
from pytest_skills.clients.registry import DEFAULT_AGENTS
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan
from pytest_skills.settings.clients import Clients
from pytest_skills.settings.options import Viewpoint

# Many agents read it, so it is a sign of none.
_SHARED = ".agents"


def agents_at_home(viewpoint: Viewpoint, clients: Clients) -> list[Client]:
    """Return the named agents, else those with a folder in the home, else the usual ones."""
    usual = [agent for agent in clients.agents if agent.name in DEFAULT_AGENTS]
    return clients.named_agents or agents_set_up(viewpoint, clients) or usual


def agents_set_up(viewpoint: Viewpoint, clients: Clients) -> list[Client]:
    """Return the agents that have a folder of their own in the home."""
    return [
        agent for agent in clients.agents if any(map(os.path.isdir, own_folders(agent, viewpoint)))
    ]


def own_folders(agent: Client, viewpoint: Viewpoint) -> list[str]:
    """Return the folders in which the agent alone would keep a user's things."""
    names = {*agent.owns, f".{agent.name}", f".config/{agent.name}"} - {*agent.shares, _SHARED}
    moved = filter(None, map(viewpoint.env.get, agent.variables))
    return [*(f"{viewpoint.home}/{name}" for name in sorted(names)), *moved]


def is_in_project(scan: Scan, path: str) -> bool:
    """Return whether the path belongs to the project in which the agent is started."""
    place = scan.place
    projects = (root for root in scan.disk.roots if within(place.cwd, root))
    return any(
        within(path, root) and not (within(place.home, root) and within(path, place.home))
        for root in projects
    )


def personal_folder(scan: Scan) -> str | None:
    """Return the folder of the home in which a skill for this agent is best put."""
    home = scan.place.home
    usual = [f"{home}/{scan.client.folder}", f"{home}/{_SHARED}/skills"]
    others = [
        folder
        for folder in scan.searched
        if within(folder, home) and not is_in_project(scan, folder) and folder.endswith("/skills")
    ]
    # A plugin's folder lies deeper than any that is meant for the user's own skills.
    nearest = sorted(others, key=lambda folder: folder.count("/"))
    return next((folder for folder in [*usual, *nearest] if folder in scan.searched), None)
