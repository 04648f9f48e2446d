"""What is seen of a skill on its way to a client. It has no level until it is graded."""

from typing import NamedTuple

from pytest_skills.base.problem import Problem
from pytest_skills.base.records import Step
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.listing import OVER_BUDGET
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate

# How the evidence of a problem starts if nothing proves that it costs a user anything.
SUSPECTED = "suspected"

_CLASHES = ("shadowed", "ambiguous", "duplicate")
# Why a loaded skill is not offered: on purpose, or for a reason that is told of the whole list.
_NO_LOSS = ("disabled", OVER_BUDGET)
_BEST_FIRST = {"found": 0, "duplicate": 1, "ambiguous": 2, "description-misread": 2, "disabled": 3}
_EFFECTS = {
    "description-misread": "reaches {} without its description",
    "duplicate": "is listed by {} beside a different skill of its name",
    "ambiguous": "may lose its name to a different skill in {}",
    "could-not-check": "could not be checked for {}",
}


class Observation(NamedTuple):
    """One client's answer about a skill or, with no client, a fault that is the same for all."""

    client: Client | None
    # None if the skill arrived.
    problem: Problem | None
    step: Step = "loaded"
    # Completes the sentence "the skill ...", for a problem.
    effect: str = ""
    scan: Scan | None = None
    # The skill's SKILL.md, as the scan knows it.
    key: str = ""
    # What the sentence starts with, if it is not the skill.
    subject: str = ""
    # The lost file, as reports spell it.
    about: str | None = None
    # A user is left without the skill, or without a file that it needs.
    is_loss: bool = False
    artifact: str | None = None

    @property
    def code(self) -> str:
        return self.problem.code if self.problem else "found"

    @property
    def is_fine(self) -> bool:
        """Whether it arrived, is hidden on purpose, or clashes only with a copy of itself."""
        problem = self.problem
        if problem is None or problem.code == "disabled":
            return True
        if problem.code in _CLASHES and problem.rival and self.scan:
            return self.scan.disk.content(problem.rival) == self.scan.disk.content(self.key)
        return False

    @property
    def is_suspected(self) -> bool:
        return bool(self.problem and (self.problem.evidence or "").startswith(SUSPECTED))

    @property
    def loaded(self) -> Candidate | None:
        return self.scan.loaded_at(self.key) if self.scan else None

    @property
    def brings_description(self) -> bool:
        scan = self.scan
        return self.is_fine and bool(scan and as_authored(scan.disk, self.key).description)

    @property
    def evidence(self) -> str:
        """Return the evidence of a client's answer. An installer's cites its own release."""
        assert self.client
        given = self.problem.evidence if self.problem else None
        if given and (self.step == "installed" or self.is_suspected):
            return given
        return self.scan.cite(given) if self.scan else self.client.cite(given)

    def suspected(self, why: str) -> "Observation":
        """Return it with the reason, `why`, that it may cost nobody anything."""
        assert self.problem
        return self._replace(problem=self.problem._replace(evidence=f"{SUSPECTED}: {why}"))


def fault(
    subject: str, effect: str, problem: Problem, about: str | None = None, *, is_loss: bool = False
) -> Observation:
    """Return a fault with a headline such as "a/run.py", "is not in widget-1.0.0.tgz"."""
    return Observation(None, problem, effect=effect, subject=subject, about=about, is_loss=is_loss)


def answer_in(scan: Scan, key: str) -> Observation:
    """Return what the scan's client made of the skill whose SKILL.md is `key`."""
    problem, loaded = scan.problem(key), scan.loaded_at(key)
    step: Step = "loaded"
    effect = "is not loaded by {}"
    if problem is None and loaded and loaded.unoffered and loaded.unoffered.code not in _NO_LOSS:
        problem, step, effect = loaded.unoffered, "shown", "is never shown to {}'s model"
    effect = _EFFECTS.get(problem.code, effect).format(scan.client) if problem else ""
    return Observation(scan.client, problem, step, effect, scan, key)


def best_answer(scan: Scan, keys: list[str]) -> Observation:
    """Return the best answer for the copies of a skill, since one that arrives is enough."""
    if len(keys) == 1:
        return answer_in(scan, keys[0])
    return min((answer_in(scan, key) for key in keys), key=_rank)


def _rank(answer: Observation) -> int:
    return 5 if answer.code == "outside-search-path" else _BEST_FIRST.get(answer.code, 4)
