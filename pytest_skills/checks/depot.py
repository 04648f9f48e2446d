"""Getting each package's artifact, built or given, and installing it once."""

import os
import time
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from pytest_skills.artifacts.archive import Artifact
from pytest_skills.artifacts.pack import Built, wheel_from_sdist
from pytest_skills.artifacts.packages import Package
from pytest_skills.base import process
from pytest_skills.checks.delivery import Delivery
from pytest_skills.checks.policy import Policy
from pytest_skills.checks.stages import NewFolder
from pytest_skills.world.builds import Builds


class Arrival(NamedTuple):
    built: Built
    delivery: Delivery


class Depot:
    def __init__(self, policy: Policy, builds: Builds, new_folder: NewFolder) -> None:
        self._policy = policy
        self._builds = builds
        self._new_folder = new_folder
        self._pool = ThreadPoolExecutor(min(8, os.cpu_count() or 1))
        self._ordered: dict[Package | Artifact, Future[Arrival]] = {}

    def order(self, wanted: Iterable[Package | Artifact]) -> None:
        """Start on these, in parallel."""
        for each in wanted:
            if each not in self._ordered:
                self._ordered[each] = self._pool.submit(self._fetch, each)

    def get(self, wanted: Package | Artifact) -> Arrival:
        """Raises CouldNotCheck."""
        self.order([wanted])
        return self._ordered[wanted].result()

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        # A build that loses one child may start another, so keep at it.
        while not all(future.done() for future in self._ordered.values()):
            process.stop_all()
            time.sleep(0.05)

    def _fetch(self, wanted: Package | Artifact) -> Arrival:
        if isinstance(wanted, Package):
            built = self._builds.get(wanted)
        elif wanted.kind == "sdist":
            built = Built(wheel_from_sdist(wanted, self._new_folder()), wanted)
        else:
            built = Built(wanted)
        return Arrival(built, Delivery(built.artifact, self._policy, self._new_folder()))
