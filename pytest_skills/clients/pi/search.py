"""pi's search of a folder. It stops at a skill, and heeds the ignore files that it passes."""

import re
from collections import Counter
from typing import NamedTuple

from pytest_skills.base.paths import basename, lineage
from pytest_skills.base.patterns import IgnoreRules
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.disk import LINK_HOPS, Kind
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import bad_config, read_text
from pytest_skills.discovery.skill import SKILL_FILE, Candidate
from pytest_skills.discovery.walk import Walk, Walker

_WALK = Walk(enters_hidden=False, skips=frozenset({"node_modules"}), enters_skills=False)
_IGNORE_FILES = (".gitignore", ".ignore", ".fdignore")
# It does not look for circles. One costs a pass for each link that the kernel follows in a path,
# and two that lead into each other double at every pass.
_ENDLESS_PASSES = 10 * LINK_HOPS


def search(scan: Scan, root: str, *, is_shared: bool = False) -> list[Candidate]:
    """A loose Markdown file counts too: in a shared folder below its top, otherwise only there."""
    if not scan.disk.is_folder(root):
        return scan.search(root, _WALK)
    scan.searched.append(root)
    return _Search(scan, root, is_shared).run(scan.disk.resolve(root))


def collect(scan: Scan, paths: list[str]) -> list[Candidate]:
    """From paths that may each be a file or a folder."""
    skills = []
    for path in paths:
        if not scan.disk.is_file(path):
            skills += search(scan, path)
        elif path.endswith(".md"):
            skills.append(_loose(scan, path))
    return skills


def _loose(scan: Scan, path: str) -> Candidate:
    skill = scan.candidate(path)
    if basename(path).lower() == "skill.md" and not scan.disk.exists(
        f"{skill.folder}/{SKILL_FILE}"
    ):
        scan.same_as(f"{skill.folder}/{SKILL_FILE}", skill.key)
    return skill


class _Ignores(NamedTuple):
    """In lower case, since case is not heeded, and from the top of the search."""

    lines: tuple[str, ...] = ()
    origins: tuple[Setting, ...] = ()
    rules: IgnoreRules | None = None


class _Search(Walker):
    scan: Scan

    def __init__(self, scan: Scan, root: str, is_shared: bool) -> None:
        super().__init__(scan, root, _WALK)
        self._is_shared = is_shared
        self._ignores = _Ignores()
        # The links that were followed on the way here.
        self._hops = 0
        self._passes = Counter[str]()

    def _enter(self, path: str, real: str, depth: int) -> None:
        if problem := self._why_ignored(f"{path}/"):
            self.scan.bar(real, problem)
            return
        self._passes[real] += 1
        if self._passes[real] > _ENDLESS_PASSES:
            steps = (step for step in reversed(list(lineage(path))) if step.startswith(self.root))
            link = next(filter(self.disk.is_link, [*steps][1:]), self.root)
            cause = f"{self.scan.show(link)} leads into circles of links, so the search never ends"
            raise bad_config(cause, "remove the links that lead back to a folder above them")
        outer = self._ignores
        self._read_ignore_files(path, real)
        self._visit(path, real, depth)
        self._ignores = outer

    def _visit(self, path: str, real: str, depth: int) -> None:
        entries = self.disk.entries(real)
        is_skill = False
        if SKILL_FILE in entries:
            if problem := self._why_ignored(f"{path}/{SKILL_FILE}"):
                self.scan.rule(f"{real}/{SKILL_FILE}", problem)
            else:
                is_skill = self._take(path, real, depth)
        if real in self.disk.unlistable:
            cause = f"{self.scan.show(path)} cannot be read"
            self._bar(real, "could-not-check", cause, "give the folder read permission")
        for name, kind in entries.items():
            if kind is Kind.FOLDER:
                self._descend(f"{path}/{name}", f"{real}/{name}", depth + 1, is_skill)
            elif self.disk.is_file(f"{real}/{name}"):
                if name != SKILL_FILE and not is_skill:
                    self._take_loose(f"{path}/{name}", real, depth)
            elif kind is Kind.LINK and self._hops < LINK_HOPS:
                self._hops += 1
                self._follow(f"{path}/{name}", f"{real}/{name}", depth + 1, is_skill)
                self._hops -= 1

    def _take_loose(self, path: str, folder: str, depth: int) -> None:
        name = basename(path)
        if not name.endswith(".md") or name[0] == "." or self._is_shared != (depth > 0):
            self._note_misnamed(folder, name, depth)
        elif problem := self._why_ignored(path):
            self.scan.drop(_loose(self.scan, f"{folder}/{name}"), problem)
        else:
            skill = _loose(self.scan, f"{folder}/{name}")
            self.found.append(Candidate(path, skill.key, skill.file))

    def _read_ignore_files(self, path: str, real: str) -> None:
        """Each pattern gets its folder put before it, so below the top it matches only there."""
        prefix = f"{path}/"[len(self.root) + 1 :]
        lines, origins = [], []
        for file in (f"{real}/{name}" for name in _IGNORE_FILES if name in self.disk.entries(real)):
            for number, line in enumerate(re.split(r"\r?\n", read_text(self.scan, file) or ""), 1):
                if line.strip()[:1] not in ("", "#"):
                    sign = "!" if line[0] == "!" else ""
                    rest = line[1:] if line.startswith(("!", "\\!")) else line
                    lines.append(f"{sign}{prefix}{rest.removeprefix('/')}".lower())
                    origins.append(Setting(self.scan, file, line=number))
        if lines:
            every = (*self._ignores.lines, *lines)
            self._ignores = _Ignores(every, (*self._ignores.origins, *origins), IgnoreRules(every))

    def _why_ignored(self, path: str) -> Problem | None:
        _, origins, rules = self._ignores
        index = rules.deciding_index(path[len(self.root) + 1 :].lower()) if rules else None
        if index is None:
            return None
        file = origins[index]
        cause = f"{file}:{file.line} ignores {self.scan.show(path.removesuffix('/'))}"
        return file.problem("skipped-folder", f"{cause}, and pi heeds that", "remove that line")
