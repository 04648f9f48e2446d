"""Reading a repository's .gitattributes files, which need not be in a repository yet."""

import re
from typing import NamedTuple

from pytest_skills.base.paths import basename, lineage, parent, within
from pytest_skills.base.patterns import matches
from pytest_skills.base.problem import Location
from pytest_skills.discovery.disk import Disk

FILE = ".gitattributes"
_LINE = re.compile(r'\s*(?:"([^"]*)"|([^\s#!]\S*))(.*)')


class Attribute(NamedTuple):
    # True if it is set, False if unset, None if it is made unspecified again; else its value.
    value: str | bool | None
    at: Location


class Attributes:
    def __init__(self, disk: Disk, top: str) -> None:
        self._disk = disk
        self._top = top
        self._rules: dict[str, list[tuple[str, dict[str, Attribute]]]] = {}

    def of(self, path: str) -> dict[str, Attribute]:
        """A nearer file wins, and so does a later line."""
        found: dict[str, Attribute] = {}
        folders = [folder for folder in lineage(parent(path)) if within(folder, self._top)]
        for folder in reversed(folders):
            for pattern, attributes in self._rules_in(folder):
                subject = path[len(folder) + 1 :] if "/" in pattern else basename(path)
                # Git knows no braces.
                if matches(re.sub("[{}]", r"[\g<0>]", pattern.removeprefix("/")), subject):
                    found |= attributes
        return found

    def _rules_in(self, folder: str) -> list[tuple[str, dict[str, Attribute]]]:
        if folder not in self._rules:
            file = f"{folder}/{FILE}"
            lines = (self._disk.text(file) or "").removeprefix("\ufeff").split("\n")
            self._rules[folder] = [
                (pattern, _parse(found[3], Location(file, number)))
                for number, line in enumerate(lines, 1)
                if (found := _LINE.match(line))
                # A pattern for a folder reaches no file in it.
                and not (pattern := found[1] or found[2] or "/").endswith("/")
            ]
        return self._rules[folder]


def _parse(words: str, at: Location) -> dict[str, Attribute]:
    attributes = {}
    for word in words.split():
        name, equals, value = ("-text" if word == "binary" else word).partition("=")
        switch = {"-": False, "!": None}.get(name[:1], True)
        attributes[name.lstrip("-!")] = Attribute(value if equals else switch, at)
    return attributes
