"""Cursor's search, with ripgrep, for skills folders anywhere below the top of a repository."""

from collections import Counter

from pytest_skills.base import limits
from pytest_skills.base.paths import basename, lineage, parent, within
from pytest_skills.base.problem import Problem
from pytest_skills.clients.cursor.folders import CONFIG_FOLDERS
from pytest_skills.clients.cursor.ignore_files import IgnoreFiles
from pytest_skills.discovery.disk import Kind
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.walk import Walk, Walker

# In any case.
_SKIPPED = frozenset(
    (
        *("node_modules", ".git", ".turbo", ".next", ".cache", ".pnpm", ".yarn", "dist", "build"),
        *("out", "target", ".vscode", ".idea", "venv", "__pycache__", "logs", "tmp", "temp"),
    )
)
# The program takes every route. Further ones to one folder bring no new file, and may be endless.
_MOST_ROUTES = 8


def search(scan: Scan, workspace: str) -> list[Candidate]:
    """By name, though the program gets them in no fixed order."""
    finder = _Finder(scan, workspace)
    if workspace != scan.place.home:
        finder.visit(workspace, workspace, IgnoreFiles.above(scan, workspace))
    else:
        cause = f"{scan.client} does not search a repository that is the home itself"
        finder.bar(workspace, Problem("skipped-folder", cause, "move it to ~/.cursor/skills"))
    return finder.found


def scope_of(skill: Candidate) -> str:
    """The folder that holds its client folder."""
    return next(parent(parent(step)) for step in lineage(skill.path) if _is_skills_folder(step))


def _is_skills_folder(path: str) -> bool:
    return basename(path).lower() == "skills" and basename(parent(path)).lower() in CONFIG_FOLDERS


class _Finder:
    def __init__(self, scan: Scan, workspace: str) -> None:
        self.scan = scan
        self.workspace = workspace
        self.found: list[Candidate] = []
        self._routes = Counter[str]()

    def visit(self, path: str, real: str, ignores: IgnoreFiles | None) -> None:
        """Inside a client's folder no ignore file counts, and `ignores` is None."""
        scan, disk = self.scan, self.scan.disk
        ignores = ignores and ignores.entering(path)
        for name, kind in disk.entries(real).items():
            if kind is Kind.FILE or not disk.is_folder(f"{real}/{name}"):
                continue
            child, target = f"{path}/{name}", disk.resolve(f"{real}/{name}")
            if name.lower() in _SKIPPED:
                cause = f'{scan.client} looks for no skills below a folder called "{name}"'
                self.bar(child, Problem("skipped-folder", cause, self._fix(f"rename {name}")))
            elif ignores and (line := ignores.line_for(child)):
                where = f"{line}:{line.line}"
                cause = f"{where} ignores {scan.show(child)}, so {scan.client} does not search it"
                fix = self._fix(f'add "!{name}/" to {scan.show(f"{path}/.rgignore")}')
                self.bar(child, Problem("skipped-folder", cause, fix, at=line.locate()))
            elif not self.may_enter(child, target):
                continue
            elif not _is_skills_folder(child):
                is_client_folder = path != self.workspace and name.lower() in CONFIG_FOLDERS
                self.visit(child, target, None if is_client_folder else ignores)
            elif parent(path) != self.workspace:
                scan.searched.append(child)
                self.found += _SkillsWalker(self, child).run(target)

    def may_enter(self, path: str, real: str) -> bool:
        disk = self.scan.disk
        if real != path and disk.is_link(path):
            above = (step for step in lineage(parent(path)) if within(step, self.workspace))
            if real in map(disk.resolve, above):
                return False
        self._routes[real] += 1
        is_near = path.count("/") - self.workspace.count("/") <= limits.FOLDER_DEPTH
        return is_near and self._routes[real] <= _MOST_ROUTES

    def bar(self, folder: str, problem: Problem) -> None:
        """Only the skills folders nearest to it and to the user; others are no loss of its."""
        bases = [folder, *(step for step in lineage(self.scan.place.cwd) if within(step, folder))]
        tops = [f"{base}/{top}" for base in bases for top in CONFIG_FOLDERS]
        for top in (*tops, folder):
            if _is_skills_folder(f"{top}/skills") and self.scan.disk.is_folder(f"{top}/skills"):
                self.scan.bar(f"{top}/skills", problem)

    def _fix(self, other_way: str) -> str:
        top = self.scan.show(f"{self.workspace}/.cursor/skills")
        return f"add a link to its folder in {top}, or {other_way}"


class _SkillsWalker(Walker):
    def __init__(self, finder: _Finder, root: str) -> None:
        super().__init__(finder.scan, root, Walk(enters_hidden=False))
        self._finder = finder

    def _enter(self, path: str, real: str, depth: int) -> None:
        if (name := basename(path)).lower() in _SKIPPED:
            cause = (
                f'below the top of a repository, {self.scan.client} skips folders called "{name}"'
            )
            self._bar(real, "skipped-folder", cause, f"rename {self.scan.show(path)}")
        elif depth == 0 or self._finder.may_enter(path, real):
            self._visit(path, real, depth)
