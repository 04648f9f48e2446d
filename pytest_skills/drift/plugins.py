"""The parts of random plugins and extensions, for the generators."""

from pytest_skills.drift.builder import WorldBuilder

NAMES = ("kit", "tools")
SKILLS_PATHS = ("./extra", "./extra/", ["./extra", "./skills"], ["./extra/one"], "extra", "./", ())


def plugin_names(world: WorldBuilder, probability: float) -> list[str]:
    return world.some(NAMES) if world.chance(probability) else []


def add_plugin(world: WorldBuilder, folder: str, name: str, manifest: str) -> None:
    if world.chance(0.85):
        add_manifest(world, f"{folder}/{manifest}", name)
    if world.chance(0.85):
        world.fill(f"{folder}/skills")
    if world.chance(0.4):
        world.skill(f"{folder}/extra/one")
    if world.chance(0.2):
        world.skill(folder)
    if world.chance(0.2):
        world.file(f"{folder}/commands/{world.name()}.md", f"Run {name}\n")
    world.file(f"{folder}/README.md", "")


def add_manifest(world: WorldBuilder, path: str, name: str) -> None:
    fields: dict[str, object] = {"name": world.pick((name,) * 9 + ("other",)), "version": "1.0.0"}
    if world.chance(0.3):
        fields["skills"] = world.pick(SKILLS_PATHS)
    if world.chance(0.1):
        del fields[world.pick(("name", "version"))]
    if world.chance(0.05):
        world.file(path, "{")
    else:
        world.json(path, fields)


def add_catalog(world: WorldBuilder, path: str, names: list[str]) -> None:
    entries = [{"name": name, "source": f"./{name}"} for name in names]
    world.json(path, {"name": "market", "owner": {"name": "Acme"}, "plugins": entries})
