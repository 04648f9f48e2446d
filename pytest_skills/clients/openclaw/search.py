"""How OpenClaw searches one folder of skills: level by level, and never out of it."""

from collections import deque
from typing import NamedTuple

from pytest_skills.base.paths import basename, parent, within
from pytest_skills.base.problem import Problem
from pytest_skills.clients.openclaw.config import Config
from pytest_skills.clients.openclaw.reader import read_header
from pytest_skills.discovery.collation import alphabetical
from pytest_skills.discovery.disk import Kind
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE, Candidate
from pytest_skills.discovery.walk import Walk

_DEPTH, _EXTRA_DEPTH = 6, 2
_SKIPPED = "node_modules"
_WALK = Walk(
    max_depth=_DEPTH, enters_hidden=False, skips=frozenset({_SKIPPED}), enters_skills=False
)
_MOST_FOLDERS, _MOST_SKILLS = "maxCandidatesPerRoot", "maxSkillsLoadedPerSource"
_MOST_BYTES = "maxSkillFileBytes"


class Root(NamedTuple):
    folder: str
    # Links may lead out of a personal one.
    is_personal: bool = False
    is_extra: bool = False


def load_root(scan: Scan, config: Config, root: Root) -> list[Candidate]:
    """Weakest first."""
    skills = _Search(scan, config, root).run() if scan.disk.is_folder(root.folder) else []
    # The usual walk accounts for the rest: hidden folders, broken links and misnamed files.
    scan.search(root.folder, _WALK)
    return skills


