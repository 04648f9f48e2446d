"""A run's settings, checked and ready for use."""

import re
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from pytest_skills.base.errors import SkillsError, unknown
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Readings
from pytest_skills.settings.clients import Clients
from pytest_skills.settings.exemptions import Exemptions, FolderGlob
from pytest_skills.settings.values import Settings

NewFolder = Callable[[], Path]
_FOUND_BY_THEMSELVES = ("project", "npm", "wheel", "copy", "shell", "web-index", "command")


class Viewpoint(NamedTuple):
    """How one user starts a client, for `list` and `why`. Paths are real and absolute."""

    start: str
    home: str | None = None
    env: Mapping[str, str] = MappingProxyType({})
    add_dirs: tuple[str, ...] = ()


class CheckOptions:
    """Raises SkillsError for a wrong setting."""

    def __init__(self, settings: Settings, registry: Registry, rootdir: str) -> None:
        self.settings = settings
        self.rootdir = rootdir
        self.build_folder = Path(settings.build_folder or rootdir)
        self.strict = settings.strict
        # Whether a way that is not followed is a finding, which `accept` needs to record it.
        self.grades_unfollowed = settings.strict
        self.clients = Clients(registry, split_names(settings.clients))
        # An option names clients for one run, which then says nothing of the others.
        is_narrowed = "clients" in settings.given
        self.clients_of_option = {c.name for c in self.clients.named} if is_narrowed else None
        # The folder of the file of expected skills, once that is found.
        self.project_root: str | None = None
        self.ship = [FolderGlob(each, "skills_ship") for each in _entries(settings.ship)]
        self.routes = split_names(settings.routes)
        self.install = list(dict.fromkeys(filter(None, map(str.strip, settings.install))))
        self.model = settings.model.strip() or None
        self.windows = settings.windows
        self.since = settings.since.strip()
        # Whether to record what only a page shows; and what only a comparison reads.
        self.wants_details = False
        self.wants_digests = bool(self.since)
        # Whether each skill gets a code for every agent, in use or not, as stored reports have.
        self.wants_every_code = True
        # For a run that checks several states of a repository, in which few files differ.
        self.readings: Readings | None = {} if self.since else None
        for route in self.routes:
            _check_route(route)
        self.require = split_names(settings.require)
        self.exemptions = Exemptions(_entries(settings.ignore))

    def for_release(self, require: tuple[str, ...]) -> "CheckOptions":
        """For a published package, of which the project's own skills are not asked."""
        options = copy(self)
        options.ship, options.require = [], split_names(require)
        # Only a command that the user gives for this very run may start a stranger's code.
        options.install = self.install if "install" in self.settings.given else []
        return options

    def moved(self, top: Path, copy_top: Path) -> "CheckOptions":
        """For a copy of the folder `top`."""

        def in_copy(path: Path) -> Path:
            real = path.resolve()
            return copy_top / real.relative_to(top) if real.is_relative_to(top) else copy_top

        options = copy(self)
        options.rootdir = in_copy(Path(self.rootdir)).as_posix()
        options.build_folder = in_copy(self.build_folder)
        options.project_root = self.project_root and in_copy(Path(self.project_root)).as_posix()
        return options

    def for_client(self, client: Client) -> "CheckOptions":
        options = copy(self)
        options.clients = Clients(self.clients.registry, [str(client)])
        return options

    def must_ship(self, spellings: list[str]) -> bool:
        return any(glob.matches(spellings) for glob in self.ship)


def _check_route(route: str) -> None:
    from pytest_skills.installers.registry import installers

    if route in _FOUND_BY_THEMSELVES:
        raise SkillsError(f'the route "{route}" is taken wherever it applies, and cannot be added')
    if route not in (known := [*installers(), "upload"]):
        raise SkillsError(unknown("route", route, known))


def split_names(settings: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name for each in settings for name in re.findall(r"[^,\s]+", each)))


def _entries(setting: Iterable[str]) -> list[str]:
    """People put commas between the entries of an ini file."""
    return [entry for each in setting if (entry := each.strip().rstrip(","))]
