"""Client folders that hold the same skills, and have drifted apart."""

from collections.abc import Iterator
from functools import cached_property

from pytest_skills.base.edits import Copy, Link
from pytest_skills.base.links import may_make_links
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.contents import Contents
from pytest_skills.repository.references import companions
from pytest_skills.repository.skill import InClientFolder
from pytest_skills.rules.rule import Judged, Rule
from pytest_skills.settings.options import CheckOptions


class Mirrors(Rule):
    def __init__(self, contents: Contents, options: CheckOptions) -> None:
        super().__init__(contents, options)
        agents = options.clients.agents
        self._agents, self._for_windows = agents, options.windows
        self._disk, self._show = self.repository.disk, self.repository.show
        self._for_one_client = {file for agent in agents for file in agent.own_skill_files}

    def faults(self, judged: Judged) -> Iterator[Observation]:
        for at in self.contents.project_folders(judged.skill)[:1]:
            yield from self._at(at, judged.unserved)

    def _at(self, at: InClientFolder, unserved: set[str]) -> Iterator[Observation]:
        # A dead link has a failure of its own, and holds nothing to mirror.
        if not self._disk.exists(at.folder):
            return
        here = self._show(at.folder)
        for client_folder, others in self._folders[at.base].items():
            if (at.base, at.client_folder, client_folder) not in self._mirrored:
                continue
            mirror, owner = others.get(at.slug), next(iter(others.values())).owner
            if mirror is None and owner in unserved:
                folder = f"{at.base}/{client_folder}/skills"
                there = self._show(folder)
                cause = f"other skills are in both folders, and {owner} does not get this one"
                path = f"{folder}/{at.slug}"
                problem = Problem("mirror-partial", cause)
                if owner in self._needs_copies:
                    fix = f"put a copy of it at {there}/{at.slug}"
                    problem = problem._replace(fix=fix, edits=(Copy(at.folder, path),))
                else:
                    fix = f"link {there}/{at.slug} to it"
                    problem = problem._replace(fix=fix, edits=(Link(path, at.folder),))
                yield fault(here, f"has no mirror in {there}", problem)
            elif mirror and (difference := self._difference(at.folder, mirror.folder)):
                can_link = self._needs_copies.isdisjoint((owner, at.owner))
                other = "a link to its folder" if can_link else "a copy of it"
                fix = f"merge the changes into one copy, and make the other {other}"
                problem = Problem("mirror-drift", f"they differ in {difference}", fix)
                effect = f"has drifted from its mirror {self._show(mirror.folder)}"
                yield fault(here, effect, problem)

    @cached_property
    def _needs_copies(self) -> set[str]:
        """The names of the agents that a link would not serve."""
        only_copies = self._for_windows or not may_make_links()
        return {agent.name for agent in self._agents if only_copies or not agent.follows_links}

    @cached_property
    def _folders(self) -> dict[str, dict[str, dict[str, InClientFolder]]]:
        """By base, then client folder, then slug."""
        folders: dict[str, dict[str, dict[str, InClientFolder]]] = {}
        meant = (skill for skill in self.contents.skills if not skill.passed_over)
        for at in (at for skill in meant for at in self.contents.project_folders(skill)):
            folders.setdefault(at.base, {}).setdefault(at.client_folder, {})[at.slug] = at
        return folders

    @cached_property
    def _mirrored(self) -> set[tuple[str, str, str]]:
        """Each base, with two of its client folders that share a skill."""
        return {
            (base, one, other)
            for base, folders in self._folders.items()
            for one in folders
            for other in folders
            if one != other and not folders[one].keys().isdisjoint(folders[other])
        }

    def _difference(self, one: str, other: str) -> str | None:
        """The first file in which two copies differ."""
        disk = self._disk
        # A copy that cannot be read has a failure of its own.
        both_exist = all(disk.is_file(f"{folder}/{SKILL_FILE}") for folder in (one, other))
        if not both_exist or disk.resolve(one) == disk.resolve(other):
            return None
        names = {*companions(disk, one), *companions(disk, other)} - self._for_one_client
        differing = (
            name
            for name in [SKILL_FILE, *sorted(names)]
            if disk.content(f"{one}/{name}") != disk.content(f"{other}/{name}")
        )
        return next(differing, None)
