"""The fewest links that bring a project's skills to all of their targets."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pytest_skills.base.edits import Copy, Link
from pytest_skills.base.paths import basename, lineage, parent, within
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill import FoundSkill

# A skill, and a target that does not look where it lies.
Need = tuple[FoundSkill, Client]


class _Option(NamedTuple):
    """A link at `link` to one skill's folder or, if `is_whole`, to a folder of skills."""

    link: str
    target: str
    is_whole: bool
    serves: frozenset[Need]
    # How many agents that cannot be told to hold back would get a manual-only skill by it.
    exposes: int


class LinkPlan:
    def __init__(
        self,
        repository: Repository,
        base: str,
        needs: list[Need],
        scans: list[Scan],
        manual_only: set[FoundSkill],
        *,
        copies: bool,
    ) -> None:
        """`scans` are of the agents, started in `base`. `copies` are made in place of links."""
        self._repository, self._disk = repository, repository.disk
        self._manual_only = manual_only
        self._readers: dict[str, set[Client]] = defaultdict(set)
        for scan in scans:
            start = scan.place.cwd
            inside = (each[len(start) + 1 :] for each in scan.searched if within(each, start))
            # An old release may not read the folder that is now its first choice.
            for folder in inside if scan.client.pin else (scan.client.folder, *inside):
                self._readers[f"{base}/{folder}"].add(scan.client)
        self._folders = [folder for folder in self._readers if basename(folder) == "skills"]
        self._own = {f"{base}/{client.folder}" for _, client in needs}
        self._chosen: dict[Need, _Option] = {}
        self._choose(needs)
        self._copied = {
            option.link
            for (_, client), option in self._chosen.items()
            if copies or not client.follows_links
        }

    def mend(self, problem: Problem, skill: FoundSkill, client: Client) -> Problem:
        option = self._chosen.get((skill, client))
        if option is None:
            return problem
        link, target = map(self._repository.show, (option.link, option.target))
        what = target if option.is_whole else "its folder"
        if option.link in self._copied:
            copy = Copy(option.target, option.link)
            return problem._replace(fix=f"put a copy of {what} at {link}", edits=(copy,))
        fix = f"add a link to {what} at {link}"
        return problem._replace(fix=fix, edits=(Link(option.link, option.target),))

    def _choose(self, needs: list[Need]) -> None:
        """As many whole folders as make for the fewest links, and the rest skill by skill."""
        left, free = set(needs), list(self._folders)
        whole: list[_Option] = []
        plans = [self._skill_by_skill(left, free)]
        while option := self._best(self._whole_folders(left, free)):
            whole.append(option)
            left -= option.serves
            free.remove(option.link)
            plans.append([*whole, *self._skill_by_skill(left, free)])

        def cost(plan: list[_Option]) -> tuple[int, bool, int]:
            served = sum(len(option.serves) for option in plan)
            return -served, any(option.exposes for option in plan), len(plan)

        # In a tie whole folders win, since they also serve the skills that are added later.
        best = min(reversed(plans), key=cost)
        self._chosen = {need: option for option in best for need in option.serves}

    def _skill_by_skill(self, needs: set[Need], free: list[str]) -> list[_Option]:
        by_skill: dict[FoundSkill, set[Need]] = defaultdict(set)
        for need in needs:
            by_skill[need[0]].add(need)
        plan: list[_Option] = []
        taken: set[str] = set()
        for skill in sorted(by_skill, key=lambda skill: skill.folder):
            while option := self._best(self._single(skill, by_skill[skill], free, taken)):
                plan.append(option)
                by_skill[skill] -= option.serves
                taken.add(option.link)
        return plan

    def _best(self, options: Iterator[_Option]) -> _Option | None:
        def rank(option: _Option) -> tuple[int, int, bool, int, str, str]:
            folder = option.link if option.is_whole else parent(option.link)
            is_others, readers = folder not in self._own, len(self._readers[folder])
            # The paths settle a tie, which the order of a set would settle anew in each run.
            paths = option.link, option.target
            return -len(option.serves), option.exposes, is_others, readers, *paths

        return min(options, key=rank, default=None)

    def _whole_folders(self, left: set[Need], free: list[str]) -> Iterator[_Option]:
        by_source: dict[str, dict[Client, set[Need]]] = defaultdict(lambda: defaultdict(set))
        for need in left:
            by_source[parent(need[0].folder)][need[1]].add(need)
        sources_of = Counter(client for by_client in by_source.values() for client in by_client)
        for folder in (each for each in free if self._is_vacant(each)):
            readers = self._readers[folder]
            others = set().union(*(self._readers[each] for each in free if each != folder))
            for source, by_client in by_source.items():
                # Whether a client that reads no other free folder needs another source too.
                strands = any(sources_of[each] > (each in by_client) for each in readers - others)
                served = (needs for client, needs in by_client.items() if client in readers)
                serves = frozenset[Need]().union(*served)
                skills = {skill for skill, _ in serves}
                if serves and not strands and self._holds_only(source, skills):
                    yield _Option(folder, source, True, serves, self._exposes(folder, skills))

    def _single(
        self, skill: FoundSkill, needs: set[Need], free: list[str], taken: set[str]
    ) -> Iterator[_Option]:
        for folder in free:
            link = f"{folder}/{basename(skill.folder).lstrip('.')}"
            serves = frozenset(need for need in needs if need[1] in self._readers[folder])
            if serves and link not in taken and self._is_vacant(link):
                yield _Option(link, skill.folder, False, serves, self._exposes(folder, {skill}))

    def _holds_only(self, source: str, skills: set[FoundSkill]) -> bool:
        """A link to the whole folder must bring nothing that was not asked for."""
        held = set(self._disk.subfolders(source))
        wanted = {skill.folder for skill in skills}
        strays = (each for each in held - wanted if self._has_a_skill(each))
        return source in self._readers and not any(strays)

    def _has_a_skill(self, folder: str) -> bool:
        files = self._repository.inventory.skill_files
        return self._disk.exists(f"{folder}/{SKILL_FILE}") or any(within(f, folder) for f in files)

    def _is_vacant(self, path: str) -> bool:
        is_below_a_file = any(map(self._disk.is_file, lineage(parent(path))))
        return not (is_below_a_file or self._disk.exists(path) or self._disk.is_link(path))

    def _exposes(self, folder: str, skills: set[FoundSkill]) -> int:
        if self._manual_only.isdisjoint(skills):
            return 0
        return sum(not client.how_to_guard for client in self._readers[folder])
