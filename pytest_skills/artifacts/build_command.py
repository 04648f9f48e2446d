"""Run `skills_build`, the project's own command, in the copy that is about to be packed."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pytest_skills.artifacts.find import repository_of
from pytest_skills.artifacts.model import Package
from pytest_skills.artifacts.npm.dependencies import dependencies
from pytest_skills.artifacts.npm.fresh_clone import FreshClone
from pytest_skills.artifacts.npm.packers import declared_packer
from pytest_skills.artifacts.npm.program import find_program
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.scratch.copy import Copy
from pytest_skills.scratch.folder import Scratch

SETTING = "skills_build"


@dataclass(frozen=True)
class BuildCommand:
    text: str
    # The folder of the settings, in the user's tree.
    folder: Path

    def reaches(self, package: Package) -> bool:
        """Whether the package is in the project that these settings are for."""
        folder, workspace = self.folder.resolve(), package.workspace.resolve()
        return workspace.is_relative_to(folder) or folder.is_relative_to(
            repository_of(workspace) or workspace
        )

    def widened(self, package: Package) -> Package:
        """`package`, such that a copy of its workspace holds the command's folder too."""
        is_above = package.workspace.resolve().is_relative_to(self.folder.resolve())
        return replace(package, workspace=self.folder) if is_above else package

    def run(
        self,
        package: Package,
        copy: Copy,
        scratch: Scratch,
        clone: FreshClone,
        env: Mapping[str, str] | None = None,
    ) -> None:
        """`env` is that of the package's packer, if it has one."""
        folder = copy.of(self.folder)
        env = self._packer_env(package, folder, scratch) if env is None else env
        above = (each for each in (folder, *folder.parents) if each.is_relative_to(copy.top))
        tools = [str(each / "node_modules" / ".bin") for each in above]
        path = os.pathsep.join([*tools, env.get("PATH", os.environ.get("PATH", os.defpath))])
        step = f"{SETTING} (`{self.text}`)"
        finished = scratch.attempt(step, self._shell(scratch), folder, {**env, "PATH": path})
        if finished.status != 0:
            fix = f"make {SETTING} succeed in the folder of your settings"
            project = self._node_project(package)
            clone.start_again_if_uninstalled(project, copy)
            raise clone.failure(project, copy, scratch, step, finished, fix)

    def _node_project(self, package: Package) -> Package:
        """Return the package, or the project of the settings if only that has dependencies."""
        manifest = self.folder / "package.json"
        if dependencies(package) or not os.path.isfile(manifest):
            return package
        return replace(package, folder=self.folder, workspace=self.folder, manifest=manifest)

    def _packer_env(self, package: Package, folder: Path, scratch: Scratch) -> Mapping[str, str]:
        """A Python project may build its web assets with a pinned pnpm or Yarn."""
        packer = declared_packer(replace(package, folder=self.folder))
        with suppress(CouldNotCheck):
            if packer.name in self.text or packer.key:
                return find_program(packer, package, scratch, folder).env
        return {}

    def _shell(self, scratch: Scratch) -> list[str]:
        if os.name != "nt":
            # A setting of several lines stops at the first that fails.
            return ["/bin/sh", "-ec", self.text]
        # cmd does not read quotes as subprocess writes them.
        script = scratch.folder / "build.cmd"
        # A batch file never returns from another, such as npm.cmd, unless it is run by `call`.
        lines = filter(str.strip, self.text.splitlines())
        calls = []
        for number, line in enumerate(lines):
            step = scratch.folder / f"build-{number}.cmd"
            step.write_text(f"{line}\n", encoding="utf-8")
            calls.append(f'call "%~dp0{step.name}"\nif %errorlevel% neq 0 exit /b %errorlevel%\n')
        script.write_text("@echo off\n" + "".join(calls), encoding="utf-8")
        return [str(script)]
