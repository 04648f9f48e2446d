"""Random installed npm packages, for the package consumers."""

from pytest_skills.drift.builder import WorldBuilder

NPM_NAMES = ("widget", "gadget", "@acme/ui", "@acme/core", "Legacy.js", "left_pad")
DEPENDENCY_KINDS = ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")
FOLDERS = ("skills", "skills", ".agents/skills", ".agents/skills", "dist/skills", ".claude/skills")


def install_some(world: WorldBuilder) -> None:
    world.add("git", world.project)
    if world.chance(0.7):
        world.cwd = world.project
    names = world.some(NPM_NAMES, 5)
    for name in names:
        _npm_package(world, name)
    project = _manifest(world, "app", [name for name in names if world.chance(0.8)])
    if world.chance(0.15):
        project["workspaces"] = ["pkg"]
        member = _manifest(world, "member", world.some(names))
        world.json(f"{world.project}/pkg/package.json", member)
    if world.chance(0.2):
        patterns = world.some(("widget", "@acme/*", "gadget#alpha", "*", "workspace:widget"))
        project["intent"] = {world.pick(("skills", "exclude")): patterns}
    if world.chance(0.1):
        project["skills"] = [f"npm:{world.pick(names)}"]
    if world.chance(0.92):
        world.json(f"{world.project}/package.json", project)


def _manifest(world: WorldBuilder, name: str, dependencies: list[str]) -> dict[str, object]:
    kinds: dict[str, dict[str, str]] = {}
    for dependency in dependencies:
        kind = world.pick(("dependencies",) * 3 + DEPENDENCY_KINDS)
        kinds.setdefault(kind, {})[dependency] = "*"
    return {"name": name, "version": world.pick(("1.0.0", "1.2.0")), **kinds}


def _npm_package(world: WorldBuilder, name: str) -> None:
    folder = f"{world.project}/node_modules/{name}"
    if world.chance(0.15):
        real = f"{world.project}/node_modules/.pnpm/{name.replace('/', '+')}/node_modules/{name}"
        world.link(folder, real)
        folder = real
    elif world.chance(0.1):
        folder = f"{world.project}/node_modules/{world.pick(NPM_NAMES)}/node_modules/{name}"
    needs = world.some(NPM_NAMES) if world.chance(0.4) else []
    manifest = _manifest(world, name if world.chance(0.95) else "alias", needs)
    origins: list[dict[str, object]] = [
        {"repository": "acme/x"},
        {"repository": {"url": "acme/x"}},
    ] * 3
    origins += [{}, {"intent": {}}, {"intent": {"version": 1, "repo": "acme/x", "docs": "docs/"}}]
    manifest |= world.pick(origins)
    if needs and world.chance(0.4):
        picked = {"source": f"npm:{needs[0]}", "skills": ["alpha", "beta", "deploy"]}
        manifest["skills"] = [world.pick((f"npm:{needs[0]}", picked))]
    if world.chance(0.95):
        world.json(f"{folder}/package.json", manifest)
    for place in world.some(FOLDERS, 3):
        world.fill(f"{folder}/{place}")
        if world.skill_folders and world.chance(0.15):
            target = world.pick(world.skill_folders)
            file = world.pick(("", "/SKILL.md"))
            world.link(f"{folder}/{place}/{world.name()}{file}", target + file)
    if world.chance(0.1):
        world.skill(folder)
