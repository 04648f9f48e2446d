"""What becomes of a plugin's links when Claude Code installs it."""

import posixpath

from pytest_skills.base.paths import join, parent, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.copying import copy_of, followed
from pytest_skills.discovery.file_tree import Folder, Node, Symlink
from pytest_skills.discovery.install import Install

# Folders that all link to each other would otherwise be copied in every order.
_MOST_LINKS_IN_A_ROW = 4


def cloned(install: Install, folder: str) -> Folder:
    """For a plugin that is fetched by itself. A link stays as it is, unless it ever steps out."""

    def rule(path: str, node: Node) -> Node | Problem:
        if not isinstance(node, Symlink):
            return node
        below = posixpath.join(parent(path[len(folder) + 1 :]), node.target)
        if posixpath.normpath(below).split("/")[0] not in ("", ".."):
            return node
        return _dropped(install, path, "out of the plugin")

    return copy_of(install, folder, rule)


def _dropped(install: Install, link: str, where: str) -> Problem:
    cause = f"{install.show(link)} is a link {where}, which Claude Code drops"
    fix = "replace the link with a copy of the files that are needed"
    return Problem("link-not-followed", cause, fix, at=Location(link))


class Copier:
    """For a marketplace's own plugins. A link to elsewhere in it becomes real files.

    Paths are resolved. `tops` holds the plugin's folder, then each that a link led to.
    """

    def __init__(self, install: Install, marketplace: str) -> None:
        self._install = install
        self._marketplace = marketplace
        self._copies: dict[tuple[str, ...], Folder] = {}

    def copy(self, *tops: str) -> Folder:
        if tops not in self._copies:
            top = self._install.disk.follow(tops[-1])
            assert isinstance(top, Folder)
            self._copies[tops] = self._folder(tops[-1], top, tops)
        return self._copies[tops]

    def _folder(self, path: str, folder: Folder, tops: tuple[str, ...]) -> Folder:
        children: dict[str, Node] = {}
        for name, child in folder.children.items():
            made: Node | Problem = child
            if isinstance(child, Folder):
                made = self._folder(f"{path}/{name}", child, tops)
            elif isinstance(child, Symlink):
                made = self._link(f"{path}/{name}", child, tops)
            if isinstance(made, Problem):
                self._install.leave_out(f"{path}/{name}", made)
            else:
                children[name] = made
        return folder if children == folder.children else Folder(children, folder.origin)

    def _link(self, path: str, link: Symlink, tops: tuple[str, ...]) -> Node | Problem:
        install, top = self._install, tops[-1]
        node = followed(install, path)
        if isinstance(node, Problem):
            return link if within(join(parent(path), link.target), top) else node
        target = install.disk.resolve(path)
        if within(target, top):
            return Symlink(posixpath.relpath(target, parent(path)), link.origin)
        if not within(target, self._marketplace):
            where = "out of the marketplace"
        elif within(top, target) or target in tops[1:] or len(tops) > _MOST_LINKS_IN_A_ROW:
            where = "that leads in a circle"
        else:
            return self.copy(*tops, target) if isinstance(node, Folder) else node
        return _dropped(install, path, where)
