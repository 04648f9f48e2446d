"""What git clone, mkdir, cp, mv, ln, rm and a download do to a disk in memory, as on Linux."""

import posixpath
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import NamedTuple

from pytest_skills.base import limits
from pytest_skills.base.paths import basename, lineage, parent, within
from pytest_skills.base.problem import Rejected
from pytest_skills.discovery.file_tree import File, Folder, Node, Symlink
from pytest_skills.discovery.memory_disk import MemoryDisk
from pytest_skills.installers.shell_lines.words import Command, is_pattern, literal

# The paths of a step start at the disk's root, which holds these.
HOME, PROJECT = "/home", "/project"
_MAX_FOLDERS = 20_000


class Step(NamedTuple):
    command: Command
    # "clone", "download", "mkdir", "cp", "mv", "ln" or "rm".
    program: str
    # One letter for each option that is set.
    flags: str = ""
    # Patterns. A download has a path in the repository, and `ln` may have a relative one.
    sources: tuple[str, ...] = ()
    target: str = ""
    cwd: str = PROJECT


class Failure(Exception):
    def __init__(self, cause: str, fix: str, missing: str = "") -> None:
        """`missing` is the path in the repository that was not found, if that is the cause."""
        super().__init__(cause)
        self.cause, self.fix, self.missing = cause, fix, missing


