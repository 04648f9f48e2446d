"""Find the program of a package's packer, in the version nearest to the one it asks for."""

import os
import re
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.model import Package
from pytest_skills.artifacts.npm.packers import Packer, installed
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.scratch.folder import Scratch

_QUIET = {
    "NO_COLOR": "1",
    "HUSKY": "0",
    "COREPACK_ENABLE_AUTO_PIN": "0",
    "COREPACK_ENABLE_DOWNLOAD_PROMPT": "0",
    "YARN_ENABLE_TELEMETRY": "0",
    # pnpm would otherwise install before each script, through the links to the user's packages.
    "pnpm_config_verify_deps_before_run": "false",
}
# Each launcher then starts the version that it has, and downloads none.
_AS_INSTALLED = {
    "npm_config_manage_package_manager_versions": "false",
    "pnpm_config_pm_on_fail": "ignore",
    "COREPACK_ENABLE_PROJECT_SPEC": "0",
    "COREPACK_ENABLE_NETWORK": "0",
}


@dataclass(frozen=True)
class Program:
    path: str
    # With it, scripts that call the packer by name get this same program.
    env: Mapping[str, str]
    # Empty where nothing depends on it.
    version: str = ""

    @property
    def major(self) -> int | None:
        return int(self.version.partition(".")[0]) if self.version else None


def find_program(packer: Packer, package: Package, scratch: Scratch, folder: Path) -> Program:
    """`folder` is the package in the copy, whose settings choose among versions."""
    direct = installed(packer.name, package)
    if packer.name == "npm":
        if direct and shutil.which("node"):
            return Program(direct, _QUIET)
        raise CouldNotCheck(
            f"{'node' if direct else 'npm'} is not on PATH, so {package.name} cannot be packed",
            "install Node.js, which brings npm",
        )
    if direct and packer.name != "yarn" and not packer.key:
        return Program(direct, _env_for(direct))
    said = ""
    for program, is_fallback in _candidates(packer, direct, scratch):
        step = f"`{packer.name} --version`"
        finished = scratch.attempt(step, [program.path, "--version"], folder, program.env)
        version = re.search(r"^\d+\.\d+\.\S+", finished.stdout, re.MULTILINE)
        # pnpm 12 still tells its own version, and then refuses to pack.
        is_refused = "Cannot use the pnpm version" in finished.last_lines()
        if finished.status != 0 or is_refused or not version:
            said = said or finished.last_lines(3)
        elif _serves(found := replace(program, version=version[0]), packer, is_fallback):
            return found
    raise _absent(packer, package, said)


def _candidates(
    packer: Packer, direct: str | None, scratch: Scratch
) -> Iterator[tuple[Program, bool]]:
    """Each with whether it has been told to disregard the pinned version."""
    programs = [Program(direct, _env_for(direct))] if direct else []
    yield from ((program, False) for program in programs)
    if packer.name == "bun":
        return
    if shim := _corepack_shim(packer.name, scratch):
        programs.append(Program(shim, _env_for(shim)))
        yield programs[-1], False
    for program in programs:
        yield replace(program, env={**program.env, **_AS_INSTALLED}), True


def _serves(program: Program, packer: Packer, is_fallback: bool) -> bool:
    if packer.major is None:
        return True
    if is_fallback:
        return program.major == packer.major
    # Yarn 1 and its successors are different programs.
    return packer.name != "yarn" or (packer.major == 1) == (program.major == 1)


def _corepack_shim(name: str, scratch: Scratch) -> str | None:
    if not (corepack := shutil.which("corepack")):
        return None
    shims = scratch.folder / "shims"
    shims.mkdir(exist_ok=True)
    command = [corepack, "enable", "--install-directory", str(shims), name]
    scratch.attempt("`corepack enable`", command, scratch.folder, _QUIET)
    return shutil.which(name, path=shims)


def _env_for(program: str) -> dict[str, str]:
    if shutil.which(os.path.basename(program)) == program:
        return _QUIET
    path = os.pathsep.join([os.path.dirname(program), os.environ.get("PATH", os.defpath)])
    return {**_QUIET, "PATH": path}


def _absent(packer: Packer, package: Package, said: str) -> CouldNotCheck:
    file = packer.declared_in or package.manifest
    wanted = f"{packer.name} {packer.major or ''}".strip()
    fix = f"install {wanted}"
    if packer.name == "bun":
        fix = f"install Bun, as with `npm install --global bun@{packer.pinned or 'latest'}`"
    elif not said:
        fix += ', or name its version in "packageManager" and run `corepack enable`'
    return CouldNotCheck(
        f"{package.shown(file)} calls for {wanted}, which "
        f"{'could not be started' if said else 'is not on PATH'}, "
        f"so {package.name} cannot be packed"
        + "".join(f"\n    {line[:500]}" for line in said.splitlines()),
        fix,
        manifests.read(file).location(packer.key),
    )
