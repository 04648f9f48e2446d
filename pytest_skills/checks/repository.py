"""The folder under test, and as much around it as a client started there would read."""

import os
from functools import cached_property
from pathlib import Path

from pytest_skills.base import git
from pytest_skills.base.paths import lineage, posix, within
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.inventory import take_inventory
from pytest_skills.discovery.place import Place

NOTED_FILES = (
    *(".skills.yaml", ".skills.yml"),
    *("plugin.json", "marketplace.json", "gemini-extension.json"),
)
# Off every Disk, so that the home and /etc are empty.
_NOWHERE = "/\x01"
# Each costs a call to git.
_MAX_RULES_TRACED = 100


class Repository:
    def __init__(self, root: Path, label: str = "") -> None:
        """`label` goes before each path in reports, to tell several roots apart."""
        self.root = posix(os.path.realpath(root))
        self.label = label
        self.top = _git_top(self.root) or self.root
        self.disk = Disk(self.top)
        self.inventory = take_inventory(self.disk, self.root, NOTED_FILES)
        self._rules: dict[str, str] = {}

    def relative(self, path: str) -> str:
        if within(path, self.root):
            return path[len(self.root) + 1 :] or "."
        return posix(os.path.relpath(path, self.root))

    def show(self, path: str) -> str:
        return f"{self.label}{self.relative(path)}".removesuffix("/.")

    def place(self, cwd: str) -> Place:
        return Place(_NOWHERE, f"{_NOWHERE}/home", self.root, cwd)

    def ignored_by_git(self, path: str) -> str | None:
        """The untracked file or folder, at or above `path`, that git ignores."""
        if not self._ignored:
            return None
        return next((step for step in lineage(path) if step in self._ignored), None)

    def ignore_rule(self, path: str) -> tuple[str, int, str] | None:
        """The file, line and pattern that ignore `path`."""
        if len(self._rules) < _MAX_RULES_TRACED and path not in self._rules:
            asked = ("check-ignore", "--verbose", "--no-index", "--", self.relative(path))
            self._rules[path] = self._git(*asked)
        file, _, rest = self._rules.get(path, "").partition("\t")[0].partition(":")
        line, _, pattern = rest.partition(":")
        return (f"{self.top}/{file}", int(line), pattern) if line.isdecimal() else None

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


def _git_top(root: str) -> str | None:
    """Never the home folder, which may be a repository of dotfiles."""
    home = posix(os.path.realpath(os.path.expanduser("~")))
    for folder in lineage(root):
        if folder != root and within(home, folder):
            break
        if os.path.lexists(f"{folder}/.git"):
            return folder
    return None
