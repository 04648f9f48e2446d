"""Make a folder a copy of a selection, writing only what differs since the last time."""

import os
import shutil
import stat
import sys
from dataclasses import dataclass
from pathlib import Path

from pytest_skills.base import limits
from pytest_skills.scratch import git_copy
from pytest_skills.scratch.bulk import fits
from pytest_skills.scratch.folder import remove_tree
from pytest_skills.scratch.selection import DEPENDENCY_CACHES, Selection, is_generated

_DEPENDENCY_STORES = frozenset({".pnpm", ".store", ".bun"})
# A node_modules within both bounds is copied. A larger one is linked, package by package.
_DEPENDENCY_ENTRIES = 30_000
_DEPENDENCY_BYTES = 256 * limits.MIB

# For each path of the original, the states in which it and its copy were left.
Record = dict[str, object]


@dataclass
class Copier:
    """Each method returns whether its `target` belongs in the copy."""

    selection: Selection
    # None for a new copy that serves only once.
    record: Record | None = None

    def folder(self, source: str, target: str, depth: int = 0, installed: bool = False) -> bool:
        entries = listing(source)
        if depth and not installed and is_generated(entries):
            return False
        unwanted = _make_folder(target)
        for entry in entries:
            if self.selection.leaves_out(entry):
                continue
            destination = os.path.join(target, entry.name)
            if entry.name == ".git":
                is_kept = self.repository(Path(entry), Path(destination))
            elif entry.name == "node_modules" and not installed and os.path.isdir(entry):
                is_kept = self.dependencies(entry.path, destination)
            else:
                is_kept = self.entry(entry, destination, depth, installed)
            if is_kept:
                unwanted.discard(destination)
        _remove(*unwanted)
        return True

    def entry(
        self, entry: os.DirEntry[str], target: str, depth: int = 0, installed: bool = False
    ) -> bool:
        try:
            if _is_link(entry):
                return _link(self.selection.link_text(entry.path), target, entry.path)
            if entry.is_dir():
                is_shallow = depth < limits.FOLDER_DEPTH
                return is_shallow and self.folder(entry.path, target, depth + 1, installed)
            return entry.is_file() and self.file(entry.path, target)
        except (PermissionError, FileNotFoundError):
            # Unreadable, or removed meanwhile. If a skill needs it, it is reported as lost.
            return False

    def file(self, source: str, target: str) -> bool:
        if self.record is None:
            _copy_file(source, target)
        elif self.record.get(source) != (_state(source), _state(target)):
            _remove(target)
            _copy_file(source, target)
            self.record[source] = (_state(source), _state(target))
        return True

    def repository(self, source: Path, target: Path) -> bool:
        def states() -> object:
            parts = [*git_copy.parts(source), target]
            return sorted(_state(path) for part in parts for path in (part, *part.rglob("*")))

        if self.record is None:
            git_copy.copy_repository(source, target)
        elif self.record.get(str(source)) != states():
            _remove(str(target))
            git_copy.copy_repository(source, target)
            self.record[str(source)] = states()
        return True

    def dependencies(self, source: str, target: str) -> bool:
        """As much of the node_modules `source` as the selection asks for."""
        wanted = self.selection.dependencies
        whole = wanted == "all" and fits(
            source, _DEPENDENCY_ENTRIES, _DEPENDENCY_BYTES, DEPENDENCY_CACHES
        )
        return wanted != "none" and self.modules(source, target, whole)

    def modules(self, source: str, target: str, whole: bool) -> bool:
        """A node_modules of our own, so that caches and new packages land in the copy."""
        unwanted = _make_folder(target)
        for entry in listing(source):
            destination = os.path.join(target, entry.name)
            if entry.name in DEPENDENCY_CACHES or self.selection.leaves_out(entry):
                continue
            if _is_link(entry):
                is_kept = self.entry(entry, destination)
            elif entry.name.startswith("@") and entry.is_dir():
                is_kept = self.modules(entry.path, destination, whole)
            elif self.selection.dependencies == "siblings":
                continue
            elif entry.name in _DEPENDENCY_STORES:
                is_kept = self.modules(entry.path, destination, whole)
            elif whole or entry.name.startswith(".") or not entry.is_dir():
                is_kept = self.entry(entry, destination, installed=True)
            else:
                is_kept = _link(entry.path, destination, entry.path)
            if is_kept:
                unwanted.discard(destination)
        _remove(*unwanted)
        return True


def listing(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except (PermissionError, FileNotFoundError):
        return []


def _copy_file(source: str, target: str) -> None:
    status = os.stat(source)
    shutil.copyfile(source, target)
    os.chmod(target, status.st_mode | 0o200)
    os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))


def _state(path: str | Path) -> tuple[int, ...]:
    try:
        found = os.lstat(path)
    except FileNotFoundError:
        return ()
    return found.st_mode, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def _is_real_folder(path: str) -> bool:
    found = os.lstat(path)
    return stat.S_ISDIR(found.st_mode) and not getattr(found, "st_reparse_tag", 0)


def _make_folder(path: str) -> set[str]:
    """Returns the paths that are in it already."""
    if os.path.lexists(path) and _is_real_folder(path):
        os.chmod(path, 0o755)
        return {entry.path for entry in listing(path)}
    _remove(path)
    os.makedirs(path)
    return set()


def _remove(*paths: str) -> None:
    for path in filter(os.path.lexists, paths):
        if _is_real_folder(path):
            remove_tree(Path(path))
        else:
            if sys.platform == "win32" and not os.path.islink(path) and os.path.isfile(path):
                os.chmod(path, stat.S_IWRITE)
            os.unlink(path)


def _link(text: str, link: str, original: str) -> bool:
    if not os.path.islink(link) or os.readlink(link) != text:
        _remove(link)
        make_link(text, link, original)
    return True


def _is_link(entry: os.DirEntry[str]) -> bool:
    if sys.platform == "win32" and entry.is_dir():
        return bool(entry.stat(follow_symlinks=False).st_reparse_tag)
    return entry.is_symlink()


def make_link(text: str, link: str, original: str) -> None:
    if sys.platform != "win32":
        os.symlink(text, link)
        return
    try:
        os.symlink(text, link, target_is_directory=os.path.isdir(original))
    except OSError:
        # Without the right to make links, a junction still serves for a folder.
        import _winapi

        if os.path.isdir(original):
            target = os.path.normpath(os.path.join(os.path.dirname(link), text))
            os.makedirs(target, exist_ok=True)
            _winapi.CreateJunction(target, link)
        else:
            shutil.copyfile(original, link)
