"""Give a package's build a scratch copy of what it needs."""

import os
from dataclasses import replace
from pathlib import Path

from pytest_skills.artifacts import unused_files
from pytest_skills.artifacts.find import npm_members, repository_of
from pytest_skills.artifacts.model import Package
from pytest_skills.scratch import bulk, overlay, shared_copy
from pytest_skills.scratch.copier import Copier, listing
from pytest_skills.scratch.copy import Copy, new_copy
from pytest_skills.scratch.folder import Scratch
from pytest_skills.scratch.selection import Dependencies, Selection, has_text_name, ignored_beside


def copy_repository_of(
    package: Package, scratch: Scratch, dependencies: Dependencies, out: Path
) -> Copy:
    """Copy the repository around `package`, or its workspace where there is none."""
    workspace = _real_workspace(package)
    top = repository_of(workspace) or workspace
    if Path(os.path.realpath(os.path.expanduser("~"))).is_relative_to(top):
        top = workspace  # A repository of dotfiles is not the package's.
    is_first = not scratch.copies.count
    copy = new_copy(top, scratch)
    left_out = [scratch.folder, out.resolve(), *unused_files.stale_build(package)]
    if top != workspace:
        left_out += ignored_beside(workspace, top)
    selection = Selection(top, top, dependencies, frozenset(map(str, left_out)))
    is_alone = package.folder.resolve() == top
    is_quick_to_copy = is_alone and dependencies != "all" and bulk.is_small(top)
    if is_first and not is_quick_to_copy and overlay.mount(selection, copy.top, scratch):
        return copy
    if not is_quick_to_copy:
        selection = _without_bulk(selection, package, scratch)
    shared_copy.fill(selection, copy.top, scratch, keep=not is_alone)
    return copy


def copy_member(package: Package, scratch: Scratch, dependencies: Dependencies, out: Path) -> Copy:
    """Copy only what a packer that runs no scripts reads, however large the workspace is."""
    top, folder = _real_workspace(package), package.folder.resolve()
    copy = new_copy(top, scratch)
    left_out = frozenset(map(str, (scratch.folder, out.resolve(), folder / ".git")))
    copier = Copier(_without_bulk(Selection(top, folder, dependencies, left_out), package, scratch))
    copier.folder(str(folder), str(copy.of(folder)))
    above = [parent for parent in folder.parents if parent.is_relative_to(top)]
    for other in {*above, *(member.resolve() for member in npm_members(top))}:
        if other.is_relative_to(top) and not other.is_relative_to(folder):
            target = copy.of(other)
            target.mkdir(parents=True, exist_ok=True)
            for entry in listing(str(other)):
                is_wanted = entry.name == "package.json" or (other in above and _is_setting(entry))
                if is_wanted and os.path.isfile(entry):
                    copier.entry(entry, str(target / entry.name))
    return copy


def _is_setting(entry: os.DirEntry[str]) -> bool:
    """Whether a packer might read this entry of a folder above the package."""
    if entry.name == ".git" or not has_text_name(entry.name) or not os.path.isfile(entry):
        return False
    return "lock" in entry.name or bulk.is_small(Path(entry))


def _without_bulk(selection: Selection, package: Package, scratch: Scratch) -> Selection:
    unused = unused_files.unused(selection, package)
    scratch.copies.too_large += map(package.shown, unused)
    return replace(selection, left_out=selection.left_out | set(map(str, unused)))


def _real_workspace(package: Package) -> Path:
    """With links resolved, and widened for a member that lies outside it."""
    return Path(os.path.commonpath([package.workspace.resolve(), package.folder.resolve()]))
