"""Telling one cause once, with the skills and clients that it affects."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeVar

from pytest_skills.base.codes import NO_LONGER_ARRIVES, Level
from pytest_skills.base.paths import basename
from pytest_skills.base.records import Finding
from pytest_skills.base.text import count, in_a_sentence, printable
from pytest_skills.report.exemptions import how_to_exempt
from pytest_skills.report.glossary import explanations
from pytest_skills.report.lines import Line, Style
from pytest_skills.settings.values import Settings

MAX_LISTED = {"fail": 20, "warn": 5}
_MAX_DELIVERIES = 3
_INDENT = 9
# What stands for a finding's own names while sentences are compared, and how it is then shown.
_CLIENT, _FOLDER, _NAME, _VIA = "\ud800", "\ud801", "\ud802", "\ud803"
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


class _Effect(NamedTuple):
    """What happens to one subject, with a mark for the delivery, and the deliveries in words."""

    pattern: str
    vias: list[str]

    def spelled(self, told: list[str]) -> str:
        """Return the sentence, which only points to deliveries that were `told` just above."""
        if self.vias and self.vias == told:
            return self.pattern.replace(_VIA, "that way" if len(told) == 1 else "in those ways")
        return self.pattern.replace(_VIA, " or ".join(self.vias))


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
    """Return the effect, the cause and one fix for all, and then the others that it affects."""
    first, *others = _by(group.findings, lambda finding: finding.subject).values()
    effects = _effects(first)
    pattern, vias = effects[0]
    headline = f"{first[0].subject} {pattern.replace(_VIA, ''.join(vias[:1]))}"
    headline += f"; and {len(others):,} more, listed below" if others else ""
    lines = [Line(printable(headline), group.level, indent=4)]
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
    lines += explanations(_clients(group.findings))
    seen = [f"also {via}" for via in vias[1:]] or ([] if vias else _unnamed_deliveries(first))
    lines += _field("seen", _shortened(seen, None if in_full else _MAX_DELIVERIES))
    also = [f"{first[0].subject} {effect.spelled(vias)}" for effect in effects[1:]]
    also += [text for findings in others for text in _mentions(findings, effects)]
    lines += _field("also", _shortened(also, None if in_full else MAX_LISTED[group.level]))
    return [*lines, *_field("code", [group.code], "dim")]


def _shortened(texts: list[str], most: int | None) -> list[str]:
    if most is None or len(texts) <= most:
        return texts
    return [*texts[:most], f"and {len(texts) - most:,} more; -v lists all"]


def _unnamed_deliveries(findings: list[Finding]) -> list[str]:
    """Return, in words, each delivery that its finding's own sentences do not name."""
    return _distinct(
        finding.via
        for finding in findings
        if finding.via
        and not finding.command
        and not any(name and name in finding.message for name in (finding.via, finding.artifact))
    )


def _field(label: str, texts: list[str], style: Style = "", wraps: bool = True) -> Iterator[Line]:
    for number, text in enumerate(texts):
        start = "" if number else f"  {label}:"
        yield Line(printable(start.ljust(_INDENT) + text), style, _INDENT, wraps)


def _effects(findings: list[Finding]) -> list[_Effect]:
    """Return what happens to one subject, with its clients and its deliveries named together."""
    vias: dict[str, list[str]] = {}
    for (pattern, via), alike in _by(findings, _pattern_and_via).items():
        named = vias.setdefault(pattern.replace(_CLIENT, in_a_sentence(_clients(alike))), [])
        named += [via] if via else []
    return [_Effect(pattern, named) for pattern, named in vias.items()]


def _pattern_and_via(finding: Finding) -> tuple[str, str]:
    via = finding.via if finding.via in finding.effect else ""
    effect = finding.effect.replace(via, _VIA, 1) if via else finding.effect
    return _without_client(effect, finding), via


def _mentions(findings: list[Finding], told: list[_Effect]) -> list[str]:
    """One more subject of a group: its place, and what happens to it unless that was told."""
    place, effects = _own_line(findings[0]).rstrip() or findings[0].subject, _effects(findings)
    if effects == told:
        return [place]
    return [f"{place} {effect.spelled(told[0].vias)}" for effect in effects]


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
        return in_a_sentence(clients)
    paths = _distinct(finding.path for finding in findings)
    return in_a_sentence(paths if len(paths) <= 3 else [*paths[:2], count(len(paths) - 2, "other")])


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
