"""A package as its source describes it, and the artifacts that are made from it."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from pytest_skills.artifacts.ecosystem import Ecosystem
from pytest_skills.artifacts.folders import relative
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import basename, parent, posix, within
from pytest_skills.base.patterns import alternatives, covers, matches


@dataclass(frozen=True)
class Package:
    """Something that can be packed. With a `problem`, little else is known about it."""

    ecosystem: Ecosystem
    name: str
    folder: Path
    manifest: Path
    workspace: Path
    publishable: bool
    problem: CouldNotCheck | None = field(default=None, compare=False)
    import_packages: tuple[Path, ...] = field(default=(), compare=False)
    named_paths: tuple[str, ...] = field(default=(), compare=False)
    # The entries of npm's "files" that start with "!", without it.
    negated_paths: tuple[str, ...] = field(default=(), compare=False)
    # Empty if the build works it out.
    version: str = field(default="", compare=False)
    has_build_scripts: bool = field(default=False, compare=False)
    # Where messages spell paths from; the workspace by default.
    shown_from: Path | None = field(default=None, compare=False)

    @property
    def skill_paths(self) -> list[str]:
        """The named paths that promise skills."""
        return [path for path in self.named_paths if {"skills", "SKILL.md"} & {*path.split("/")}]

    def names(self, path: Path) -> bool:
        """Whether the manifest asks for the skill folder `path`, or part of it, to ship."""
        parts = [part for part in relative(path, self.folder).split("/") if part != "."]
        return any(
            _names(glob, parts) for named in self.named_paths for glob in alternatives(named)
        )

    def usual_place(self, folder: str) -> str:
        """Where, inside the installed package, the source's `folder` is if nothing moves it."""
        imported = (posix(path) for path in self.import_packages)
        holder = next((path for path in imported if within(folder, path)), None)
        base = parent(holder) if holder else posix(self.folder)
        return folder[len(base) + 1 :] if within(folder, base) else basename(folder)

    def shown(self, path: Path) -> str:
        """`path` as messages spell it."""
        return relative(path, self.shown_from or self.workspace)

    @property
    def place(self) -> str:
        """Where to run a command for this package, in words."""
        is_root = self.folder == (self.shown_from or self.workspace)
        return "in the project's folder" if is_root else f"in {self.shown(self.folder)}"


def _names(glob: str, parts: list[str]) -> bool:
    segments = glob.split("/")
    if not _is_specific(segments):
        return False
    if covers(glob, "/".join([*parts, "SKILL.md"])):
        return True
    head = segments[: len(parts)]
    return "**" not in head and _is_specific(head) and matches("/".join(head), "/".join(parts))


def _is_specific(segments: list[str]) -> bool:
    return any(not segment.startswith("*") and segment not in (".", ".*") for segment in segments)


@dataclass(frozen=True)
class Artifact(os.PathLike[str]):
    """A built package. `files` are its paths as installed, without a tarball's top folder."""

    path: Path
    kind: Literal["npm", "wheel", "sdist"]
    name: str
    version: str
    files: frozenset[str] = field(repr=False)
    # We packed it, so links and stray entries are the packer's habits and not an attack.
    trusted: bool = field(default=False, repr=False)

    @property
    def ecosystem(self) -> Ecosystem:
        match self.kind:
            case "npm":
                return Ecosystem.NPM
            case "wheel" | "sdist":
                return Ecosystem.PYTHON

    @cached_property
    def skills(self) -> frozenset[str]:
        """Return the name of each skill in it, or that of the skill's folder if it has none."""
        from pytest_skills.artifacts.archive import skill_texts
        from pytest_skills.discovery.authored import read_authored

        named = ((read_authored(text).name, file) for file, text in skill_texts(self))
        return frozenset(name or basename(parent(file)) or self.name for name, file in named)

    def __fspath__(self) -> str:
        return str(self.path)


class Unfinished(NamedTuple):
    """A script that a publish runs, and that failed or was not run."""

    script: str
    # Completes the sentence "the script ...".
    what_happened: str
    fix: str
    # The end of what it printed, indented to follow a sentence.
    output: str = ""


class Built(NamedTuple):
    """What consumers install, and for a wheel its sdist."""

    artifact: Artifact
    sdist: Artifact | None = None
    # Sentences on anything unusual in how it was made.
    notes: tuple[str, ...] = ()
    # What ran before the packer: `skills_build`, or the names of the package's scripts.
    steps: tuple[str, ...] = ()
    unfinished: Unfinished | None = None
