"""What a client gets when it is started in a directory, wherever its skills lie."""

from collections.abc import Callable
from functools import cache

from pytest_skills.base.paths import basename, join, within
from pytest_skills.base.records import Reach
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.scan import Scan
from pytest_skills.repository.repository import Repository
from pytest_skills.routes.stages import MemoryStage
from pytest_skills.settings.options import CheckOptions

# Given a directory and a client's name, it returns how far each skill gets, by the skill's name.
# It returns None if there is no such directory.
Started = Callable[[str, str], dict[str, Reach] | None]


def started_in(repository: Repository, options: CheckOptions) -> Started:
    """Return the function that asks the clients of this repository."""

    @cache
    def ask(directory: str, name: str) -> dict[str, Reach] | None:
        start = join(repository.project_top, directory)
        if not (within(start, repository.top) and repository.disk.is_folder(start)):
            return None
        agents = options.clients.named_agents or options.clients.agents
        client = next((agent for agent in agents if agent.name == name), None)
        if client is None:
            return {}
        stage = MemoryStage(repository.disk, repository.root)
        scan = Scan.run(client, stage.place._replace(cwd=start, model=options.model), stage.disk)
        return {
            as_authored(scan.disk, skill.file).name or basename(skill.folder): (
                "loaded" if skill.unoffered else "offered"
            )
            for skill in scan.loaded
            if not repository.ignored_by_git(skill.key)
        }

    return ask
