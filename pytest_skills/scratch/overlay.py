"""On Linux, show a tree in the scratch folder without copying it, and divert what is written.

The mounts exist only in a namespace that the scratch's programs enter. A second overlay covers
the original's own path. It hides nothing, since our interpreter may lie in the project.
"""

import os
import shutil
import stat
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from pytest_skills.base import process
from pytest_skills.scratch import git_copy
from pytest_skills.scratch.folder import Scratch, remove_tree
from pytest_skills.scratch.selection import DEPENDENCY_CACHES, Selection, is_generated

_MOUNT = Path(__file__).with_name("mount_overlay.py")
# Pairs of an original and a temporary folder for which mounting has failed.
_refused: set[tuple[Path, Path]] = set()


class _Unsuitable(Exception):
    """An overlay would not behave as a copy does."""


def mount(selection: Selection, top: Path, scratch: Scratch) -> bool:
    """Make `top` show the selection until the scratch closes, if this system can."""
    original, nsenter = selection.original, shutil.which("nsenter")
    pair = (original, scratch.folder.parent)
    if sys.platform != "linux" or not nsenter or not scratch.may_overlay or pair in _refused:
        return False
    layers = scratch.folder / "overlay"
    try:
        if scratch.folder.is_relative_to(original) or _has_mounts_inside(original):
            raise _Unsuitable
        top.parent.mkdir(exist_ok=True)
        (layers / "tree" / top.name).mkdir(parents=True)
        for name in ("copy/upper", "copy/work", "original/upper", "original/work"):
            (layers / name).mkdir(parents=True)
        _Differences(selection, layers / "copy/upper").folder(str(original), is_top=True)
        _start(original, top, scratch, nsenter)
    except (_Unsuitable, OSError):
        _refused.add(pair)
        remove_tree(layers)
        return False
    return True


def _start(original: Path, top: Path, scratch: Scratch, nsenter: str) -> None:
    assert sys.platform == "linux"
    command: list[str | Path] = [sys.executable, "-IS", _MOUNT, original, scratch.folder, top.name]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with ExitStack() as stack:
        holder = stack.enter_context(process.started(command, env=None, cwd="/", **pipes))
        if not (holder.stdout and holder.stdout.readline()):
            raise _Unsuitable
        as_user = ("--user", "--preserve-credentials") if os.geteuid() else ()
        enter = (nsenter, f"--target={holder.pid}", "--mount", *as_user)
        root = f"/proc/{holder.pid}/root"
        trial = [*enter, f"--wd={root}{top}", "--", "/bin/sh", "-c", ":"]
        if process.run(trial, cwd="/", seconds=30).status != 0:
            raise _Unsuitable
        # Outside the namespace, this link gives the same path the same meaning.
        top.symlink_to(f"{root}{top}")
        scratch.copies.launcher = lambda cwd: [*enter, f"--wd={root}{cwd}", "--"]
        scratch.copies.closing.enter_context(stack.pop_all())


def _has_mounts_inside(folder: Path) -> bool:
    """An overlay would show those as empty."""
    prefix = os.fsencode(folder) + b"/"
    for special in b"\\ \t\n":
        prefix = prefix.replace(bytes([special]), b"\\%03o" % special)
    mounts = Path("/proc/self/mountinfo").read_bytes().split(b"\n")[:-1]
    return any(line.split(b" ")[4].startswith(prefix) for line in mounts)


@dataclass
class _Differences:
    """Writes to an upper layer all that sets the copy apart from the original."""

    selection: Selection
    upper: Path

    def folder(self, source: str, is_top: bool = False) -> None:
        assert sys.platform == "linux"
        with os.scandir(source) as listing:
            entries = list(listing)
        if not is_top and is_generated(entries):
            self.hide(source)
            return
        owner, user = os.stat(source), os.geteuid()
        if user and (owner.st_uid, owner.st_gid) != (user, os.getegid()):
            raise _Unsuitable  # The namespace knows no other owner, so nothing could be written.
        for entry in entries:
            if self.selection.leaves_out(entry):
                self.hide(entry.path)
            elif entry.name == ".git":
                self.repository(entry)
            elif entry.name == "node_modules" and os.path.isdir(entry):
                self.node_modules(entry)
            elif entry.is_symlink():
                self.link(entry.path)
            elif not (entry.is_dir() or entry.is_file()) or not os.access(entry, os.R_OK):
                self.hide(entry.path)
            elif entry.is_dir():
                self.folder(entry.path)

    def repository(self, entry: os.DirEntry[str]) -> None:
        source, target = Path(entry), self.place(entry.path)
        if not entry.is_dir(follow_symlinks=False):
            git_copy.copy_repository(source, target)
            return
        for path in (source / "hooks", *git_copy.locks(source)):
            self.hide(str(path))
        git_copy.write_config(source, target)

    def node_modules(self, folder: os.DirEntry[str]) -> None:
        if self.selection.dependencies == "none":
            self.hide(folder.path)
            return
        if folder.is_symlink():
            raise _Unsuitable  # What it leads to may lie outside the overlay.
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.name in DEPENDENCY_CACHES:
                    self.hide(entry.path)
                elif entry.is_symlink():
                    self.link(entry.path)
                elif entry.name.startswith("@") and entry.is_dir():
                    self.node_modules(entry)

    def link(self, source: str) -> None:
        text = self.selection.link_text(source)
        if text != os.readlink(source):
            self.place(source).symlink_to(text)

    def hide(self, source: str) -> None:
        assert sys.platform == "linux"
        os.mknod(self.place(source), stat.S_IFCHR, 0)

    def place(self, source: str) -> Path:
        target = self.upper / Path(source).relative_to(self.selection.original)
        target.parent.mkdir(parents=True, exist_ok=True)
        return target
