"""Run npm, pnpm or Yarn on a copy of a package."""

import json
import os
import shutil
from pathlib import Path

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.archive import NPM_NAME
from pytest_skills.artifacts.build.copy import (
    Copy,
    copy_member,
    copy_repository_of,
    make_link,
    replace_text,
)
from pytest_skills.artifacts.build.scratch import Scratch
from pytest_skills.artifacts.find import npm_members
from pytest_skills.artifacts.model import Package
from pytest_skills.artifacts.npm.packers import Packer, declared_packer, scripts_switch
from pytest_skills.base.errors import CouldNotCheck

_PACK_SCRIPTS = ("prepack", "prepare", "postpack")
_DEPENDENCY_KEYS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")

_QUIET = {
    "NO_COLOR": "1",
    "HUSKY": "0",
    "COREPACK_ENABLE_AUTO_PIN": "0",
    "COREPACK_ENABLE_DOWNLOAD_PROMPT": "0",
    "YARN_ENABLE_TELEMETRY": "0",
    # pnpm would otherwise install before each script, through the links to the user's packages.
    "pnpm_config_verify_deps_before_run": "false",
}


def pack_tarball(package: Package, scratch: Scratch, out: Path) -> Path:
    packer = declared_packer(package)
    manifest = manifests.read(package.manifest)
    has_scripts = any(manifest.string("scripts", script) for script in _PACK_SCRIPTS)
    copy = _copy(package, packer, scratch, out, has_scripts)
    folder = copy.of(package.folder)
    if not manifest.get("version"):
        # Some workspaces set versions only as they release.
        versioned = {**manifest.data, "version": "0.0.0"}
        replace_text(folder / "package.json", json.dumps(versioned, indent=2))

    program, major = _find(packer, package, scratch, folder)
    packed = scratch.folder / "packed"
    packed.mkdir()
    arguments = _arguments(packer.name, major, packed)
    if packer.name == "npm" and not has_scripts:
        arguments.append(f"--cache={scratch.folder / 'npm-cache'}")
    if packer.name != "yarn" and not scripts_switch(package):
        # The result must not depend on the settings of whoever runs the check.
        arguments.append(f"--{'config.' if packer.name == 'pnpm' else ''}ignore-scripts=false")
    if packer.name == "pnpm":
        _link_siblings(package, copy)
    if packer.name == "yarn" and major != 1:
        _prepare_yarn(package, scratch, copy, program, has_scripts)

    step = f"`{packer.name} pack`"
    finished = scratch.attempt(step, [*program, "pack", *arguments], folder, _QUIET)
    tarballs = list(packed.glob("*.tgz"))
    if finished.status != 0 or len(tarballs) != 1:
        raise scratch.failure(step, finished, _fix(package, packer))
    return tarballs[0]


def _copy(package: Package, packer: Packer, scratch: Scratch, out: Path, has_scripts: bool) -> Copy:
    """No more than is needed: npm reads all of node_modules if it is there."""
    manifest = manifests.read(package.manifest)
    if (
        has_scripts
        or manifest.get("bundleDependencies")
        or manifest.get("bundledDependencies")
        or manifest.get("publishConfig", "directory")
        or (packer.name == "pnpm" and _has_pnpm_hooks(package))
    ):
        return copy_repository_of(package, scratch, "all", out)
    if packer.name == "yarn":
        return copy_repository_of(package, scratch, "none", out)
    return copy_member(package, scratch, "siblings" if packer.name == "pnpm" else "none", out)


def _has_pnpm_hooks(package: Package) -> bool:
    settings = manifests.read(package.workspace / "pnpm-workspace.yaml").data
    hooks = settings.keys() & {"pnpmfile", "configDependencies"}
    return bool(hooks) or any(package.workspace.glob(".pnpmfile.*"))


def _arguments(name: str, major: int | None, packed: Path) -> list[str]:
    if name == "yarn":
        tarball = str(packed / "package.tgz")
        return ["--non-interactive", "--filename", tarball] if major == 1 else ["--out", tarball]
    arguments = [f"--pack-destination={packed}"]
    if name == "npm":
        arguments += ["--dry-run=false", "--loglevel=error", "--logs-max=0", "--no-update-notifier"]
    return arguments


