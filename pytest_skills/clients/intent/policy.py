"""The project's `intent.skills` allowlist and its `intent.exclude` patterns."""

import re
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from pytest_skills.base.problem import Problem
from pytest_skills.clients import node_packages
from pytest_skills.clients.intent.packages import Package
from pytest_skills.clients.intent.workspace import (
    project_manifest,
    within_repository,
    workspace_root,
)
from pytest_skills.discovery.git import up_to
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import bad_config, is_strings, items, strings, table

MAX_EXCLUDE_PATTERN = 200
# A wildcard may stand in a package's name only if no skill is named.
_ALLOWED_ENTRY = re.compile(r"\s*(workspace:\s*)?([^\s:#]+|[^\s:#*]+#[^\s#*]+)\s*")


class Policy(NamedTuple):
    allowed: list[str] | None
    allowlist: Setting
    excluded: list[tuple[str, Setting]]

    def refusal(self, package: Package, path: str) -> Problem | None:
        if self.allowed is not None and not any(_allows(e, package, path) for e in self.allowed):
            setting = self.allowlist
            cause = f"intent.skills in {setting} leaves out {package.name}#{path}"
            return setting.problem("disabled", cause, f'add "{package.name}" to that list')
        for pattern, setting in self.excluded:
            if _excludes(pattern.strip(), package, path):
                cause = f'intent.exclude in {setting} lists "{pattern}"'
                return setting.problem("disabled", cause, "take it off that list")
        return None


def read_policy(scan: Scan) -> Policy:
    audience = scan.place.env.get("INTENT_AUDIENCE", "").strip().lower()
    if audience not in ("", "agent", "human"):
        cause = f'INTENT_AUDIENCE is neither "agent" nor "human", which stops {scan.client}'
        raise bad_config(cause, "unset it")
    allowed, allowlist = None, node_packages.setting(scan, scan.place.cwd, "intent", "skills")
    excluded = []
    for folder in _policy_folders(scan):
        layer = table(project_manifest(scan, folder).get("intent"))
        setting = node_packages.setting(scan, folder, "intent")
        if allowed is None:
            allowed, allowlist = layer.get("skills"), setting.at("skills")
        patterns = items(layer.get("exclude"))
        excluded += [(p, setting.at("exclude").item(patterns, p)) for p in strings(patterns)]
    if allowed is not None and not _is_valid(allowed):
        cause = f"intent.skills in {allowlist} is not valid, which stops {scan.client}"
        raise allowlist.rejection(cause, 'list each of "PACKAGE" or "PACKAGE#SKILL" once')
    for pattern, setting in excluded:
        if len(pattern.strip()) > MAX_EXCLUDE_PATTERN:
            cause = (
                f"a pattern of intent.exclude in {setting} is too long, which stops {scan.client}"
            )
            raise setting.rejection(cause, f"keep each within {MAX_EXCLUDE_PATTERN} characters")
    return Policy(allowed, allowlist, excluded)


def _policy_folders(scan: Scan) -> list[str]:
    """From where it starts up to the workspace of the nearest package, or else that package."""
    cwd = scan.place.cwd
    upward = within_repository(scan, cwd)
    package = next((f for f in upward if scan.disk.exists(f"{f}/package.json")), cwd)
    top = workspace_root(scan, package) or package
    return up_to(upward, lambda folder: folder == top) or []


def _is_valid(allowed: Any) -> bool:
    if not is_strings(allowed) or len(set(allowed)) < len(allowed):
        return False
    is_padded_star = any(entry != "*" == entry.strip() for entry in allowed)
    return not is_padded_star and all(map(_ALLOWED_ENTRY.fullmatch, allowed))


def _allows(entry: str, package: Package, path: str) -> bool:
    if entry == "*":
        return True
    kind, _, selector = entry.rpartition(":")
    name, _, skill = selector.strip().partition("#")
    same_kind = bool(kind) == package.in_workspace
    return same_kind and _matches(name, package.name) and skill in ("", path)


def _excludes(pattern: str, package: Package, path: str) -> bool:
    name, names_skill, skill = pattern.partition("#")
    # A leading folder named after the package is optional.
    prefix = package.name.rpartition("/")[2] + "/"
    spellings = path, path.removeprefix(prefix) if path.startswith(prefix) else prefix + path
    if not _matches(name, package.name):
        return False
    return not names_skill or any(_matches(skill, spelling) for spelling in spellings)


def _matches(pattern: str, text: str) -> bool:
    """Only `*` is special."""
    return fnmatchcase(text, re.sub(r"[?[]", r"[\g<0>]", pattern))
