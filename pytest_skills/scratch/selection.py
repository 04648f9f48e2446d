"""What a scratch copy holds of the user's tree, however the copy is made."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pytest_skills.base import git
from pytest_skills.discovery.inventory import SCRATCH_MARK

# How much of each node_modules a build needs. `siblings` is only its links.
Dependencies = Literal["none", "siblings", "all"]

# A folder that holds one of these is a virtual environment or a tool's cache.
GENERATED_SIGNS = frozenset({"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"})
_GENERATED = frozenset({"__pycache__", ".pdm-build", ".tox", ".nox"})

DEPENDENCY_CACHES = frozenset({".cache", ".tmp", ".vite", ".vite-temp", ".vitest"})


@dataclass(frozen=True)
class Selection:
    original: Path
    # The part of the original that is copied whole.
    scope: Path
    dependencies: Dependencies
    left_out: frozenset[str]

    def leaves_out(self, entry: os.DirEntry[str]) -> bool:
        name = entry.name
        return entry.path in self.left_out or name in _GENERATED or not has_text_name(name)

    def link_text(self, link: str) -> str:
        """A link to something that is copied leads to its copy, never back to the original."""
        text, folder = os.readlink(link), os.path.dirname(link)
        beside = os.path.relpath(folder, self.scope)
        leaves = os.path.normpath(os.path.join(beside, text)).split(os.sep)[0] == os.pardir
        if not leaves and not os.path.isabs(text):
            return text
        real = Path(os.path.realpath(link))
        return os.path.relpath(real, folder) if real.is_relative_to(self.scope) else str(real)


def is_generated(entries: Iterable[os.DirEntry[str]]) -> bool:
    """Whether the folder that holds `entries` is an environment, a cache or one of our own."""
    return any(entry.name in GENERATED_SIGNS or entry.name == SCRATCH_MARK for entry in entries)


def ignored_beside(workspace: Path, top: Path) -> list[Path]:
    """What git ignores in the rest of the repository, which can be any size."""
    return [
        path
        for path in ignored(top)
        if path.name != "node_modules"
        and not path.is_relative_to(workspace)
        and not workspace.is_relative_to(path)
    ]


def has_text_name(name: str) -> bool:
    """Whether an archive can hold this name: bytes that are not UTF-8 decode to surrogates."""
    return name.isascii() or not any("\udc80" <= char <= "\udcff" for char in name)


def ignored(folder: Path) -> list[Path]:
    """The outermost files and folders that git ignores in `folder`."""
    listing = ("--others", "--ignored", "--exclude-standard", "--directory")
    return [folder / name for name in git.paths(str(folder), *listing)]
