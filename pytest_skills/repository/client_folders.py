"""Telling whether a skill lies in a client's folder, and whose that is."""

from collections.abc import Mapping

from pytest_skills.discovery.client import Client
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill import InClientFolder


def in_client_folder(
    folder: str, repository: Repository, owners: Mapping[str, Client]
) -> InClientFolder | None:
    """The client folder may also lie above the folder under test."""
    inside = _below(repository.root, folder, owners)
    if inside or repository.top == repository.root:
        return inside
    return _below(repository.top, folder, owners)


def _below(root: str, folder: str, owners: Mapping[str, Client]) -> InClientFolder | None:
    steps = folder[len(root) + 1 :].split("/")
    for index, step in enumerate(steps[:-1]):
        if step not in owners:
            continue
        below = steps[index + 1 :]
        # A near miss, such as .acme/Skills/x or .acme/x, is meant for that client too.
        if below[0].lower() in ("skills", "skill"):
            del below[0]
        elif len(below) > 1 or step in owners[step].shares:
            continue
        base = "/".join([root, *steps[:index]])
        return InClientFolder(base, step, "/".join(below), folder, owners[step].name)
    return None
