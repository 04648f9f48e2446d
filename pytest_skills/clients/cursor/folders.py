"""Cursor's search of a skills folder at the top of the workspace or the home."""

import re

from pytest_skills.base.problem import Problem
from pytest_skills.discovery.collation import alphabetical
from pytest_skills.discovery.disk import Kind
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.walk import Walk, Walker

# Strongest first. Each may hold `skills`.
CONFIG_FOLDERS = (".cursor", ".claude", ".codex", ".grok", ".agents")
_WALK = Walk(
    max_depth=10,
    enters_hidden=False,
    skips=frozenset({"node_modules", "__pycache__", "dist", "build"}),
)
# The third is the program's own spelling.
_CODEX_BUILT_INS = (
    *("imagegen", "openai-docs", "opneai-docs"),
    *("plugin-creator", "skill-creator", "skill-installer"),
)
_SKILLS_FOLDER = re.compile(
    rf"/(?:(?:{'|'.join(map(re.escape, CONFIG_FOLDERS))})/skills|\.cursor/skills-cursor)(?=/)"
)


class _LastFirst(Walker):
    """Enters each folder once, so a skill with two routes is named after the last of them."""

    def _within_budget(self, folder: str) -> dict[str, Kind]:
        return dict(reversed(self.disk.entries(folder).items()))

    def _enter(self, path: str, real: str, depth: int) -> None:
        if real not in self.entered:
            super()._enter(path, real, depth)

    def _note_misnamed(self, folder: str, name: str, depth: int) -> None:
        # A Markdown file among the rules was not meant to be a skill.
        if depth or not self.root.endswith("/rules"):
            super()._note_misnamed(folder, name, depth)


def search(scan: Scan, root: str) -> list[Candidate]:
    if not scan.disk.is_folder(root):
        return scan.search(root, _WALK)
    found = _LastFirst(scan, root, _WALK).run(scan.disk.resolve(root))
    return sorted(found, key=lambda skill: alphabetical(skill.path))


def without_reserved(scan: Scan, skills: list[Candidate]) -> list[Candidate]:
    """Both rules look at the whole path, the part above the workspace included."""
    kept = []
    for skill in skills:
        outer = _SKILLS_FOLDER.search(skill.path)
        _, codex, rest = skill.path.rpartition("/.codex/")
        if outer and "/." in skill.path[outer.end() :]:
            folder = scan.show(skill.path[: outer.end()])
            cause = f"{scan.client} skips hidden folders anywhere below {folder}"
            scan.drop(skill, Problem("skipped-folder", cause, "move it out of the hidden folder"))
        elif codex and rest.startswith("skills/") and skill.folder_name in _CODEX_BUILT_INS:
            cause = f'{scan.client} takes "{skill.folder_name}" there for a built-in of Codex'
            fix = "rename its folder, or move it to .agents/skills"
            scan.drop(skill, Problem("skipped-folder", cause, fix))
        else:
            kept.append(skill)
    return kept
