"""Which clients a repository is taken to use."""

from collections.abc import Iterable

from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.settings.clients import Clients


def clients_in_use(
    repository: Repository, clients: Clients, skills: Iterable[FoundSkill]
) -> set[str]:
    """Return the names of the clients that the settings name, or the repository shows."""
    names = {*repository.disk.listing(repository.root), *repository.disk.listing(repository.top)}
    meant = (skill for skill in skills if not skill.passed_over)
    names.update(at.client_folder for skill in meant for at in skill.in_client_folders)
    return clients.in_use(names)
