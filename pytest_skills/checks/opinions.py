"""Turning each client's problem on a skill into failures and warnings."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from pytest_skills.base.problem import Problem
from pytest_skills.checks.results import Finding, Level, Result
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan

_CLASHES = ("shadowed", "ambiguous", "duplicate")
_BEST_FIRST = {"found": 0, "duplicate": 1, "ambiguous": 2, "description-misread": 2, "disabled": 3}


class Opinion(NamedTuple):
    scan: Scan
    key: str
    problem: Problem

    @property
    def client(self) -> Client:
        return self.scan.client

    @property
    def is_fine(self) -> bool:
        """Found, hidden on purpose, or in a clash with a mere copy of itself."""
        code, rival, disk = self.problem.code, self.problem.rival, self.scan.disk
        if code in _CLASHES and rival:
            return disk.content(rival) == disk.content(self.key)
        return code in ("found", "disabled")


def best_opinion(places: Iterable[tuple[Scan, str]]) -> Opinion:
    """A skill with several copies or routes fares as well as its luckiest."""
    opinions = [_opinion(scan, key) for scan, key in places]
    return opinions[0] if len(opinions) == 1 else min(opinions, key=_rank)


def _opinion(scan: Scan, key: str) -> Opinion:
    loaded = scan.loaded_at(key)
    problem = scan.problem(key) or Problem("found", f"{scan.client} loads it")
    if (
        loaded
        and loaded.unoffered
        and problem.code == "found"
        and loaded.unoffered.code != "disabled"
    ):
        # Listed, yet never shown to the model.
        problem = loaded.unoffered
    return Opinion(scan, key, problem)


def _rank(opinion: Opinion) -> int:
    code = opinion.problem.code
    return 5 if code == "outside-search-path" else _BEST_FIRST.get(code, 4)


class Sheet:
    """Where the findings about one skill are written."""

    def __init__(self, result: Result, shown: str, file: str | None) -> None:
        self.result = result
        self.shown = shown
        self.file = file
        self._added: dict[tuple[str, str], Finding] = {}

    def add(self, finding: Finding) -> None:
        finding.file = finding.file or self.file
        earlier = self._added.setdefault((finding.headline, finding.cause), finding)
        if earlier is finding:
            self.result.findings.append(finding)
        earlier.level = min(earlier.level, finding.level)

    def weigh(
        self,
        opinions: Iterable[Opinion],
        targets: Collection[Client],
        setting: str = "",
        artifact: str | None = None,
    ) -> None:
        """`setting` completes the sentence "it is not loaded by the client ..."."""
        for opinion in opinions:
            code, is_target = opinion.problem.code, opinion.client in targets
            self.mark(opinion.client, code, overrule=is_target and not opinion.is_fine)
            if opinion.is_fine or (not is_target and _never_looks(opinion)):
                continue
            level: Level = "fail" if is_target and code != "duplicate" else "warn"
            self.add(self.finding(opinion, level, setting, artifact))

    def mark(self, client: Client, code: str, *, overrule: bool = False) -> None:
        cells = self.result.clients
        if overrule or cells.get(str(client), "outside-search-path") == "outside-search-path":
            cells[str(client)] = code

    def finding(
        self, opinion: Opinion, level: Level, setting: str = "", artifact: str | None = None
    ) -> Finding:
        client, problem = opinion.client, opinion.problem
        if problem.code == "description-misread":
            outcome = f"reaches {client} without its description"
        elif problem.code == "duplicate":
            outcome = f"is listed by {client} beside a different skill of its name"
        elif problem.code == "ambiguous":
            outcome = f"may lose its name to a different skill in {client}"
        elif problem.code == "could-not-check":
            outcome = f"could not be checked for {client}"
        elif opinion.scan.loaded_at(opinion.key):
            outcome = f"is never shown to {client}'s model"
        else:
            outcome = f"is not loaded by {client}"
        cause = (
            f"{self.shown}:{problem.own_line} {problem.cause}"
            if problem.own_line
            else problem.cause
        )
        headline = f"{self.shown} {outcome} {setting}".rstrip()
        return Finding(
            level,
            problem.code,
            headline,
            cause,
            problem.fix,
            str(client),
            artifact,
            line=problem.own_line,
        )


def _never_looks(opinion: Opinion) -> bool:
    """A consumer passes over a package that has not opted in, whatever it holds."""
    code = opinion.problem.code
    return code == "outside-search-path" or (
        code == "bad-config" and bool(opinion.client.ecosystems)
    )
