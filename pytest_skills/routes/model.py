"""What routes and rules observe. None of it has a level until it is graded."""

from __future__ import annotations

from dataclasses import dataclass, field

from pytest_skills.base.problem import Problem
from pytest_skills.base.records import PluginSkill, Step
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.scan import Scan
from pytest_skills.repository.skill import FoundSkill, InClientFolder


@dataclass(eq=False)
class Placement:
    """A skill on a route. Each route adds what it needs to know."""

    skill: FoundSkill
    # One of the report's purposes; None if the skill merely lies within the route's reach.
    purpose: str | None

    @property
    def serves_clients(self) -> bool:
        """Whether users get the skill this way, as far as is known before it is followed."""
        return True

    def takes(self, at: InClientFolder) -> bool:
        """Whether that client folder is a part of what this route delivers."""
        return False


@dataclass(slots=True)
class ClientResult:
    """How a skill fares with one client. With no problem, it arrived."""

    client: Client
    problem: Problem | None
    step: Step = "loaded"
    # Completes "the skill ...", for a problem.
    effect: str = ""
    is_target: bool = False
    in_use: bool = False
    # It clashes only with a copy of itself, or is hidden on purpose.
    is_harmless: bool = False
    # The author seems to mean this absence, or never chose this client and another serves.
    is_excused: bool = False
    # Another route of the skill tells of the same cause.
    is_told_elsewhere: bool = False
    scan: Scan | None = None
    key: str = ""
    # The scan and key whose list for the model counts, if it is not this one's.
    listed_in: tuple[Scan, str] | None = None

    @property
    def code(self) -> str:
        return self.problem.code if self.problem else "found"

    @property
    def evidence(self) -> str:
        """Of the problem; an installer's cites its own release."""
        given = self.problem.evidence if self.problem else None
        if given and self.step == "installed":
            return given
        return self.scan.cite(given) if self.scan else self.client.cite(given)

    @property
    def is_fine(self) -> bool:
        return self.problem is None or self.is_harmless


@dataclass
class Defect:
    """Something wrong that is the same for every client."""

    # The headline, in two parts: "a/run.py", "is not in widget-1.0.0.tgz".
    subject: str
    effect: str
    problem: Problem
    # The lost file, as reports spell it.
    about: str | None = None
    # The author may have meant it, or it may cost nobody anything.
    is_doubtful: bool = False
    exemption: str | None = None
    artifact: str | None = None
    # Whatever its code, it takes something from a user.
    is_loss: bool = False


@dataclass
class Journey:
    """What became of one placement."""

    route: str
    # Completes "it is not loaded by the client ...".
    via: str = ""
    artifact: str | None = None
    results: list[ClientResult] = field(default_factory=list)
    # About a skill that a client loaded, and that its model does not get as it was meant to.
    remarks: list[ClientResult] = field(default_factory=list)
    # These also tell of a loss at the step "packed", so no client's result repeats it.
    defects: list[Defect] = field(default_factory=list)
    # One of the report's purposes, if following the skill showed one.
    purpose: str | None = None
    # False if nobody gets the skill this way, unless by copying it.
    serves_clients: bool = True
    # It was in the artifact.
    has_arrived: bool = False
    # The skill's file, where it need only load for some agent or other when copied from there.
    to_copy: tuple[Disk, str] | None = None
    # It has no target, and is fine if any client loads it.
    any_client_will_do: bool = False
    # Nothing says that anyone takes this route.
    is_trial: bool = False
    # What it is installed together with, where `via` does not tell that.
    installed_as: str = ""
    # What a user does to get the skill, as the rest of "to get it, ...".
    how_to_get: str = ""
    # Only where digests are wanted.
    plugins: list[PluginSkill] = field(default_factory=list)
