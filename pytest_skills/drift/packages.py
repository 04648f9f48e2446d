"""Random installed npm packages and workspaces, for the package consumers."""

import json
from collections.abc import Mapping

from pytest_skills.drift.builder import WorldBuilder
from pytest_skills.drift.settings import add_settings

NPM_NAMES = ("widget", "gadget", "@acme/ui", "@acme/core", "Legacy.js", "left_pad")
DEPENDENCY_KINDS = ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")
FOLDERS = ("skills", "skills", ".agents/skills", ".agents/skills", "dist/skills", ".claude/skills")
VERSIONS = (
    *("1.0.0", "1.0.0", "1.2.0", "1.10.0", "1.2.0-beta.2", "1.2.0-beta.10", "1.2.0-rc", "v1.2.0"),
    *("1.2.0+build", "1.3", "next", "01.5.0", 2),
)
MEMBERS = ("pkg", "pkg/api", "apps/web", "apps/.cache", "apps/web/e2e")
MEMBER_PATTERNS = (
    *("pkg", "./pkg", "pkg/", "pkg/*", "*", "apps/*", "apps/*", "apps/**", "**", "apps/w*"),
    *("{pkg,apps/web}", "!apps/web", "!./pkg", "!apps/*", "!**/e2e"),
)


def install_some(world: WorldBuilder, own_keys: Mapping[str, object] = {}) -> None:
    """`own_keys` go in the project's package.json."""
    world.add("git", world.project)
    if world.chance(0.7):
        world.cwd = world.project
    names = world.some(NPM_NAMES, 5)
    for name in names:
        _npm_package(world, name, world.project)
    project = _manifest(world, "app", [name for name in names if world.chance(0.8)])
    if world.chance(0.25):
        _namesakes(world, project)
    if world.chance(0.4):
        _workspace(world, project)
    if world.chance(0.05) and world.project.count("/") > 1:
        above = world.project.rpartition("/")[0]
        add_settings(world, f"{above}/package.json", {"workspaces": ["*"], **own_keys})
    if world.chance(0.5):
        add_settings(world, f"{world.project}/package.json", project | dict(own_keys))
    elif world.chance(0.9):
        world.json(f"{world.project}/package.json", project | dict(own_keys))


def _workspace(world: WorldBuilder, project: dict[str, object]) -> None:
    for kind in world.some(("npm", "npm", "npm", "pnpm", "deno.json", "deno.jsonc", "lerna")):
        patterns: object = world.some(MEMBER_PATTERNS, 4)
        if world.chance(0.15):
            patterns = world.pick(([], "pkg", ["pkg", 1], None, False))
        if kind == "npm":
            project["workspaces"] = world.pick((patterns, patterns, {"packages": patterns}))
        elif kind == "pnpm":
            text = f"packages: {json.dumps(patterns)}\n"
            odd = world.pick(("catalog: {}\n", text * 2, f"\ufeff{text}", "packages: [\n", ""))
            world.file(f"{world.project}/pnpm-workspace.yaml", odd if world.chance(0.2) else text)
        elif kind == "lerna":
            world.json(f"{world.project}/lerna.json", {"packages": patterns})
        else:
            declared = world.pick((patterns, {"members": patterns}))
            add_settings(world, f"{world.project}/{kind}", {"workspace": declared})
    for member in world.some(MEMBERS, 3):
        folder, names = f"{world.project}/{member}", world.some(NPM_NAMES)
        manifest = _manifest(world, "member", names) | {"repository": "acme/x"}
        add_settings(
            world, f"{folder}/{world.pick(('package.json',) * 5 + ('deno.json',))}", manifest
        )
        if world.chance(0.6):
            _npm_package(world, names[0], folder)
        if world.chance(0.2):
            world.fill(f"{folder}/skills")
            world.link(f"{world.project}/node_modules/member", folder)


def _namesakes(world: WorldBuilder, project: dict[str, object]) -> None:
    """Versions of one package, equally deep."""
    hosts, name = world.some(("host-a", "host-b", "host-c"), 3), world.pick(("twin", "widget"))
    project["devDependencies"] = dict.fromkeys(hosts, "*")
    for host in hosts:
        folder = f"{world.project}/node_modules/{host}"
        world.json(f"{folder}/package.json", {"name": host, "dependencies": {name: "*"}})
        manifest = _manifest(world, name, []) | {"repository": "acme/x"}
        world.json(f"{folder}/node_modules/{name}/package.json", manifest)
        world.fill(f"{folder}/node_modules/{name}/skills", 2)


def _manifest(world: WorldBuilder, name: str, dependencies: list[str]) -> dict[str, object]:
    kinds: dict[str, dict[str, str]] = {}
    for dependency in dependencies:
        kind = world.pick(("dependencies",) * 3 + DEPENDENCY_KINDS)
        kinds.setdefault(kind, {})[dependency] = "*"
    return {"name": name, "version": world.pick(VERSIONS), **kinds}


def _npm_package(world: WorldBuilder, name: str, owner: str) -> None:
    folder = f"{owner}/node_modules/{name}"
    if world.chance(0.15):
        real = f"{world.project}/node_modules/.pnpm/{name.replace('/', '+')}/node_modules/{name}"
        world.link(folder, real)
        folder = real
    elif world.chance(0.1):
        folder = f"{owner}/node_modules/{world.pick(NPM_NAMES)}/node_modules/{name}"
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
        manifest["skills"] = [world.pick((f"npm:{needs[0]}", picked, picked | {"ref": "v1"}, 7))]
    if world.chance(0.95):
        world.json(f"{folder}/package.json", manifest if world.chance(0.96) else {})
    for place in world.some(FOLDERS, 3):
        world.fill(f"{folder}/{place}")
        if world.skill_folders and world.chance(0.15):
            target = world.pick(world.skill_folders)
            file = world.pick(("", "/SKILL.md"))
            world.link(f"{folder}/{place}/{world.name()}{file}", target + file)
    if world.chance(0.1):
        world.skill(folder)
