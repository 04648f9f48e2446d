"""What a partial checkout hides: the commit holds it, and the disk does not."""

import os
import re
import shutil
from collections.abc import Iterator
from functools import cached_property
from weakref import WeakKeyDictionary, proxy

from pytest_skills.base import git
from pytest_skills.base.paths import basename, lineage, within
from pytest_skills.base.records import NotChecked
from pytest_skills.discovery.git import git_folder
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.samples import why_passed_over

HIDDEN_FOLDER = "absent folder"
HIDDEN_FILE = "absent file"
_SPARSE = "that the sparse checkout leaves out", "run: git sparse-checkout disable"
_SUBMODULE = "of a submodule that is not checked out", "run: git submodule update --init"
_MANIFEST = (
    "that the sparse checkout leaves out, and with it any loss of a skill that it may list",
    _SPARSE[1],
)
_NO_GIT = (
    "whose index and ignore rules could not be read, since git is not on PATH",
    "install git to check what a commit would hold",
)


class Hidden:
    """The parts of a repository that are not checked out."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository

    def covers(self, path: str) -> bool:
        """Return whether `path` is missing only because the checkout is partial, or may be."""
        path = self._repository.disk.resolve(path)
        return path in self._sparse_paths or any(within(path, top) for top in self.submodules)

    def not_checked(self) -> Iterator[NotChecked]:
        """Yield each topmost hidden path in the folder under test, and a missing git."""
        repository = self._repository
        if repository.disk.exists(f"{repository.top}/.git") and not shutil.which("git"):
            yield NotChecked(repository.show(repository.top), *_NO_GIT, "git repository")
        paths, files = self._sparse_paths, set(self.sparse_files)
        topmost = sorted(path for path in paths if path.rpartition("/")[0] not in paths)
        for why, hidden in ((_SPARSE, topmost), (_SUBMODULE, self.submodules)):
            for path in hidden:
                if within(path, repository.root):
                    is_file = path in files and path not in repository.submodules
                    kind = HIDDEN_FILE if is_file else HIDDEN_FOLDER
                    yield NotChecked(repository.show(path), *why, kind)
        for file, top in self.manifests.items():
            if repository.disk.exists(top) and (
                within(top, repository.root) or within(repository.root, top)
            ):
                yield NotChecked(repository.show(file), *_MANIFEST, "manifest")

    @cached_property
    def manifests(self) -> dict[str, str]:
        """Each hidden catalog or plugin manifest, with the folder that it describes."""
        repository, top = self._repository, self._repository.top
        return {
            file: top + re.sub(r"(/\.[^/]+(/plugins?)?)?/[^/]+\Z", "", file[len(top) :], count=1)
            for file in self.sparse_files
            if basename(file) in repository.manifest_names
            and not why_passed_over(repository.relative(file))
        }

    @cached_property
    def submodules(self) -> list[str]:
        """The folders of the submodules that are not checked out."""
        disk = self._repository.disk
        folders = self._repository.submodules
        return [folder for folder in folders if disk.is_folder(folder) and not disk.listing(folder)]

    @cached_property
    def sparse_files(self) -> list[str]:
        """The tracked files that a sparse checkout keeps off the disk."""
        top = self._repository.top
        folder = git_folder(self._repository.disk, top)
        # Most checkouts are whole, and this saves them a call to git.
        if folder is None or not os.path.exists(f"{folder}/info/sparse-checkout"):
            return []
        skipped = (f"{top}/{line[2:]}" for line in git.paths(top, "-t") if line.startswith("S "))
        return [file for file in skipped if not os.path.lexists(file)]

    @cached_property
    def _sparse_paths(self) -> set[str]:
        """Those files, and each missing folder above them."""
        paths: set[str] = set()
        for file in self.sparse_files:
            for step in lineage(file):
                if step in paths or os.path.lexists(step):
                    break
                paths.add(step)
        return paths


_HIDDEN: WeakKeyDictionary[Repository, Hidden] = WeakKeyDictionary()


def hidden_in(repository: Repository) -> Hidden:
    """Return what the repository's checkout hides, for which git is asked at most once."""
    if repository not in _HIDDEN:
        _HIDDEN[repository] = Hidden(proxy(repository))
    return _HIDDEN[repository]
