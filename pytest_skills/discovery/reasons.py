"""Record why a client passes over a file or a folder."""

from pytest_skills.base.problem import Problem
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.place import Place


class Reasons:
    """The part of a scan that a walk writes to. The first reason given for a path is kept."""

    def __init__(self, client: Client, place: Place, disk: Disk) -> None:
        self.client = client
        self.place = place
        self.disk = disk
        self.show = place.show
        self.problems: dict[str, Problem] = {}
        self.barred: dict[str, Problem] = {}
        self._aliases: dict[str, str] = {}

    def rule(self, key: str, problem: Problem) -> None:
        self.problems.setdefault(key, problem)

    def bar(self, folder: str, problem: Problem, *, replace: bool = False) -> None:
        """Account for every skill in `folder` that has no problem of its own."""
        real = self.disk.resolve(folder)
        if replace or real not in self.barred:
            self.barred[real] = problem

    def same_as(self, key: str, other: str) -> None:
        if key != other:
            self._aliases.setdefault(key, other)

    def broken_link(self, link: str) -> Problem:
        target = self.disk.link_target(link)
        where = "leads nowhere" if self.disk.holds(target) else "is out of reach"
        cause = f"{self.show(link)} links to {self.show(target)}, which {where}"
        return Problem("broken-link", cause, "point the link at the skill, or remove it")
