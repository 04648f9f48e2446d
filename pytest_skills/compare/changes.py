"""What each client gains and loses from one report to another."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from pytest_skills.base.codes import ARRIVING, UNCHECKED_CODES
from pytest_skills.base.records import Change, Outcome, Report
from pytest_skills.clients.registry import CONSUMERS
from pytest_skills.compare.sides import Side
from pytest_skills.installers.registry import USUAL_ROUTE
from pytest_skills.routes import copy
from pytest_skills.routes.package.artifact import ROUTES

REMOVED = "removed"
# The skill is in the repository, and no route leads from it to the client.
NO_ROUTE = "no-route"
_NOT_LOST = (*ARRIVING, *UNCHECKED_CODES)


@dataclass
class _Ways:
    """The outcomes of the skills of one name, with one client."""

    routes: list[Outcome] = field(default_factory=list)
    # These say only what would happen if a user copied it.
    if_copied: list[Outcome] = field(default_factory=list)

    @property
    def best(self) -> Outcome | None:
        return min(self.routes or self.if_copied, key=_rank, default=None)


def changes_between(old: Side, new: Side) -> list[Change]:
    """Skills are matched by name, so that one that moved is the same skill."""
    before, after = _comparable_outcomes(old.report, new.report)
    if old.is_package or new.is_package:
        before, after = ([o for o in each if _is_shipped(o)] for each in (before, after))
    was, now = _by_skill_and_client(before), _by_skill_and_client(after)
    paths = {skill.name: skill.path for skill in reversed(new.report.skills)}
    routes = {(outcome.skill, outcome.route) for outcome in after}
    failed_whole = {f.route for f in new.report.findings if f.code == "could-not-check"}
    changes = []
    for name, client in sorted(was.keys() | now.keys()):
        earlier, later = was[name, client], now[name, client]
        if earlier == later:
            continue
        first = earlier.best
        if first and first.code in ARRIVING and name not in paths:
            # A package that could not be built or opened may hold it still.
            if not (None in failed_whole and first.route in ROUTES.values()):
                changes.append(_change("lost", first, first.code, REMOVED))
        elif first and not later.best and (name, first.route) in routes and not first.is_target:
            # The route is still taken, and this client was not asked.
            continue
        else:
            changes += _changes(earlier, later, paths.get(name, ""))
    return changes


def _changes(earlier: _Ways, later: _Ways, path: str) -> Iterator[Change]:
    first, last = earlier.best, later.best
    had, has = (bool(each and each.code in ARRIVING) for each in (first, last))
    if any(each and each.code in UNCHECKED_CODES for each in (first, last)):
        return
    if first and had and earlier.routes and not later.routes:
        yield _change("lost", first, first.code, NO_ROUTE, path)
    elif first and last and had and not has:
        yield _change("lost", last, first.code, last.code)
    elif earlier.routes and not later.routes:
        return
    elif last and has and (not had or (later.routes and not earlier.routes)):
        yield _change("gained", last, first.code if first and not had else "", last.code)
    elif first and last and had:
        # Those who take the skill by one route are not served by another that still works.
        arrived = {each.route for each in earlier.routes if each.code in ARRIVING}
        arrived -= {each.route for each in later.routes if each.code in _NOT_LOST}
        if broken := next((each for each in later.routes if each.route in arrived), None):
            yield _change("lost", broken, first.code, broken.code)
        elif first.code != last.code:
            yield _change("changed", last, first.code, last.code)


def _change(kind: str, at: Outcome, before: str, after: str, path: str = "") -> Change:
    return Change(at.skill, path or at.path, _name(at.client), at.route, kind, before, after)


def _by_skill_and_client(outcomes: list[Outcome]) -> dict[tuple[str, str], _Ways]:
    copied = {outcome.path for outcome in outcomes if outcome.route == copy.NAME}
    ways: dict[tuple[str, str], _Ways] = defaultdict(_Ways)
    for outcome in outcomes:
        of_client = ways[outcome.skill, _name(outcome.client)]
        if outcome.route == copy.NAME:
            of_client.if_copied.append(outcome)
        # Beside `copy`, the usual installer is only tried.
        elif not (outcome.route == USUAL_ROUTE and outcome.path in copied):
            of_client.routes.append(outcome)
    return ways


def _comparable_outcomes(old: Report, new: Report) -> tuple[list[Outcome], list[Outcome]]:
    """By codes alone if either is of the first release, whose reports have no routes."""
    if not any(not each.outcomes and any(s.clients for s in each.skills) for each in (old, new)):
        return old.outcomes, new.outcomes
    in_use = {_name(outcome.client) for outcome in (*old.outcomes, *new.outcomes)}

    def outcomes(report: Report) -> list[Outcome]:
        return [
            Outcome(skill.name, skill.path, _route(skill.purposes, client), client, code)
            for skill in report.skills
            for client, code in skill.clients.items()
            if not in_use or _name(client) in in_use or _name(client) in CONSUMERS
        ]

    return outcomes(old), outcomes(new)


def _route(purposes: list[str], client: str) -> str:
    is_in_place = "project" in purposes or "plugin" in purposes
    return "" if is_in_place or _name(client) in CONSUMERS else copy.NAME


def _is_shipped(outcome: Outcome) -> bool:
    return outcome.route in ROUTES.values() or _name(outcome.client) in CONSUMERS


def _name(client: str) -> str:
    return client.partition("@")[0]


def _rank(outcome: Outcome) -> tuple[int, bool]:
    place = _NOT_LOST.index(outcome.code) if outcome.code in _NOT_LOST else len(_NOT_LOST)
    return place, not outcome.is_target
