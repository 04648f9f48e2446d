"""Tell which of npm, pnpm, Yarn and Bun a repository publishes with."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.manifests import Manifest
from pytest_skills.artifacts.model import Package

_LOCK_FILES = {
    "pnpm-workspace.yaml": "pnpm",
    "pnpm-lock.yaml": "pnpm",
    "package-lock.json": "npm",
    "npm-shrinkwrap.json": "npm",
    "yarn.lock": "yarn",
    ".yarnrc.yml": "yarn",
    "bun.lock": "bun",
    "bun.lockb": "bun",
}
_SETTINGS = {
    "npm": [".npmrc"],
    "pnpm": ["pnpm-workspace.yaml", ".npmrc"],
    "yarn": [".yarnrc"],
    "bun": ["bunfig.toml", ".npmrc"],
}


@dataclass(frozen=True)
class Packer:
    name: str
    # None if the repository takes whichever version is installed.
    major: int | None = None
    declared_in: Path | None = None
    # The key of package.json that declares it; empty for a lock file.
    key: str = ""
    # The one version that is asked for, if there is one.
    pinned: str = ""
    # Otherwise npm may stand in where this one is not installed.
    is_required: bool = True

    @property
    def pack_command(self) -> str:
        return "bun pm pack" if self.name == "bun" else f"{self.name} pack"


def declared_packer(package: Package) -> Packer:
    """By `packageManager`, else by `devEngines`, else by lock file."""
    locked = _locked_packer(package)
    for folder in dict.fromkeys([package.folder, package.workspace]):
        manifest = manifests.read(folder / "package.json")
        name, _, version = manifest.string("packageManager").partition("@")
        if name in _SETTINGS:
            return _named(name, version, manifest, "packageManager", True)
        engines = dev_engines(manifest, "packageManager")
        if choices := [engine for engine in engines if engine["name"] in _SETTINGS]:
            engine = max(
                choices,
                key=lambda each: (
                    bool(locked.declared_in) and each["name"] == locked.name,
                    bool(installed(each["name"], package)),
                ),
            )
            # In a list, npm heeds the last entry's onFail.
            is_lenient = engines[-1].get("onFail") in ("ignore", "warn")
            is_required = not is_lenient and all(each["name"] != "npm" for each in choices)
            version = str(engine.get("version", ""))
            return _named(engine["name"], version, manifest, "devEngines", is_required)
    return locked


def used_packer(package: Package) -> Packer:
    """The declared one, or npm where that one is absent and nothing depends on it."""
    packer = declared_packer(package)
    files = manifests.read(package.manifest).strings("files")
    # Bun expands braces in "files", and npm does not.
    needs_bun = packer.name == "bun" and any("{" in entry for entry in files)
    is_absent = not (packer.is_required or needs_bun or installed(packer.name, package))
    return Packer("npm") if is_absent else packer


def installed(name: str, package: Package) -> str | None:
    """The program on PATH. Bun is often a dependency of the project instead."""
    local = (str(at / "node_modules" / ".bin") for at in (package.folder, package.workspace))
    found = shutil.which(name)
    return found or (shutil.which(name, path=os.pathsep.join(local)) if name == "bun" else None)


def dev_engines(manifest: Manifest, kind: str) -> list[dict[str, Any]]:
    """The entries of one kind, which may be an object or a list of them."""
    entries = manifest.array("devEngines", kind) or [manifest.table("devEngines", kind)]
    return [each for each in entries if isinstance(each, dict) and type(each.get("name")) is str]


def scripts_switch(package: Package) -> tuple[Path, int] | None:
    """The line of the repository's own settings that turns scripts off."""
    setting = r"""^(ignore-scripts|ignoreScripts)[ \t=:]+["']?true"""
    for folder in (package.workspace, package.folder):
        for name in _SETTINGS[used_packer(package).name]:
            if line := manifests.read(folder / name).line_matching(setting):
                return folder / name, line
    return None


def _named(name: str, version: str, manifest: Manifest, key: str, is_required: bool) -> Packer:
    major = re.match(r"[~^]?(\d{1,9})", version)
    exact = re.fullmatch(r"(\d+\.\d+\.\d+(?:-[\w.]+)?)(?:\+.*)?", version)
    pinned = exact[1] if exact else ""
    return Packer(name, int(major[1]) if major else None, manifest.path, key, pinned, is_required)


def _locked_packer(package: Package) -> Packer:
    for folder in (package.workspace, package.folder):
        for file, name in _LOCK_FILES.items():
            if os.path.isfile(folder / file):
                major = _yarn_major(folder) if name == "yarn" else None
                # Many who install with Bun publish with npm.
                return Packer(name, major, folder / file, is_required=name != "bun")
    return Packer("npm")


def _yarn_major(folder: Path) -> int | None:
    if not os.path.isfile(folder / "yarn.lock"):
        return 4
    with (folder / "yarn.lock").open("rb") as lock:
        head = lock.read(1024)
    if b"__metadata:" in head or os.path.isfile(folder / ".yarnrc.yml"):
        return 4
    return 1 if b"yarn lockfile v1" in head else None
