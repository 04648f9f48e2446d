"""Searching one folder for skills, and recording where the search turned back."""

from collections import deque
from itertools import islice
from typing import NamedTuple

from pytest_skills.base import limits
from pytest_skills.base.edits import Move
from pytest_skills.base.paths import basename
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.disk import Kind
from pytest_skills.discovery.reasons import Reasons
from pytest_skills.discovery.skill import SKILL_FILE, Candidate


class Walk(NamedTuple):
    """How a client searches below a skills folder, which is itself depth 0."""

    min_depth: int = 0
    max_depth: int | None = None
    enters_hidden: bool = True
    skips: frozenset[str] = frozenset()
    enters_skills: bool = True
    follows_folder_links: bool = True
    follows_file_links: bool = True
    # A walk with a budget spends it level by level.
    max_folders: int | None = None
    max_entries: int | None = None


class Walker:
    def __init__(self, scan: Reasons, root: str, walk: Walk) -> None:
        self.scan = scan
        self.disk = scan.disk
        self.root = root
        self.walk = walk
        self.found: list[Candidate] = []
        # Resolved folder to the least depth at which it was entered.
        self.entered: dict[str, int] = {}
        self.waiting: deque[tuple[str, str, int]] = deque()
        self.entries_seen = 0

    def run(self, real: str) -> list[Candidate]:
        self._enter(self.root, real, 0)
        while self.waiting:
            self._visit(*self.waiting.popleft())
        return self.found

    def _enter(self, path: str, real: str, depth: int) -> None:
        # A walk of one level cannot loop, and takes a folder under each of its names.
        if self.walk.max_depth != 1 and self.entered.get(real, depth + 1) <= depth:
            return
        self.entered[real] = depth
        if self.walk.max_folders is None:
            self._visit(path, real, depth)
        else:
            self.waiting.append((path, real, depth))

    def _visit(self, path: str, real: str, depth: int) -> None:
        entries = self._within_budget(real)
        is_skill = SKILL_FILE in entries and self._take(path, real, depth)
        if real in self.disk.unlistable:
            cause = f"{self.scan.show(path)} cannot be read"
            self._bar(real, "could-not-check", cause, "give the folder read permission")
        for name, kind in entries.items():
            if kind is Kind.FOLDER:
                self._descend(f"{path}/{name}", f"{real}/{name}", depth + 1, is_skill)
            elif name == SKILL_FILE:
                continue
            elif kind is Kind.LINK:
                self._follow(f"{path}/{name}", f"{real}/{name}", depth + 1, is_skill)
            elif not is_skill:
                self._note_misnamed(real, name, depth)

    def _within_budget(self, folder: str) -> dict[str, Kind]:
        entries, budget = self.disk.entries(folder), self.walk.max_entries
        self.entries_seen += len(entries)
        if budget is None or self.entries_seen <= budget:
            return entries
        cause = f"{self.scan.client} stops after {budget:,} entries in {self.scan.show(self.root)}"
        self._bar(folder, "skipped-folder", cause, "move some files out of it")
        return dict(islice(entries.items(), max(budget - self.entries_seen + len(entries), 0)))

    def _take(self, path: str, real: str, depth: int) -> bool:
        key = f"{real}/{SKILL_FILE}"
        target = self.disk.find(key)
        if target is None:
            self.scan.rule(key, self.scan.broken_link(key))
        elif target[1] is Kind.FOLDER:
            self._rule(key, "wrong-file-name", "SKILL.md is a folder", "make it a file")
        elif depth < self.walk.min_depth:
            cause = f"it is directly in {self.scan.show(path)}, where only subfolders are read"
            self._rule(key, "outside-search-path", cause, "move it into a folder of its own")
        elif target[0] != key and not self.walk.follows_file_links:
            cause = f"SKILL.md is a link, which {self.scan.client} ignores"
            whole = ", or link the whole folder" if self.walk.follows_folder_links else ""
            self._rule(key, "link-not-followed", cause, f"replace it with the file{whole}")
            self.scan.same_as(target[0], key)
        else:
            self.found.append(Candidate(f"{path}/{SKILL_FILE}", key, target[0]))
            return True
        return False

    def _follow(self, path: str, link: str, depth: int, in_skill: bool) -> None:
        target = self.disk.find(link)
        if target is None:
            problem = self.scan.broken_link(link)
            self.scan.bar(link, problem)
            if not in_skill:
                self.scan.rule(f"{link}/{SKILL_FILE}", problem)
        elif target[1] is not Kind.FOLDER:
            return
        elif self.walk.follows_folder_links:
            self._descend(path, target[0], depth, in_skill)
        else:
            cause = f"{self.scan.show(path)} is a link, which {self.scan.client} ignores"
            self._bar(target[0], "link-not-followed", cause, "replace the link with the folder")

    def _descend(self, path: str, real: str, depth: int, in_skill: bool) -> None:
        walk, client, show = self.walk, self.scan.client, self.scan.show
        name = basename(path)
        if walk.max_depth is not None and depth > walk.max_depth:
            levels = "1 folder" if walk.max_depth == 1 else f"{walk.max_depth} folders"
            cause = f"{client} looks only {levels} below {show(self.root)}"
            self._bar(real, "too-deep", cause, f"move it up, to at most {levels} below that")
        elif name in walk.skips:
            cause = f'{client} skips folders called "{name}"'
            self._bar(real, "skipped-folder", cause, f"rename {show(path)}, or move the skill out")
        elif name[0] == "." and not walk.enters_hidden:
            cause = f"{client} skips the hidden folder {show(path)}"
            self._bar(real, "skipped-folder", cause, "drop the leading dot from its name")
        elif in_skill and not walk.enters_skills:
            outer = show(path.removesuffix(name) + SKILL_FILE)
            cause = f"{client} stops at {outer} and looks no deeper"
            self._bar(real, "too-deep", cause, "move one of the two skills beside the other")
        elif walk.max_folders is not None and len(self.entered) >= walk.max_folders:
            cause = f"{client} stops after {walk.max_folders:,} folders in {show(self.root)}"
            self._bar(real, "skipped-folder", cause, "move some folders out of it")
        elif depth > limits.FOLDER_DEPTH:
            cause = f"it lies past the limit of {limits.FOLDER_DEPTH} nested folders"
            self._bar(real, "could-not-check", cause, "move it up")
        else:
            self._enter(path, real, depth)

    def _note_misnamed(self, folder: str, name: str, depth: int) -> None:
        file = f"{folder}/{name}"
        if name.lower() == "skill.md":
            key = target = f"{folder}/{SKILL_FILE}"
            cause, fix = (
                f"the file is called {name}, and only SKILL.md is read",
                "rename it SKILL.md",
            )
        elif depth == 0 and name.endswith(".md"):
            slug = name.removesuffix(".md").removesuffix(".skill")
            key, target = file, f"{folder}/{slug}/{SKILL_FILE}"
            cause = "a skill is a folder with a SKILL.md, not a single file"
            fix = f"move it to {slug}/SKILL.md"
        else:
            return
        edits = () if self.disk.exists(target) else (Move(file, target),)
        self.scan.rule(key, Problem("wrong-file-name", cause, fix, edits=edits))

    def _rule(self, key: str, code: str, cause: str, fix: str) -> None:
        self.scan.rule(key, Problem(code, cause, fix))

    def _bar(self, folder: str, code: str, cause: str, fix: str) -> None:
        self.scan.bar(folder, Problem(code, cause, fix))
