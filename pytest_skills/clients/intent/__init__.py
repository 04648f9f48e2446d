"""TanStack Intent. It lists every SKILL.md in a package's `skills/`, however it is written."""

from collections.abc import Mapping
from typing import Any

from pytest_skills.base.paths import parent, within
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients import node_packages
from pytest_skills.clients.intent.packages import packages
from pytest_skills.clients.intent.policy import read_policy
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import strings, table
from pytest_skills.discovery.skill import Header
from pytest_skills.discovery.walk import Walk

WALK = Walk(min_depth=1, follows_folder_links=False)
_DEPENDENCY_KEYS = ("dependencies", "devDependencies", "peerDependencies", "optionalDependencies")


def discover(scan: Scan) -> None:
    policy = read_policy(scan)
    for package in packages(scan):
        top = f"{package.folder}/skills"
        for skill in scan.read(scan.search(top, WALK), _read_header):
            path = parent(skill.path)[len(top) + 1 :]
            skill.name = f"{package.name}#{path}"
            if not within(skill.file, scan.disk.resolve(package.folder)):
                cause = "SKILL.md links to a file outside its package"
                scan.drop(skill, Problem("link-not-followed", cause, "replace it with the file"))
            elif refusal := policy.refusal(package, path):
                scan.drop(skill, refusal)
            else:
                scan.load([skill])
        scan.bar(package.folder, node_packages.elsewhere_in_package(scan, "skills/"))


def _read_header(data: bytes) -> Header:
    try:
        fields = node_packages.read_fields(data.decode("utf-8", "replace"))
    except Rejected as rejected:
        return Header(None, "", {}, rejected.problem)
    description = frontmatter.typed(fields.get("description"))
    if isinstance(description, str):
        return Header(None, " ".join(description.split()), fields)
    return Header(None, "", fields, frontmatter.not_text("description").problem)


def _is_chosen_by(manifest: Mapping[str, Any]) -> bool:
    return (
        "intent" in manifest
        or "tanstack-intent" in strings(manifest.get("keywords"))
        or any("@tanstack/intent" in table(manifest.get(key)) for key in _DEPENDENCY_KEYS)
    )


CLIENT = Client(
    "intent",
    discover,
    "skills",
    ("0.4.0", "0.4.0"),
    ecosystems=("npm",),
    is_chosen_by=_is_chosen_by,
    default_for=node_packages.USUAL_LAYOUT,
)
