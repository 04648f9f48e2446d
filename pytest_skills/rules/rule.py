"""What a rule is, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import NamedTuple

from pytest_skills.discovery.client import Client
from pytest_skills.discovery.observation import Observation
from pytest_skills.repository.contents import Contents
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.settings.options import CheckOptions


class Judged(NamedTuple):
    """A skill, with the little that rules need to know of its deliveries."""

    skill: FoundSkill
    # The clients that are in use for it.
    clients: list[Client]
    # The names of those that were asked, and do not get it.
    unserved: set[str]
    # The codes of their answers.
    codes: set[str]
    is_in_a_package: bool
    # Given a path from its folder, it returns whether a build adds that file on every delivery.
    is_made_on_the_way: Callable[[str], bool]


class Rule(ABC):
    # Whether it also judges a skill that only an artifact has.
    needs_source = True

    def __init__(self, contents: Contents, options: CheckOptions) -> None:
        self.contents, self.options = contents, options
        self.repository = contents.repository

    @abstractmethod
    def faults(self, judged: Judged) -> Iterable[Observation]:
        """Yield what is wrong with the skill's own files."""