class Machine:
    """A home and a project. Paths that its methods take and give start at the disk's root."""

    def __init__(self, disk: MemoryDisk, tree: Folder) -> None:
        self.disk, self._tree, self._root = disk, tree, disk.root
        self.written: list[str] = []
        self.failures: list[tuple[Step, Failure]] = []
        self.links: list[tuple[Step, str]] = []
        self._folders_copied = 0
        for folder in (HOME, PROJECT, "/tmp"):
            self.make_folder(folder)

    def run(self, steps: Iterable[Step]) -> None:
        """Carry out each step. As in a terminal, one that fails does not stop the next line."""
        is_skipping = False
        for step in steps:
            is_skipping = is_skipping and step.command.after == "&&"
            if is_skipping:
                continue
            sources = [path for source in step.sources for path in self.matches(source)]
            for source in sources or [""]:
                try:
                    self._carry_out(step, source, len(sources))
                except Failure as failure:
                    self.failures.append((step, failure))
                    is_skipping = True

    def matches(self, pattern: str) -> list[str]:
        """Return the paths that a pattern matches, or else the pattern itself."""
        if not (is_pattern(pattern) and pattern.startswith("/")):
            return [literal(pattern)]
        paths = [""]
        for part in pattern.split("/")[1:]:
            if part in ("", "."):
                paths = [f"{path}/{part}" for path in paths if self.is_folder(path)]
                continue
            paths = [
                f"{path}/{name}"
                for path in paths[:_MAX_FOLDERS]
                for name in self.disk.listing(self._root + path)
                if name == literal(part)
                or (fnmatchcase(name, part) and (name[0] != "." or part[0] == "."))
            ]
        return paths or [literal(pattern)]

    def node(self, path: str) -> Node | None:
        """Return what is at the path. A link is followed only if a slash comes after it."""
        if path.endswith(("/", "/.")):
            found = self.follow(path)
            return found if isinstance(found, Folder) else None
        return self.disk.node(self._real(path))

    def follow(self, path: str) -> File | Folder | None:
        return self.disk.follow(self._real(path))

    def is_folder(self, path: str) -> bool:
        return isinstance(self.follow(path), Folder)

    def origin(self, path: str) -> str | None:
        """Return the path in the repository that this one is, or would be, a copy of."""
        origin, top = self.disk.origin(self._real(path)), str(self._tree.origin)
        return None if origin is None else origin[len(top) + 1 :]

    def make_folder(self, path: str) -> None:
        if not self.is_folder(path):
            if self.node(path.rstrip("/")):
                raise Failure(f"{shown(path)} is there already, and is no folder", "remove it")
            self._put(path, Folder())

    def _carry_out(self, step: Step, source: str, count: int) -> None:
        target = literal(step.target)
        if step.program == "clone":
            there = self.node(target)
            if there and not (isinstance(there, Folder) and not there.children):
                raise Failure(f"{shown(target)} is there already", "clone into a new folder")
            self._write(target, self._tree)
        elif step.program == "mkdir":
            # Whether a folder above it is there depends on the reader's home.
            self.make_folder(source)
        elif step.program == "rm":
            node = self.node(source)
            if node and ("r" in step.flags or not isinstance(node, Folder)):
                self._put(source, None)
        elif step.program == "download":
            self._download(source, target, step.flags)
        else:
            node = self._source(step, source)
            target = self._target(step, source, target, count, isinstance(node, Folder))
            if step.program == "ln":
                self._link(step, node, target)
            elif step.program == "mv":
                self._move(node, source, target)
            else:
                self._copy(node, source, target, step.flags)

    def _source(self, step: Step, source: str) -> Node:
        if step.program == "ln" and "s" in step.flags:
            return Symlink(self._real(source) if source.startswith("/") else source)
        flags = {*step.flags}
        follows = step.program == "cp" and bool(flags & {"L", "H"} or not flags & {"r", "P"})
        node = self.node(source)
        node = self.follow(source) if node and follows else node
        if node is None:
            raise self.absence(source)
        if isinstance(node, Folder) and step.program != "mv" and "r" not in flags:
            option = "-s" if step.program == "ln" else "-r"
            cause = f"{self.origin(source) or shown(source)} is a folder"
            raise Failure(f"{cause}, and {step.program} has no {option}", f"add {option}")
        return node

    def absence(self, path: str) -> Failure:
        """Return the failure of a program that does not find this path."""
        if missing := self.origin(path):
            return _not_in_repository(missing)
        fix = "give the path from the folder that the lines before it end in"
        return Failure(f"nothing is at {shown(path)} when it runs", fix)

    def _target(self, step: Step, source: str, target: str, count: int, is_folder: bool) -> str:
        is_link = isinstance(self.node(target), Symlink)
        keeps_name = "T" in step.flags or (step.program == "ln" and "n" in step.flags and is_link)
        if self.is_folder(target) and not keeps_name:
            return posixpath.normpath(f"{target}/{basename(source.rstrip('/'))}")
        needs_folder = count > 1 or (target.endswith("/") and not is_folder)
        folder = target.rstrip("/") if needs_folder else parent(target.rstrip("/"))
        if not self.is_folder(folder) or needs_folder:
            raise _no_folder(folder)
        return target.rstrip("/")

    def _link(self, step: Step, node: Node, target: str) -> None:
        there = self.node(target)
        if there and ("f" not in step.flags or isinstance(there, Folder)):
            raise Failure(f"{shown(target)} is there already", "give the link another name")
        if isinstance(node, Symlink) and "r" in step.flags:
            node = Symlink(posixpath.relpath(node.target, self._real(parent(target))))
        self._write(target, node)
        self.links.append((step, target))

    def _move(self, node: Node, source: str, target: str) -> None:
        there = self.node(target)
        if source.endswith("/.") or self.node(source.rstrip("/")) is not node:
            raise Failure(f"mv cannot move {shown(source)} by such a path", "use cp -r")
        if within(self._real(target), self._real(source)):
            raise Failure(f"{shown(source)} would be moved into itself", "correct the path")
        if isinstance(there, Folder) and there.children:
            raise Failure(f"{shown(target)} is there already", "remove it first")
        self._write(target, node)
        self._put(source, None)

    def _copy(self, node: Node, source: str, target: str, flags: str) -> None:
        if within(self.disk.resolve(self._real(target)), self.disk.resolve(self._real(source))):
            raise Failure(f"{shown(source)} would be copied into itself", "correct the path")
        self._merge(self._without_links(source, 0) if "L" in flags else node, target, flags)
        self.written.append(target)

    def _merge(self, node: Node | None, target: str, flags: str) -> None:
        there = self.node(target)
        if isinstance(node, Folder) and isinstance(there, Folder):
            for name, child in list(node.children.items()):
                self._merge(child, f"{target}/{name}", flags)
        elif there and isinstance(node, Folder) != isinstance(there, Folder):
            raise Failure(f"{shown(target)} is there already", "remove it first")
        elif not (there and "n" in flags):
            self._put(target, self._detached(node))

    def _detached(self, node: Node | None) -> Node | None:
        """Return a copy that later changes to the original do not reach."""
        if not isinstance(node, Folder):
            return node
        self._count_folder()
        copies = ((name, self._detached(child)) for name, child in node.children.items())
        return Folder({name: copy for name, copy in copies if copy}, node.origin)

    def _without_links(self, path: str, depth: int) -> Node | None:
        node = self.follow(path)
        if not isinstance(node, Folder) or depth > limits.FOLDER_DEPTH:
            return node
        self._count_folder()
        copies = ((n, self._without_links(f"{path}/{n}", depth + 1)) for n in node.children)
        return Folder({name: copy for name, copy in copies if copy}, node.origin)

    def _count_folder(self) -> None:
        self._folders_copied += 1
        if self._folders_copied > _MAX_FOLDERS:
            raise TooMuch

    def _download(self, source: str, target: str, flags: str) -> None:
        node: Node | None = self._tree
        for name in source.split("/"):
            node = node.children.get(name) if isinstance(node, Folder) else None
        if not isinstance(node, File):
            raise _not_in_repository(source)
        if "p" not in flags and not self.is_folder(parent(target)):
            raise _no_folder(parent(target))
        if self.is_folder(target):
            raise Failure(f"{shown(target)} is a folder", "give the file's name too")
        self._write(target, node._replace(executable=False))

    def _write(self, path: str, node: Node) -> None:
        self._put(path, node)
        self.written.append(posixpath.normpath(path))

    def _put(self, path: str, node: Node | None) -> None:
        if path.count("/") > limits.FOLDER_DEPTH:
            raise TooMuch
        try:
            self.disk.put(self._real(path), node)
        except Rejected:
            file = next((s for s in lineage(path) if self.node(s)), path)
            raise Failure(f"{shown(file)} is no folder to write in", "correct the path") from None

    def _real(self, path: str) -> str:
        return posixpath.normpath(self._root + path)


class TooMuch(Exception):
    """The lines make more folders than we simulate."""


def shown(path: str) -> str:
    """Return the path as a README would spell it."""
    path = posixpath.normpath(literal(path))
    return "~" + path[len(HOME) :] if within(path, HOME) else path.removeprefix(f"{PROJECT}/")


def _no_folder(folder: str) -> Failure:
    fix = f"put `mkdir -p {shown(folder)}` before it"
    return Failure(f"no line before it makes the folder {shown(folder)}", fix)


def _not_in_repository(path: str) -> Failure:
    return Failure(f"a clone of the repository has no {path}", "correct the path", path)
