"""Find the line of an ignore file that excludes a path, and the exceptions that bring it back."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.folders import relative
from pytest_skills.base.patterns import IgnoreRules


@dataclass(frozen=True)
class Rule:
    """One line of an ignore file."""

    file: Path
    line: int
    pattern: str
    # The folder that its patterns start from.
    base: Path


def deciding_index(patterns: Sequence[str], path: str) -> int | None:
    """Which of `patterns` selects the file `path`. As in git, a selected folder is final."""
    return IgnoreRules(patterns).deciding_index(path)


def rule_in(file: Path, source: Path, base: Path | None = None) -> Rule | None:
    """The rule of `file` that excludes `source`. Patterns start at `base`, else beside `file`."""
    lines = manifests.read(file).text.splitlines()
    base = base or file.parent
    index = deciding_index(lines, relative(source, base)) if lines else None
    return None if index is None else Rule(file, index + 1, lines[index].strip(), base)


def exceptions(rule: Rule, files: Iterable[Path], is_open: Callable[[Path], bool]) -> list[str]:
    """The lines that bring `files` back when they are put at the end of the rule's file.

    A folder on the way comes back whole only if `is_open` says so.
    """
    lines = manifests.read(rule.file).text.splitlines()
    count = len(lines)
    rules = IgnoreRules(lines)
    for file in files:
        for step in [*reversed(list(folders_between(rule.base, file))), file][1:]:
            path = relative(step, rule.base) + ("" if step == file else "/")
            if not rules.ignores(path):
                continue
            lines.append(f"!/{escaped(path)}")
            if step != file:
                # No rule names this file, so only one for everything in the folder matches it.
                hides_all = IgnoreRules(lines).ignores(f"{path}\1")
                if is_open(step) and hides_all:
                    lines.append(f"!/{escaped(path)}**")
                elif not is_open(step) and not hides_all:
                    lines.append(f"/{escaped(path)}*")
            rules = IgnoreRules(lines)
    return lines[count:]


def escaped(path: str) -> str:
    """The pattern that matches `path` alone, in an ignore file and as a glob."""
    return re.sub(r"[*?\[]", r"[\g<0>]", path)


def git_rule(top: Path, source: Path) -> Rule | None:
    """The rule by which the repository at `top` ignores `source`."""
    files = [(folder / ".gitignore", folder) for folder in folders_between(top, source)]
    files.append((top / ".git" / "info" / "exclude", top))
    return next(filter(None, (rule_in(file, source, base) for file, base in files)), None)


def folders_between(top: Path, source: Path) -> Iterator[Path]:
    """From the folder of `source` up to `top`."""
    return (folder for folder in source.parents if folder.is_relative_to(top))


def hatchling_gitignore(folder: Path) -> Path | None:
    """Hatchling reads one .gitignore: the nearest, from the project up to its repository."""
    for above in (folder, *folder.parents):
        if os.path.isfile(above / ".gitignore"):
            return above / ".gitignore"
        if os.path.exists(above / ".git"):
            break
    return None


def ignores_own_location(gitignore: Path, folder: Path) -> bool:
    lines = manifests.read(gitignore).text.splitlines()
    return IgnoreRules(lines).pathspec_matches(str(folder))
