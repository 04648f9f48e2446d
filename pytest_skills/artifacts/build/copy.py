"""Copy what a build needs, so that nothing it writes reaches the user's tree."""

import os
import shutil
import sys
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Literal

from pytest_skills.artifacts.build.git_copy import copy_repository
from pytest_skills.artifacts.build.scratch import Scratch
from pytest_skills.artifacts.find import npm_members, repository_of
from pytest_skills.artifacts.model import Package
from pytest_skills.base import git, limits

# How much of each node_modules a build needs. `siblings` is only its links.
Dependencies = Literal["none", "siblings", "all"]

# A folder that holds one of these is a virtual environment or a tool's cache.
GENERATED_SIGNS = frozenset({"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"})
_GENERATED = frozenset({"__pycache__", ".pdm-build", ".tox", ".nox"})
_BUILD_OUTPUT = ("lib", "bdist", "temp", "CMakeCache")

_DEPENDENCY_CACHES = frozenset({".cache", ".tmp", ".vite", ".vite-temp", ".vitest"})
_DEPENDENCY_STORES = frozenset({".pnpm", ".store", ".bun"})
# A node_modules within both bounds is copied. A larger one is linked, package by package.
_SMALL_ENTRIES = 500
_SMALL_BYTES = 16 * limits.MIB


@dataclass(frozen=True)
class Copy:
    original: Path
    top: Path

    def of(self, path: Path) -> Path:
        """Where a folder of the user's tree is in the copy."""
        return self.top / path.resolve().relative_to(self.original)


def copy_repository_of(
    package: Package, scratch: Scratch, dependencies: Dependencies, out: Path
) -> Copy:
    """Copy the repository around `package`, or its workspace where there is none."""
    workspace = _real_workspace(package)
    top = repository_of(workspace) or workspace
    if Path(os.path.realpath(os.path.expanduser("~"))).is_relative_to(top):
        top = workspace  # A repository of dotfiles is not the package's.
    copy = Copy(top, scratch.folder / "tree" / top.name)
    left_out = [scratch.folder, out.resolve(), *_stale_build(package)]
    if top != workspace:
        left_out += _ignored_beside(workspace, top)
    _Copier(copy, top, dependencies, set(map(str, left_out))).folder(str(top), str(copy.top), 0)
    return copy


def copy_member(package: Package, scratch: Scratch, dependencies: Dependencies, out: Path) -> Copy:
    """Copy only what a packer that runs no scripts reads, however large the workspace is."""
    top, folder = _real_workspace(package), package.folder.resolve()
    copy = Copy(top, scratch.folder / "tree" / top.name)
    left_out = {str(path) for path in (scratch.folder, out.resolve(), folder / ".git")}
    copier = _Copier(copy, folder, dependencies, left_out)
    copier.folder(str(folder), str(copy.of(folder)), 0)
    above = [parent for parent in folder.parents if parent.is_relative_to(top)]
    for other in {*above, *(member.resolve() for member in npm_members(top))}:
        if other.is_relative_to(top) and not other.is_relative_to(folder):
            target = copy.of(other)
            target.mkdir(parents=True, exist_ok=True)
            for entry in _listing(str(other)):
                is_wanted = entry.name == "package.json" or (
                    other in above and entry.name != ".git"
                )
                if is_wanted and os.path.isfile(entry):
                    copier.entry(entry, str(target / entry.name), 0, installed=False)
    return copy


def _real_workspace(package: Package) -> Path:
    """With links resolved, and widened for a member that lies outside it."""
    return Path(os.path.commonpath([package.workspace.resolve(), package.folder.resolve()]))


def replace_text(path: Path, text: str) -> None:
    """Rewrite a file of the copy, which may be a link to one outside it."""
    path.unlink()
    path.write_text(text, encoding="utf-8")


def _stale_build(package: Package) -> list[Path]:
    folder = package.folder.resolve()
    if package.ecosystem != "python":
        return []
    stale = [] if _is_unpacked_scm_sdist(package) else _egg_infos(package)
    build = folder / "build"
    is_output = any(path.name.split(".")[0] in _BUILD_OUTPUT for path in build.glob("*"))
    if is_output and not git.paths(str(folder), "build"):
        stale.append(build)
    return stale


def _egg_infos(package: Package) -> list[Path]:
    roots = {package.folder, *(folder.parent for folder in package.import_packages)}
    return [path for root in roots for path in root.resolve().glob("*.egg-info")]


def _is_unpacked_scm_sdist(package: Package) -> bool:
    """There the egg-info is the only record of the files that git listed."""
    if not (package.folder / "PKG-INFO").is_file():
        return False
    return b"setuptools_scm" in package.manifest.read_bytes().replace(b"-", b"_")


