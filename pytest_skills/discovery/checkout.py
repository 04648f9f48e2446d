"""What someone gets who fetches a repository from git, and why a file is not as it is here."""

import shlex
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from pytest_skills.base import commit, git
from pytest_skills.base.edits import AppendLine
from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import basename, lineage, parent
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery import attributes
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.file_tree import File, Folder, Node, Symlink
from pytest_skills.discovery.verdict import MEASURED

_POINTER = b"version https://git-lfs.github.com/spec/v1\n"
_WITH_GIT = f"{MEASURED} with git"


class Fetching(NamedTuple):
    """How an installer's checkout differs from the commit."""

    submodules: bool = False
    # Otherwise a file in LFS arrives as a pointer.
    lfs: bool = True
    # With git's defaults on Windows, links become text files, and text gets CRLF.
    on_windows: bool = False


class Commit:
    """What a commit of the folder `top` would hold. `show` spells its paths for messages."""

    def __init__(self, disk: Disk, top: str, show: Callable[[str], str]) -> None:
        self.disk = disk
        self.top = top
        self.show = show
        self._attributes = attributes.Attributes(disk, top)
        # Why its files could not be listed, once that was tried.
        self.problem: Problem | None = None
        self._trees: dict[Fetching, Folder] = {}

    def tree(self, fetching: Fetching) -> Folder:
        # Most repositories fetch alike in every way, and then share one tree.
        fetching = fetching._replace(
            submodules=fetching.submodules and bool(self._submodules),
            lfs=fetching.lfs or not self._uses_lfs,
        )
        if fetching not in self._trees:
            self._trees[fetching] = self._tree(fetching)
        return self._trees[fetching]

    def why_absent(self, path: str, fetching: Fetching) -> Problem | None:
        """Why a real file, whose path has no link in it, is in no such checkout."""
        submodule = next((step for step in lineage(path) if step in self._submodules), None)
        if self.problem:
            return self.problem
        if submodule and not fetching.submodules:
            cause = f"{self.show(submodule)} is a submodule, which the installer does not fetch"
            fix = "commit its files in this repository instead"
            modules = f"{self.top}/.gitmodules"
            at = Location(modules) if self.disk.is_file(modules) else Location()
            return Problem("not-installed", cause, fix, _WITH_GIT, at)
        if submodule and submodule not in self._with_address:
            cause = f"{self.show(submodule)} is a repository that .gitmodules gives no address for"
            fix = "add it with git submodule add, or commit its files in this repository instead"
            return Problem("not-installed", cause, fix, _WITH_GIT)
        if submodule or path in self._entries or not self.disk.is_file(path):
            return None
        fix = f"if it is not private, run: git add --force {shlex.quote(self.show(path))}"
        return Problem("git-ignored", "git ignores it, so no commit holds it", fix, _WITH_GIT)

    def may_run(self, path: str) -> bool:
        return path in self._entries and self._entries[path].kind == "executable"

    def why_altered(self, file: File) -> Problem:
        """For a file whose `altered` is set."""
        assert file.origin
        shown, rules = self.show(file.origin), self.show(f"{self.top}/{attributes.FILE}")
        if file.altered == "pointer":
            at = self._attributes.of(file.origin)["filter"].at
            cause = f"{self.show(str(at.file))}:{at.line} stores it in LFS, and the installer"
            cause += " takes only the pointer"
            fix = f"take it off that line, and run: git add --renormalize {shlex.quote(shown)}"
            return Problem("file-not-installed", cause, fix, _WITH_GIT, at)
        if file.altered == "link-text":
            cause = f"{shown} is a link, which git on Windows checks out as a text file"
            fix = "replace the link with a copy of what it leads to"
            return Problem("link-not-followed", cause, fix, _WITH_GIT, Location(file.origin))
        name = basename(file.origin)
        pattern = f"*.{name.rpartition('.')[2]}" if "." in name[1:] else name
        fix = f'add the line "{pattern} text eol=lf" to {rules}'
        cause = "git on Windows gives it CRLF line ends, on which a shell fails"
        edit = AppendLine(f"{self.top}/{attributes.FILE}", f"{pattern} text eol=lf")
        return Problem("line-ends", cause, fix, _WITH_GIT, Location(file.origin, 1), (edit,))

    @cached_property
    def _entries(self) -> dict[str, commit.Entry]:
        try:
            return {f"{self.top}/{entry.path}": entry for entry in commit.entries(self.top)}
        except SkillsError as error:
            cause = f"we cannot tell what a commit would hold: {error}"
            self.problem = Problem(
                "could-not-check", cause, "make that folder readable, or ignore it"
            )
            return {}

    @cached_property
    def _submodules(self) -> set[str]:
        return {path for path, entry in self._entries.items() if entry.kind == "submodule"}

    @cached_property
    def _with_address(self) -> set[str]:
        """The submodules that a clone can fetch."""
        listed = git.output(self.top, "config", "--file=.gitmodules", "--null", "--list")
        settings = (each.partition("\n") for each in listed.split("\0"))
        return {f"{self.top}/{path}" for key, _, path in settings if key.endswith(".path")}

    @cached_property
    def _uses_lfs(self) -> bool:
        files = (path for path in self._entries if path.endswith(f"/{attributes.FILE}"))
        return any(b"filter=lfs" in (self.disk.content(file) or b"") for file in files)

    def _tree(self, fetching: Fetching) -> Folder:
        folders = {self.top: Folder(origin=self.top)}

        def folder_at(path: str) -> Folder:
            if path not in folders:
                folders[path] = Folder(origin=path)
                folder_at(parent(path)).children[basename(path)] = folders[path]
            return folders[path]

        for path, entry in self._entries.items():
            folder_at(parent(path)).children[basename(path)] = self._node(path, entry, fetching)
        return folders[self.top]

    def _node(self, path: str, entry: commit.Entry, fetching: Fetching) -> Node:
        if entry.kind == "submodule":
            if fetching.submodules and path in self._with_address:
                return Commit(self.disk, path, self.show).tree(fetching)
            return Folder(origin=path)
        if entry.kind == "link":
            if fetching.on_windows:
                return File(path, entry.target.encode(errors="replace"), altered="link-text")
            return Symlink(entry.target, path)
        executable = entry.kind == "executable"
        if fetching.lfs and not fetching.on_windows:
            return File(path, executable=executable)
        given = {name: each.value for name, each in self._attributes.of(path).items()}
        if given.get("filter") == "lfs" and not fetching.lfs:
            return File(path, _POINTER, executable, "pointer")
        keeps_lf = given.get("text") is False or given.get("eol") == "lf"
        return File(path, None, executable, "crlf" if fetching.on_windows and not keeps_lf else "")
