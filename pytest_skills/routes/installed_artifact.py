"""An artifact installed in an empty project."""

from pathlib import Path

from pytest_skills.artifacts.installed_paths import InstalledPaths
from pytest_skills.artifacts.model import Built
from pytest_skills.base.paths import posix
from pytest_skills.base.records import ArtifactRecord
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.scan import Scan
from pytest_skills.world.world import World


class Installed:
    def __init__(self, built: Built, folder: Path) -> None:
        self.built = built
        self.artifact = built.artifact
        self.file_name = built.artifact.path.name
        world = World(folder)
        self.place = world.place
        # The folder that the artifact's own paths start from.
        self.folder = posix(world.install(built.artifact))
        self._paths = InstalledPaths(built.artifact, self.folder)
        self.disk = Disk(world.place.root)
        self._scans: dict[str, Scan] = {}

    def scan(self, consumer: Client) -> Scan:
        """The world is on disk, so a real consumer can be asked about the same one."""
        if str(consumer) not in self._scans:
            self._scans[str(consumer)] = Scan.run(consumer, self.place, self.disk)
        return self._scans[str(consumer)]

    def record(self) -> ArtifactRecord:
        artifact = self.artifact
        return ArtifactRecord(self.file_name, artifact.name, artifact.version, [*self.built.notes])

    def inside(self, path: str) -> str:
        return self._paths.inside(path)

    def locate(self, inside: str) -> str:
        return self._paths.locate(inside)
