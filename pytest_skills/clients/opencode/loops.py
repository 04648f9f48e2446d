"""OpenCode follows links with no check for a circle, until the kernel gives up on the path.

One loop costs 40 passes over a folder. Two that lead into each other double at every pass.
"""

from collections import Counter
from functools import cache

from pytest_skills.base.paths import within
from pytest_skills.clients.opencode.folders import Folder
from pytest_skills.discovery.disk import LINK_HOPS, Disk, Kind
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import bad_config

# Tens of thousands take seconds; a million gave no answer in a minute.
ENDLESS_ROUTES = 1_000_000


def refuse_endless(scan: Scan, folder: Folder) -> None:
    disk = scan.disk
    if not disk.is_folder(folder.path):
        return
    links_below = cache(lambda top: _folder_links(disk, top, folder.walk.enters_hidden))
    routes = Counter([disk.resolve(folder.path)])
    followed: Counter[str] = Counter()
    for _ in range(LINK_HOPS):
        onward: Counter[str] = Counter()
        for top, count in routes.items():
            for link, target in links_below(top).items():
                onward[target] += count
                followed[link] += count
        if followed.total() > ENDLESS_ROUTES:
            link = scan.show(_closing_link(disk, followed))
            cause = f"{link} is one of several links in a circle, so the search never ends"
            raise bad_config(cause, "remove the links that lead back to a folder above them")
        routes = onward


def _folder_links(disk: Disk, top: str, enters_hidden: bool) -> dict[str, str]:
    """Each link to a folder that is reached from `top` through no other link, and its target."""
    links = {}
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        for name, kind in disk.entries(folder).items():
            if kind is Kind.FILE or (name[0] == "." and not enters_hidden):
                continue
            path = f"{folder}/{name}"
            if kind is Kind.FOLDER:
                waiting.append(path)
            elif disk.is_folder(path):
                links[path] = disk.resolve(path)
    return links


def _closing_link(disk: Disk, followed: Counter[str]) -> str:
    """A link to one of its own parents if there is one, or else the busiest."""
    return max(followed, key=lambda link: (within(link, disk.resolve(link)), followed[link]))
