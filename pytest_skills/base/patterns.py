"""Match paths against globs, with braces, and against lists written like a .gitignore."""

import posixpath
import re
from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from pytest_skills.base import limits

if TYPE_CHECKING:
    from pathspec import Pattern


def tidy(pattern: str) -> str:
    """Spell `./a/`, `/a` and `a` alike."""
    return posixpath.normpath(pattern.strip().replace("\\", "/").lstrip("/"))


def is_literal(pattern: str) -> bool:
    return not any(char in pattern for char in "*?[")


def expand_braces(pattern: str) -> list[str]:
    """The patterns that `{a,b}` stands for. Past the limits, the braces stay plain text."""
    return _expanded(pattern) or [pattern]


def has_too_many_braces(pattern: str) -> bool:
    return _expanded(pattern) is None


def _expanded(pattern: str) -> list[str] | None:
    if "{" not in pattern:
        return [pattern]
    if len(pattern) > limits.BRACE_PATTERN_LENGTH:
        return None
    import bracex

    try:
        return bracex.expand(pattern, keep_escapes=True, limit=limits.BRACE_ALTERNATIVES) or [""]
    except (bracex.ExpansionLimitException, RecursionError):
        return None


@lru_cache(maxsize=4096)
def alternatives(pattern: str) -> tuple[str, ...]:
    """Each glob, tidied, that a manifest's `pattern` stands for."""
    return tuple(map(tidy, expand_braces(pattern.replace("\\", "/"))))


def matches(pattern: str, path: str, *, dots: bool = True) -> bool:
    """Whether a glob matches all of `path`. Without `dots`, wildcards skip hidden names."""
    return any(_matches(glob, path, dots) for glob in alternatives(pattern))


def covers(pattern: str, path: str) -> bool:
    """Whether a glob matches `path` or a folder above it."""
    return any(_matches(glob, step, True) for glob in alternatives(pattern) for step in _way(path))


def _matches(glob: str, path: str, dots: bool) -> bool:
    if glob == path or is_literal(glob):
        return glob == path
    from wcmatch import glob as wcglob

    flags = wcglob.GLOBSTAR | wcglob.FORCEUNIX | wcglob.NODOTDIR | (wcglob.DOTGLOB if dots else 0)
    # The slash lets `a/**` match `a` itself.
    return wcglob.globmatch(f"{path}/", glob, flags=flags)


def _way(path: str) -> list[str]:
    """`a`, `a/b` and `a/b/c`, for the last of these."""
    parts = path.split("/")
    return ["/".join(parts[: count + 1]) for count in range(len(parts))]


def matching_folders(
    root: str,
    glob: str,
    subfolders: Callable[[str], Iterable[str]],
    is_folder: Callable[[str], bool],
    is_link: Callable[[str], bool],
) -> list[str]:
    """The folders that a glob without braces matches, on a disk that is read by these calls.

    No wildcard matches a hidden folder or node_modules, and `**` follows no link.
    """

    def children(folder: str) -> list[str]:
        named = ((posixpath.basename(child), child) for child in subfolders(folder))
        return [child for name, child in named if name[:1] != "." and name != "node_modules"]

    def step(folder: str, name: str) -> list[str]:
        if name == "**":
            real = [child for child in children(folder) if not is_link(child)]
            return [folder, *(inner for child in real for inner in step(child, name))]
        if is_literal(name):
            return list(filter(is_folder, [posixpath.normpath(posixpath.join(folder, name))]))
        return [each for each in children(folder) if fnmatchcase(posixpath.basename(each), name)]

    folders = [root]
    for name in glob.split("/"):
        folders = list(dict.fromkeys(found for folder in folders for found in step(folder, name)))
    return folders


class _Line(NamedTuple):
    position: int
    pattern: "Pattern"
    folders_only: bool


class IgnoreRules:
    """The lines of one .gitignore. Paths are relative to it, and a folder's ends with "/"."""

    def __init__(self, lines: Iterable[str]) -> None:
        # The lines that could not be read. Git passes over them too.
        self.invalid: list[str] = []
        self._valid: list[str] = []
        self._lines: list[_Line] = []
        for position, text in enumerate(lines):
            folders_only = text.rstrip().endswith("/")
            compiled = _compile(text.rstrip()[:-1] if folders_only else text)
            if compiled is None:
                self.invalid.append(text)
            elif compiled:
                self._valid.append(text)
                self._lines.append(_Line(position, compiled[0], folders_only))

    def ignores(self, relative_path: str) -> bool:
        return self.deciding_index(relative_path) is not None

    def deciding_index(self, relative_path: str) -> int | None:
        """Which line ignores the path, from 0. Nothing inside an ignored folder comes back."""
        *above, _ = _way(relative_path.removesuffix("/"))
        for step in (*(f"{folder}/" for folder in above), relative_path):
            if (line := self._last_match(step)) and line.pattern.include:
                return line.position
        return None

    def verdict(self, relative_path: str) -> bool | None:
        """Whether this very path is ignored, the folders above it aside. None if no line says."""
        line = self._last_match(relative_path)
        return line.pattern.include if line else None

    def pathspec_matches(self, path: str) -> bool:
        """The answer of a tool that asks pathspec directly, which lets `!` reach further."""
        from pathspec import GitIgnoreSpec

        return GitIgnoreSpec.from_lines(self._valid).match_file(path)

    def _last_match(self, path: str) -> _Line | None:
        for line in reversed(self._lines):
            if line.folders_only and not path.endswith("/"):
                continue
            found = line.pattern.match_file(path.removesuffix("/"))
            # pathspec fills a named group when it has matched only a folder above the path.
            if found and not any(found.match.groupdict().values()):
                return line
        return None


@lru_cache(maxsize=4096)
def _compile(line: str) -> Sequence["Pattern"] | None:
    """Empty for a comment or a blank line, and None for one that is malformed."""
    if not line or line.startswith("#"):
        return ()
    from pathspec import GitIgnoreSpec

    try:
        spec = GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return None
    return [pattern for pattern in spec.patterns if pattern.include is not None]
