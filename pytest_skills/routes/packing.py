"""Getting each package's artifact, built or given, once for a run."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING

from pytest_skills.artifacts.model import Artifact, Built, Package
from pytest_skills.base.process import Children
from pytest_skills.settings.options import CheckOptions, NewFolder

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

    from pytest_skills.artifacts.builds import Builds
    from pytest_skills.routes.installed_artifact import Installed

# A package to pack, or an artifact that was given.
Source = Package | Artifact

_MAX_PACKERS = 8


class Packing:
    def __init__(
        self, options: CheckOptions, new_folder: NewFolder, builds_folder: NewFolder
    ) -> None:
        """`builds_folder` gives the one that the run's processes share."""
        self._options = options
        self._new_folder = new_folder
        self._builds_folder = builds_folder
        self._children = Children()
        self._started: dict[Source, Future[Built]] = {}
        self._installed: dict[Source, Installed] = {}

    def build(self, sources: Iterable[Source]) -> None:
        """Build these in parallel, and wait for all. A failure is kept for `installed`."""
        for source in sources:
            if source not in self._started:
                self._started[source] = self._pool.submit(self._build, source, self._builds)
        if self._started:
            # While the packers work.
            from concurrent.futures import wait

            import pytest_skills.routes.installed_artifact  # noqa: F401

            wait(self._started.values())

    def built(self, source: Source) -> Built:
        """Return its artifact. Raises CouldNotCheck."""
        self.build([source])
        return self._started[source].result()

    def installed(self, source: Source) -> Installed:
        """Its artifact in an empty project. Raises CouldNotCheck."""
        if source not in self._installed:
            built = self.built(source)
            from pytest_skills.routes.installed_artifact import Installed

            self._installed[source] = Installed(built, self._new_folder())
        return self._installed[source]

    def close(self) -> None:
        self._children.stop()
        if "_pool" in vars(self):
            self._pool.shutdown(cancel_futures=True)

    @cached_property
    def _pool(self) -> ThreadPoolExecutor:
        from concurrent.futures import ThreadPoolExecutor

        workers = min(_MAX_PACKERS, os.cpu_count() or 1)
        return ThreadPoolExecutor(workers, initializer=self._children.own_thread)

    @cached_property
    def _builds(self) -> Builds:
        from pytest_skills.artifacts.builds import Builds

        return Builds(
            self._builds_folder(), self._options.settings.build, self._options.build_folder
        )

    def _build(self, source: Source, builds: Builds) -> Built:
        from pytest_skills.artifacts.pack import wheel_from_sdist

        if isinstance(source, Package):
            return builds.get(source)
        if source.kind == "sdist":
            return Built(wheel_from_sdist(source, self._new_folder()), source)
        return Built(source)


def describe_work(source: Source) -> str:
    if isinstance(source, Package):
        return f"packing {source.name} ({source.ecosystem})"
    return f"installing {source.path.name}"
