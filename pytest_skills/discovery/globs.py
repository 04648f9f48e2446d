"""Find the folders that a manifest's patterns name: `*`, `**`, braces and a leading `!`."""

from pytest_skills.base.patterns import expand_braces, matching_folders
from pytest_skills.discovery.disk import Disk


def expand(disk: Disk, root: str, patterns: list[str]) -> list[str]:
    """The sorted folders that `patterns` match, never inside node_modules."""
    included: set[str] = set()
    excluded: set[str] = set()
    for pattern in patterns:
        for glob in expand_braces(pattern.removeprefix("!")):
            folders = matching_folders(root, glob, disk.subfolders, disk.is_folder, disk.is_link)
            (excluded if pattern.startswith("!") else included).update(folders)
    return sorted(included - excluded)
