"""Moves that are safe: pages follow what moves, and any other path is left to a person."""

import re
from functools import cached_property

from pytest_skills.base import commit
from pytest_skills.base.edits import Edit, Move, ReplaceText
from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import basename, within
from pytest_skills.base.problem import Problem
from pytest_skills.fixes.moved_paths import PAGES, MovedPaths, NeedsAPerson
from pytest_skills.repository.repository import Repository

_LOCK_FILES = (".lock", "-lock.json", "-lock.yaml")
_CODE = (
    *(".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".py", ".rb", ".go", ".rs"),
    *(".sh", ".bash", ".zsh", ".ps1", ".bat", ".java", ".kt", ".cs", ".php", ".swift", ".nix"),
    *(".json", ".toml", ".yml", ".yaml", ".cfg", ".in", ".mk", "Makefile", "Dockerfile", "ustfile"),
)
# Each looks at every text file, so past this many a move is left to a person.
_MAX_MOVES = 200


class Moves:
    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._planned: dict[Move, tuple[Edit, ...] | str] = {}

    def made_safe(self, problem: Problem) -> Problem:
        if not any(isinstance(edit, Move) for edit in problem.edits):
            return problem
        edits: list[Edit] = []
        for edit in problem.edits:
            planned = self._plan(edit) if isinstance(edit, Move) else (edit,)
            if isinstance(planned, str):
                return problem._replace(fix=f"{problem.fix}{planned}", edits=())
            edits += planned
        pages = dict.fromkeys(
            self._repository.show(edit.file)
            for edit in edits
            if isinstance(edit, ReplaceText) and edit not in problem.edits
        )
        also = f", and correct the paths that this changes in {', '.join(pages)}" if pages else ""
        return problem._replace(fix=f"{problem.fix}{also}", edits=tuple(edits))

    def _plan(self, move: Move) -> tuple[Edit, ...] | str:
        """The edits, or what to add to the words of a fix that a person must make."""
        if move not in self._planned:
            if len(self._planned) >= _MAX_MOVES or self._texts is None:
                return ""
            try:
                self._planned[move] = (*self._following(move, self._texts), move)
            except NeedsAPerson as obstacle:
                why = "has a path that leads out of it" if obstacle.leads_out else "names it"
                file = self._repository.show(obstacle.file)
                self._planned[move] = f", and change {file}, which {why}"
        return self._planned[move]

    def _following(self, move: Move, texts: dict[str, str]) -> list[ReplaceText]:
        """The edits that keep each path to or from what moves. Raises NeedsAPerson."""
        if named_by := self._code_that_names(move.source, texts):
            raise NeedsAPerson(named_by)
        entries = self._entries or {}
        paths = MovedPaths(self._repository, move, list(entries))
        for link in (path for path, kind in entries.items() if kind == "link"):
            paths.check_link(link)
        return [edit for file, text in texts.items() for edit in paths.edits(file, text)]

    def _code_that_names(self, path: str, texts: dict[str, str]) -> str | None:
        name, relative = basename(path), path[len(self._repository.top) + 1 :]
        # As a step of a path, or as a string of its own that code joins to one.
        word = re.escape(name)
        as_step = re.compile(rf"""[/\\"'`]{word}(?![\w.-])|(?<![\w.-]){word}/""")
        for file, text in texts.items():
            is_code = file.endswith(_CODE) or (text.startswith("#!") and not file.endswith(PAGES))
            if not is_code or name not in text or file == path:
                continue
            if within(file, path):
                is_named = "/" in relative and relative in text
            else:
                # "name": "deploy" in a manifest is no path.
                is_data = file.endswith((".json", ".toml", ".yml", ".yaml"))
                has_path = not is_data or f"/{name}" in text or f"{name}/" in text
                is_named = has_path and bool(as_step.search(text))
            if is_named:
                return file
        return None

    @cached_property
    def _entries(self) -> dict[str, commit.Kind] | None:
        """What a commit would hold; None if it cannot be listed."""
        top = self._repository.top
        try:
            return {f"{top}/{entry.path}": entry.kind for entry in commit.entries(top)}
        except SkillsError:
            return None

    @cached_property
    def _texts(self) -> dict[str, str] | None:
        """The text of each file that is not binary; None if they cannot all be read."""
        if self._entries is None:
            return None
        files = (path for path, kind in self._entries.items() if kind in ("file", "executable"))
        try:
            return {
                file: self._repository.disk.text(file) or ""
                for file in files
                if not file.endswith(_LOCK_FILES) and not _is_binary(file)
            }
        except OSError:
            return None


def _is_binary(file: str) -> bool:
    """By git's own test, which looks for a zero byte near the start."""
    with open(file, "rb") as opened:
        return b"\0" in opened.read(8000)
