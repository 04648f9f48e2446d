"""A throwaway filesystem in which clients are started."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import posix
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.install import Install, InstallRequest
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.scan import Scan
from pytest_skills.world import real_paths
from pytest_skills.world.hosts import Hosts
from pytest_skills.world.tree import StrPath, Tree, confine

if TYPE_CHECKING:
    from pytest_skills.artifacts.model import Artifact
    from pytest_skills.scratch.confined import CommandResult

DEFAULT_PROJECT = "/code/project"
HOME = "/home/user"

# Installs a folder by a route with the real program, and gives the simulated install, which
# holds the reasons. None if it did not install.
InstallReally = Callable[[str, InstallRequest, str, Place], Install | None]


def layout(root: str, project: str = DEFAULT_PROJECT) -> Place:
    """Where the home and the project are in a world at `root`."""
    start = root + DEFAULT_PROJECT
    place = Place(root, root + HOME, start, start)
    folder = confine(place, project)
    return place._replace(project=folder, cwd=folder)


class World(Tree):
    """A home, an /etc and a project, made in `folder`. Each of `git` is an empty repository."""

    def __init__(
        self, folder: Path, *, project: str = DEFAULT_PROJECT, git: Iterable[str] = (".",)
    ) -> None:
        # For what must stay out of the clients' sight, such as the sources of packages.
        self.beside = Path(os.path.realpath(folder))
        self.hosts = Hosts()
        place = layout(posix(self.beside / "world"), project)
        super().__init__(place._replace(download=self.hosts.download))
        # Skills that the installed packages' sources have, and their artifacts lack.
        self._left_out: dict[str, dict[str, Problem]] = {}
        # What came from a real project, and so gives way to what is written on top of it.
        self._copied: set[str] = set()
        self.root, self.home, self.project = Path(place.root), Path(place.home), Path(place.project)
        for needed in (self.home, self.project, self.root / "etc"):
            self.folder(needed)
        for repository in git:
            self.git_init(repository)

    def path(self, path: StrPath) -> Path:
        """Text is always a path in the world. A `Path` of the real disk is refused."""
        __tracebackhide__ = True
        if isinstance(path, os.PathLike) and real_paths.is_on_real_disk(self.place, path):
            raise SkillsError(real_paths.explanation(os.fspath(path)))
        return super().path(path)

    def file(self, path: StrPath, content: str | bytes = "", *, executable: bool = False) -> Path:
        __tracebackhide__ = True
        if self._copied and self.path(path).is_symlink():
            self._remove_if_copied(path)
        return super().file(path, content, executable=executable)

    def symlink(self, link: StrPath, target: StrPath) -> Path:
        __tracebackhide__ = True
        self._remove_if_copied(link)
        return super().symlink(link, target)

    def copy_project(self, folder: Path) -> None:
        """Make the project hold what a commit of the real `folder` would."""
        __tracebackhide__ = True
        from pytest_skills.world.project_copy import copy_into

        self._copied |= copy_into(self, folder)

    def git_init(self, folder: StrPath) -> None:
        __tracebackhide__ = True
        git = self.path(folder) / ".git"
        self.file(git / "HEAD", "ref: refs/heads/main\n")
        self.folder(git / "objects")
        self.folder(git / "refs")

    def install(
        self,
        artifact: StrPath,
        *,
        dependencies: bool = False,
        scripts: bool = True,
        siblings: Sequence["Artifact"] = (),
    ) -> Path:
        """Install a tarball, wheel or sdist in the project, and give the folder that it went to."""
        __tracebackhide__ = True
        from pytest_skills.world.shipping import install_and_account

        if isinstance(artifact, str) and artifact.startswith(("npm:", "pypi:")):
            artifact = self._downloaded(artifact)
        name, folder, left_out = install_and_account(
            artifact, self.project, dependencies=dependencies, siblings=siblings
        )
        self._left_out[name] = left_out
        if dependencies and scripts and (failed := self.run_install_scripts()):
            raise SkillsError(
                f"an install script exits with {failed.status}:\n{failed.output[-2000:]}"
            )
        return folder

    def run(self, command: str, cwd: StrPath = ".") -> "CommandResult":
        """Run a shell command in the world, with the project's installed programs on PATH."""
        __tracebackhide__ = True
        from pytest_skills.artifacts.dependencies import program_folders
        from pytest_skills.scratch.confined import run_confined

        start, programs = self.folder(cwd), program_folders(self.project)
        return run_confined(command, cwd=start, root=self.root, home=self.home, programs=programs)

    def run_install_scripts(self) -> "CommandResult | None":
        """Run the scripts that npm would have run during the install, and return a failure."""
        from pytest_skills.artifacts.dependencies import has_install_scripts

        result = self.run("npm rebuild") if has_install_scripts(self.project) else None
        return result if result and (result.status or result.stopped) else None

    def _downloaded(self, spelled: str) -> Path:
        from pytest_skills.artifacts.published import Release, download

        out = Path(tempfile.mkdtemp(prefix="download-", dir=self.beside))
        return download(Release.parse(spelled), Path.cwd(), out)

    def install_from_git(
        self,
        folder: StrPath,
        route: str,
        request: InstallRequest,
        really: InstallReally | None = None,
    ) -> None:
        """Commit a folder of the world as it stands, and install it as from a git host."""
        __tracebackhide__ = True
        from pytest_skills.installers.registry import installer_for
        from pytest_skills.world import installing

        installer, source = installer_for(route), self.resolve(folder)
        if not os.path.isdir(source):
            shown = self.place.show(source)
            raise SkillsError(f'"{shown}" is not a folder, so it cannot be installed')
        done = really(route, request, source, self.place) if really else None
        install = done or installing.simulate(installer, request, source, self.place)
        self._left_out[f"{route}:{source}"] = installing.left_out(install)
        if not done:
            installing.write_out(install)

    def start(
        self,
        cwd: StrPath = ".",
        add_dirs: Sequence[StrPath] = (),
        plugin_dirs: Sequence[StrPath] = (),
        env: Mapping[str, StrPath] | None = None,
        model: str | None = None,
    ) -> Place:
        """The place of a client that is started so. `cwd` is made if it is missing."""
        __tracebackhide__ = True
        if isinstance(add_dirs, str) or isinstance(plugin_dirs, str):
            raise SkillsError("add_dirs and plugin_dirs are lists of folders")
        for value in (env or {}).values():
            if isinstance(value, os.PathLike) and real_paths.is_on_real_disk(self.place, value):
                raise SkillsError(real_paths.explanation(os.fspath(value)))
        return self.place._replace(
            cwd=self.place.project if cwd == "." else self.resolve(self.folder(cwd)),
            model=model,
            add_dirs=tuple(map(self.resolve, add_dirs)),
            plugin_dirs=tuple(map(self.resolve, plugin_dirs)),
            env={name: self.fill(str(value)) for name, value in (env or {}).items()},
        )

    def resolve(self, path: StrPath) -> str:
        """`path` with its links followed, in the form that `Disk` takes."""
        __tracebackhide__ = True
        return Disk(self.place.root).resolve(posix(self.path(path)))

    def scan(self, client: Client, place: Place | None = None) -> Scan:
        """Simulate `client` on the world as it is now; in the project, unless `place` is given."""
        place = place or self.place
        scan = Scan.run(client, place, Disk(place.root))
        for problems in self._left_out.values():
            for key, problem in problems.items():
                scan.rule(key, problem)
        return scan

    def _remove_if_copied(self, spelled: StrPath) -> None:
        __tracebackhide__ = True
        given = self.path(spelled)
        path = Path(os.path.realpath(given.parent), given.name)
        if posix(path) not in self._copied:
            return
        self._copied.remove(posix(path))
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
