"""Folder patterns as manifests write them: `*`, `**`, braces and a leading `!`."""

import re
from fnmatch import fnmatchcase
from itertools import islice, product

from pytest_skills.base.paths import basename, join
from pytest_skills.discovery.disk import Disk

_MAX_ALTERNATIVES = 1000
_MAX_EXPANDED_LENGTH = 1000


def expand_braces(pattern: str) -> list[str]:
    if len(pattern) > _MAX_EXPANDED_LENGTH:
        return [pattern]
    parts = re.split(r"\{([^{}]*)\}", pattern)
    choices = [part.split(",") if index % 2 else [part] for index, part in enumerate(parts)]
    return ["".join(chosen) for chosen in islice(product(*choices), _MAX_ALTERNATIVES)]


def expand(disk: Disk, root: str, patterns: list[str]) -> list[str]:
    """The sorted folders that `patterns` match, never inside node_modules."""
    included: set[str] = set()
    excluded: set[str] = set()
    for pattern in patterns:
        for alternative in expand_braces(pattern.removeprefix("!")):
            folders = [root]
            for step in alternative.split("/"):
                folders = [child for folder in folders for child in _step(disk, folder, step)]
            (excluded if pattern.startswith("!") else included).update(folders)
    return sorted(included - excluded)


def _step(disk: Disk, folder: str, step: str) -> list[str]:
    if not re.search(r"[*?\[]", step):
        return list(filter(disk.is_folder, [join(folder, step)]))
    children = [
        child
        for child in disk.subfolders(folder)
        if basename(child) != "node_modules" and not basename(child).startswith(".")
    ]
    if step != "**":
        return [child for child in children if fnmatchcase(basename(child), step)]
    real = [child for child in children if not disk.is_link(child)]
    return [folder, *(inner for child in real for inner in _step(disk, child, step))]
