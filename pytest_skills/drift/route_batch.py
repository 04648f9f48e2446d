"""Many random repositories for one route, each put to the simulated and the real installer."""

import os
import posixpath
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from pathlib import Path

from pytest_skills.base import temporary
from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import join, parent
from pytest_skills.base.text import quoted_lines
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.install import InstallRequest
from pytest_skills.drift.builder import Draft
from pytest_skills.drift.repository import random_repository
from pytest_skills.drift.scenario_file import write_scenario
from pytest_skills.drift.shrink import shrink
from pytest_skills.installers.registry import USUAL_AGENTS, installer_for
from pytest_skills.real.ask import ClientFailed
from pytest_skills.real.compare import can_ask
from pytest_skills.real.compare_install import Compared, compare_install
from pytest_skills.world.world import World

SOURCE = "/src/kit"


@dataclass
class RouteBatch:
    route: str
    version: str
    seed: int
    out: Path
    most_shrunk: int = 0
    _compared: list[Compared] = field(default_factory=list)
    _faults: int = 0

    @property
    def status(self) -> int:
        return 2 if self._faults else int(any(each.differences for each in self._compared))

    def run(self, indexes: Iterable[int], pool: Executor) -> Iterator[str]:
        """A report on each disagreement as it is found, and then the totals."""
        indexes = list(indexes)
        for index, result in zip(indexes, pool.map(self._try, indexes), strict=True):
            if isinstance(result, ClientFailed):
                self._faults += 1
                yield quoted_lines(f"repository {index} could not be compared: {result}")
                continue
            self._compared.append(result)
            if result.differences:
                yield self._report(index, result)
        if indexes:
            yield self._totals()

    def _repository(self, index: int) -> tuple[Draft, InstallRequest]:
        repository = random_repository(self.route, self.seed, index)
        client = installer_for(self.route).client
        agents = (client,) if client else repository.request.agents or USUAL_AGENTS
        return repository.draft(), repository.request._replace(agents=tuple(agents))

    def _try(self, index: int) -> Compared | ClientFailed:
        try:
            return self._compare(*self._repository(index))
        except ClientFailed as failure:
            return failure

    def _compare(self, draft: Draft, request: InstallRequest) -> Compared:
        is_own = installer_for(self.route).client is not None
        named = (Registry().get(f"{a}@{self.version}" if is_own else a) for a in request.agents)
        with temporary.folder() as folder:
            world = _build(draft, Path(folder))
            source, clients = world.resolve(SOURCE), tuple(filter(can_ask, named))
            return compare_install(self.route, self.version, request, source, world.place, clients)

    def _report(self, index: int, compared: Compared) -> str:
        draft, request = self._repository(index)

        def disagrees(smaller: Draft) -> bool:
            try:
                return bool(self._compare(smaller, request).differences)
            except SkillsError:
                return False

        if self.most_shrunk > 0:
            self.most_shrunk -= 1
            smaller = shrink(draft, disagrees)
            if (again := self._compare(smaller, request)).differences:
                draft, compared = smaller, again
        notes = [*compared.report(), *_unwritten(request)]
        links: dict[str, str] = draft.get("links", {})
        scenario = {
            "name": f"{self.route}-{self.version}-{self.seed}-{index}",
            "git": [".", *_repositories(draft)],
            "files": {f"{SOURCE}/{path}": each for path, each in draft.get("files", {}).items()},
            "symlinks": {f"{SOURCE}/{path}": _in_world(path, to) for path, to in links.items()},
            "install": [{"via": self.route, "from": SOURCE}],
            "expect": dict(compared.listed),
        }
        executable = [f"executable: {path}" for path in draft.get("executable", [])]
        file = write_scenario(self.out, scenario, notes + executable)
        return quoted_lines("\n".join([f"repository {index}, written to {file}", *notes]))

    def _totals(self) -> str:
        compared = self._compared
        total = len(compared) + self._faults
        agreed = sum(not each.differences for each in compared)
        installing = sum(each.has_arrivals for each in compared)
        simulated = sum(each.simulated_seconds for each in compared)
        real = sum(each.real.seconds for each in compared)
        return (
            f"{self.route} {self.version}, seed {self.seed}: {agreed} of {total} repositories "
            f"agree ({agreed / total:.1%}); {installing} installed something, {self._faults} could "
            f"not be compared; installing took {simulated:.3f} s simulated and {real:.1f} s real"
            + (f" (1/{real / simulated:.0f})" if simulated else "")
        )


def _build(draft: Draft, folder: Path) -> World:
    world = World(folder, git=[".", *_repositories(draft)])
    for path, content in draft.get("files", {}).items():
        world.file(f"{SOURCE}/{path}", content, executable=path in draft.get("executable", []))
    for path, target in draft.get("links", {}).items():
        os.symlink(target, world.folder(parent(f"{SOURCE}/{path}")) / posixpath.basename(path))
    return world


def _repositories(draft: Draft) -> list[str]:
    heads = (path for path in draft.get("files", {}) if path.endswith("/.git/HEAD"))
    return [SOURCE, *(f"{SOURCE}/{head.removesuffix('/.git/HEAD')}" for head in heads)]


def _in_world(link: str, target: str) -> str:
    return join(parent(f"{SOURCE}/{link}"), target)


def _unwritten(request: InstallRequest) -> list[str]:
    """What a scenario cannot ask for."""
    usual = InstallRequest(request.agents)._asdict()
    asked = {name: value for name, value in request._asdict().items() if value != usual[name]}
    return [f"asked for with {asked}"] if asked else []
