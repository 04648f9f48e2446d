"""The folder under test, and as much around it as a client started there would read."""

import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from pytest_skills.artifacts.find import MANIFESTS
from pytest_skills.base import git
from pytest_skills.base.paths import basename, lineage, posix, within
from pytest_skills.discovery.checkout import Commit
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.inventory import take_inventory
from pytest_skills.repository.samples import why_passed_over
from pytest_skills.settings.options import CheckOptions

SCENARIO_FILES = (".skills.yaml", ".skills.yml")
BUNDLE_ENDINGS = (".zip", ".skill")
INSTRUCTION_FILES = ("AGENTS.md", "CLAUDE.md")
LOCK_FILE = "skills-lock.json"
# Each costs a call to git.
_MAX_RULES_TRACED = 100


class Repository:
    def __init__(self, root: Path, options: CheckOptions, shown_from: str | None = None) -> None:
        """Reports spell paths from `shown_from`, which is the root itself by default."""
        self.root = posix(os.path.realpath(root))
        self.top = git_top(self.root) or _package_above(self.root, options.rootdir) or self.root
        self.disk = Disk(self.top, readings=options.readings)
        # The same whichever of its folders is under test.
        is_in_git = self.disk.exists(f"{self.top}/.git")
        self.project_top = self.top if is_in_git else options.project_root or self.top
        self.shown_from = shown_from or self.root
        self._rootdir = options.rootdir
        systems = [agent.plugins for agent in options.clients.agents if agent.plugins]
        self.manifest_names = {name for system in systems for name in system.file_names}
        noted = (*SCENARIO_FILES, *BUNDLE_ENDINGS, *MANIFESTS, *self.manifest_names, "index.json")
        noted = (*noted, *INSTRUCTION_FILES, LOCK_FILE)
        self.inventory = take_inventory(self.disk, self.root, noted)
        self._rules: dict[str, tuple[str, int, str] | None] = {}

    def relative(self, path: str) -> str:
        return _relative(path, self.root)

    def show(self, path: str) -> str:
        return _relative(path, self.shown_from)

    @cached_property
    def commit(self) -> Commit:
        """Return what a commit of the repository would hold."""
        # A folder that the repository around it ignores is a project of its own.
        is_apart = self.root != self.top and self.ignore_rule(self.root)
        return Commit(self.disk, self.root if is_apart else self.top, self.show)

    def path_in_commit(self, path: str) -> str:
        """Return the path as an install command spells it."""
        return path[len(self.commit.top) + 1 :]

    def spellings(self, folders: list[str]) -> list[str]:
        """`folders` from the root, and from where the settings are if that is above it."""
        bases = [self.root]
        if self._rootdir != self.root and within(self.root, self._rootdir):
            bases.append(self._rootdir)
        return [_relative(folder, base) for base in bases for folder in folders]

    @cached_property
    def plugin_files(self) -> list[str]:
        """Manifests and catalogs, those above the root included and those of samples left out."""
        noted = [*self._manifests_above(), *self.inventory.noted]
        return [
            file
            for file in dict.fromkeys(noted)
            if basename(file) in self.manifest_names and not why_passed_over(self.relative(file))
        ]

    def _manifests_above(self) -> Iterator[str]:
        disk = self.disk
        for folder in disk.upward(self.root)[1:]:
            hidden = [each for each in disk.subfolders(folder) if basename(each)[0] == "."]
            inner = [each for holder in hidden for each in disk.subfolders(holder)]
            for holder in (folder, *hidden, *inner):
                names = sorted(self.manifest_names & disk.listing(holder).keys())
                yield from (f"{holder}/{name}" for name in names)

    def ignored_by_git(self, path: str) -> str | None:
        """The untracked file or folder, at or above `path`, that git ignores."""
        if not self._ignored:
            return None
        return next((step for step in lineage(path) if step in self._ignored), None)

    def ignore_rule(self, path: str) -> tuple[str, int, str] | None:
        """The file, line and pattern that ignore `path`."""
        if len(self._rules) < _MAX_RULES_TRACED and path not in self._rules:
            is_in_git = self.disk.exists(f"{self.top}/.git")
            self._rules[path] = (
                git.ignore_rule(self.root, self.relative(path)) if is_in_git else None
            )
        rule = self._rules.get(path)
        return (f"{self.top}/{rule[0]}", rule[1], rule[2]) if rule else None

    @cached_property
    def submodules(self) -> list[str]:
        lines = (self.disk.text(f"{self.top}/.gitmodules") or "").splitlines()
        pairs = (line.partition("=") for line in lines)
        return [f"{self.top}/{value.strip()}" for key, _, value in pairs if key.strip() == "path"]

    @cached_property
    def _ignored(self) -> set[str]:
        options = ("--others", "--ignored", "--exclude-standard", "--directory", "-z")
        names = self._git("ls-files", *options, "--exclude=node_modules").split("\0")
        paths = {f"{self.root}/{name}".rstrip("/") for name in names if name not in ("", "./")}
        # git also lists a folder that merely holds nothing but ignored files, and then those too.
        return paths - {step for path in paths for step in lineage(path) if step != path}

    def _git(self, *arguments: str) -> str:
        return git.output(self.root, *arguments) if self.disk.exists(f"{self.top}/.git") else ""


def repositories_at(roots: list[Path], options: CheckOptions, start: Path) -> list[Repository]:
    """Paths are spelled from a single root itself, and from `start` to tell several apart."""
    shown_from = posix(start.resolve()) if len(roots) > 1 else None
    return [Repository(root, options, shown_from) for root in roots]


def _relative(path: str, base: str) -> str:
    if within(path, base):
        return path[len(base) + 1 :] or "."
    return posix(os.path.relpath(path, base))


def _package_above(root: str, rootdir: str) -> str | None:
    """Outside git: the nearest folder with a manifest, as far up as the user's own project."""
    limits = [each for each in (rootdir, posix(os.getcwd())) if within(root, each)]
    steps = (step for step in lineage(root) if any(within(step, limit) for limit in limits))
    return next((s for s in steps if any(os.path.isfile(f"{s}/{n}") for n in MANIFESTS)), None)


def git_top(root: str) -> str | None:
    """The top of the work tree; never the home folder, which may be a repository of dotfiles."""
    home = posix(os.path.realpath(os.path.expanduser("~")))
    for folder in lineage(root):
        if folder != root and within(home, folder):
            break
        if os.path.lexists(f"{folder}/.git"):
            return folder
    return None
