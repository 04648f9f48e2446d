"""Seeded random worlds, each made by its client's module in `generators`."""

from pytest_skills.base.by_name import declared_in
from pytest_skills.base.errors import SkillsError
from pytest_skills.drift.builder import Draft, WorldBuilder

GENERATORS = "pytest_skills.drift.generators"


def random_world(client: str, seed: int, index: int) -> Draft:
    """The same arguments always give the same world."""
    generate = declared_in(GENERATORS, client, "generate")
    if generate is None:
        raise SkillsError(f"there are no random worlds for {client}")
    world = WorldBuilder(f"{client} {seed} {index}")
    generate(world)
    return world.draft()
