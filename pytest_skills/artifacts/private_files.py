"""Find the files that git ignores, which no advice may publish, and the paths that avoid them."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from pytest_skills.base import git

_DEPENDENCIES = (":(exclude,glob)**/node_modules/**", ":(exclude,glob)**/site-packages/**")


def ignored_in(folder: Path) -> set[Path]:
    """The untracked files in `folder` that git ignores."""
    names = git.paths(str(folder), "--others", "--ignored", "--exclude-standard")
    return {folder / name for name in names}


def own_files_in(folder: Path) -> list[str]:
    """Every file in `folder`, ignored or not, but for installed dependencies."""
    return sorted(git.paths(str(folder), "--cached", "--others", "--", ".", *_DEPENDENCIES))


def with_folders(files: Collection[Path]) -> set[Path]:
    """`files` and every folder that holds one."""
    return {*files, *(folder for parent in {f.parent for f in files} for folder in _up(parent))}


def _up(folder: Path) -> tuple[Path, ...]:
    return folder, *folder.parents


def largest_without(path: Path, avoided: set[Path]) -> Iterator[Path]:
    """The fewest files and folders that make up `path` without the `avoided` ones."""
    if path not in avoided:
        yield path
    elif os.path.isdir(path) and not os.path.islink(path):
        for child in sorted(path.glob("*")):
            yield from largest_without(child, avoided)
