"""What each delivery must bring. Only a declaration excuses an absence, and never a guess."""

from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from pytest_skills.discovery.authored import as_authored
from pytest_skills.repository.contents import Contents
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.delivery import Audience, Basis, Claim, Delivery, Route, Scope


class Expectation(NamedTuple):
    """A delivery is to bring a skill to its audience."""

    claim: Claim
    audience: Audience
    # The skill arrives as a page of another one, so no client need load it by itself.
    is_page: bool = False


class Table:
    def __init__(self, contents: Contents, routes: list[Route]) -> None:
        """Collect every route's claims, which builds and installs nothing."""
        self._contents = contents
        self.claims = {
            skill: self._strongest(claim for route in routes for claim in route.claims(skill))
            for skill in contents.skills
            if not skill.passed_over
        }
        self._by_delivery: dict[Delivery, list[Claim]] = {}
        for claim in (claim for claims in self.claims.values() for claim in claims):
            self._by_delivery.setdefault(claim.delivery, []).append(claim)
        self._standing = cache(self._find_standing)
        self.is_unused = cache(self._find_if_unused)
        self.expected = cache(self._find_expected)

    def claims_of(self, delivery: Delivery) -> list[Claim]:
        return self._by_delivery.get(delivery, [])

    def fallbacks(self, skill: FoundSkill) -> list[Expectation]:
        """Return what is tried, beside a copy, for a skill that no delivery has."""
        claims = (claim for claim in self.claims[skill] if claim.delivery.scope is Scope.FALLBACK)
        return [self._expectation(claim) for claim in claims if claim.basis > Basis.INSIDE]

    def _find_expected(self, skill: FoundSkill) -> list[Expectation]:
        """Return the deliveries that must bring the skill, and the others that do."""
        standing = [claim for claim in self._standing(skill) if not self.is_unused(claim.delivery)]
        by_a_part = any(c.delivery.scope is Scope.PART and _brings(c) for c in standing)
        by_a_whole = any(
            c.delivery.scope is Scope.WHOLE and c.basis > Basis.INSIDE for c in standing
        )

        def is_expected(claim: Claim) -> bool:
            # One command for the whole repository never excuses another.
            is_excused = by_a_part or (by_a_whole and claim.delivery.scope is not Scope.WHOLE)
            is_optional = claim.basis is Basis.REMAINDER and is_excused
            return not is_optional or bool(claim.delivery.brings(claim))

        return [self._expectation(claim) for claim in standing if is_expected(claim)]

    def _strongest(self, claims: Iterable[Claim]) -> list[Claim]:
        """Return one claim for each delivery, after the skill's own declarations."""
        strongest: dict[Delivery, Claim] = {}
        for claim in filter(None, map(self._declared, claims)):
            if claim.delivery not in strongest or claim.basis > strongest[claim.delivery].basis:
                strongest[claim.delivery] = claim
        return list(strongest.values())

    def _declared(self, claim: Claim) -> Claim | None:
        skill, basis = claim.skill, claim.basis
        if basis in (Basis.INSIDE, Basis.DEMANDED):
            return claim
        if basis < Basis.NAMED and self._contents.is_for_one_agent(skill, claim.folder):
            return None
        if as_authored(skill.disk, skill.file).is_internal:
            return claim._replace(basis=Basis.INSIDE, pool=None)
        return claim

    def _find_standing(self, skill: FoundSkill) -> list[Claim]:
        """Return the skill's claims, less those that need not be met and are not."""
        claims = [c for c in self.claims[skill] if c.delivery.scope is not Scope.FALLBACK]
        pools: dict[Hashable, list[Claim]] = {}
        for claim in claims:
            if claim.pool is not None:
                pools.setdefault(claim.pool, []).append(claim)
        chosen = {claim.delivery for pool in pools.values() for claim in _chosen(pool)}
        return [
            claim
            for claim in claims
            if (claim.pool is None or claim.delivery in chosen)
            and (claim.basis > Basis.INSIDE or claim.delivery.brings(claim))
        ]

    def _find_if_unused(self, delivery: Delivery) -> bool:
        """Return whether it promises no skill, and other deliveries bring all that it covers."""
        if delivery.promises_skills():
            return False
        owed = [c for c in self.claims_of(delivery) if c in self._standing(c.skill)]
        return bool(owed) and all(c.basis is Basis.BELOW and any(self._others(c)) for c in owed)

    def _others(self, claim: Claim) -> Iterator[bool]:
        """Yield, for each other delivery of the skill, whether it stands in for this one."""
        for other in self._standing(claim.skill):
            scope = other.delivery.scope
            if other.delivery.promises_skills():
                yield scope is Scope.WHOLE or (scope is Scope.PART and _brings(other))

    def _expectation(self, claim: Claim) -> Expectation:
        return Expectation(claim, claim.delivery.audience(claim), self._is_page(claim))

    def _is_page(self, claim: Claim) -> bool:
        """Return whether the delivery brings this file with the skill that gives its path."""
        outer = self._contents.by_folder.get(claim.skill.page_of or "")
        delivery = claim.delivery
        of_outer = (
            (c for c in self.claims.get(outer, ()) if c.delivery is delivery) if outer else ()
        )
        return any(map(delivery.brings, of_outer)) and bool(delivery.holds(claim))


def _chosen(pool: list[Claim]) -> list[Claim]:
    """Return those of the alternatives that bring the skill, or else the one that should have."""
    if len(pool) == 1:
        return pool
    brought = {claim.delivery: claim.delivery.brings(claim) for claim in pool}
    bringing = [claim for claim in pool if brought[claim.delivery]]
    unknown = [claim for claim in pool if brought[claim.delivery] is None]
    return bringing or unknown or [max(pool, key=lambda claim: claim.basis)]


def _brings(claim: Claim) -> bool:
    """Return whether the delivery must bring the skill, or a client that it is for loads it."""
    if claim.basis is not Basis.INSIDE:
        return claim.basis >= Basis.BELOW
    targets = claim.delivery.audience(claim).targets
    seen = claim.delivery.observe(claim, ())
    return any(answer.client in targets and answer.loaded for answer in seen)
