"""Getting each package's artifact, built or given, and installing it once."""

from __future__ import annotations

import os
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import TYPE_CHECKING

from pytest_skills.artifacts.build.builds import Builds
from pytest_skills.artifacts.build.pack import wheel_from_sdist
from pytest_skills.artifacts.model import Artifact, Built, Package
from pytest_skills.base import process
from pytest_skills.checks.policy import Policy
from pytest_skills.checks.stages import NewFolder

if TYPE_CHECKING:
    from pytest_skills.checks.delivery import Delivery

_MAX_PACKERS = 8


class Depot:
    def __init__(self, policy: Policy, builds: Builds, new_folder: NewFolder) -> None:
        self._policy = policy
        self._builds = builds
        self._new_folder = new_folder
        self._children = process.Children()
        workers = min(_MAX_PACKERS, os.cpu_count() or 1)
        self._pool = ThreadPoolExecutor(workers, initializer=self._children.own_thread)
        self._ordered: dict[Package | Artifact, Future[Built]] = {}
        self._deliveries: dict[Package | Artifact, Delivery] = {}

    def order(self, wanted: Iterable[Package | Artifact]) -> None:
        """Start building these, in parallel."""
        for each in wanted:
            if each not in self._ordered:
                self._ordered[each] = self._pool.submit(self._build, each)

    def await_orders(self) -> None:
        wait(self._ordered.values())

    def get(self, wanted: Package | Artifact) -> Delivery:
        """Raises CouldNotCheck."""
        self.order([wanted])
        # Imported late, so that the packer is already at work.
        from pytest_skills.checks.delivery import Delivery

        if wanted not in self._deliveries:
            built = self._ordered[wanted].result()
            self._deliveries[wanted] = Delivery(built, self._policy, self._new_folder())
        return self._deliveries[wanted]

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        self._children.stop()
        self._pool.shutdown()

    def _build(self, wanted: Package | Artifact) -> Built:
        if isinstance(wanted, Package):
            return self._builds.get(wanted)
        if wanted.kind == "sdist":
            return Built(wheel_from_sdist(wanted, self._new_folder()), wanted)
        return Built(wanted)
