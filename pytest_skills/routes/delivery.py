"""What a route and its deliveries are.

A route is a kind of way to get skills, and a delivery is one instance of it. Both report what
they cover and what happens. Whether that matters is decided above them.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from pytest_skills.artifacts.model import Artifact, Package
from pytest_skills.base.paths import within
from pytest_skills.base.records import Report, RouteKind
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.observation import Observation
from pytest_skills.repository.skill import FoundSkill, Subject
from pytest_skills.repository.unfollowed import Unfollowed
from pytest_skills.routes.context import Context
from pytest_skills.routes.questions import Question


class Scope(Enum):
    """How much of the repository a delivery is for."""

    # A package, a plugin, or a command that names what it installs.
    PART = auto()
    # A command for the whole repository.
    WHOLE = auto()
    # It serves only those who work in this repository.
    LOCAL = auto()
    # It leads to no client, so a skill that takes it still needs another delivery.
    EXTRA = auto()
    # It is tried only for a skill that no other delivery takes to a client.
    FALLBACK = auto()


class Basis(IntEnum):
    """Why a delivery covers a skill, from the weakest reason to the strongest."""

    # The skill merely lies where the delivery might pick it up.
    INSIDE = auto()
    # The delivery stands for whatever no other one brings.
    REMAINDER = auto()
    # The skill is below the delivery's own skills folder.
    BELOW = auto()
    # A manifest or a command names the skill, or a folder above it.
    NAMED = auto()
    # A setting demands it, or the skill is in a client's own folder.
    DEMANDED = auto()


class Claim(NamedTuple):
    """A delivery covers the skill, which it reaches as `folder`."""

    delivery: Delivery
    skill: FoundSkill
    folder: str
    basis: Basis
    # Of the claims that share a pool, any one may be met. The likeliest comes first.
    pool: Hashable = None


class Audience(NamedTuple):
    """The clients that a delivery means a skill for."""

    targets: Sequence[Client]
    # Nobody chose among these, so it is enough if one of them gets the skill.
    any_of: Sequence[Client] = ()
    # Clients that are no targets, and that are in use here even if nowhere else.
    in_use: Sequence[Client] = ()


class Delivery(ABC):
    route: str
    # It tells the deliveries of a route apart, and stays the same from one commit to the next.
    name: str
    # It heads the route's table: "installed from the wheel".
    heading: str
    # It decides where that table stands, and whether its rows are grouped by `via`.
    kind: RouteKind | None = None
    # Completes the sentence "the skill is not loaded by the client ...".
    via: str = ""
    # Completes the sentence "to get the skill, ...".
    how_to_get: str = ""
    scope = Scope.PART
    # One of the report's purposes.
    purpose: str | None = None
    # Nothing says that anyone takes this way, so its losses only warn.
    is_assumed = False
    # Its skills are installed together, and so share the budget of a model's list.
    shares_budget = True
    # What a model is shown can be told from the install alone.
    shows_model_list = True
    # The folder of the repository that it takes from git, if it does.
    fetches: str | None = None
    # The README's command, if it is one.
    command: str | None = None
    # The file name of the artifact, once there is one.
    artifact: str | None = None
    # The folder that holds all of its skills, if that is less than the repository.
    folder: str | None = None
    # What must be built before it can be followed.
    needs: Sequence[Package | Artifact] = ()
    # What its own faults are about, if it can have any.
    subject: Subject | None = None
    # The folder or file, and the name, of the test for its own faults. Unless `has_own_test`
    # is set, it is used only if no skill's test can report them.
    test_id: tuple[str, str] | None = None
    has_own_test = False

    def __init__(self, context: Context) -> None:
        self.context = context
        self.repository = context.repository

    @abstractmethod
    def audience(self, claim: Claim) -> Audience:
        """Return the clients that this delivery means the skill for."""

    @abstractmethod
    def observe(self, claim: Claim, onlookers: Sequence[Client]) -> list[Observation]:
        """Install the delivery, once, and return what becomes of the skill.

        `onlookers` are agents to ask beside the audience, if they can take this way at all.
        """

    def is_wholly_checked(self) -> bool:
        """Return whether all of it lies in the folder under test, and among the given artifacts."""
        is_given = bool(self.needs) or not self.context.artifacts
        return is_given and within(self.folder or self.repository.top, self.repository.root)

    def holds(self, claim: Claim) -> bool | None:
        """Return whether the install has the skill's file, or None if that is not known."""
        return True

    def brings(self, claim: Claim) -> bool | None:
        """Return whether the install takes the skill for one of its own, or None if unknown."""
        return self.holds(claim)

    def makes(self, claim: Claim, name: str) -> bool:
        """Return whether the installed skill may have this file, which its source lacks."""
        return False

    def leaves_out(self, claim: Claim) -> bool:
        """Return whether it brings other skills, and never selects this absent one."""
        return False

    def rewritten(self, claim: Claim) -> FoundSkill | None:
        """Return the skill as it is installed, if that has another text than its source."""
        return None

    def promises_skills(self) -> bool:
        """Return whether anything but the place of a skill says that users get skills this way."""
        return True

    def why_unused(self) -> Iterable[Observation]:
        """Yield the warning for a delivery that promises no skill, and that others stand in for."""
        return ()

    def faults(self, *, has_skills: bool) -> Iterable[Observation]:
        """Yield what is wrong with the delivery itself. Its skills tell of their own losses."""
        return ()

    def made_skills(self) -> Iterable[Claim]:
        """Yield the skills that the install has, and that have no source in the repository."""
        return ()

    def notes(self) -> Report:
        """Return what a report says of the delivery itself, other than its faults."""
        return Report()

    def skill_notes(self, claim: Claim) -> Report | None:
        """Return what a report keeps of the skill on this delivery, other than its outcomes."""
        return None

    def questions(self, claims: list[Claim]) -> Iterable[Question]:
        """Yield what to ask the real programs about this delivery, and these of its skills."""
        return ()


class Route(ABC):
    """Making one, and asking it for claims, builds and installs nothing."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.repository = context.repository

    @abstractmethod
    def deliveries(self) -> Iterable[Delivery]:
        """Yield each delivery of this kind. It is called after every skill was asked about."""

    @abstractmethod
    def claims(self, skill: FoundSkill) -> Iterable[Claim]:
        """Yield a claim for each delivery that covers the skill, in each of the skill's folders."""

    def unfollowed(self) -> Iterable[Unfollowed]:
        """Yield each way of this kind that the repository gives, and that we cannot follow."""
        return ()
