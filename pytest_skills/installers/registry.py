"""Every installer, by its route: those here, and those that clients declare."""

from functools import cache

from pytest_skills.base.by_name import declared_in, names_in
from pytest_skills.base.errors import SkillsError, unknown
from pytest_skills.clients.registry import AGENTS, built_in
from pytest_skills.discovery.install import Installer

_PACKAGE = "pytest_skills.installers"
# For an installer that serves any agent, when nobody says which.
USUAL_AGENTS = ("claude-code", "codex")
# How most collections are installed, and so what is tried when nothing says how.
USUAL_ROUTE = "skills-add"


@cache
def installers() -> dict[str, Installer]:
    own = (declared_in(_PACKAGE, name, "INSTALLER") for name in names_in(_PACKAGE))
    of_clients = (each for name in AGENTS for each in built_in(name).installers)
    return {each.route: each for each in (*own, *of_clients) if each}


def installer_for(route: str) -> Installer:
    if route not in installers():
        raise SkillsError(unknown("route", route, installers()))
    return installers()[route]
