"""Random worlds for skills-npm. Its config is always a literal, since code is not simulated."""

import json
import re

from pytest_skills.drift.builder import WorldBuilder
from pytest_skills.drift.packages import NPM_NAMES, install_some

PATTERNS = (*NPM_NAMES, "*", "**", "@acme/*", "@*", "?adget", "*get", "@acme**")
ODD_FILTERS: tuple[object, ...] = ([], None, "widget", "*", {}, [None], [{"package": "widget"}])
OTHER_KEYS = (("source", "node_modules"), ("recursive", True), ("dryRun", True), ("cwd", "."))
MODULES = (
    "export default VALUE\n",
    "// A comment.\r\nexport default /* Another. */ VALUE as const;\r\n",
    "\ufeffmodule.exports = VALUE;\n",
    "import type { CommandOptions } from 'skills-npm'\n"
    "export default VALUE satisfies CommandOptions",
    *["import { defineConfig } from 'skills-npm'\n\nexport default defineConfig(VALUE)\n"] * 2,
)


def generate(world: WorldBuilder) -> None:
    install_some(world)
    if world.chance(0.7):
        _config(world)


def _config(world: WorldBuilder) -> None:
    config = {key: _filter(world) for key in world.some(("include", "exclude", "exclude"))}
    if world.chance(0.3):
        config.update(world.some(OTHER_KEYS))
    text = json.dumps(config)
    if world.chance(0.9):
        if world.chance(0.7):
            text = re.sub(r'"(\w+)":', r"\1:", text).replace('"', "'")[:-1] + ",\n}"
        text = world.pick(MODULES).replace("VALUE", text)
    folder = world.pick((world.project,) * 5 + (world.cwd, world.project.rpartition("/")[0]))
    world.file(f"{folder}/skills-npm.config.{world.pick(('ts',) * 10 + ('js', 'json'))}", text)
    if world.chance(0.8):
        package = f"{world.project}/node_modules/skills-npm"
        world.json(f"{package}/package.json", {"name": "skills-npm", "main": "index.js"})
        world.file(f"{package}/index.js", "exports.defineConfig = (config) => config\n")


def _filter(world: WorldBuilder) -> object:
    if world.chance(0.15):
        return world.pick(ODD_FILTERS)
    return [
        pattern if world.chance(0.5) else {"package": pattern, "skills": world.names_to_switch()}
        for pattern in world.some(PATTERNS, 3)
    ]
