"""What a route's module in `installers` declares about running its real program."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pytest_skills.base.by_name import declared_in, names_in
from pytest_skills.base.errors import SkillsError, unknown
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.install import InstallRequest
from pytest_skills.real import cache
from pytest_skills.real.git_host import GitHost
from pytest_skills.real.programs import INSTALLERS_ONLY

_INSTALLERS = "pytest_skills.real.installers"
# As `skills` and `gh` both spell them. The other agents have our names.
_AGENT_NAMES = {"gemini": "gemini-cli", "copilot": "github-copilot", "qwen": "qwen-code"}


class NeedsNetwork(SkillsError):
    """Users get this install from a host that cannot be stood in for."""


class ListedPlugin(NamedTuple):
    """What a program says of a plugin that it has installed."""

    is_enabled: bool
    # Its errors: those over a path that it lists, and the rest.
    path_errors: list[str]
    other_errors: list[str]


class Step(NamedTuple):
    """One run of the program."""

    arguments: tuple[str, ...]
    # Whether the later steps are pointless if this one is refused.
    is_needed: bool = False
    # The name of the plugin that it installs.
    plugin: str | None = None
    # False if the catalog has no such plugin, or has another name than the step gives it.
    is_offered: bool = True
    # For a last step that lists the installed plugins, this reads them, by name, from its output.
    read_plugins: Callable[[str], dict[str, ListedPlugin]] | None = None
    # A command that starts the program, such as a server that must run beside it.
    under: tuple[str, ...] = ()


class Job(NamedTuple):
    request: InstallRequest
    host: GitHost
    # The files of the commit, to read a catalog from.
    checkout: Path
    # Where the installer finds it: its git address, or the path of a fresh clone.
    source: str
    # The user's own folder, whose remotes say who owns it.
    folder: str

    @property
    def agents(self) -> list[str]:
        return [_AGENT_NAMES.get(agent, agent) for agent in self.request.agents]

    @property
    def flags(self) -> list[str]:
        return sorted(self.request.flags)


@dataclass(frozen=True)
class RealInstaller:
    # Its name in the cache.
    program: str
    steps: Callable[[Job], list[Step]]
    # Where each installed skill or plugin lies. `*` is any name, and `VERSION` any name that is
    # not compared, since it may be the commit's.
    installs: tuple[str, ...]
    # `{kept}` is a folder that lasts between runs.
    env: Mapping[str, str] = field(default_factory=dict)
    # What it adds to an installed folder for its own use.
    records: tuple[str, ...] = ()
    # Its logs and caches, which are removed from the world.
    litter: tuple[str, ...] = ()
    # What matters in a SKILL.md that it rewrites.
    normalise: Callable[[bytes], object] = lambda content: content
    # False if it takes no git address offline.
    clones: bool = True
    # The requests for which it takes none, though it does for others.
    needs_clone: Callable[[InstallRequest], bool] = lambda request: False
    # Whether it cannot be pointed to the request's folder, which is then committed by itself.
    needs_path_as_root: Callable[[InstallRequest], bool] = lambda request: False
    # The owner on GitHub whose repositories alone may use certain names for a catalog.
    reserves_names_for: str | None = None
    # By name, a shell script that replaces a program which it calls and which needs the network.
    stand_ins: Mapping[str, str] = field(default_factory=dict)


def route_names() -> tuple[str, ...]:
    return names_in(_INSTALLERS)


def real_installer(route: str) -> RealInstaller:
    installer: RealInstaller | None = declared_in(_INSTALLERS, route, "INSTALLER")
    if installer is None:
        raise SkillsError(unknown("route", route, route_names()))
    return installer


def usual_version(program: str) -> str:
    """The verified release; of a program that the user gives, the newest that was given."""
    if program not in INSTALLERS_ONLY:
        return str(Registry().get(program).version)
    versions = cache.installed_versions(program)
    if not versions:
        raise cache.not_installed(program)
    return versions[-1]
