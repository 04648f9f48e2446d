"""The stage on disk, on which a real client can be started."""

import os
import shutil
from pathlib import Path

from pytest_skills.base.paths import posix, within
from pytest_skills.discovery.disk import Disk, Kind
from pytest_skills.discovery.place import Place
from pytest_skills.world.world import World

_READ_BY_CLIENTS = (".md", ".json", ".jsonc", ".toml", ".yaml")
_NOT_COPIED = ("node_modules", ".git", ".venv")


class RealStage:
    def __init__(self, sources: Disk, folder: Path) -> None:
        self.world = World(folder)
        self._sources = sources
        self._exposed: dict[str, str] = {}

    @property
    def place(self) -> Place:
        return self.world.place

    def write(self, path: str, content: bytes) -> None:
        self.world.file(path, content)

    def expose(self, source: str) -> str:
        if source not in self._exposed:
            path = f"/sources/{len(self._exposed)}/{Path(source).name}"
            self._copy(source, posix(self.world.folder(path)))
            if self._sources.exists(f"{source}/.git"):
                self.world.git_init(path)
            self._exposed[source] = self.place.path(path)
        return self._exposed[source]

    def _copy(self, source: str, target: str) -> None:
        """Copy what a client might read, with the links that stay inside."""
        disk, folders = self._sources, [source]
        for folder in folders:
            for name, kind in disk.entries(folder).items():
                path = f"{folder}/{name}"
                copy = Path(target + path[len(source) :])
                if kind is Kind.FOLDER and name not in _NOT_COPIED:
                    folders.append(path)
                elif kind is Kind.LINK and within(disk.link_target(path), source):
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    copy.symlink_to(os.path.relpath(disk.link_target(path), folder))
                elif kind is Kind.FILE and name.lower().endswith(_READ_BY_CLIENTS):
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(path, copy)
