"""Bringing a real folder into a world, as its project."""

import os
import posixpath
from pathlib import Path

from pytest_skills.base import commit, limits
from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import lineage, parent, posix, within
from pytest_skills.world.tree import Tree


def copy_into(world: Tree, folder: Path) -> set[str]:
    """Write what a commit of `folder` would hold. Gives the paths made, folders included."""
    __tracebackhide__ = True
    if not os.path.isdir(folder):
        raise SkillsError(f'"{folder}" cannot be copied: it is not a folder')
    source, project = posix(os.path.realpath(folder)), world.place.project
    entries = _within_limits(source, world.place.root)
    # Links last: Windows must know whether each leads to a folder.
    for entry in sorted(entries, key=lambda entry: entry.kind == "link"):
        path = f"{project}/{entry.path}"
        if entry.kind == "submodule":
            world.folder(path)
        elif entry.kind == "link":
            world.symlink(path, _kept_inside(world.place.root, path, entry.target))
        else:
            world.copy_file(path, f"{source}/{entry.path}", executable=entry.kind == "executable")
    return {f"{project}/{step}" for entry in entries for step in lineage(entry.path)}


def _within_limits(source: str, root: str) -> list[commit.Entry]:
    """All are listed before any is copied, so that a refusal is quick."""
    __tracebackhide__ = True
    entries, size = [], 0
    for entry in commit.entries(source):
        # pytest's temporary folder may be in the project.
        if within(f"{source}/{entry.path}", root):
            continue
        entries.append(entry)
        size += entry.size
        if size > limits.COPY_BYTES or len(entries) > limits.COPY_FILES:
            limit = f"{limits.megabytes(limits.COPY_BYTES)} or {limits.COPY_FILES:,} files"
            raise SkillsError(
                f'"{source}" cannot be copied: it passes the limit of {limit};'
                " copy a folder of it, or have git ignore what is generated"
            )
    return entries


def _kept_inside(root: str, link: str, target: str) -> str:
    """Where the link would lead if the world were the whole disk."""
    inside = posixpath.normpath(posixpath.join(parent(link[len(root) :]) or "/", target))
    return root + inside
