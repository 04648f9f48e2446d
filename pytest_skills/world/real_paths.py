"""Telling a user who gives a world a path of their own disk."""

import os
from pathlib import Path

from pytest_skills.base.paths import posix, within
from pytest_skills.discovery.place import Place

# On most disks, and so no sign that the real one is meant.
_USUAL_FOLDERS = ("/home", "/mnt", "/opt", "/srv", "/tmp", "/usr", "/var")


def explanation(path: str) -> str:
    return (
        f'"{path}" is on the real disk, which the world does not see; bring your project in'
        " with skill_world.copy_project(), then give paths relative to it"
    )


def is_on_real_disk(place: Place, given: os.PathLike[str]) -> bool:
    """Whether this machine has something at the absolute path, and the world has nothing."""
    path = posix(given)
    if not os.path.isabs(path) or within(path, place.root):
        return False
    if path in _USUAL_FOLDERS or within(path, "/etc"):
        return False
    return os.path.exists(path) and not os.path.lexists(place.root + path)


def meant_as_real(place: Place, rootdir: Path) -> list[str]:
    """The folders that a client was started with, as text, that seem to be the real project's."""
    started = (place.cwd, *place.add_dirs, *place.plugin_dirs)
    spelled = [folder[len(place.root) :] for folder in started if not within(folder, place.project)]
    roots = (posix(rootdir), posix(rootdir.resolve()))
    return [path for path in spelled if any(within(path, root) for root in roots)]
