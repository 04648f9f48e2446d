"""The files of the repository that a skill refers to, and that lie outside its own folder."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pytest_skills.base.paths import basename, join, lineage, parent, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.markdown import MAX_CHARACTERS, MAX_LINKS, links
from pytest_skills.repository.references import referred_to
from pytest_skills.repository.repository import Repository

# A path with a folder part, perhaps after a variable. A hidden first step means the user's own.
_PATH = re.compile(
    r"(?<![\w/.:@~}>-])(?P<variable>\$?\{\w+\}/|\$\w+/)?"
    r"(?P<path>(?:(?:\.\.?/)++|\w[\w.-]*+/)(?:[\w.@-]++/)*+[\w.@-]{0,200}\w)(?![\w/*{<])"
)

# Why such a file's absence may cost nothing.
ONLY_NAMED = "the text names the file, and does not link to it"


class OutsideFile(NamedTuple):
    source: str
    # From the skill's folder if `is_relative`, else from some folder above it.
    path: str
    is_relative: bool
    # Otherwise it is only named in prose or code.
    is_link: bool
    # Relative to the skill's folder.
    page: str
    line: int

    def has_arrived(self, disk: Disk, installed: str) -> bool:
        """For a skill that was installed in the folder `installed`."""
        bases = [installed] if self.is_relative else lineage(installed)
        return any(disk.exists(join(base, self.path)) for base in bases)


def outside_files(repository: Repository, folder: str, companions: list[str]) -> list[OutsideFile]:
    """By the skill's SKILL.md and the pages that it leads to; each file once, a link first."""
    disk = repository.disk
    pages = _likely_pages(disk, folder, [name for name in companions if name.endswith(".md")])
    found = [each for page in pages for each in _on_page(repository, folder, page)]
    if deeper := sorted({each.page for each in found} - {SKILL_FILE}):
        others = [name for name in companions if name not in deeper]
        reached = {SKILL_FILE, *referred_to(disk, folder, deeper, others)}
        found = [each for each in found if each.page in reached]
    first: dict[str, OutsideFile] = {}
    for each in sorted(found, key=lambda each: not each.is_link):
        first.setdefault(each.source, each)
    return list(first.values())


def beyond_the_skill(page: str, line: int) -> Problem:
    cause = "it lies outside the skill's folder, and is not installed with it"
    fix = "copy it into the skill's folder and refer to it there, or refer to it by its web address"
    return Problem("file-not-installed", cause, fix, at=Location(page, line))


def _likely_pages(disk: Disk, folder: str, unseen: list[str]) -> list[str]:
    """Those whose names appear at all, which is much cheaper to tell than what refers to them."""
    pages = [SKILL_FILE]
    for page in pages:
        text = (disk.text(f"{folder}/{page}") or "") if unseen else ""
        pages += [name for name in unseen if basename(name) in text]
        unseen = [name for name in unseen if basename(name) not in text]
    return pages


def _on_page(repository: Repository, folder: str, page: str) -> Iterator[OutsideFile]:
    disk = repository.disk
    text = (disk.text(f"{folder}/{page}") or "")[:MAX_CHARACTERS]
    real = disk.resolve(folder)

    def outside(source: str) -> bool:
        return disk.exists(source) and not within(disk.resolve(source), real)

    for line, target in links(text) if "../" in text else ():
        path = join(parent(page) or ".", target)
        # A link to a folder above the skill is for people who browse the repository.
        source = join(folder, path)
        if path.startswith("../") and outside(source) and not within(folder, source):
            yield OutsideFile(source, path, True, True, page, line)
    for found in islice(_PATH.finditer(text), MAX_LINKS) if "/" in text else ():
        path, is_relative = found["path"], "../" in found["path"]
        if not is_relative and not found["variable"] and "/" not in path.removeprefix("./"):
            # Like a bare name, it means the user's own.
            continue
        if is_relative:
            paths = [join(parent(page) or ".", path), path]
            if any(disk.exists(s := join(folder, p)) and not outside(s) for p in paths):
                continue
            places = [(join(folder, each), each) for each in paths]
        elif any(disk.exists(join(base, path)) for base in (folder, parent(f"{folder}/{page}"))):
            continue
        else:
            places = [(join(base, path), path) for base in disk.upward(parent(folder))]
        source, path = next((each for each in places if disk.is_file(each[0])), ("", ""))
        if source and outside(source) and not repository.ignored_by_git(source):
            line = text.count("\n", 0, found.start()) + 1
            yield OutsideFile(source, path, is_relative, False, page, line)
