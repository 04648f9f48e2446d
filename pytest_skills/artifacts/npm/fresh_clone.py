"""Install a project's dependencies in the scratch copy, once a script has failed without them."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.find import npm_members
from pytest_skills.artifacts.model import Built, Package
from pytest_skills.artifacts.npm.dependencies import DEPENDENCY_KEYS, is_installed, needs_of
from pytest_skills.artifacts.npm.packers import used_packer
from pytest_skills.artifacts.npm.program import find_program
from pytest_skills.artifacts.remedies import build_failure
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.process import Finished
from pytest_skills.scratch.copy import Copy
from pytest_skills.scratch.folder import Scratch

_LOCK_FILES = {
    "npm": ("npm-shrinkwrap.json", "package-lock.json"),
    "pnpm": ("pnpm-lock.yaml",),
    "yarn": ("yarn.lock",),
    "bun": ("bun.lock", "bun.lockb"),
}
# A packer writes one of these when its install has ended. Bun writes none.
_INSTALL_RECORDS = (
    *("node_modules/.package-lock.json", "node_modules/.modules.yaml"),
    *("node_modules/.yarn-integrity", "node_modules/.yarn-state.yml", ".pnp.cjs"),
)
_OUTDATED_LOCK = re.compile(
    r"\.json are in sync|ERR_PNPM_(?:OUTDATED_LOCKFILE|LOCKFILE_CONFIG_MISMATCH)"
    r"|lockfile (?:needs to be updated|would have been modified|had changes)"
)
_ENVIRONMENT = {
    # With "production", the tools of the build would be left out.
    "NODE_ENV": "development",
    "npm_config_include": "dev",
    "npm_config_dry_run": "false",
    "npm_config_audit": "false",
    "npm_config_fund": "false",
    "npm_config_update_notifier": "false",
    # With hard links, a script that patches a dependency would change the user's store.
    "npm_config_package_import_method": "clone-or-copy",
    "pnpm_config_package_import_method": "clone-or-copy",
    # Yarn turns this on in CI, where it would refuse a project without a lock file.
    "YARN_ENABLE_IMMUTABLE_INSTALLS": "0",
}


class _StartAgain(Exception):
    """The copy is to be given up, because the plan for its dependencies has changed."""


@dataclass
class FreshClone:
    """What the tries to pack one package have shown about its dependencies."""

    # The project whose dependencies each further copy gets. None until a script has failed.
    _project: Package | None = None
    _install_failure: CouldNotCheck | None = None
    # The install that succeeded, as words that follow "after".
    _installed: str = ""

    def pack(self, in_new_copy: Callable[[], Built]) -> Built:
        """Pack, and start again if a script fails without dependencies or their install fails."""
        while True:
            with suppress(_StartAgain):
                built = in_new_copy()
                return built._replace(notes=(*built.notes, *self._notes()))

    def install_if_needed(self, copy: Copy, scratch: Scratch) -> None:
        """Install the dependencies in a new copy, if a script has failed without them."""
        if self._project and not self._install_failure:
            try:
                self._installed = _install(self._project, copy, scratch)
            except CouldNotCheck as error:
                # The package may still be judged without the script that failed.
                self._installed, self._install_failure = "", error
                raise _StartAgain from None

    def start_again_if_uninstalled(self, project: Package, copy: Copy) -> None:
        """Give up this copy for one with dependencies, if the failed script had none."""
        if not self._project and _lacks_dependencies(project) and not _has_install(project, copy):
            self._project = project
            raise _StartAgain

    def failure(
        self, project: Package, copy: Copy, scratch: Scratch, step: str, ended: Finished, fix: str
    ) -> CouldNotCheck:
        """Return the error for a failed step, with what became of the dependencies."""
        needs = needs_of(project, scratch)
        if needs and (self._installed or _has_install(project, copy)):
            needs = replace(needs, is_installed=True, is_just_installed=not is_installed(project))
        error = build_failure(scratch, step, ended, fix, needs)
        if failed := self._install_failure:
            message = f"{error.message}\nIts dependencies are missing, and {failed.message}"
            return CouldNotCheck(message, failed.fix)
        if self._installed:
            return CouldNotCheck(f"{error.message}\nThat was after {self._installed}.", error.fix)
        return error

    def _notes(self) -> list[str]:
        if self._install_failure:
            return [f"its dependencies could not be installed: {self._install_failure.fix}"]
        said = f"a script failed without node_modules, so it was run again after {self._installed}"
        return [said] if self._installed else []


def _lacks_dependencies(project: Package) -> bool:
    """Return whether the workspace declares dependencies, and none are in the user's tree."""
    folders = {project.folder, project.workspace, *npm_members(project.workspace)}
    # A node_modules in the copy may hold links through which an install would reach the original.
    if is_installed(project) or any(os.path.lexists(at / "node_modules") for at in folders):
        return False
    declared = (manifests.read(folder / "package.json") for folder in folders)
    return any(manifest.table(key) for manifest in declared for key in DEPENDENCY_KEYS)


