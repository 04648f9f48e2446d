"""What the package consumers share: node_modules and package.json."""

import re
from collections.abc import Iterable
from typing import Any

from pytest_skills.base.paths import basename, join
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import json_object, read_json, table
from pytest_skills.discovery.skill import Header

EVERY_DEPENDENCY = ("dependencies", "devDependencies", "optionalDependencies", "peerDependencies")
# The expression that all three npm consumers use. Anything may follow the closing dashes.
_FENCES = re.compile(r"---\r?\n(.*?)\r?\n---", re.DOTALL)
# `skills/` at a package's top, or in a hidden folder there.
USUAL_LAYOUT = (("npm", r"^(\.[^/]+/)?skills/"),)


def installed(scan: Scan, node_modules: str) -> list[str]:
    """The folder of each package directly in `node_modules`, scoped ones included."""
    folders = []
    for child in scan.disk.subfolders(node_modules):
        if basename(child).startswith("@"):
            folders += scan.disk.subfolders(child)
        elif not basename(child).startswith("."):
            folders.append(child)
    return folders


def manifest(scan: Scan, folder: str) -> dict[str, Any]:
    return json_object(scan, f"{folder}/package.json")


def dependencies(package: dict[str, Any], kinds: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(name for kind in kinds for name in table(package.get(kind))))


def resolve(scan: Scan, name: str, start: str) -> str | None:
    """Where Node finds the package `name` from the folder `start`."""
    folders = (join(f"{above}/node_modules", name) for above in scan.disk.upward(start))
    return next((folder for folder in folders if scan.disk.exists(f"{folder}/package.json")), None)


def is_truthy(value: Any) -> bool:
    """As JavaScript has it, where an empty list or object counts."""
    return bool(value) or isinstance(value, list | dict)


def read_fields(text: str) -> dict[str, Any]:
    block = frontmatter.between_fences(text, _FENCES)
    return frontmatter.parse_by_spec(block + "\n").without_repeats().fields


def read_name_and_description(text: str) -> Header:
    """For a consumer that needs both, as text."""
    fields = read_fields(text)
    values = {key: frontmatter.typed(fields.get(key)) for key in ("name", "description")}
    for key, value in values.items():
        if value in (None, ""):
            raise frontmatter.missing(key)
        if not isinstance(value, str):
            raise frontmatter.not_text(key)
    return Header(values["name"], values["description"], fields)


def setting(scan: Scan, folder: str, *key: str | int) -> Setting:
    """A key in the package.json of `folder`."""
    return Setting(scan, f"{folder}/package.json", key)


def unreadable_manifest(scan: Scan, folder: str) -> Problem:
    name = setting(scan, folder, "name")
    try:
        read_json(scan, name.file)
    except Rejected as rejected:
        return rejected.problem
    return name.problem(
        "bad-config", f"{name} is missing or has no name", 'give the package a "name"'
    )


def not_a_dependency(scan: Scan, name: str) -> Problem:
    cause = f"{scan.client} reads only the project's own dependencies, and {name} is not one"
    return Problem("outside-search-path", cause, f"add {name} to the project's dependencies")


def elsewhere_in_package(scan: Scan, places: str) -> Problem:
    cause = f"in a package, {scan.client} reads only {places}"
    return Problem("outside-search-path", cause, f"ship it in {scan.client.folder}/")
