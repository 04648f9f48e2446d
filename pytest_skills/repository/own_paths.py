"""Finds the paths by which a skill's commands reach files of the skill's own folder."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from pytest_skills.base.paths import basename, join, lineage, parent, within
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.markdown import in_words_with
from pytest_skills.repository.page_commands import CommandPath, command_paths

_VARIABLE = re.compile(r"\$(?:\{(\w+)\}|(\w+))(?=/|\Z)")
_HOME = re.compile(r"(?:~|\$HOME|\$\{HOME\})(?=/)")
_PLACEHOLDER = re.compile(
    r"[$<>{}\[\]*%…]|\.\.\.|://|path[/_-]to|(?:^|/)(?:your|path\b)|(?:^|/)[A-Z]+_[A-Z_]+/"
    r"|(?:^|/)(?:node_modules|site-packages)/"
)
_TO_BE_ADJUSTED = re.compile(
    r"\bpaths? (?:may|might|can|will) (?:vary|differ)"
    r"|\b(?:adjust|replace|substitute)\b.{0,60}\bpath",
    re.IGNORECASE,
)
# How many lines may lie between a command and a remark on its path.
_NEARBY = 5
_PAGE = re.compile(r"(?<![\w./-])[\w./-]{1,300}\.md\b")
# These are written for maintainers and other people who have the repository.
_FOR_PEOPLE = ("readme.md", "changelog.md", "contributing.md", "install.md", "spec.md", "eval.md")


class OwnPath(NamedTuple):
    """A path in a command, split where the skill's folder ends."""

    page: str
    use: CommandPath
    # What stands for the skill's folder, with forward slashes; empty in a relative path.
    prefix: str
    # The file or folder, from the skill's folder.
    name: str
    # The client's variable that the path starts with, or "~" for the home, or nothing.
    start: str = ""
    # The rest of `prefix`.
    middle: str = ""
    # The model is left to fill in a part of `prefix`.
    is_placeholder: bool = False
    # The text says what the variable means, or sets it.
    is_explained: bool = False


def own_paths(disk: Disk, top: str, folder: str, variables: Collection[str]) -> list[OwnPath]:
    """Return them for the skill in `folder`, below the repository's `top`.

    `variables` are the names that any client replaces with a path.
    """
    if len(disk.listing(folder)) < 2:
        return []
    file = f"{folder}/{SKILL_FILE}"
    slugs = {as_authored(disk, file).name or "", basename(folder[len(top) :])} - {""}
    signs = [*(f"{mark}{slug}" for slug in slugs for mark in "/\\"), *variables, "!`", "```!"]
    signs += [f"{folder[len(top) + 1 :]}/"] if folder != top else []
    skill, own_text = _Skill(disk, top, folder, slugs, variables), disk.text(file) or ""
    found = []
    for page, text in _pages(disk, folder):
        uses = disk.derive(f"{folder}/{page}", command_paths) if _has_any(text, signs) else []
        paths = [path for use in uses if (path := skill.own_path(page, use))]
        named = {path.start for path in paths if path.start in variables}
        explained = {name for name in named if _explains(f"{own_text}\n{text}", name)}
        lines = text.split("\n") if paths else []
        found += [
            path._replace(
                is_explained=path.start in explained,
                is_placeholder=path.is_placeholder or _is_for_elsewhere(path, lines),
            )
            for path in paths
        ]
    return found


class _Skill(NamedTuple):
    disk: Disk
    top: str
    folder: str
    slugs: set[str]
    variables: Collection[str]

    def own_path(self, page: str, use: CommandPath) -> OwnPath | None:
        steps = use.path.replace("\\", "/").rstrip("/").split("/")
        for cut in range(len(steps) + 1):
            prefix, name = "/".join(steps[:cut]), "/".join(steps[cut:])
            if not (name or use.program in ("cd", "=")) or {"", ".", ".."} & {*steps[cut:]}:
                continue
            if self.disk.exists(join(self.folder, name)) and (path := self._split(prefix, name)):
                return OwnPath(page, use, prefix, name, *path)
        return None

    def _split(self, prefix: str, name: str) -> tuple[str, str, bool] | None:
        """Return the start, the middle and whether it is a placeholder, if it means this skill."""
        if prefix in ("", "."):
            return "", "", False
        variable, home = _VARIABLE.match(prefix), _HOME.match(prefix)
        start, middle = "", prefix
        if home:
            start, middle = "~", prefix[home.end() + 1 :]
        elif variable and (variable[1] or variable[2]) in self.variables:
            start, middle = variable[1] or variable[2], prefix[variable.end() + 1 :]
        if _PLACEHOLDER.search(f"{middle}/"):
            return start, middle, True
        if start and not middle:
            return (start, "", False) if name and not self._is_another_file(name) else None
        is_in_repository = f"{self.top}/{middle.removeprefix('./')}" == self.folder
        is_a_place = "skill" in parent(middle) or is_absolute(middle) or start in self.variables
        if is_in_repository or (basename(middle) in self.slugs and is_a_place):
            return start, middle, False
        return None

    def _is_another_file(self, name: str) -> bool:
        """Return whether a folder above the skill, such as its plugin's, has its own `name`."""
        own = self.disk.content(f"{self.folder}/{name}")
        above = [step for step in lineage(parent(self.folder)) if within(step, self.top)]
        others = (f"{step}/{name}" for step in above if self.disk.exists(f"{step}/{name}"))
        return any(own is None or self.disk.content(other) != own for other in others)


def is_absolute(path: str) -> bool:
    return bool(re.match(r"/|[A-Za-z]:/", path))


def _has_any(text: str, signs: list[str]) -> bool:
    return any(sign in text for sign in signs)


def _is_for_elsewhere(path: OwnPath, lines: list[str]) -> bool:
    """Return whether the page says that the path is to be adjusted, or is that of claude.ai."""
    if path.prefix.startswith("/mnt/skills/"):
        return any("claude.ai" in line.lower() for line in lines)
    near = lines[max(0, path.use.line - 1 - _NEARBY) : path.use.line + _NEARBY]
    remarks = (line for line in near if "path" in line.lower())
    return not path.use.is_inline and any(map(_TO_BE_ADJUSTED.search, remarks))


def _explains(text: str, variable: str) -> bool:
    """Return whether the text sets the variable, or speaks of it apart from any path."""
    return bool(re.search(rf"\b{variable}=|(?:`\$?\{{?| \$?\{{?){variable}\}}?[` ,.]", text))


def _pages(disk: Disk, folder: str) -> Iterator[tuple[str, str]]:
    """Yield SKILL.md and each page of the skill that it leads to, with its text."""
    pages = [SKILL_FILE]
    for page in pages:
        text = disk.text(f"{folder}/{page}") or ""
        yield page, text
        for written in dict.fromkeys(found[0] for found in in_words_with(".md", _PAGE, text)):
            inside = written.rpartition(f"{basename(folder)}/")[2].lstrip("/")
            for path in (join(parent(f"{folder}/{page}"), written), join(folder, inside)):
                name = path[len(folder) + 1 :]
                is_new = within(path, folder) and name not in pages
                is_page = basename(name).lower() not in (*_FOR_PEOPLE, SKILL_FILE.lower())
                if is_new and is_page and disk.is_file(path):
                    pages.append(name)