def _has_install(project: Package, copy: Copy) -> bool:
    """Return whether an install has ended in the copy, as when a script runs one itself."""
    folders = [copy.of(project.folder), copy.of(project.workspace)]
    if any(os.path.exists(folder / record) for folder in folders for record in _INSTALL_RECORDS):
        return True
    manifest = manifests.read(project.folder / "package.json")
    names = [*manifest.table("dependencies"), *manifest.table("devDependencies")]
    # In a pnpm workspace, we may have linked the siblings ourselves.
    return (
        bool(names)
        and used_packer(project).name != "pnpm"
        and all(any(os.path.exists(at / "node_modules" / name) for at in folders) for name in names)
    )


def _install(project: Package, copy: Copy, scratch: Scratch) -> str:
    """Install in the copy and return what was done, in words, or raise CouldNotCheck."""
    packer = used_packer(project)
    lock = _lock_file(project, packer.name)
    root = lock.parent if lock else project.workspace
    program = find_program(packer, project, scratch, copy.of(project.folder))
    env = {**program.env, **_ENVIRONMENT}

    def attempt(is_locked: bool) -> tuple[str, Finished]:
        arguments = _arguments(packer.name, program.major, is_locked)
        step = f"`{packer.name} {' '.join(arguments)}`"
        return step, scratch.attempt(step, [program.path, *arguments], copy.of(root), env)

    step, ended = attempt(is_locked=bool(lock))
    remark = "" if lock else f", with no {packer.name} lock file to choose their versions"
    if lock and ended.status != 0 and _OUTDATED_LOCK.search(ended.last_lines(500)):
        step, ended = attempt(is_locked=False)
        remark = f", not all at locked versions, since {project.shown(lock)} is out of date"
    if ended.status != 0:
        fix = f"make {step} succeed {replace(project, folder=root).place}"
        raise build_failure(scratch, step, ended, fix)
    return f"{step} had installed the dependencies in the scratch copy{remark}"


def _lock_file(project: Package, packer: str) -> Path | None:
    folders = (project.workspace, project.folder)
    files = (folder / name for folder in folders for name in _LOCK_FILES[packer])
    return next((file for file in files if os.path.isfile(file) and os.path.getsize(file)), None)


def _arguments(packer: str, major: int | None, is_locked: bool) -> list[str]:
    """Return an install that runs no scripts, which may compile, download or write anywhere."""
    if packer == "npm":
        start = ["ci"] if is_locked else ["install", "--no-save"]
        return [*start, "--ignore-scripts"]
    if packer == "yarn" and major != 1:
        return ["install", *(["--immutable"] if is_locked else []), "--mode=skip-build"]
    unlocked = {"pnpm": "--no-frozen-lockfile", "yarn": "--pure-lockfile", "bun": "--no-save"}
    return ["install", "--frozen-lockfile" if is_locked else unlocked[packer], "--ignore-scripts"]
