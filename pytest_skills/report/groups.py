"""Telling one cause once, with the skills and clients that it affects."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from pytest_skills.base.codes import NO_LONGER_ARRIVES, Level
from pytest_skills.base.paths import basename
from pytest_skills.base.records import Finding
from pytest_skills.base.text import count, printable
from pytest_skills.report.exemptions import how_to_exempt
from pytest_skills.report.lines import Line, Style
from pytest_skills.settings.values import Settings

MAX_LISTED = {"fail": 20, "warn": 5}
_INDENT = 9
# What stands for a finding's own names while sentences are compared, and how it is then shown.
_CLIENT, _FOLDER, _NAME = "\ud800", "\ud801", "\ud802"
_SHOWN = str.maketrans({_CLIENT: "each client", _FOLDER: "FOLDER", _NAME: "NAME"})
_ADDITION = re.compile(r'add ("[^"]*") (to .*)', re.S)
_OWN_LINE = re.compile(r":\d+ ")

Key = TypeVar("Key")


@dataclass
class Group:
    """Findings of one level, code and cause."""

    findings: list[Finding]

    @property
    def level(self) -> Level:
        return self.findings[0].level

    @property
    def code(self) -> str:
        return self.findings[0].code


def grouped(findings: Iterable[Finding]) -> list[Group]:
    """Failures first, and otherwise in the order given."""
    same_words = _by(findings, lambda f: (f.level, f.code, _without_client(_cause(f), f)))
    groups: dict[tuple[str, str, str], Group] = {}
    for (level, code, cause), alike in same_words.items():
        # Words that several skills share are nobody's own name, even if one is called that.
        if len({finding.path for finding in alike}) == 1:
            cause = _without_skill(cause, alike[0])
        groups.setdefault((level, code, cause), Group([])).findings.extend(alike)
    return sorted(groups.values(), key=lambda group: group.level)


def to_tell(findings: list[Finding]) -> list[Finding]:
    """Less the known ones, and those that only repeat the cause of a failure."""
    new = [finding for finding in findings if not finding.known]
    told = {(f.skill, f.cause) for f in new if f.fails and f.code != NO_LONGER_ARRIVES}
    return [f for f in new if f.code != NO_LONGER_ARRIVES or (f.skill, f.cause) not in told]


def describe(
    group: Group, settings: Settings, *, in_full: bool, with_exemption: bool = True
) -> list[Line]:
    """The first skill's headline, the others that share its cause, and one fix for all."""
    first, *others = _by(group.findings, lambda finding: finding.subject).values()
    effects = _effects(first)
    lines = [Line(printable(f"{first[0].subject} {effects[0]}"), group.level, indent=4)]
    also = [f"{first[0].subject} {effect}" for effect in effects[1:]]
    also += [text for findings in others for text in _mentions(findings, effects)]
    if not in_full and len(also) > (most := MAX_LISTED[group.level]):
        also[most:] = [f"and {len(also) - most:,} more; -v lists all"]
    lines += _field("also", also)
    cause, *quoted = _shared_cause(first).split("\n")
    lines += _field("cause", [cause])
    lines += [Line(f"{' ' * _INDENT}| {printable(text)}", wraps=False) for text in quoted]
    lines += _field("fix", _fixes(group.findings))
    entries = _distinct(each.exemption for each in group.findings if each.exemption)
    can_accept = with_exemption and any(finding.may_be_meant for finding in group.findings)
    if can_accept:
        lines += _field("or", ["if that is intended, run: pytest-skills accept"])
    if entries and with_exemption:
        purpose = "for every skill in that folder," if can_accept else "if that is intended, then"
        lines += _field("or", [f"{purpose} {how_to_exempt(entries, settings)}"], wraps=False)
    return [*lines, *_field("code", [group.code], "dim")]


def _field(label: str, texts: list[str], style: Style = "", wraps: bool = True) -> Iterator[Line]:
    for number, text in enumerate(texts):
        start = "" if number else f"  {label}:"
        yield Line(printable(start.ljust(_INDENT) + text), style, _INDENT, wraps)


def _effects(findings: list[Finding]) -> list[str]:
    """What happens to one subject, with the clients that it happens in named together."""
    return [
        effect.replace(_CLIENT, _in_words(_clients(alike)))
        for effect, alike in _by(findings, lambda f: _without_client(f.effect, f)).items()
    ]


