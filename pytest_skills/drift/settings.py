"""Random settings files and environment variables, for the generators."""

import json

from pytest_skills.drift.builder import HOME, WorldBuilder


def move_folder(world: WorldBuilder, variable: str, skills: str) -> str | None:
    if not world.chance(0.08):
        return None
    folder = f"{HOME}/{variable.lower()}"
    world.env[variable] = world.real(folder)
    world.file(f"{folder}/.keep", "")
    world.fill(f"{folder}/{skills}")
    return folder


def set_variable(world: WorldBuilder, probability: float, variable: str, *values: str) -> None:
    if world.chance(probability):
        world.env[variable] = world.pick(values)


def add_settings(world: WorldBuilder, path: str, value: object) -> None:
    """At times with a comment, a byte-order mark, a trailing comma or the end cut off."""
    text = json.dumps(value)
    odd = (f"// A comment.\n{text}", f"\ufeff{text}", f"{text[:-1]},}}", text[:-1])
    world.file(path, (world.pick(odd) if world.chance(0.12) else text) + "\n")
