"""Every skill in a source tree, whether or not a client would find it."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pytest_skills.base import limits
from pytest_skills.base.paths import basename, lineage, parent, within
from pytest_skills.discovery.disk import Disk, Kind
from pytest_skills.discovery.skill import SKILL_FILE

_NEVER_ENTERED = frozenset({".git", ".hg", ".svn", "__pycache__", ".mypy_cache", ".pytest_cache"})
_DEPENDENCY_FOLDERS = frozenset({"node_modules", "site-packages"})
_IN_DEPENDENCIES = ("skills", ".agents/skills", ".claude/skills")
_MAX_ALIASES = 32
_LIKE_A_SKILL_FILE = re.compile(r"skills?\.md|skill\.md\.txt|.+\.skill\.md", re.IGNORECASE)
# In each folder that holds our copies, since the temporary folder may lie inside the project.
SCRATCH_MARK = ".pytest-skills-scratch"


@dataclass
class Inventory:
    """All paths are real: the walk follows no link."""

    # SKILL.md in any letter case, links to one included.
    skill_files: list[str] = field(default_factory=list)
    # Files whose name is nearly SKILL.md. They may be in the other lists too.
    near_names: list[str] = field(default_factory=list)
    # Markdown files directly in a folder called skills.
    loose_pages: list[str] = field(default_factory=list)
    in_dependencies: list[str] = field(default_factory=list)
    # A folder to the links that lead to it.
    links: dict[str, list[str]] = field(default_factory=dict)
    broken_links: list[str] = field(default_factory=list)
    # Files that the caller asked to have noted.
    noted: list[str] = field(default_factory=list)
    not_entered: list[str] = field(default_factory=list)

    def aliases(self, folder: str) -> list[str]:
        """`folder`, then the other paths that lead to it through links."""
        aliases = [folder]
        for alias in aliases if self.links else ():
            for step in lineage(alias):
                for link in self.links.get(step, ()):
                    other = link + alias[len(step) :]
                    if other not in aliases and len(aliases) < _MAX_ALIASES:
                        aliases.append(other)
        return aliases


def take_inventory(disk: Disk, root: str, noting: tuple[str, ...] = ()) -> Inventory:
    """`noting` holds endings of file names."""
    inventory = Inventory()
    folders = [(root, 0)]
    while folders:
        folder, depth = folders.pop()
        entries = disk.entries(folder)
        if folder in disk.unlistable or depth > limits.FOLDER_DEPTH:
            inventory.not_entered.append(folder)
            continue
        if depth and SCRATCH_MARK in entries:
            continue
        if depth and ("pyvenv.cfg" in entries or "conda-meta" in entries):
            inventory.in_dependencies += _in_environment(disk, folder)
            continue
        for name, kind in entries.items():
            path = f"{folder}/{name}"
            if name != SKILL_FILE and _LIKE_A_SKILL_FILE.fullmatch(name) and disk.is_file(path):
                inventory.near_names.append(path)
            if kind is Kind.FOLDER:
                if name in _DEPENDENCY_FOLDERS:
                    inventory.in_dependencies += _in_packages(disk, path)
                elif name not in _NEVER_ENTERED:
                    folders.append((path, depth + 1))
            elif name == SKILL_FILE or (name.lower() == "skill.md" and SKILL_FILE not in entries):
                inventory.skill_files.append(path)
            elif kind is Kind.LINK and not disk.is_file(path):
                _note_link(disk, inventory, path)
            elif name.endswith(".md") and folder.endswith("/skills"):
                inventory.loose_pages.append(path)
            elif name.endswith(noting):
                inventory.noted.append(path)
    inventory.skill_files.sort()
    inventory.near_names.sort()
    inventory.noted.sort()
    return inventory


def _note_link(disk: Disk, inventory: Inventory, link: str) -> None:
    if not disk.exists(link):
        inventory.broken_links.append(link)
    elif not within(link, target := disk.resolve(link)):
        inventory.links.setdefault(target, []).append(link)


def _in_environment(disk: Disk, folder: str) -> Iterator[str]:
    for library in [f"{folder}/Lib", *disk.subfolders(f"{folder}/lib")]:
        yield from _in_packages(disk, f"{library}/site-packages")


def _in_packages(disk: Disk, folder: str) -> Iterator[str]:
    """Only the usual places, since these folders can hold 100,000 files."""
    for name in disk.listing(folder):
        if name.startswith("@"):
            yield from _in_packages(disk, f"{folder}/{name}")
            continue
        for place in _IN_DEPENDENCIES:
            skills = f"{folder}/{name}/{place}"
            # A linked package is a workspace member, which the walk reaches by itself.
            if os.access(skills, os.F_OK) and _is_installed(disk.resolve(skills)):
                files = (f"{skill}/{SKILL_FILE}" for skill in disk.subfolders(skills))
                yield from filter(disk.is_file, files)


def _is_installed(path: str) -> bool:
    return any(basename(step) in _DEPENDENCY_FOLDERS for step in lineage(parent(path)))
