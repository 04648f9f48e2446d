"""The files of the repository that a skill refers to, and that lie outside its own folder."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pytest_skills.base.paths import basename, join, lineage, parent, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.markdown import MAX_LINKS, in_words_with, links, written_targets
from pytest_skills.repository.mentions import Mention
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill_files import SkillFiles

# A path with a folder part, perhaps after a variable. A hidden first step means the user's own.
_PATH = re.compile(
    r"(?<![\w/.:@~}>-])(?P<variable>\$?\{\w+\}/|\$\w+/)?"
    r"(?P<path>(?:(?:\.\.?/)++|\w[\w.-]*+/)(?:[\w.@-]++/)*+[\w.@-]{0,200}\w)(?![\w/*{<])"
)
_OWN_VARIABLE = re.compile("skill|plugin|extension|basedir", re.IGNORECASE)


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

    @property
    def is_certain(self) -> bool:
        """Return whether the path cannot mean a file of the project in which the skill is used."""
        return self.is_relative or self.path.removeprefix("./").startswith("references/")

    def has_arrived(self, disk: Disk, installed: str) -> bool:
        """Return whether the path holds for a skill that was installed in that folder."""
        bases = [installed] if self.is_relative else lineage(installed)
        return any(disk.exists(join(base, self.path)) for base in bases)


def outside_files(repository: Repository, files: SkillFiles) -> list[OutsideFile]:
    """Return each such file once, by the plainest of the references to it."""
    found = [file for page in files.pages for file in _on_page(repository, files, page)]
    first: dict[str, OutsideFile] = {}
    for file in sorted(found, key=lambda file: (not file.is_link, not file.is_certain)):
        first.setdefault(file.source, file)
    return list(first.values())


def beyond_the_skill(page: str, line: int) -> Problem:
    cause = "it lies outside the skill's folder, and is not installed with it"
    fix = "copy it into the skill's folder and refer to it there, or refer to it by its web address"
    return Problem("file-not-installed", cause, fix, at=Location(page, line))


def _on_page(repository: Repository, files: SkillFiles, page: str) -> Iterator[OutsideFile]:
    disk, folder, text = files.disk, files.folder, files.pages[page]
    real = disk.resolve(folder)

    def outside(source: str) -> bool:
        return disk.exists(source) and not within(disk.resolve(source), real)

    def leads_out(target: str) -> bool:
        path = join(parent(page) or ".", target)
        # A link to a folder above the skill is for people who browse the repository.
        source = join(folder, path)
        return path.startswith("../") and outside(source) and not within(folder, source)

    has_such_link = "../" in text and any(map(leads_out, written_targets(text)))
    for line, target in links(text) if has_such_link else ():
        if leads_out(target) and not (
            (mention := Mention.on_line(text, line, target)) and mention.is_cited
        ):
            path = join(parent(page) or ".", target)
            yield OutsideFile(join(folder, path), path, True, True, page, line)
    above = disk.upward(parent(folder))
    for found in islice(in_words_with("/", _PATH, text), MAX_LINKS):
        path, is_relative = found["path"], "../" in found["path"]
        if not is_relative and not found["variable"] and "/" not in path.removeprefix("./"):
            # Like a bare name, it means the user's own.
            continue
        if is_relative:
            paths = [join(parent(page) or ".", path), path]
            if any(disk.exists(s := join(folder, p)) and not outside(s) for p in paths):
                continue
            places = [(join(folder, path), path) for path in paths]
        else:
            top = path.removeprefix("./").partition("/")[0]
            places = [(join(base, path), path) for base in above if top in disk.listing(base)]
            own = (folder, parent(f"{folder}/{page}"))
            if places and any(disk.exists(join(base, path)) for base in own):
                continue
        source, path = next((place for place in places if disk.is_file(place[0])), ("", ""))
        if not source or not outside(source) or repository.ignored_by_git(source):
            continue
        # The skill's own file, by the path of another copy of the skill, is judged as a path.
        if not is_relative and path.rpartition(f"{basename(folder)}/")[2] in files.names:
            continue
        mention = Mention(text, *found.span())
        file = OutsideFile(source, path, is_relative, mention.is_link, page, mention.line)
        if found["variable"]:
            is_meant = bool(_OWN_VARIABLE.search(found["variable"]))
        else:
            is_meant = file.is_certain or mention.is_link or mention.is_read
            is_in_own_folder = page == SKILL_FILE and path.partition("/")[0] in files.folders
            # With ./ it is run from the top of a clone, as in the instructions for installing.
            is_meant |= is_in_own_folder or (mention.is_run and not path.startswith("./"))
        if is_meant and not mention.is_in_passing:
            yield file
