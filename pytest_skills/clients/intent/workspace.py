"""Intent's workspace: declared by pnpm, package.json or Deno, in that order."""

import re
from typing import Any

from pytest_skills.base.patterns import matching_folders
from pytest_skills.base.problem import Rejected
from pytest_skills.clients import node_packages
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.collation import alphabetical
from pytest_skills.discovery.git import up_to
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    is_strings,
    json_object,
    not_an_object,
    read_json,
    read_text,
    strings,
)

DENO_FILES = ("deno.json", "deno.jsonc")
# Only a whole segment is a wildcard, so `app-*` matches nothing.
_PARTIAL_WILDCARD = re.compile(r"[?[]|[^/*]\*|\*[^/*]|\*{3}")


def project_manifest(scan: Scan, folder: str) -> dict[str, Any]:
    """A broken package.json in or above the project stops Intent."""
    file = node_packages.setting(scan, folder)
    if not scan.disk.is_file(file.file):
        return {}
    manifest = read_json(scan, file.file)
    if not isinstance(manifest, dict):
        raise not_an_object(file)
    return manifest


def within_repository(scan: Scan, start: str) -> list[str]:
    upward = scan.disk.upward(start)
    return up_to(upward, lambda folder: scan.disk.exists(f"{folder}/.git")) or upward


def workspace_root(scan: Scan, start: str) -> str | None:
    return next((f for f in within_repository(scan, start) if _patterns(scan, f) is not None), None)


def members(scan: Scan, root: str) -> list[str]:
    disk = scan.disk

    def subfolders(folder: str) -> list[str]:
        return [child for child in disk.subfolders(folder) if not disk.is_link(child)]

    included: set[str] = set()
    excluded: set[str] = set()
    for pattern in _patterns(scan, root) or []:
        glob = pattern.replace("\\", "/").removeprefix("./").rstrip("/")
        if glob and not _PARTIAL_WILDCARD.search(path := glob.removeprefix("!")):
            folders = matching_folders(root, path, subfolders, disk.is_folder, disk.is_link)
            (excluded if glob.startswith("!") else included).update(folders)
    manifests = ("package.json", *DENO_FILES)
    kept = (f for f in included - excluded if any(disk.exists(f"{f}/{m}") for m in manifests))
    return sorted(kept, key=alphabetical)


def _patterns(scan: Scan, folder: str) -> list[str] | None:
    """The first list that is all text, even an empty one."""
    if (patterns := _listed(_pnpm_packages(scan, folder))) is not None:
        return patterns
    declared = [_listed(project_manifest(scan, folder).get("workspaces"), "packages")]
    for name in DENO_FILES:
        deno = json_object(scan, f"{folder}/{name}", comments=True)
        declared.append(_listed(deno.get("workspace"), "members"))
    return next((patterns for patterns in declared if patterns is not None), None)


def _listed(value: Any, key: str = "") -> list[str] | None:
    listed = value.get(key) if isinstance(value, dict) else value
    return strings(listed) if is_strings(listed) else None


def _pnpm_packages(scan: Scan, folder: str) -> list[Any] | None:
    text = read_text(scan, f"{folder}/pnpm-workspace.yaml")
    try:
        listed = frontmatter.parse_strictly(text).fields.get("packages") if text else None
    except Rejected:
        return None
    return [frontmatter.typed(entry) for entry in listed] if isinstance(listed, list) else None
