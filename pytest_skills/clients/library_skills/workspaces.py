"""The members of a uv or npm workspace, as library-skills finds them with pathlib's glob."""

from fnmatch import fnmatchcase
from posixpath import relpath

from pytest_skills.base.paths import basename, join
from pytest_skills.discovery.disk import Disk


def members(
    disk: Disk, root: str, included: list[str], excluded: list[str], marker: str
) -> list[str]:
    def is_excluded(folder: str) -> bool:
        # Here `*` crosses a slash, and a leading `./` matches nothing.
        path = relpath(folder, root)
        return any(fnmatchcase(path, p.rstrip("/")) or fnmatchcase(f"{path}/", p) for p in excluded)

    folders = (folder for pattern in included for folder in _glob(disk, root, pattern))
    kept = (f for f in folders if disk.is_file(f"{f}/{marker}") and not is_excluded(f))
    return sorted(set(map(disk.resolve, kept)))


def _glob(disk: Disk, root: str, pattern: str) -> list[str]:
    """Wildcards match hidden folders and node_modules too, and braces are plain text."""
    folders = [root]
    for name in pattern.split("/"):
        if name == "**":
            folders = _with_descendants(disk, folders)
        elif name in ("", ".", ".."):
            folders = [join(folder, name or ".") for folder in folders]
        else:
            children = (child for folder in folders for child in disk.subfolders(folder))
            folders = [child for child in children if fnmatchcase(basename(child), name)]
        folders = list(dict.fromkeys(folders))
    return folders


def _with_descendants(disk: Disk, folders: list[str]) -> list[str]:
    found, pending = set(folders), list(folders)
    while pending:
        for child in disk.subfolders(pending.pop()):
            if child not in found and not disk.is_link(child):
                found.add(child)
                pending.append(child)
    return sorted(found)
