"""Find the line of a .gitignore, or of a list written like one, that excludes a path."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_skills.artifacts import globs, manifests

if TYPE_CHECKING:
    from pathspec import Pattern


@dataclass(frozen=True)
class Rule:
    file: Path
    line: int
    pattern: str
    # The folder that its patterns start from.
    base: Path


def deciding_index(patterns: Sequence[str], path: str) -> int | None:
    """Which of `patterns` selects the file `path`. As in git, a selected folder is final."""
    compiled = _compiled(tuple(patterns))
    parts = path.split("/")
    folders = ["/".join(parts[:count]) + "/" for count in range(1, len(parts))]
    for candidate in (*folders, path):
        for index, pattern in compiled:
            if pattern.match_file(candidate):
                if pattern.include:
                    return index
                break
    return None


@lru_cache(maxsize=256)
def _compiled(patterns: tuple[str, ...]) -> list[tuple[int, "Pattern"]]:
    """Last first, since the last match wins."""
    from pathspec import GitIgnoreSpec

    compiled: list[tuple[int, Pattern]] = []
    for index, text in enumerate(patterns):
        try:
            spec = GitIgnoreSpec.from_lines([text])
        except ValueError:
            continue  # Git passes over a malformed pattern too.
        compiled += [(index, pattern) for pattern in spec.patterns if pattern.include is not None]
    return compiled[::-1]


def rule_in(file: Path, source: Path, base: Path | None = None) -> Rule | None:
    """The rule of `file` that excludes `source`. Patterns start at `base`, else beside `file`."""
    lines = manifests.read(file).text.splitlines()
    base = base or file.parent
    index = deciding_index(lines, globs.relative(source, base)) if lines else None
    return None if index is None else Rule(file, index + 1, lines[index].strip(), base)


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
    from pathspec import GitIgnoreSpec

    lines = manifests.read(gitignore).text.splitlines()
    valid = [lines[index] for index, _ in reversed(_compiled(tuple(lines)))]
    return GitIgnoreSpec.from_lines(valid).match_file(folder)
