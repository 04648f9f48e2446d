"""Where and how a client is started."""

import posixpath
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from pytest_skills.base.paths import join, posix, within


def _no_hosts(url: str, cache: str) -> list[str]:
    return []


class Place(NamedTuple):
    """All paths are absolute, in the form that `Disk` takes."""

    root: str
    home: str
    project: str
    cwd: str
    env: Mapping[str, str] = MappingProxyType({})
    add_dirs: tuple[str, ...] = ()
    plugin_dirs: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()
    # None for the client's own default.
    model: str | None = None
    # Whether `home` is someone's own, so that what it records of trust is heeded.
    is_real_home: bool = False
    # What has happened since the start.
    later_dirs: tuple[str, ...] = ()
    files_read: tuple[str, ...] = ()
    # Absolute paths that mean something else to the client, beside /etc.
    mounts: Mapping[str, str] = MappingProxyType({})
    # Fetches a host's skills into a cache folder and gives their folders.
    download: Callable[[str, str], list[str]] = _no_hosts
    # Spells the path of an installed copy as that of its source; None for any other path.
    show_source: Callable[[str], str | None] | None = None

    @property
    def etc(self) -> str:
        return f"{self.root}/etc"

    def locate(self, setting: str, base: str | None = None, *, tilde: bool = False) -> str:
        """The path that a client takes `setting` for; a relative one starts at `base` or cwd."""
        if tilde and (setting == "~" or setting.startswith("~/")):
            return join(self.home, f".{setting[1:]}")
        path = join(base or self.cwd, setting)
        if not within(path, self.root):
            # On Windows, joining puts a drive before a path such as /etc.
            spelled = posixpath.normpath(setting) if setting.startswith("/") else path
            for mount, target in {"/etc": self.etc, **self.mounts}.items():
                if within(spelled, mount):
                    return target + spelled[len(mount) :]
        return path

    def from_env(self, variable: str, default: str) -> str:
        setting = self.env.get(variable)
        return self.locate(setting) if setting else default

    def path(self, spelled: str) -> str:
        """The inverse of `show`. The result may lie outside the world."""
        spelled = posix(spelled)
        if any(within(spelled, known) for known in (self.root, self.project, self.home)):
            return posixpath.normpath(spelled)
        if spelled.startswith("/"):
            return posixpath.normpath(self.root + spelled)
        if spelled == "~" or spelled.startswith("~/"):
            return posixpath.normpath(self.home + spelled[1:])
        return join(self.project, spelled)

    def show(self, path: str) -> str:
        """`path` as users write it: relative to the project, `~/x` or `/x`."""
        if self.show_source and (source := self.show_source(path)):
            return source
        if within(path, self.project):
            return path[len(self.project) + 1 :] or "."
        if within(path, self.home):
            return "~" + path[len(self.home) :]
        above = posixpath.dirname(self.project)
        if within(path, above) and above != self.root:
            return posixpath.relpath(path, self.project)
        if within(path, self.root):
            return path[len(self.root) :] or "/"
        return path
