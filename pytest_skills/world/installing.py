"""Installing a world's folder as from a git host, with a simulated installer."""

import os
import shutil
from pathlib import Path

from pytest_skills.base.paths import basename, lineage, parent
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.checkout import Commit
from pytest_skills.discovery.disk import Disk, Kind
from pytest_skills.discovery.file_tree import File, Folder, Node, Symlink, walk
from pytest_skills.discovery.install import Install, Installer, InstallRequest
from pytest_skills.discovery.inventory import take_inventory
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.skill import SKILL_FILE


def simulate(installer: Installer, request: InstallRequest, folder: str, place: Place) -> Install:
    """The install, in memory, into the world at `place` as it is now."""
    disk = Disk(place.root)
    commit = Commit(disk, folder, place.show)
    return Install.run(installer, request, commit, place, existing=read_tree(disk, place.root))


def write_out(install: Install) -> None:
    """Make the world hold what the installer left."""
    changed = set(install.changed)
    for top in sorted(path for path in changed if changed.isdisjoint(lineage(parent(path)))):
        # What is replaced may be the origin of its own replacement.
        partial, node = f"{install.place.root}/.partial", install.disk.node(top)
        for path, each in walk(node, partial) if node else ():
            _write(install, path, each)
        if os.path.isdir(top) and not os.path.islink(top):
            shutil.rmtree(top)
        Path(top).unlink(missing_ok=True)
        if node:
            os.makedirs(parent(top), exist_ok=True)
            os.rename(partial, top)


def left_out(install: Install) -> dict[str, Problem]:
    """Why each skill of the source that did not arrive did not."""
    disk = install.commit.disk
    inventory = take_inventory(disk, install.commit.top)
    return {
        f"{parent(file)}/{SKILL_FILE}": install.why_missing(
            [f"{folder}/{basename(file)}" for folder in inventory.aliases(parent(file))]
        )
        for file in inventory.skill_files
        if not install.copies(disk.resolve(file))
    }


def read_tree(disk: Disk, folder: str) -> Folder:
    """What is on the real disk. The files' bytes are read when they are needed."""
    tree = Folder()
    for name, kind in disk.entries(folder).items():
        path = f"{folder}/{name}"
        if kind is Kind.FOLDER:
            tree.children[name] = read_tree(disk, path)
        elif kind is Kind.LINK:
            tree.children[name] = Symlink(os.readlink(path))
        elif kind is Kind.FILE:
            tree.children[name] = File(path, executable=bool(os.stat(path).st_mode & 0o100))
    return tree


def _write(install: Install, path: str, node: Node) -> None:
    if isinstance(node, Folder):
        os.mkdir(path)
    elif isinstance(node, Symlink):
        os.symlink(node.target, path)
    else:
        if node.origin and node.content is None:
            shutil.copyfile(node.origin, path)
        else:
            Path(path).write_bytes(install.disk.bytes_of(node))
        os.chmod(path, 0o755 if node.executable else 0o644)
