"""Holding a list of expected skills against a discovery, and wording the difference."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pytest_skills.base.text import printable
from pytest_skills.discovery.result import Discovery, scan_of, verdicts_on
from pytest_skills.discovery.verdict import Verdict


class Entry(NamedTuple):
    """A listed skill. With no `folder` it matches any that is left over."""

    name: str
    folder: str | None = None

    def __str__(self) -> str:
        return printable(self.name if self.folder is None else f"{self.name}: {self.folder}")


def entries_of(found: Discovery) -> list[Entry]:
    return [Entry(skill.name, scan_of(found).show(skill.folder.as_posix())) for skill in found]


def unmatched(wanted: Sequence[Entry], actual: Sequence[Entry]) -> tuple[list[Entry], list[Entry]]:
    """What is left of each side once they are paired off, exact pairs first."""
    missing = Counter(wanted) - Counter(actual)
    extra = list((Counter(actual) - Counter(wanted)).elements())
    left = []
    for entry in sorted(missing.elements(), key=lambda entry: entry.folder is None):
        loose = (e for e in extra if e.name == entry.name and None in (e.folder, entry.folder))
        if match := next(loose, None):
            extra.remove(match)
        else:
            left.append(entry)
    return left, extra


def listing(entries: Iterable[Entry]) -> str:
    return f"[{', '.join(sorted(map(str, entries)))}]"


def explain(found: Discovery, missing: Sequence[Entry], extra: Sequence[Entry]) -> list[str]:
    """Each difference, with its cause."""
    lines = []
    for entry in missing:
        lines += [f"missing: {entry}", *describe(verdicts_on(found, entry.folder or entry.name))]
    for entry in extra:
        lines += [f"unexpected: {entry}", *describe(verdicts_on(found, entry.folder or entry.name))]
    return lines


def describe(verdicts: Iterable[Verdict]) -> list[str]:
    lines = []
    for verdict in verdicts:
        lines.append(printable(f"  {verdict.code}: {verdict.message}"))
        if verdict.fix:
            lines.append(printable(f"  fix: {verdict.fix}"))
    return lines
