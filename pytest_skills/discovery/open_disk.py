"""The disk of a person's own machine, on which links and settings may lead anywhere."""

import os

from pytest_skills.base.paths import basename, is_rooted, lineage, parent, posix, within
from pytest_skills.discovery.disk import Disk, Kind


class OpenDisk(Disk):
    """Every absolute path can be read, but a search upwards still ends at the roots."""

    def holds(self, path: str) -> bool:
        return is_rooted(path)

    def upward(self, path: str) -> list[str]:
        return [step for step in lineage(path) if any(within(step, root) for root in self.roots)]

    def find(self, path: str, hops: int = 0) -> tuple[str, Kind] | None:
        is_top_folder = path.count("/") == 1 and not path.endswith("/") and self.holds(path)
        if is_top_folder and path not in self._found and os.path.isdir(path):
            self._found[path] = posix(os.path.realpath(path)), Kind.FOLDER
        return super().find(path, hops)

    def without(self, files: list[str]) -> "OpenDisk":
        """Return this disk as it would be if the files, whose folders are resolved, were gone."""
        disk = OpenDisk(*self.roots, readings=self.readings)
        disk._entries, disk._contents = dict(self._entries), self._contents
        for file in files:
            entries = disk.entries(parent(file))
            kept = {name: kind for name, kind in entries.items() if name != basename(file)}
            disk._entries[parent(file)] = kept
        return disk
