"""Moves that are safe: no code names what moves, and the pages that name it follow."""

import re
from functools import cached_property

from pytest_skills.base import commit
from pytest_skills.base.edits import Edit, Move, ReplaceText
from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import basename, parent, within
from pytest_skills.base.problem import Problem
from pytest_skills.checks.model import FoundSkill
from pytest_skills.checks.repository import Repository

# The codes of a skill that would arrive from another place.
OUT_OF_REACH = ("outside-search-path", "too-deep", "skipped-folder")
_PAGES = (".md", ".mdx")
_CODE = (
    *(".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".py", ".rb", ".go", ".rs"),
    *(".sh", ".bash", ".zsh", ".ps1", ".bat", ".java", ".kt", ".cs", ".php", ".swift", ".nix"),
    *(".json", ".toml", ".yml", ".yaml", ".cfg", ".in", ".mk", "Makefile", "Dockerfile", "ustfile"),
)
# Each looks at every file of code, so past this many a move is left to a person.
_MAX_MOVES = 200


def into(problem: Problem, skill: FoundSkill, skills_folder: str, shown: str) -> Problem:
    """`problem`, mended by moving the skill directly below `skills_folder`, if it can go there."""
    target = f"{skills_folder}/{basename(skill.folder)}"
    is_alone = len(skill.folders) == 1 and not skill.is_page_of_another
    if not is_alone or skill.disk.exists(target) or within(target, skill.folder):
        return problem
    fix = f"move it to {shown}/{basename(target)}".replace(" ./", " ")
    return problem._replace(fix=fix, edits=(Move(skill.folder, target),))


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
        return problem._replace(edits=tuple(edits))

    def _plan(self, move: Move) -> tuple[Edit, ...] | str:
        """The edits, or what to add to the words of a fix that a person must make."""
        if move not in self._planned:
            if len(self._planned) >= _MAX_MOVES or self._texts is None:
                return ""
            named_by = self._code_that_names(move.source, self._texts)
            self._planned[move] = (
                f", and change {self._repository.show(named_by)}, which names it"
                if named_by
                else (*self._in_pages(move, self._texts), move)
            )
        return self._planned[move]

    def _code_that_names(self, path: str, texts: dict[str, str]) -> str | None:
        name, relative = basename(path), path[len(self._repository.top) + 1 :]
        # As a step of a path, or as a string of its own that code joins to one.
        word = re.escape(name)
        as_step = re.compile(rf"""[/\\"'`]{word}(?![\w.-])|(?<![\w.-]){word}/""")
        for file, text in texts.items():
            if name not in text or file.endswith(_PAGES) or file == path:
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

    def _in_pages(self, move: Move, texts: dict[str, str]) -> list[Edit]:
        """Each page above both places that has the path from its own folder."""
        from pytest_skills.editing.content import whole

        edits: list[Edit] = []
        for file, text in texts.items():
            base = parent(file)
            if not (file.endswith(_PAGES) and within(move.source, base)):
                continue
            old, new = move.source[len(base) + 1 :], move.target[len(base) + 1 :]
            if old and old in text and within(move.target, base):
                # A bare word may be prose.
                lines = enumerate(text.split("\n"), 1)
                has_path = "/" in old or "." in old
                edits += [
                    ReplaceText(file, number, old, new)
                    for number, line in lines
                    if (has_path or f"]({old}" in line) and whole(old).search(line)
                ]
        return edits

    @cached_property
    def _texts(self) -> dict[str, str] | None:
        """Of the code and the pages; None if they cannot be listed."""
        top, disk = self._repository.top, self._repository.disk
        try:
            entries = list(commit.entries(top))
        except SkillsError:
            return None
        files = (
            f"{top}/{entry.path}"
            for entry in entries
            if entry.kind == "executable"
            or (entry.kind == "file" and entry.path.endswith((*_CODE, *_PAGES)))
        )
        return {file: disk.text(file) or "" for file in files if "lock" not in basename(file)}
