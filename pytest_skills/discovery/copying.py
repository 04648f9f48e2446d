"""Copying a folder of a checkout as an installer does."""

from collections.abc import Callable

from pytest_skills.base import limits
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.file_tree import File, Folder, Node, Symlink
from pytest_skills.discovery.install import Install

# Given a path of the checkout and what is there: what takes its place in the copy, or why
# nothing does. A folder that it gives back is copied by the same rule.
Rule = Callable[[str, Node], Node | Problem | None]


def copy_of(install: Install, folder: str, rule: Rule) -> Folder:
    """What `rule` makes of everything in `folder`. Each thing left out is recorded."""
    top = install.disk.follow(folder)
    return _copy(install, folder, top, rule, ()) if isinstance(top, Folder) else Folder()


def followed(install: Install, link: str) -> File | Folder | Problem:
    """What a link leads to, for an installer that makes real files of links."""
    cause = f"{install.show(link)} is a link that leads to nothing in a clone"
    fix = "replace the link with the real files"
    return install.disk.follow(link) or Problem("broken-link", cause, fix, at=Location(link))


def dropped_link(install: Install, link: str) -> Problem:
    """For an installer that leaves links out."""
    cause = f"{install.show(link)} is a link, which `{install.installer.command}` drops"
    fix = "replace the link with a copy of what it leads to"
    return Problem("link-not-followed", cause, fix, at=Location(link))


def _copy(
    install: Install, path: str, folder: Folder, rule: Rule, above: tuple[Folder, ...]
) -> Folder:
    copy = Folder(origin=folder.origin)
    for name, child in folder.children.items():
        inner = f"{path}/{name}"
        made = rule(inner, child)
        if isinstance(made, Problem):
            install.leave_out(inner, made)
        elif isinstance(made, Folder):
            # A link that leads back up would never end.
            if made is not folder and made not in above and len(above) < limits.FOLDER_DEPTH:
                real = install.disk.resolve(inner) if isinstance(child, Symlink) else inner
                copy.children[name] = _copy(install, real, made, rule, (*above, folder))
        elif made:
            copy.children[name] = made
    return copy
