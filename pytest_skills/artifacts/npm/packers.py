"""Tell which of npm, pnpm and Yarn a repository publishes with."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.model import Package

_LOCK_FILES = {
    "pnpm-workspace.yaml": "pnpm",
    "pnpm-lock.yaml": "pnpm",
    "package-lock.json": "npm",
    "npm-shrinkwrap.json": "npm",
    "yarn.lock": "yarn",
    ".yarnrc.yml": "yarn",
}
_SETTINGS = {"npm": [".npmrc"], "pnpm": ["pnpm-workspace.yaml", ".npmrc"], "yarn": [".yarnrc"]}


@dataclass(frozen=True)
class Packer:
    name: str
    # None if the repository takes whichever version is installed.
    major: int | None = None
    declared_in: Path | None = None


def declared_packer(package: Package) -> Packer:
    """By `packageManager`, else by lock file. Bun and the rest pack as npm does."""
    folders = dict.fromkeys([package.folder, package.workspace])
    for folder in folders:
        manifest = manifests.read(folder / "package.json")
        engine = manifest.table("devEngines", "packageManager")
        declared = manifest.string("packageManager") or "{name}@{version}".format_map(
            {"name": "", "version": "", **engine}
        )
        if found := re.match(r"(npm|pnpm|yarn)(?:@[~^]?(\d+)?|$)", declared):
            return Packer(found[1], int(found[2]) if found[2] else None, manifest.path)
    for folder in reversed(folders):
        for file, name in _LOCK_FILES.items():
            if os.path.isfile(folder / file):
                return Packer(name, _yarn_major(folder) if name == "yarn" else None, folder / file)
    return Packer("npm")


def scripts_switch(package: Package) -> tuple[Path, int] | None:
    """The line of the repository's own settings that turns scripts off."""
    setting = r"""^(ignore-scripts|ignoreScripts)[ \t=:]+["']?true"""
    for folder in (package.workspace, package.folder):
        for name in _SETTINGS[declared_packer(package).name]:
            if line := manifests.read(folder / name).line_matching(setting):
                return folder / name, line
    return None


def _yarn_major(folder: Path) -> int | None:
    if not os.path.isfile(folder / "yarn.lock"):
        return 4
    with (folder / "yarn.lock").open("rb") as lock:
        head = lock.read(1024)
    if b"__metadata:" in head or os.path.isfile(folder / ".yarnrc.yml"):
        return 4
    return 1 if b"yarn lockfile v1" in head else None
