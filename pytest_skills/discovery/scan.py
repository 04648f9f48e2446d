"""One client's pass over the disk. It records the reason for each step as it takes it."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache, partial

from pytest_skills.base.paths import basename, lineage, parent
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.discovery.authored import check_size, misreading
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk, Kind, Unreadable
from pytest_skills.discovery.listing import Budget
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.reasons import Reasons
from pytest_skills.discovery.skill import Candidate, Header
from pytest_skills.discovery.walk import Walk, Walker

RENAME_ONE = "give one of the two another name, or remove it"


@lru_cache(maxsize=64)
def reader_for(
    read: Callable[[Client, bytes], Header], client: Client
) -> Callable[[bytes], Header]:
    """The same function for every scan, since a disk remembers what each function gave."""
    return partial(read, client)


class Scan(Reasons):
    def __init__(self, client: Client, place: Place, disk: Disk) -> None:
        super().__init__(client, place, disk)
        self.loaded: list[Candidate] = []
        self.searched: list[str] = []
        # None if the client sends its model all that it offers, however much.
        self.budget: Budget | None = None
        # Why it sends no description at all, if so.
        self.without_descriptions: Problem | None = None
        # Each file whose effect we cannot work out, with the rest of the sentence "it ...".
        self.caveats: dict[str, str] = {}
        # What would end the doubt about such a file, where asking the real program would not.
        self.remedies: dict[str, str] = {}
        self._by_key: dict[str, Candidate] = {}
        self._by_name: dict[str, list[Candidate]] = {}

    @classmethod
    def run(cls, client: Client, place: Place, disk: Disk) -> "Scan":
        scan = cls(client, place, disk)
        try:
            client.scan(scan)
        except Rejected as failure:
            # The client does not start, so it loads nothing from anywhere.
            scan = cls(client, place, disk)
            for root in disk.roots:
                scan.bar(root, failure.problem)
        return scan

    # What clients call.

    def search(self, folder: str, walk: Walk) -> list[Candidate]:
        """Each SKILL.md below `folder`: a folder's own, then its subfolders' by name."""
        self.searched.append(folder)
        found = self.disk.find(folder)
        if found and found[1] is Kind.FOLDER:
            return Walker(self, folder, walk).run(found[0])
        for step in (folder, parent(folder)):
            if self.disk.is_link(step) and not self.disk.exists(step):
                link = self.disk.resolve(step)
                self.bar(link, self.broken_link(link))
        return []

    def candidate(self, path: str) -> Candidate:
        """For a file that is not reached by `search`."""
        key = f"{self.disk.resolve(parent(path))}/{basename(path)}"
        return Candidate(path, key, self.disk.resolve(path))

    def read(
        self, candidates: Iterable[Candidate], reader: Callable[[bytes], Header]
    ) -> list[Candidate]:
        """Those that `reader` accepts, named by their frontmatter or else their folder."""
        accepted = []
        for candidate in candidates:
            try:
                content = self.disk.read(candidate.file)
                check_size(content)
                header = candidate.header = self.disk.reading(content, reader)
            except Rejected as rejected:
                self.drop(candidate, rejected.problem)
            except Unreadable as unreadable:
                fix = "make it a readable text file of a modest size"
                self.drop(candidate, Problem("could-not-check", f"the file {unreadable}", fix))
            else:
                candidate.name = candidate.folder_name if header.name is None else header.name
                accepted.append(candidate)
        return accepted

    def once_each(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        """Keep the first route to each real file."""
        first: dict[str, Candidate] = {}
        for candidate in candidates:
            kept = first.setdefault(candidate.file, candidate)
            self.same_as(candidate.key, kept.key)
            if kept.plugins:
                kept.plugins = tuple(dict.fromkeys((*kept.plugins, *candidate.plugins)))
        return list(first.values())

    def first_wins(self, candidates: Iterable[Candidate]) -> list[Candidate]:
        """Keep the first of each name."""
        winners: dict[str, Candidate] = {}
        for candidate in candidates:
            winner = winners.setdefault(candidate.name, candidate)
            if winner is not candidate:
                self.shadow(candidate, winner)
        return list(winners.values())

    def shadow(self, loser: Candidate, winner: Candidate, evidence: str | None = None) -> None:
        if loser.file == winner.file:
            self.same_as(loser.key, winner.key)
            return
        cause = f'{self.show(winner.key)} has the name "{winner.name}" too, and wins'
        self.drop(loser, Problem("shadowed", cause, RENAME_ONE, evidence, rival=winner.key))

    def load(self, candidates: Iterable[Candidate]) -> None:
        for candidate in candidates:
            self.loaded.append(candidate)
            self._by_key.setdefault(candidate.key, candidate)
            self._by_name.setdefault(candidate.name, []).append(candidate)
            self.same_as(candidate.file, candidate.key)

    def drop(self, candidate: Candidate, problem: Problem) -> None:
        self.rule(candidate.key, problem)
        self.same_as(candidate.file, candidate.key)

    def caveat(self, file: str, reason: str) -> None:
        """Note that `file` may change what is loaded, in a way that we cannot know."""
        self.caveats.setdefault(file, reason)

    # What is asked afterwards.

    def loaded_at(self, key: str) -> Candidate | None:
        return self._by_key.get(key) or self._by_key.get(self._aliases.get(key, key))

    def named(self, name: str) -> Candidate | None:
        return self._by_name[name][0] if name in self._by_name else None

    def problem(self, key: str) -> Problem | None:
        """What is wrong with the file at `key`, whose folder is resolved; None if it loads."""
        loaded = self.loaded_at(key)
        if loaded:
            return self._race(loaded) or self._flaw(loaded)
        problem = self.problems.get(key) or self.problems.get(self._aliases.get(key, key))
        if problem:
            return problem
        for folder in lineage(parent(key)) if self.barred else ():
            if folder in self.barred:
                return self.barred[folder]
        return self._outside(key)

    def is_out_of_sight(self, key: str) -> bool:
        """Return whether the client neither met the file nor turned back at a folder above it."""
        return self.problem(key) == self._outside(key)

    def cite(self, evidence: str | None) -> str:
        """The evidence of a rule, with whatever puts it in doubt here."""
        doubts = (f"{self.show(file)} {reason}" for file, reason in self.caveats.items())
        cited = self.client.cite(evidence)
        return (
            f"uncertain, since {' and '.join(doubts)}; otherwise {cited}" if self.caveats else cited
        )

    def code(self, key: str) -> str:
        problem = self.problem(key)
        return problem.code if problem else "found"

    @cached_property
    def places_searched(self) -> str:
        places = list(dict.fromkeys(map(self.show, self.searched)))
        more = f" and {len(places) - 12} more" if len(places) > 12 else ""
        return ", ".join(places[:12]) + more or "no folder"

    def _race(self, loaded: Candidate) -> Problem | None:
        problem = self.problems.get(loaded.key)
        return problem if problem and problem.code == "ambiguous" else None

    def _flaw(self, loaded: Candidate) -> Problem | None:
        misread = misreading(self.disk, loaded, str(self.client))
        if misread:
            return misread
        for rival in self._by_name[loaded.name]:
            if rival is not loaded:
                cause = f'{self.client} lists {self.show(rival.key)} as "{loaded.name}" too'
                return Problem("duplicate", cause, RENAME_ONE, loaded.evidence, rival=rival.key)
        return None

    def _outside(self, key: str) -> Problem:
        target = f"{self.client.folder}/{basename(parent(key))}"
        if self.client.ecosystems:
            fix = f"ship it as {target} in an installed package"
        else:
            start = self.show(f"{self.place.cwd}/{target}")
            other_way = "add a link there to its folder" if self.client.follows_links else "copy it"
            fix = f"move it to {start}, or {other_way}"
        return Problem("outside-search-path", f"{self.client} reads {self.places_searched}", fix)
