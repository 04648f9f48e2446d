"""The patterns with which pi's settings and manifests switch skills on and off."""

import posixpath
from typing import NamedTuple

from pytest_skills.base.paths import basename, parent
from pytest_skills.base.patterns import expand_braces
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import items
from pytest_skills.discovery.skill import SKILL_FILE, Candidate


class Entry(NamedTuple):
    """One item of a `skills` list."""

    text: str
    at: Setting
    home: str

    @property
    def pattern(self) -> str:
        """Without its sign, and with the home spelled out."""
        rest = self.text[1:] if is_switch(self.text) else self.text
        return self.home + rest[1:] if rest == "~" or rest.startswith("~/") else rest


class Found(NamedTuple):
    skill: Candidate
    # Why it is switched off, if it is.
    off: Problem | None = None


def entries_in(scan: Scan, value: object, at: Setting) -> list[Entry]:
    listed = enumerate(items(value))
    return [Entry(text, at.at(i), scan.place.home) for i, text in listed if isinstance(text, str)]


def is_switch(text: str) -> bool:
    """`!glob` leaves out, `+path` brings back, and `-path` leaves out for good."""
    return text.startswith(("!", "+", "-"))


def is_pattern(text: str) -> bool:
    return is_switch(text) or "*" in text or "?" in text


def switched(skills: list[Candidate], patterns: list[Entry], base: str) -> list[Found]:
    return [Found(skill, _why_off(skill, patterns, base) if patterns else None) for skill in skills]


def _why_off(skill: Candidate, patterns: list[Entry], base: str) -> Problem | None:
    matching = [entry for entry in patterns if applies(entry, skill, base)]
    by_sign = {entry.text[0] if is_switch(entry.text) else "": entry for entry in matching}
    against = by_sign.get("-") or (None if "+" in by_sign else by_sign.get("!"))
    if against:
        return left_out_by(against)
    wanted = [entry for entry in patterns if not is_switch(entry.text)]
    if wanted and not by_sign:
        at = wanted[0].at
        cause = f'{at} takes only the skills that match a pattern, such as "{wanted[0].text}"'
        return at.problem("disabled", cause, f'add "+{posixpath.relpath(skill.path, base)}"')
    return None


def left_out_by(entry: Entry) -> Problem:
    cause = f'"{entry.text}" in {entry.at} switches it off'
    return entry.at.problem("disabled", cause, "take that off the list")


def applies(entry: Entry, skill: Candidate, base: str) -> bool:
    """To the file or, for a SKILL.md, its folder: from `base`, whole, or for a glob by name."""
    paths = [skill.path, *([parent(skill.path)] if basename(skill.path) == SKILL_FILE else [])]
    spellings = [*paths, *(posixpath.relpath(path, base) for path in paths)]
    if entry.text.startswith(("+", "-")):
        return entry.pattern.removeprefix("./") in spellings
    return _matches(entry.pattern, [*spellings, *map(basename, paths)])


def _matches(pattern: str, paths: list[str]) -> bool:
    """As minimatch, which does not tidy a pattern, and whose wildcards skip hidden names."""
    from wcmatch import glob

    flags = glob.GLOBSTAR | glob.EXTGLOB | glob.FORCEUNIX | glob.NODOTDIR
    globs = expand_braces(pattern)
    return any(glob.globmatch(path, each, flags=flags) for each in globs for path in paths)
