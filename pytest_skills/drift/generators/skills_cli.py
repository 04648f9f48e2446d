"""Random worlds for the `skills` command."""

from pytest_skills.drift.builder import WorldBuilder
from pytest_skills.drift.packages import NPM_NAMES, install_some
from pytest_skills.drift.settings import add_settings, set_variable

OTHER_REFERRALS: tuple[object, ...] = (
    *("acme/x", "./skills", "https://example.com/skills", "https://example.com/x.git", None),
    {"source": "acme/x", "ref": "v1"},
    {"source": "acme/x#v2", "ref": "v1"},
    {"source": "acme/x", "skills": "alpha"},
    {"skills": ["alpha"]},
)
LOCK_ENTRIES: tuple[object, ...] = (
    *[{"source": "acme/x", "sourceType": "github"}] * 4,
    *[{"source": "widget", "sourceType": "node_modules"}] * 4,
    *[{"source": "acme/x", "sourceType": "github", "via": "widget"}] * 2,
    *({"source": "./mine", "sourceType": "local"}, {"sourceType": "local"}, {}, "", None),
)


def generate(world: WorldBuilder) -> None:
    install_some(world, {"skills": _referrals(world)} if world.chance(0.25) else {})
    names = [*world.names_to_switch(), *world.names_to_switch()]
    if world.chance(0.5):
        lock = {
            "version": world.pick((1,) * 8 + (2, 0, "1", True)),
            "skills": {name: world.pick(LOCK_ENTRIES) for name in world.some(names, 4)},
        }
        add_settings(world, f"{world.pick((world.cwd, world.project))}/skills-lock.json", lock)
    for name in world.some(names, 4) if world.chance(0.4) else []:
        if world.chance(0.8):
            world.skill(f"{world.cwd}/.agents/skills/{name}")
        else:
            world.link(f"{world.cwd}/.agents/skills/{name}", f"{world.project}/mine")
    set_variable(world, 0.1, "INSTALL_INTERNAL_SKILLS", "1", "true", "yes")


def _referrals(world: WorldBuilder) -> object:
    source = f"npm:{world.pick(NPM_NAMES)}"
    picked = {"source": source, "skills": world.names_to_switch()}
    if world.chance(0.5):
        return [world.pick(OTHER_REFERRALS)]
    return world.pick(([source], [source], [picked], [picked | {"ref": "v1"}], source))
