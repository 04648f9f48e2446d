"""The list of skills that a client sends its model, and the budget that it has for it."""

from dataclasses import dataclass
from functools import cached_property

from pytest_skills.base.problem import Problem

OVER_BUDGET = "over-budget"
# A description that is cut to less than this no longer says when to use the skill.
_SHORTEST_USEFUL = 60


@dataclass(frozen=True)
class Budget:
    client: str
    # These three are in `unit`s. `needed` is for every description whole, built-ins included.
    size: int
    needed: int
    built_in: int = 0
    unit: str = "character"
    characters_per_unit: float = 1
    # Only if the size depends on it.
    model: str | None = None
    # Of each description that is not built in, in characters.
    lengths: tuple[int, ...] = ()
    # The rest of "or ...", such as "set SKILL_CHAR_BUDGET to 20000".
    how_to_raise: str = ""

    @cached_property
    def problem(self) -> Problem:
        """For each skill that loses its description, a part of it, or its place in the list."""
        model = f" with {self.model}" if self.model else ""
        own = f", of which its built-in skills take {self.built_in:,}" if self.built_in else ""
        cause = (
            f"the list of skills needs {self.needed:,} {self.unit}s,"
            f" and the budget of {self.client}{model} is {self.size:,}{own}"
        )
        raising = f"; or {self.how_to_raise}" if self.how_to_raise else ""
        return Problem(OVER_BUDGET, cause, self._cheapest_way() + raising)

    def _cheapest_way(self) -> str:
        """Cutting the longest descriptions touches the fewest skills."""
        excess = (self.needed - self.size) * self.characters_per_unit
        longest = sorted(self.lengths, reverse=True)
        total = 0
        for number, (length, following) in enumerate(
            zip(longest, [*longest[1:], 0], strict=False), 1
        ):
            total += length
            limit = int((total - excess) // number)
            if limit >= max(following, _SHORTEST_USEFUL):
                which = "description" if number == 1 else f"{number:,} descriptions"
                return f"shorten the {which} of over {limit:,} characters to that length"
        return "install fewer skills together, or make some manual-only"


def cut_at(client: str, limit: int) -> Problem:
    """For a description that is longer than the client ever sends, whatever its budget."""
    cause = f"{client} sends its model only the first {limit:,} characters of a description"
    return Problem("too-large", cause, "shorten the description")