def _ignored_beside(workspace: Path, top: Path) -> list[Path]:
    """What git ignores in the rest of the repository, which can be any size."""
    listing = ("--others", "--ignored", "--exclude-standard", "--directory")
    return [
        path
        for path in (top / name for name in git.paths(str(top), *listing))
        if path.name != "node_modules"
        and not path.is_relative_to(workspace)
        and not workspace.is_relative_to(path)
    ]


def has_text_name(name: str) -> bool:
    """Whether an archive can hold this name: bytes that are not UTF-8 decode to surrogates."""
    return name.isascii() or not any("\udc80" <= char <= "\udcff" for char in name)


@dataclass
class _Copier:
    copy: Copy
    # The part of the original that is copied whole.
    scope: Path
    dependencies: Dependencies
    left_out: set[str]

    def folder(self, source: str, target: str, depth: int, installed: bool = False) -> None:
        entries = _listing(source)
        if depth and any(entry.name in GENERATED_SIGNS for entry in entries):
            return
        os.makedirs(target, exist_ok=True)
        for entry in entries:
            if entry.path in self.left_out or entry.name in _GENERATED:
                continue
            destination = os.path.join(target, entry.name)
            if entry.name == ".git":
                copy_repository(Path(entry), Path(destination))
            elif entry.name == "node_modules" and not installed and os.path.isdir(entry):
                if self.dependencies != "none":
                    whole = self.dependencies == "all" and _is_small(entry.path)
                    self.node_modules(entry.path, destination, whole)
            else:
                self.entry(entry, destination, depth, installed)

    def entry(self, entry: os.DirEntry[str], target: str, depth: int, installed: bool) -> None:
        try:
            if entry.is_symlink() or _is_junction(entry):
                self.link(entry.path, target)
            elif entry.is_dir():
                if depth < limits.FOLDER_DEPTH:
                    self.folder(entry.path, target, depth + 1, installed)
            elif entry.is_file():
                status = entry.stat()
                shutil.copyfile(entry.path, target)
                os.chmod(target, status.st_mode | 0o200)
                os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))
        except (PermissionError, FileNotFoundError):
            pass  # Unreadable, or removed meanwhile. If a skill needs it, it is reported as lost.

    def link(self, source: str, target: str) -> None:
        """A link to something that is copied leads to its copy, never back to the original."""
        text = os.readlink(source)
        scope = self.copy.top / self.scope.relative_to(self.copy.original)
        beside = os.path.relpath(os.path.dirname(target), scope)
        leaves = os.path.normpath(os.path.join(beside, text)).split(os.sep)[0] == os.pardir
        if leaves or os.path.isabs(text):
            real = Path(os.path.realpath(source))
            inside = real.is_relative_to(self.scope)
            text = str(scope / real.relative_to(self.scope) if inside else real)
        make_link(text, target, source)

    def node_modules(self, source: str, target: str, whole: bool) -> None:
        """A folder of our own, so that caches and new packages land in the copy."""
        os.makedirs(target, exist_ok=True)
        for entry in _listing(source):
            destination = os.path.join(target, entry.name)
            if entry.is_symlink() or _is_junction(entry):
                if entry.name not in _DEPENDENCY_CACHES:
                    self.link(entry.path, destination)
            elif entry.name.startswith("@") and entry.is_dir():
                self.node_modules(entry.path, destination, whole)
            elif self.dependencies == "siblings" or entry.name in _DEPENDENCY_CACHES:
                continue
            elif entry.name in _DEPENDENCY_STORES:
                self.node_modules(entry.path, destination, whole)
            elif whole or entry.name.startswith(".") or not entry.is_dir():
                self.entry(entry, destination, 0, installed=True)
            else:
                make_link(entry.path, destination, entry.path)


def _listing(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return [entry for entry in entries if has_text_name(entry.name)]
    except (PermissionError, FileNotFoundError):
        return []


def _is_small(folder: str) -> bool:
    pending, entries, size = [folder], 0, 0
    try:
        while pending:
            with os.scandir(pending.pop()) as listing:
                for entry in islice(listing, _SMALL_ENTRIES + 1):
                    entries += 1
                    size += entry.stat(follow_symlinks=False).st_size
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
            if entries > _SMALL_ENTRIES or size > _SMALL_BYTES:
                return False
    except OSError:
        return False
    return True


def _is_junction(entry: os.DirEntry[str]) -> bool:
    if sys.platform == "win32":
        return entry.is_dir() and bool(entry.stat(follow_symlinks=False).st_reparse_tag)
    return False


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
