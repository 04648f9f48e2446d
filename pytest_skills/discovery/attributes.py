"""Reading a repository's .gitattributes files, which need not be in a repository yet."""

import fnmatch
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from pytest_skills.base.paths import basename, parent, within
from pytest_skills.base.patterns import matches
from pytest_skills.base.problem import Location
from pytest_skills.discovery.disk import Disk

FILE = ".gitattributes"
_LINE = re.compile(r'\s*(?:"([^"]*)"|([^\s#!]\S*))(.*)')


class Attribute(NamedTuple):
    # True if it is set, False if unset, None if it is made unspecified again; else its value.
    value: str | bool | None
    at: Location


class _Rule(NamedTuple):
    # The folder from which its pattern is a path, or None if the pattern is for a file's name.
    folder: str | None
    is_match: Callable[[str], object]
    attributes: dict[str, Attribute]


class Attributes:
    def __init__(self, disk: Disk, top: str) -> None:
        self._disk = disk
        self._top = top
        self._rules: dict[str, list[_Rule]] = {}

    def of(self, path: str) -> dict[str, Attribute]:
        """A nearer file wins, and so does a later line."""
        found: dict[str, Attribute] = {}
        name = basename(path)
        for folder, is_match, attributes in self._rules_for(parent(path)):
            if is_match(name if folder is None else path[len(folder) + 1 :]):
                found |= attributes
        return found

    def _rules_for(self, folder: str) -> list[_Rule]:
        """Return the rules of `folder` and of those above it, the weakest first."""
        if not within(folder, self._top):
            return []
        if folder not in self._rules:
            above = self._rules_for(parent(folder)) if parent(folder) != folder else []
            file = f"{folder}/{FILE}"
            lines = (self._disk.text(file) or "").removeprefix("\ufeff").split("\n")
            self._rules[folder] = above + [
                _rule(folder, pattern, _parse(found[3], Location(file, number)))
                for number, line in enumerate(lines, 1)
                if (found := _LINE.match(line))
                # A pattern for a folder reaches no file in it.
                and not (pattern := found[1] or found[2] or "/").endswith("/")
            ]
        return self._rules[folder]


def _rule(folder: str, pattern: str, attributes: dict[str, Attribute]) -> _Rule:
    # Most patterns are like *.sh, and every file of a repository is matched against them.
    if re.fullmatch(r"[\w.*-]+", pattern):
        return _Rule(None, re.compile(fnmatch.translate(pattern)).match, attributes)
    # Git knows no braces.
    glob = re.sub("[{}]", r"[\g<0>]", pattern.removeprefix("/"))
    return _Rule(folder if "/" in pattern else None, partial(matches, glob), attributes)


def _parse(words: str, at: Location) -> dict[str, Attribute]:
    attributes = {}
    for word in words.split():
        name, equals, value = ("-text" if word == "binary" else word).partition("=")
        switch = {"-": False, "!": None}.get(name[:1], True)
        attributes[name.lstrip("-!")] = Attribute(value if equals else switch, at)
    return attributes
