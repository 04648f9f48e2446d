"""Finding the repository that a client is started in."""

from collections.abc import Callable

from pytest_skills.base.paths import join
from pytest_skills.base.patterns import IgnoreRules
from pytest_skills.discovery.disk import Disk


def up_to(folders: list[str], is_last: Callable[[str], bool]) -> list[str] | None:
    """`folders` as far as the first that `is_last`, inclusive; None if there is none."""
    for index, folder in enumerate(folders):
        if is_last(folder):
            return folders[: index + 1]
    return None


def git_folder(disk: Disk, folder: str) -> str | None:
    """`.git`, or the folder that a `.git` file points to."""
    entry = f"{folder}/.git"
    if disk.is_folder(entry):
        return entry
    text = disk.text(entry) or ""
    return join(folder, text[7:].strip()) if text.startswith("gitdir:") else None


def is_repository(disk: Disk, folder: str) -> bool:
    """Whether git itself would take `folder` for the top of a work tree."""
    git = git_folder(disk, folder)
    if git is None or not disk.is_file(f"{git}/HEAD"):
        return False
    common = join(git, (disk.text(f"{git}/commondir") or ".").strip())
    return disk.is_folder(f"{common}/objects") and disk.is_folder(f"{common}/refs")


def up_to_repository(disk: Disk, upward: list[str]) -> list[str] | None:
    """As git looks: it passes a `.git` folder that is not valid, and gives up at such a file."""
    walk = up_to(upward, lambda f: is_repository(disk, f) or disk.is_file(f"{f}/.git"))
    return walk if walk and is_repository(disk, walk[-1]) else None


def is_ignored(disk: Disk, folder: str) -> bool:
    """Whether a .gitignore in its repository ignores `folder`, or a folder above it."""
    chain = up_to(disk.upward(folder), lambda above: disk.exists(f"{above}/.git")) or []
    for index, step in enumerate(chain):
        # The nearest file with an opinion decides.
        for base in chain[index + 1 :]:
            lines = (disk.text(f"{base}/.gitignore") or "").splitlines()
            ignored = IgnoreRules(lines).verdict(f"{step[len(base) + 1 :]}/")
            if ignored:
                return True
            if ignored is not None:
                break
    return False
