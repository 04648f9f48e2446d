"""Random worlds for TanStack Intent."""

from pytest_skills.drift.builder import WorldBuilder
from pytest_skills.drift.packages import install_some
from pytest_skills.drift.settings import set_variable

SELECTORS = ("widget", "@acme/*", "gadget#alpha", "*", "workspace:member", "twin", "@acme/ui#*")
ODD_LISTS: tuple[object, ...] = ("widget", [], None, [" * "], ["git:x"], ["x" * 201], [1, "widget"])


def generate(world: WorldBuilder) -> None:
    install_some(world, {"intent": _policy(world)} if world.chance(0.3) else {})
    if world.chance(0.1):
        world.json(f"{world.cwd}/package.json", {"intent": _policy(world)})
    if world.chance(0.05):
        world.json(f"{world.cwd}/deno.json", {})
    set_variable(world, 0.05, "INTENT_AUDIENCE", "agent", " Human ", "robot")


def _policy(world: WorldBuilder) -> dict[str, object]:
    return {
        key: world.pick(ODD_LISTS) if world.chance(0.2) else world.some(SELECTORS, 3)
        for key in world.some(("skills", "exclude"))
    }