def _mentions(findings: list[Finding], told: list[str]) -> list[str]:
    """One more subject of a group: its place, and what happens to it unless that was told."""
    place, effects = _own_line(findings[0]).rstrip() or findings[0].subject, _effects(findings)
    return [place] if effects == told else [f"{place} {effect}" for effect in effects]


def _shared_cause(findings: list[Finding]) -> str:
    """Of one subject."""
    first = findings[0]
    if all(_cause(finding) == _cause(first) for finding in findings):
        return first.cause
    return _own_line(first) + _without_client(_cause(first), first).translate(_SHOWN)


def _fixes(findings: list[Finding]) -> list[str]:
    """One sentence; or, where the same cause takes different fixes, one for each."""
    kinds: dict[str, list[Finding]] = {}
    for fix, alike in _by(findings, lambda finding: finding.fix).items():
        if addition := _ADDITION.fullmatch(fix):
            fix = f"add {_FOLDER} {addition[2]}"
        elif len({finding.path for finding in alike}) == 1:
            fix = _without_skill(fix, alike[0])
        if len(_clients(alike)) == 1:
            fix = _without_client(fix, alike[0])
        kinds.setdefault(fix, []).extend(alike)
    if len(kinds) == 1:
        return [_merged_fix(*next(iter(kinds.items())))]
    by_client = len({tuple(_clients(alike)) for alike in kinds.values()}) == len(kinds)
    return [
        f"for {_who(alike, by_client)}: {_merged_fix(pattern, alike)}"
        for pattern, alike in kinds.items()
    ]


def _merged_fix(pattern: str, findings: list[Finding]) -> str:
    fixes = _distinct(finding.fix for finding in findings)
    if len(fixes) == 1:
        return fixes[0]
    if additions := [found for fix in fixes if (found := _ADDITION.fullmatch(fix))]:
        return f"add {', '.join(_distinct(each[1] for each in additions))} {additions[0][2]}"
    first = findings[0]
    if len(clients := _clients(findings)) == 1:
        pattern = pattern.replace(_CLIENT, clients[0])
    if all(finding.path == first.path for finding in findings):
        return _without_client(first.fix, first).translate(_SHOWN)
    return f"for each skill, {pattern.translate(_SHOWN)}"


def _who(findings: list[Finding], by_client: bool) -> str:
    if by_client and (clients := _clients(findings)):
        return _in_words(clients)
    paths = _distinct(finding.path for finding in findings)
    return _in_words(paths if len(paths) <= 3 else [*paths[:2], count(len(paths) - 2, "other")])


def _own_line(finding: Finding) -> str:
    """The "FILE:LINE " that starts a cause in the skill's own SKILL.md, if it does."""
    if not finding.cause.startswith(finding.subject):
        return ""
    found = _OWN_LINE.match(finding.cause, len(finding.subject))
    return finding.cause[: found.end()] if found else ""


def _cause(finding: Finding) -> str:
    return finding.cause[len(_own_line(finding)) :]


def _without_client(text: str, finding: Finding) -> str:
    """A client's name inside a path, as in ".codex/skills", is part of the path."""
    return _replaced(text, finding.client or "", _CLIENT, joiners="-_./")


def _without_skill(text: str, finding: Finding) -> str:
    if "/" in finding.path:
        text = _replaced(text, finding.path, _FOLDER, joiners="-_")
    for name in (finding.skill, basename(finding.path)):
        text = _replaced(text, name, _NAME, joiners="-_.", only_marked=name.isalpha())
    return text


# Most findings of a large run repeat a few sentences.
@lru_cache(maxsize=256)
def _replaced(text: str, word: str, mark: str, joiners: str, only_marked: bool = False) -> str:
    """`word` where it stands whole; if `only_marked`, only in quotes or ending a path."""
    if not word or word not in text:
        return text
    first, *rest = text.split(word)
    for after in rest:
        left, right = first[-1:] or " ", after[:1] or " "
        is_whole = not any(side.isalnum() or side in joiners for side in (left, right))
        is_marked = left in "/\"'`" and (right != "/" or after.startswith("/SKILL.md"))
        first += (mark if is_whole and (is_marked or not only_marked) else word) + after
    return first


def _by(findings: Iterable[Finding], key: Callable[[Finding], Key]) -> dict[Key, list[Finding]]:
    buckets: dict[Key, list[Finding]] = {}
    for finding in findings:
        buckets.setdefault(key(finding), []).append(finding)
    return buckets


def _clients(findings: list[Finding]) -> list[str]:
    return _distinct(finding.client for finding in findings if finding.client)


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


def _in_words(names: list[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)
