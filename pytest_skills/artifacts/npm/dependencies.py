"""What a package's build needs to have installed."""

import os
import shutil

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.model import Package
from pytest_skills.artifacts.npm.packers import declared_packer, dev_engines
from pytest_skills.artifacts.remedies import Needs
from pytest_skills.scratch.folder import Scratch

DEPENDENCY_KEYS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")


def dependencies(package: Package) -> frozenset[str]:
    """Its own, and those of its workspace's root."""
    return frozenset(
        name
        for folder in (package.folder, package.workspace)
        for key in DEPENDENCY_KEYS
        for name in manifests.read(folder / "package.json").table(key)
    )


def is_installed(package: Package) -> bool:
    return any(
        os.path.exists(folder / sign)
        for folder in (package.folder, package.workspace)
        for sign in ("node_modules", ".pnp.cjs")
    )


def needs_of(package: Package, scratch: Scratch) -> Needs | None:
    """For the remedy of a failed build. None where Node plays no part."""
    if not any(os.path.isfile(at / "package.json") for at in (package.folder, package.workspace)):
        return None
    found = ""
    if node := shutil.which("node"):
        found = scratch.attempt("`node --version`", [node, "--version"], scratch.folder).stdout
    return Needs(
        f"{declared_packer(package).name} install",
        dependencies(package),
        is_installed(package),
        _node_wanted(package),
        found.strip().removeprefix("v"),
    )


def _node_wanted(package: Package) -> str:
    """What is asked of developers comes before what is asked of consumers."""
    folders = (package.folder, package.workspace)
    each = [manifests.read(folder / "package.json") for folder in folders]
    runtimes = [runtime for manifest in each for runtime in dev_engines(manifest, "runtime")]
    wanted = [
        *(runtime.get("version") for runtime in runtimes if runtime["name"] == "node"),
        *(manifests.read(at / name).text for at in folders for name in (".nvmrc", ".node-version")),
        *(manifest.string("engines", "node") for manifest in each),
    ]
    return next(filter(None, manifests.strings(wanted)), "").strip().partition("\n")[0]
