"""Clients' folders in a project, and who owns each."""

from typing import NamedTuple

from pytest_skills.checks.repository import Repository
from pytest_skills.discovery.client import Client

OWNERS = {
    ".claude": "claude-code",
    ".agents": "codex",
    ".codex": "codex",
    ".codev": "codev",
    ".opencode": "opencode",
    ".gemini": "gemini",
    ".github": "copilot",
}


class Home(NamedTuple):
    """A skill's place under a client's folder: `base`/`client_folder`/skills/`slug`."""

    base: str
    client_folder: str
    slug: str
    route: str
    owner: str


class Homes:
    def __init__(self, repository: Repository, agents: list[Client]) -> None:
        self._repository = repository
        declared = {agent.folder.partition("/")[0]: agent.name for agent in agents}
        self._owners = {top: name for top, name in declared.items() if top[:1] == "."} | OWNERS

    def of(self, routes: list[str]) -> list[Home]:
        return [home for home in map(self._home, routes) if home]

    def _home(self, route: str) -> Home | None:
        steps = self._repository.relative(route).split("/")
        for index, step in enumerate(steps[:-1]):
            if step not in self._owners:
                continue
            below = steps[index + 1 :]
            # A near miss, such as .claude/Skills/x or .claude/x, is meant for that client too.
            if below[0].lower() in ("skills", "skill"):
                del below[0]
            elif len(below) > 1 or step == ".github":
                continue
            base = "/".join([self._repository.root, *steps[:index]])
            return Home(base, step, "/".join(below), route, self._owners[step])
        return None