def _find(
    packer: Packer, package: Package, scratch: Scratch, folder: Path
) -> tuple[list[str], int | None]:
    """The command that starts the packer, and Yarn's major version."""
    direct, corepack = shutil.which(packer.name), shutil.which("corepack")
    if packer.name == "npm":
        if direct and shutil.which("node"):
            return [direct], None
        raise CouldNotCheck(
            f"{'node' if direct else 'npm'} is not on PATH, so {package.name} cannot be packed",
            "install Node.js, which brings npm",
        )
    if direct and packer.name == "pnpm":
        return [direct], None
    candidates = [[direct]] if direct else []
    if corepack:
        candidates.append([corepack, packer.name])
    said = ""
    for program in candidates:
        finished = scratch.attempt(
            f"`{packer.name} --version`", [*program, "--version"], folder, _QUIET
        )
        said = finished.last_lines(3)
        major = finished.stdout.strip().partition(".")[0]
        if finished.status != 0 or not major.isdecimal():
            continue
        # Yarn 1 and its successors are different programs.
        if packer.name == "pnpm" or not packer.major or (packer.major == 1) == (major == "1"):
            return program, int(major)
    wanted = f"{packer.name} {packer.major or ''}".strip()
    raise CouldNotCheck(
        f"{package.shown(packer.declared_in or package.manifest)} calls for {wanted}, which is not "
        f"on PATH, so {package.name} cannot be packed"
        + "".join(f"\n    {line}" for line in said.splitlines()),
        f'install {wanted}, or name its version in "packageManager" and run `corepack enable`',
        manifests.read(packer.declared_in or package.manifest).location("packageManager"),
    )


def _link_siblings(package: Package, copy: Copy) -> None:
    """Where nothing is installed, make the links through which pnpm resolves `workspace:`."""
    manifest = manifests.read(package.manifest)
    wanted = {
        name
        for key in _DEPENDENCY_KEYS
        for name, version in manifest.table(key).items()
        if str(version).startswith("workspace:")
    }
    node_modules = copy.of(package.folder) / "node_modules"
    if not wanted or os.path.lexists(node_modules):
        return
    for member in {package.workspace, *npm_members(package.workspace)}:
        name = manifests.read(member / "package.json").string("name")
        link = node_modules / name
        is_copied = member.resolve().is_relative_to(copy.original)
        if name in wanted and is_copied and NPM_NAME.fullmatch(name) and not link.exists():
            link.parent.mkdir(parents=True, exist_ok=True)
            make_link(str(copy.of(member)), str(link), str(member))


def _prepare_yarn(
    package: Package, scratch: Scratch, copy: Copy, program: list[str], has_scripts: bool
) -> None:
    """Yarn 2 and later run no script in a project that they have not installed."""
    workspace = copy.of(package.workspace)
    lock = workspace / "yarn.lock"
    if not lock.exists():
        # Marks the project's root. Yarn never packs it.
        lock.touch()
    if has_scripts and not _is_installed(package) and not _has_dependencies(package):
        env = {**_QUIET, "YARN_ENABLE_IMMUTABLE_INSTALLS": "0", "YARN_ENABLE_NETWORK": "0"}
        scratch.attempt(
            "`yarn install`", [*program, "install", "--mode=skip-build"], workspace, env
        )


def _has_dependencies(package: Package) -> bool:
    return any(
        manifests.read(folder / "package.json").table(key)
        for folder in (package.folder, package.workspace)
        for key in _DEPENDENCY_KEYS
    )


def _is_installed(package: Package) -> bool:
    return any(
        os.path.exists(folder / sign)
        for folder in (package.folder, package.workspace)
        for sign in ("node_modules", ".pnp.cjs")
    )


def _fix(package: Package, packer: Packer) -> str:
    if _has_dependencies(package) and not _is_installed(package):
        return f"install the dependencies with `{packer.name} install`, then run this again"
    return f"make `{packer.name} pack` succeed {package.place}"
