"""The `skill_world` fixture's object."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypedDict, Unpack, overload

from pytest_skills.base.errors import SkillsError
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.install import InstallRequest
from pytest_skills.discovery.result import Discovery
from pytest_skills.world.hosts import Host
from pytest_skills.world.running import launch
from pytest_skills.world.tree import StrPath
from pytest_skills.world.world import DEFAULT_PROJECT, InstallReally, World
from pytest_skills.world.writer import Writer

if TYPE_CHECKING:
    from pytest_skills.scratch.confined import CommandResult
    from pytest_skills.world.running.claude_code import ClaudeCode
    from pytest_skills.world.running.codev import Codev
    from pytest_skills.world.running.pmcp import Pmcp
    from pytest_skills.world.running.session import Server, Session
    from pytest_skills.world.sources import PackageSource


class _Start(TypedDict, total=False):
    cwd: StrPath
    add_dirs: Sequence[StrPath]
    plugin_dirs: Sequence[StrPath]
    env: Mapping[str, StrPath] | None
    model: str | None


class SkillWorld(Writer):
    """A throwaway filesystem with a home, an /etc and a project."""

    def __init__(
        self,
        folder: Path,
        registry: Registry | None = None,
        *,
        project: str = DEFAULT_PROJECT,
        git: Iterable[str] = (".",),
        verify: Callable[[Discovery], None] | None = None,
        rootdir: Path | None = None,
        install_really: InstallReally | None = None,
    ) -> None:
        """The world is made in `folder`, beside the sources of its packages."""
        self._world = world = World(folder, project=project, git=git)
        super().__init__(world)
        self._registry = registry or Registry()
        self._verify = verify
        self._install_really = install_really
        self._rootdir = rootdir or Path()
        self.root, self.home, self.project = world.root, world.home, world.project

    def copy_project(self, folder: StrPath = ".") -> Path:
        """Start the project as what a commit of a real folder would hold.

        `folder` is on the real disk, and relative to pytest's rootdir.
        """
        __tracebackhide__ = True
        self._world.copy_project(self._rootdir / folder)
        return self.project

    def git_init(self, folder: StrPath) -> None:
        """Make `folder` an empty git repository."""
        __tracebackhide__ = True
        self._world.git_init(folder)

    def host(self, url: str) -> Host:
        """A pretend server for `skills.urls`. No network is used."""
        return self._world.hosts.at(url)

    def npm_package(
        self, name: str, *, skills: Sequence[str] = (), **manifest: Any
    ) -> PackageSource:
        """A package's source, outside the world. Other keywords go into its package.json."""
        from pytest_skills.world.sources import npm_package

        return npm_package(self._world.beside, name, skills, manifest)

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

        return python_package(self._world.beside, name, backend, skills, pyproject or {})

    def install(
        self,
        artifact: StrPath,
        *,
        dependencies: bool = False,
        via: str | None = None,
        agents: Sequence[str] | None = None,
    ) -> Path:
        """Install a tarball, wheel or sdist, or "npm:NAME" or "pypi:NAME", in the project.

        It is installed alone and runs no script, unless `dependencies` asks for a working install.

        With `via`, a route, `artifact` is a folder of the world. It is committed as it stands and
        installed as from a git host, for `agents`; the result is the project.
        """
        __tracebackhide__ = True
        if via is None:
            if agents is not None:
                raise SkillsError('agents needs a route, such as via="skills-add"')
            return self._world.install(artifact, dependencies=dependencies)
        if dependencies:
            raise SkillsError("dependencies is for a package, and via is for a folder")
        if isinstance(agents, str):
            raise SkillsError(f'agents is a list, such as ["{agents}"]')
        from pytest_skills.installers.registry import USUAL_AGENTS

        names = tuple(self._registry.get(name).name for name in agents or USUAL_AGENTS)
        request = InstallRequest(agents=names)
        self._world.install_from_git(artifact, via, request, self._install_really)
        return self.project

    def run(self, command: str, *, cwd: StrPath = ".") -> CommandResult:
        """Run a shell command in the project, with the world's home and the installed programs.

        The result has `status` and `output`. Raises SkillsError if the command passes a limit.
        """
        __tracebackhide__ = True
        if not isinstance(command, str):
            raise SkillsError('a command is one string, such as "widget install-skill"')
        result = self._world.run(command, cwd)
        if result.stopped:
            raise SkillsError(f"`{command}` {result.stopped[0]}\n  fix:   {result.stopped[1]}")
        return result

    def discover(
        self,
        client: str | Client,
        *,
        cwd: StrPath = ".",
        add_dirs: Sequence[StrPath] = (),
        plugin_dirs: Sequence[StrPath] = (),
        env: Mapping[str, StrPath] | None = None,
        model: str | None = None,
    ) -> Discovery:
        """What `client` loads when it starts in `cwd`."""
        __tracebackhide__ = True
        place = self._world.start(cwd, add_dirs, plugin_dirs, env, model)
        found = Discovery(self._world.scan(self._client(client), place))
        # A real client could not reach a pretend host.
        if self._verify and not self._world.hosts.declared:
            self._verify(found)
        return found

    @overload
    def launch(
        self,
        client: Literal["claude-code"],
        *,
        surface: str = ...,
        flags: Sequence[str] = ...,
        **start: Unpack[_Start],
    ) -> ClaudeCode: ...

    @overload
    def launch(
        self,
        client: Literal["codev"],
        *,
        sandbox: bool = ...,
        mounts: Sequence[StrPath] = ...,
        **start: Unpack[_Start],
    ) -> Codev: ...

    @overload
    def launch(self, client: Literal["opencode"], **start: Unpack[_Start]) -> Server: ...

    @overload
    def launch(self, client: Literal["pmcp"], **start: Unpack[_Start]) -> Pmcp: ...

    @overload
    def launch(self, client: str | Client, **options: Any) -> Session: ...

    def launch(
        self,
        client: str | Client,
        *,
        cwd: StrPath = ".",
        add_dirs: Sequence[StrPath] = (),
        plugin_dirs: Sequence[StrPath] = (),
        env: Mapping[str, StrPath] | None = None,
        model: str | None = None,
        **options: Any,
    ) -> Session:
        """Start `client` and keep it running. What it can then do depends on the client."""
        __tracebackhide__ = True
        place = self._world.start(cwd, add_dirs, plugin_dirs, env, model)
        return launch(self._world, self._client(client), place, options)

    def _client(self, client: str | Client) -> Client:
        __tracebackhide__ = True
        return self._registry.get(client) if isinstance(client, str) else client
