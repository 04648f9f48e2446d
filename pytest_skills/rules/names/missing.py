"""The one fault that every kind of name has."""

from collections.abc import Iterable

from pytest_skills.base.codes import NAMES_MISSING_SKILL
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.observation import Observation, fault


def missing(at: Location, effect: str, cause: str, fix: str, folder: str) -> Observation:
    """Return the fault. `folder` is where the skill would lie, as reports spell it."""
    return fault("", effect, Problem(NAMES_MISSING_SKILL, cause, fix, at=at), folder)


def correct_it(name: str, names: Iterable[str], prefix: str = "") -> str:
    """Return the advice to correct a name, with the one of `names` that is nearly the same."""
    from difflib import get_close_matches

    nearest = get_close_matches(name.lower(), sorted(names), n=1, cutoff=0.8)
    return f'write "{prefix}{nearest[0]}" if that is meant' if nearest else "correct the name"
