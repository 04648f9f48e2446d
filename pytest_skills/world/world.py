"""The `skill_world` fixture's object."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import posix
from pytest_skills.base.problem import Problem
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.result import Discovery
from pytest_skills.discovery.scan import Scan
from pytest_skills.world.hosts import Host, Hosts
from pytest_skills.world.tree import StrPath, Tree, confine

if TYPE_CHECKING:
    from pytest_skills.world.sources import PackageSource

DEFAULT_PROJECT = "/code/project"
HOME = "/home/user"


def layout(root: str, project: str = DEFAULT_PROJECT) -> Place:
    start = root + DEFAULT_PROJECT
    place = Place(root, root + HOME, start, start)
    folder = confine(place, project)
    return replace(place, project=folder, cwd=folder)


class SkillWorld(Tree):
    """A throwaway filesystem with a home, an /etc and a project."""

    def __init__(
        self,
        folder: Path,
        registry: Registry | None = None,
        *,
        project: str = DEFAULT_PROJECT,
        git: Iterable[str] = (".",),
        verify: Callable[[Discovery], None] | None = None,
    ) -> None:
        """The world is made in `folder`, beside the sources of its packages."""
        self._beside = Path(os.path.realpath(folder))
        self._hosts = Hosts()
        place = layout(posix(self._beside / "world"), project)
        super().__init__(replace(place, download=self._hosts.download))
        self._registry = registry or Registry()
        self._verify = verify
        # Skills that the installed packages' sources have, and their artifacts lack.
        self._left_out: dict[str, dict[str, Problem]] = {}
        self.root, self.home, self.project = Path(place.root), Path(place.home), Path(place.project)
        for needed in (self.home, self.project, self.root / "etc"):
            self._folder(needed)
        for repository in git:
            self.git_init(repository)

    def git_init(self, folder: StrPath) -> None:
        """Make `folder` an empty git repository."""
        git = self.path(folder) / ".git"
        self.file(git / "HEAD", "ref: refs/heads/main\n")
        self._folder(git / "objects")
        self._folder(git / "refs")

    def host(self, url: str) -> Host:
        """A pretend server for `skills.urls`. No network is used."""
        return self._hosts.at(url)

    def npm_package(
        self, name: str, *, skills: Sequence[str] = (), **manifest: Any
    ) -> PackageSource:
        """A package's source, outside the world. Other keywords go into its package.json."""
        from pytest_skills.world.sources import npm_package

        return npm_package(self._beside, name, skills, manifest)

    def python_package(
        self,
        name: str,
        *,
        backend: str = "hatchling",
        skills: Sequence[str] = (),
        pyproject: Mapping[str, Any] | None = None,
    ) -> PackageSource:
        """Likewise, with its import package in src/. `pyproject` is merged into ours."""
        __tracebackhide__ = True
        from pytest_skills.world.sources import python_package

        return python_package(self._beside, name, backend, skills, pyproject or {})

    def install(self, artifact: StrPath) -> Path:
        """Install a tarball, wheel or sdist in the project: offline, alone, running no script."""
        __tracebackhide__ = True
        from pytest_skills.world.shipping import install_and_account

        name, folder, left_out = install_and_account(artifact, self.project)
        self._left_out[name] = left_out
        return folder

    def discover(
        self,
        client: str | Client,
        *,
        cwd: StrPath = ".",
        add_dirs: Sequence[StrPath] = (),
        plugin_dirs: Sequence[StrPath] = (),
        env: Mapping[str, StrPath] | None = None,
    ) -> Discovery:
        """What `client` loads when it starts in `cwd`."""
        __tracebackhide__ = True
        place = self._start(cwd, add_dirs, plugin_dirs, env)
        found = Discovery(self._scan(self._client(client), place))
        # A real client could not reach a pretend host.
        if self._verify and not self._hosts.declared:
            self._verify(found)
        return found

    def launch(
        self,
        client: str | Client,
        *,
        cwd: StrPath = ".",
        add_dirs: Sequence[StrPath] = (),
        plugin_dirs: Sequence[StrPath] = (),
        env: Mapping[str, StrPath] | None = None,
        **options: Any,
    ) -> Any:
        """Start `client` and keep it running. What it can then do depends on the client."""
        __tracebackhide__ = True
        from pytest_skills.world.running import launch

        place = self._start(cwd, add_dirs, plugin_dirs, env)
        return launch(self, self._client(client), place, options)

    def _client(self, client: str | Client) -> Client:
        __tracebackhide__ = True
        return self._registry.get(client) if isinstance(client, str) else client

    def _start(
        self,
        cwd: StrPath = ".",
        add_dirs: Sequence[StrPath] = (),
        plugin_dirs: Sequence[StrPath] = (),
        env: Mapping[str, StrPath] | None = None,
    ) -> Place:
        __tracebackhide__ = True
        if isinstance(add_dirs, str) or isinstance(plugin_dirs, str):
            raise SkillsError("add_dirs and plugin_dirs are lists of folders")
        return replace(
            self._place,
            cwd=self._place.project if cwd == "." else self._real(self._folder(cwd)),
            add_dirs=tuple(map(self._real, add_dirs)),
            plugin_dirs=tuple(map(self._real, plugin_dirs)),
            env={name: self._fill(str(value)) for name, value in (env or {}).items()},
        )

    def _real(self, path: StrPath) -> str:
        __tracebackhide__ = True
        return Disk(self._place.root).resolve(posix(self.path(path)))

    def _scan(self, client: Client, place: Place) -> Scan:
        scan = Scan.run(client, place, Disk(place.root))
        for problems in self._left_out.values():
            for key, problem in problems.items():
                scan.rule(key, problem)
        return scan
