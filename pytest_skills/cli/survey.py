"""Every client's view of the skills as they lie, with nothing packed."""

import os
from dataclasses import replace
from pathlib import Path

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import basename, parent, posix
from pytest_skills.checks.opinions import Opinion, best_opinion
from pytest_skills.checks.plan import sort_by_purpose
from pytest_skills.checks.policy import Policy
from pytest_skills.checks.repository import Repository
from pytest_skills.checks.results import Result
from pytest_skills.checks.subjects import Subject
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.inventory import take_inventory
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE

# Variables that move a client's folder, perhaps out of the home.
_MOVED_BY = (
    *("CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME", "GEMINI_CLI_HOME"),
    *("XDG_CONFIG_HOME", "OPENCODE_CONFIG_DIR", "CODEV_CONFIG_DIR"),
)
_OUTSIDE = "outside the project"


class Survey:
    def __init__(self, path: Path, clients: list[str], *, with_home: bool, everyone: bool) -> None:
        """Unless `everyone` is set, consumers are asked only where packages are installed."""
        if not path.is_dir():
            raise SkillsError(f"{path} is not a folder")
        repository, policy = Repository(path), Policy(Registry(), clients=clients)
        self.place, self.disk = repository.place(repository.root), repository.disk
        if with_home:
            self._add_real_home()
        has_packages = "node_modules" in self.disk.listing(repository.root)
        wants_consumers = everyone or has_packages or repository.inventory.in_dependencies
        consumers = policy.registry.consumers() if wants_consumers else []
        asked = policy.named or [*policy.agents, *consumers]
        self.scans = [Scan.run(client, self.place, self.disk) for client in asked]
        own, _ = sort_by_purpose(repository, policy)
        known = {key for subject in own for key in subject.keys}
        others = sorted(self._reached(search_whole=with_home) - known)
        self.subjects = [*own, *(Subject.at(self.disk, file, _OUTSIDE) for file in others)]

    def is_of_interest(self, subject: Subject) -> bool:
        """Samples and dependencies are, only if a client loads them."""
        is_meant = subject.passed_over in (None, _OUTSIDE)
        return is_meant or any(scan.loaded_at(subject.keys[0]) for scan in self.scans)

    def matching(self, asked: str) -> list[Subject]:
        """By its own name, a client's name for it, or its folder."""
        paths = posix(os.path.abspath(os.path.expanduser(asked))), self.place.path(asked)
        folders = {self.disk.resolve(path.removesuffix(f"/{SKILL_FILE}")) for path in paths}
        folders |= {each.folder for scan in self.scans if (each := scan.named(asked))}
        return [
            subject
            for subject in self.subjects
            if asked in (subject.name, *map(basename, subject.routes))
            or not folders.isdisjoint(map(parent, subject.keys))
        ]

    def opinions(self, subject: Subject) -> list[Opinion]:
        return [best_opinion((scan, key) for key in subject.keys) for scan in self.scans]

    def result(self, subject: Subject) -> Result:
        codes = {str(opinion.client): opinion.problem.code for opinion in self.opinions(subject)}
        return Result(subject.name, self.place.show(subject.folder), subject.purposes, codes)

    def _add_real_home(self) -> None:
        home = posix(Path.home().resolve())
        self.place = replace(self.place, home=home, env=dict(os.environ))
        moved = (os.environ[name] for name in _MOVED_BY if os.environ.get(name))
        for root in (home, *(posix(os.path.realpath(folder)) for folder in moved)):
            self.disk = self.disk.widened(root)

    def _reached(self, *, search_whole: bool) -> set[str]:
        """What the clients met; with `search_whole`, also what lies deeper than agents look."""
        keys = {loaded.key for scan in self.scans for loaded in scan.loaded}
        keys.update(key for scan in self.scans for key in scan.problems)
        agents = (scan for scan in self.scans if search_whole and not scan.client.ecosystems)
        for folder in {self.disk.resolve(each) for scan in agents for each in scan.searched}:
            if self.disk.is_folder(folder):
                keys.update(take_inventory(self.disk, folder).skill_files)
        return {key for key in keys if basename(key) == SKILL_FILE}
