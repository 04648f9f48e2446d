"""What someone gets who fetches a repository from git, and why a file is not as it is here."""

import os
import posixpath
import shlex
from collections.abc import Callable, Hashable
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple

from pytest_skills.base import commit, git
from pytest_skills.base.edits import AppendLine, EndLinesWithLf, Link
from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import basename, lineage, parent, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery import attributes
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.file_tree import File, Folder, Node, Symlink
from pytest_skills.discovery.verdict import MEASURED

_POINTER = b"version https://git-lfs.github.com/spec/v1\n"
WITH_GIT = f"{MEASURED} with git"

_POINTER_BYTES = 1024


def is_pointer(disk: Disk, path: str) -> bool:
    """Return whether a real file is a Git LFS pointer, without reading a large one."""
    return os.path.getsize(path) < _POINTER_BYTES and (disk.content(path) or b"").startswith(
        _POINTER.rstrip()
    )


def has_crlf(disk: Disk, path: str) -> bool:
    return (disk.content(path) or b"")[:400].partition(b"\n")[0].endswith(b"\r")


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
        # What installers have found in its trees: see `Install.once`.
        self.searches: dict[Hashable, Any] = {}

    def tree(self, fetching: Fetching) -> Folder:
        # Most repositories fetch alike in every way, and then share one tree.
        fetching = fetching._replace(
            submodules=fetching.submodules and bool(self._submodules),
            lfs=fetching.lfs or b"filter=lfs" not in self._attribute_files,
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
            return Problem("not-installed", cause, fix, WITH_GIT, at)
        if submodule and submodule not in self._with_address:
            cause = f"{self.show(submodule)} is a repository that .gitmodules gives no address for"
            fix = "add it with git submodule add, or commit its files in this repository instead"
            return Problem("not-installed", cause, fix, WITH_GIT)
        if submodule or path in self._entries or not self.disk.is_file(path):
            return None
        fix = f"if it is not private, run: git add --force {shlex.quote(self.show(path))}"
        return Problem("git-ignored", "git ignores it, so no commit holds it", fix, WITH_GIT)

    def may_run(self, path: str) -> bool:
        if path in self._entries:
            return self._entries[path].kind == "executable"
        return os.access(path, os.X_OK)

    def absolute_link(self, path: str, below: str) -> str | None:
        """Return the link on the way from `below` to `path` whose target is an absolute path."""
        steps = takewhile(below.__ne__, lineage(path))
        links = (step for step in steps if self.disk.is_link(step))
        absolute = (link for link in links if os.path.isabs(os.readlink(link)))
        committed = (
            link
            for link in absolute
            if self.disk.resolve(parent(link)) + f"/{basename(link)}" in self._entries
        )
        return next(committed, None)

    def why_only_here(self, link: str) -> Problem:
        """Return why a link with an absolute target leads nowhere in any other clone."""
        target = self.disk.resolve(link)
        cause = f"{self.show(link)} is a link with an absolute target, which holds only here"
        if not within(target, self.top):
            return Problem("broken-link", cause, "replace it with a copy", WITH_GIT, Location(link))
        relative = posixpath.relpath(target, self.disk.resolve(parent(link)))
        fix = f"run: ln -sfn {shlex.quote(relative)} {shlex.quote(self.show(link))}"
        return Problem("broken-link", cause, fix, WITH_GIT, Location(link), (Link(link, target),))

    def why_a_stray_pointer(self, path: str) -> Problem | None:
        """Return why the file is an LFS pointer that no checkout replaces, if it is one."""
        if not is_pointer(self.disk, path) or self._attribute(path, "filter") == "lfs":
            return None
        cause = f"it is a Git LFS pointer, and no {attributes.FILE} has git fetch its content"
        fix = "commit the file itself in place of the pointer"
        return Problem("file-not-installed", cause, fix, WITH_GIT, Location(path))

    def why_crlf(self, path: str) -> Problem | None:
        """Return why a clone on Linux or macOS has the file with CRLF line ends, if it has."""
        if self._asks_for_crlf(path):
            return self.why_altered(File(path, altered="crlf"))
        return self.why_committed_crlf(path)

    def why_committed_crlf(self, path: str) -> Problem | None:
        if not has_crlf(self.disk, path):
            return None
        # On Windows, the working tree has CRLF where the commit has none.
        listed = git.output(parent(path), "ls-files", "--eol", "--", f":(literal){basename(path)}")
        converts = git.output(self.top, "config", "core.autocrlf").strip() in ("true", "input")
        converts |= bool(self._attribute(path, "text") or self._attribute(path, "eol"))
        if converts and not listed.startswith(("i/crlf", "i/mixed")):
            return None
        cause, fix = "it has CRLF line ends, on which a shell fails", "save it with LF line ends"
        return Problem(
            "line-ends", cause, fix, WITH_GIT, Location(path, 1), (EndLinesWithLf(path),)
        )

    def why_altered(self, file: File) -> Problem:
        """For a file whose `altered` is set."""
        assert file.origin
        shown = self.show(file.origin)
        if file.altered == "pointer":
            at = self._attributes.of(file.origin)["filter"].at
            cause = f"{self.show(str(at.file))}:{at.line} stores it in LFS, and the installer"
            cause += " takes only the pointer"
            fix = f"take it off that line, and run: git add --renormalize {shlex.quote(shown)}"
            return Problem("file-not-installed", cause, fix, WITH_GIT, at)
        if file.altered == "link-text":
            cause = f"{shown} is a link, which git on Windows checks out as a text file"
            fix = "replace the link with a copy of what it leads to"
            return Problem("link-not-followed", cause, fix, WITH_GIT, Location(file.origin))
        name = basename(file.origin)
        pattern = f"*.{name.rpartition('.')[2]}" if "." in name[1:] else name
        cause = "git on Windows gives it CRLF line ends, on which a shell fails"
        at, rules = Location(file.origin, 1), f"{self.top}/{attributes.FILE}"
        if self._asks_for_crlf(file.origin):
            at = self._attributes.of(file.origin)["eol"].at
            rules = str(at.file)
            cause = f"{self.show(rules)}:{at.line} gives it CRLF line ends, on which a shell fails"
        fix = f'add the line "{pattern} text eol=lf" to the end of {self.show(rules)}'
        edit = AppendLine(rules, f"{pattern} text eol=lf")
        return Problem("line-ends", cause, fix, WITH_GIT, at, (edit,))

    def _attribute(self, path: str, name: str) -> str | bool | None:
        attribute = self._attributes.of(path).get(name)
        return attribute.value if attribute else None

    def _asks_for_crlf(self, path: str) -> bool:
        return self._attribute(path, "eol") == "crlf" and self._attribute(path, "text") is not False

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
    def _attribute_files(self) -> bytes:
        files = (path for path in self._entries if path.endswith(f"/{attributes.FILE}"))
        return b"\n".join(self.disk.content(file) or b"" for file in files)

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
        if fetching.lfs and not fetching.on_windows and b"eol=crlf" not in self._attribute_files:
            return File(path, executable=executable)
        given = {name: each.value for name, each in self._attributes.of(path).items()}
        if given.get("filter") == "lfs" and not fetching.lfs:
            return File(path, _POINTER, executable, "pointer")
        keeps_lf = given.get("text") is False or given.get("eol") == "lf"
        gets_crlf = (fetching.on_windows or given.get("eol") == "crlf") and not keeps_lf
        return File(path, None, executable, "crlf" if gets_crlf else "")
