"""The section on what was not checked."""

import re
from collections.abc import Iterator

from pytest_skills.base.records import A_WAY, NotChecked, Report
from pytest_skills.base.text import count, printable
from pytest_skills.report.lines import Line

_MAX_PATHS = 5
_MAX_WAYS = 4
_MAX_REASONS = 6


def not_checked(report: Report, *, in_full: bool) -> list[Line]:
    """Return the section with its heading, or nothing if all was checked."""
    ways = sorted((entry for entry in report.not_checked if entry.kind == A_WAY), key=_place)
    others = [entry for entry in report.not_checked if entry.kind != A_WAY]
    sentences = [
        *(map(_one_way, ways) if in_full else _folded(ways)),
        *_passed_over(others, in_full),
        *_exemptions(report),
    ]
    lines = [Line(printable(f"  {sentence}"), indent=4) for sentence in sentences]
    return [Line("not checked", "heading"), *lines] if lines else []


def _place(way: NotChecked) -> tuple[int, str, int]:
    """Return a key for the order of the top README, which gives its main way first."""
    found = re.search(r"\(([^()]+):(\d+)\)\Z", way.path)
    return (found[1].count("/"), found[1], int(found[2])) if found else (0, "", 0)


def _one_way(way: NotChecked) -> str:
    return f"{way.path} was not followed, since {way.reason}; {way.remedy}"


def _folded(ways: list[NotChecked]) -> Iterator[str]:
    """Yield one sentence for each reason, and one for all the reasons past the first few."""
    by_reason: dict[str, list[NotChecked]] = {}
    for way in ways:
        by_reason.setdefault(way.reason, []).append(way)
    groups = list(by_reason.values())
    shown = groups if len(groups) <= _MAX_REASONS else groups[: _MAX_REASONS - 1]
    for alike in shown:
        first = alike[0]
        if len(alike) == 1:
            yield _one_way(first)
            continue
        is_shared = all(way.remedy == first.remedy for way in alike)
        yield (
            f"{_listed(alike)} were not followed, each since {first.reason};"
            f" {'' if is_shared else 'for the first, '}{first.remedy}"
        )
    if rest := [way for alike in groups[len(shown) :] for way in alike]:
        yield f"{_listed(rest)} were not followed either; -v says why"


def _listed(ways: list[NotChecked]) -> str:
    """Return a few of them, with as many different programs as there is room for."""
    of_each_program = {tuple(way.path.split()[:2]): way.path for way in reversed(ways)}
    paths = [way.path for way in ways]
    if len(paths) <= _MAX_WAYS:
        return f"{', '.join(paths[:-1])} and {paths[-1]}"
    shown = [path for path in paths if path in of_each_program.values()][:_MAX_WAYS]
    return f"{', '.join(shown)} and {len(paths) - len(shown):,} more that -v lists"


def _passed_over(entries: list[NotChecked], in_full: bool) -> Iterator[str]:
    alike: dict[tuple[str, str, str], dict[str, None]] = {}
    for entry in entries:
        alike.setdefault((entry.kind, entry.reason, entry.remedy), {})[entry.path] = None
    for (kind, reason, remedy), paths in alike.items():
        shown = list(paths)[: None if in_full else _MAX_PATHS]
        more = f", and {len(paths) - len(shown):,} more" if len(shown) < len(paths) else ""
        sentence = f"passed over {count(len(paths), kind)} {reason} ({', '.join(shown)}{more})"
        yield f"{sentence}; {remedy}" if remedy else sentence


def _exemptions(report: Report) -> Iterator[str]:
    for entry, number in report.exempted.items():
        # An entry with no code exempts whole skills.
        noun = "finding" if ":" in entry else "skill"
        yield (
            f"skills_ignore exempted {count(number, noun)} by {entry}"
            if number
            else f"the skills_ignore entry {entry} matches nothing; remove or correct it"
        )
