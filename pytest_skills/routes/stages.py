"""The stage in memory, on which simulated clients are started."""

from itertools import count

from pytest_skills.discovery.disk import Disk, Readings
from pytest_skills.discovery.place import Place

_NUMBERS = count()


class MemoryStage:
    """It copies nothing: a source is read where it lies, and each file once for all clients."""

    def __init__(
        self,
        sources: Disk | None = None,
        project: str | None = None,
        *,
        readings: Readings | None = None,
    ) -> None:
        """Messages spell paths from `project`. Without `sources`, only `write` can be used."""
        # No real folder has such a name, and stages that share `sources` share its listings.
        root = f"/\x01{next(_NUMBERS)}"
        self.disk = sources.widened(root) if sources else Disk(root, readings=readings)
        self._own = Place(root, f"{root}/home", f"{root}/project", f"{root}/project")
        self.place = self._own._replace(project=project) if project else self._own

    def write(self, path: str, content: bytes) -> None:
        self.disk.imagine(self._own.path(path), content)

    def expose(self, source: str) -> str:
        return source