class _Search:
    def __init__(self, scan: Scan, config: Config, root: Root) -> None:
        self.scan, self.disk, self.config, self.root = scan, scan.disk, config, root
        self.allowed = [self.disk.resolve(each) for each in config.folders("allowSymlinkTargets")]
        self.most = config.limit(_MOST_FOLDERS)
        self.listings_left = self.most * _DEPTH

    def run(self) -> list[Candidate]:
        top, nested = self.root.folder, f"{self.root.folder}/skills"
        is_skill = self._is_skill(top)
        if not self._holds_skill(nested) or not (is_skill or self._holds_nothing_else(top)):
            return self._load(self._take(top) if is_skill else self._walk(top))
        # A repository that is given whole, with its skills in a folder of that name.
        if not self._is_inside(nested, top):
            return []
        if self._is_skill(nested):
            return self._load(self._take(nested, shadowing=top))
        return (self._load(self._take(top)) if is_skill else []) or self._load(self._walk(nested))

    def _walk(self, top: str) -> list[Candidate]:
        found = []
        waiting = deque(
            (folder, int(basename(folder) != "skills")) for folder in self._subfolders(top)
        )
        while waiting:
            folder, depth = waiting.popleft()
            if not self._is_inside(folder, top):
                continue
            is_in_skills = basename(top) == "skills" or within(folder, f"{top}/skills")
            deepest = _EXTRA_DEPTH if self.root.is_extra and not is_in_skills else _DEPTH
            if self._is_skill(folder):
                found += self._take(folder)
            elif depth < deepest:
                waiting.extend((each, depth + 1) for each in self._subfolders(folder))
            elif deepest == _EXTRA_DEPTH:
                cause = f"openclaw looks only {deepest} folders below {self.scan.show(top)}"
                for each in self._visible(folder):
                    self.scan.bar(each, Problem("too-deep", cause, "move it up"))
        return sorted(found, key=lambda skill: alphabetical(parent(skill.path)))

    def _subfolders(self, folder: str) -> list[str]:
        folders, raising = self._visible(folder), self.config.how_to_raise(_MOST_FOLDERS)
        self.listings_left -= 1
        if self.listings_left < 0:
            most, place = 0, self.scan.show(self.root.folder)
            cause = f"openclaw looks into only {self.most * _DEPTH:,} folders in {place}"
        else:
            most, place = self.most, self.scan.show(folder)
            cause = f"openclaw takes only the first {most:,} folders in {place}"
        # At the top, one of this name is always entered.
        is_top = self.listings_left == self.most * _DEPTH - 1
        spared = [each for each in folders[most:] if is_top and basename(each) == "skills"]
        for each in set(folders[most:]).difference(spared):
            self.scan.bar(each, Problem("skipped-folder", cause, f"move some out, or {raising}"))
        return folders[:most] + spared

    def _take(self, folder: str, shadowing: str | None = None) -> list[Candidate]:
        """The folder's SKILL.md, which ends the search there even if it cannot be read."""
        skill = self.scan.candidate(f"{folder}/{SKILL_FILE}")
        cause = f"openclaw stops at {self.scan.show(skill.path)} and looks no further"
        stop = Problem("too-deep", cause, "move that skill into a folder beside this one")
        if not self.disk.is_file(skill.key) or shadowing:
            self.scan.bar(shadowing or folder, stop)
        if not self.disk.is_file(skill.key):
            return []
        if within(skill.file, skill.folder):
            return [skill]
        cause = "SKILL.md is a link out of its folder, which openclaw ignores"
        self.scan.drop(skill, Problem("link-not-followed", cause, "replace it with the file"))
        return []

    def _load(self, found: list[Candidate]) -> list[Candidate]:
        loaded: list[Candidate] = []
        most, largest = self.config.limit(_MOST_SKILLS), self.config.limit(_MOST_BYTES)
        for skill in found:
            if len(loaded) >= most:
                place = self.scan.show(self.root.folder)
                cause = f"openclaw loads only the first {most:,} skills in {place}"
                fix = f"move some out, or {self.config.how_to_raise(_MOST_SKILLS)}"
                self.scan.drop(skill, Problem("skipped-folder", cause, fix))
            elif (size := len(self.disk.content(skill.file) or b"")) > largest:
                cause = f"the file has {size:,} bytes, and openclaw's limit is {largest:,}"
                fix = f"move details into other files, or {self.config.how_to_raise(_MOST_BYTES)}"
                self.scan.drop(skill, Problem("too-large", cause, fix))
            else:
                loaded += self.scan.read([skill], read_header)
        return loaded

    def _is_inside(self, folder: str, top: str) -> bool:
        real, show = self.disk.resolve(folder), self.scan.show
        bounds = self.disk.resolve(top), *self.allowed
        if self.root.is_personal or any(within(real, bound) for bound in bounds):
            return True
        cause = f"{show(folder)} is a link out of {show(top)}, which openclaw does not follow"
        fix = (
            "put the folder itself there;"
            f" or add its full path to skills.load.allowSymlinkTargets in {self.config.file}"
        )
        self.scan.bar(real, Problem("link-not-followed", cause, fix))
        return False

    def _is_skill(self, folder: str) -> bool:
        return SKILL_FILE in self.disk.listing(folder)

    def _visible(self, folder: str) -> list[str]:
        return [each for each in self.disk.subfolders(folder) if _is_seen(basename(each))]

    def _below(self, folders: list[str], depth: int) -> list[str]:
        """`folders` and those up to `depth` below them, without following links."""
        found = list(folders)
        for _ in range(depth):
            inner = (each for folder in folders for each in self._visible(folder))
            folders = [each for each in inner if not self.disk.is_link(each)]
            found += folders
        return found

    def _holds_skill(self, folder: str) -> bool:
        return any(map(self._is_skill, self._below([folder], _DEPTH)))

    def _holds_nothing_else(self, top: str) -> bool:
        """No skill and no link, beside its `skills` folder."""
        nested = f"{top}/skills"
        others = [each for each in self._visible(top) if each != nested]
        has_link = any(
            kind is Kind.LINK and _is_seen(name) and f"{folder}/{name}" != nested
            for folder in (top, *self._below(others, _DEPTH - 2))
            for name, kind in self.disk.listing(folder).items()
        )
        return not (has_link or any(map(self._is_skill, self._below(others, _DEPTH - 1))))


def _is_seen(name: str) -> bool:
    return name[0] != "." and name != _SKIPPED
