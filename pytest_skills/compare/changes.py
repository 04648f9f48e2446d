"""The one comparison: what each client gains and loses, by delivery and by the skill's name."""

from collections.abc import Iterator
from dataclasses import replace

from pytest_skills.base.codes import ARRIVING, UNCHECKED_CODES
from pytest_skills.base.records import REACHES, Change, DeliveryRecord, Report
from pytest_skills.compare.coverage import Coverage, Narrowing
from pytest_skills.compare.started import Started
from pytest_skills.expectations.state import UNNAMED, Arrival, State, Way, arrivals_in
from pytest_skills.routes import copy, project

# What a change has in place of a code: the skill or its whole delivery was deleted; the delivery
# no longer takes the skill; the client loads it, and keeps it from the model.
REMOVED, NO_ROUTE, NOT_OFFERED = "removed", "no-route", "not-offered"
_ABSENT = Arrival("")


class Comparison:
    def __init__(
        self,
        old: State,
        new: Report,
        narrowing: Narrowing = Narrowing(),  # noqa: B008
        started: Started | None = None,
    ) -> None:
        """`started` asks the new side's clients about directories that have lost a skill."""
        self._old, self._started = old, started
        self._new = new = _named_like(old, new)
        self.coverage = Coverage(new, narrowing)
        self.now = arrivals_in(new.outcomes)
        self._paths = {skill.name: skill.path for skill in reversed(new.skills)}
        self._followed = {way.skill for way in self.now}
        # The arrivals of the old state that the run was asked about, and could not check.
        self.unknown: list[Way] = []
        self.changes = [*self._from_old(), *self._gains()]
        self.changes.sort(key=lambda change: (change.skill, change.route, change.client))

    def _from_old(self) -> Iterator[Change]:
        coverage = self.coverage
        for way, before in self._old.arrivals.items():
            successor = self._successor(way)
            after = self._after(successor, before)
            if after.keys() >= before.keys() and all(
                _is_same(a, after[c]) for c, a in before.items()
            ):
                continue
            if way.skill in coverage.exempt or not coverage.is_asked_about(successor):
                continue
            had = {c: arrival for c, arrival in before.items() if arrival.reach}
            unchecked = (after.get(client, _ABSENT).code in UNCHECKED_CODES for client in had)
            is_known = coverage.is_known(successor, next(iter(before.values()), _ABSENT).path)
            if had and (any(unchecked) or not is_known):
                self.unknown.append(way)
            for client, was in had.items() if is_known else ():
                if change := self._change(way, client, was, after):
                    yield change

    def _after(self, way: Way, before: dict[str, Arrival]) -> dict[str, Arrival]:
        """Return the outcomes now. One that is assumed does not stand in for a narrowed command."""
        after = self.now.get(way, {})
        is_narrowed = way[1:] in self.coverage.deliveries and way.delivery != UNNAMED
        was_real = not any(arrival.is_assumed for arrival in before.values())
        return (
            {} if is_narrowed and was_real and any(a.is_assumed for a in after.values()) else after
        )

    def _change(
        self, way: Way, client: str, was: Arrival, after: dict[str, Arrival]
    ) -> Change | None:
        now = after.get(client)
        if now is None and not self._is_absence_a_loss(way, client, was, after):
            return None
        if now and now.code in UNCHECKED_CODES:
            return None
        path = now.path if now else self._paths.get(way.skill, was.path)
        change = Change(way.skill, path, client, way.route, "lost", was.code or "found", "")
        change.delivery = way.delivery
        if REACHES.index((now or _ABSENT).reach) >= REACHES.index(was.reach):
            assert now
            if was.code in ARRIVING and now.code not in ARRIVING:
                return replace(change, after=now.code)
            kind = "gained" if now.code in ARRIVING and was.code not in ARRIVING else "changed"
            return (
                replace(change, kind=kind, after=now.code)
                if was.code not in ("", now.code)
                else None
            )
        is_gone = self._successor(way)[1:] not in self.coverage.deliveries
        if directory := project.directory_of(way.delivery) if way.route == project.NAME else None:
            there = self._started(directory, client) if self._started else {}
            if REACHES.index((there or {}).get(way.skill, "")) >= REACHES.index(was.reach):
                return None
            is_gone = there is None
        if now:
            # With no fault of its own, it is either kept from the model or out of every commit.
            unseen = NOT_OFFERED if now.reach else "git-ignored"
            return replace(change, after=unseen if now.code == "found" else now.code)
        is_gone = is_gone and way.route != copy.NAME and way.delivery != UNNAMED
        return replace(
            change, after=REMOVED if is_gone or way.skill not in self._paths else NO_ROUTE
        )

    def _is_absence_a_loss(
        self, way: Way, client: str, was: Arrival, after: dict[str, Arrival]
    ) -> bool:
        """Return whether it means anything that the client has no outcome for the skill now."""
        named = self.coverage.narrowing.clients
        if named is not None and client not in named:
            return False
        if was.is_assumed:
            return False
        if way.route == copy.NAME:
            # It was only assumed for want of a delivery, and is not asked once the skill has one.
            return way.skill not in self._followed
        # An old report does not say which of its clients were meant to get the skill.
        return way.delivery != UNNAMED or not after

    def _gains(self) -> Iterator[Change]:
        before = {self._successor(way): arrivals for way, arrivals in self._old.arrivals.items()}
        names = {way.skill for way in before}
        for way, after in self.now.items():
            earlier = before.get(way, {})
            # That a skill which has lost its delivery could still be copied is no gain.
            if way.route == copy.NAME and not earlier and way.skill in names:
                continue
            for client, now in after.items():
                was = earlier.get(client, _ABSENT)
                if now.is_assumed or REACHES.index(now.reach) <= REACHES.index(was.reach):
                    continue
                # An old report has neither every client, nor what a model is offered.
                is_unasked = way.delivery == UNNAMED and earlier and (was is _ABSENT or was.reach)
                if not is_unasked and was.code not in UNCHECKED_CODES:
                    code = NOT_OFFERED if was.reach else was.code
                    where = way.skill, now.path, client, way.route
                    yield Change(*where, "gained", code, now.code, way.delivery)

    def _successor(self, way: Way) -> Way:
        """Return the way that continues `way`, since a plugin stays the same in a new catalog."""
        if way in self.now or way[1:] in self.coverage.deliveries:
            return way
        start = f"{way.delivery}@"
        names = (n for r, n in self.coverage.deliveries if r == way.route and n.startswith(start))
        return way._replace(delivery=next(names, way.delivery))


def _is_same(was: Arrival, now: Arrival) -> bool:
    return was.reach == now.reach and was.code in ("", now.code)


def _named_like(old: State, new: Report) -> Report:
    """Return the report without the deliveries or routes that the old state does not name."""
    if not any(way.delivery == UNNAMED for way in old.arrivals):
        return new
    has_routes = all(way.route != UNNAMED for way in old.arrivals)

    def route(name: str) -> str:
        return name if has_routes or name == copy.NAME else UNNAMED

    return replace(
        new,
        outcomes=[
            replace(outcome, route=route(outcome.route), delivery=UNNAMED)
            for outcome in new.outcomes
            if has_routes or not outcome.is_assumed
        ],
        deliveries=[DeliveryRecord(route(d.route), UNNAMED, d.is_whole) for d in new.deliveries],
    )
