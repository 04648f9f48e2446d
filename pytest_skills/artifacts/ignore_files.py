"""Find the line of a .gitignore, or of a list written like one, that excludes a path."""

import os
from collections.abc import Iterator, Sequence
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


def ignores_folder(rule: Rule, folder: Path) -> bool:
    return IgnoreRules([rule.pattern]).ignores(f"{relative(folder, rule.base)}/")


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
