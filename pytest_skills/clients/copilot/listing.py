"""The list that Copilot sends its model: whole entries, then bare names, then a count."""

import re
from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from pytest_skills.discovery.listing import Budget
from pytest_skills.discovery.markup import escaped, length
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate

_BUDGET = 15_000
_BUDGET_VARIABLE = "SKILL_CHAR_BUDGET"
# The tags and line breaks of one entry.
_MARKUP = 87
# The line of bare names has a limit of its own, which no setting moves.
_ROOM_FOR_NAMES = 5_000 - len("Additional skills available (invoke by name): ")
# With the length of each one's description, as sent.
_BUILT_INS = {"customize-cloud-agent": 329, "github-pr-media": 216}
# The word that an entry has for its source, where that is not the source's own name.
_LOCATIONS = {"inherited": "project", "personal-copilot": "user", "personal-agents": "user"}


class _Entry(NamedTuple):
    name: str
    source: str
    description_length: int
    # None for a built-in.
    skill: Candidate | None = None

    @property
    def cost(self) -> int:
        location = _LOCATIONS.get(self.source, self.source)
        return _MARKUP + len(self.name) + len(location) + self.description_length


def offer(
    scan: Scan, sources: Mapping[Candidate, str], commands: set[Candidate], taken: set[str]
) -> None:
    """`sources` uses Copilot's own words. No built-in is listed under a name that is `taken`."""
    offered = [_entry(skill, sources[skill]) for skill in scan.loaded if not skill.unoffered]
    built_ins = [
        _Entry(name, "builtin", size) for name, size in _BUILT_INS.items() if name not in taken
    ]
    entries = _in_order(
        [
            *(entry for entry in offered if entry.skill not in commands),
            *built_ins,
            *(entry for entry in offered if entry.skill in commands),
        ]
    )
    needed = sum(entry.cost for entry in entries)
    budget = scan.budget = Budget(
        str(scan.client),
        _size(scan.place.env.get(_BUDGET_VARIABLE, "")),
        needed,
        built_in=sum(entry.cost for entry in built_ins),
        lengths=tuple(entry.description_length for entry in offered),
        how_to_raise=f"set {_BUDGET_VARIABLE} to {needed}",
    )
    room, room_for_names = budget.size, _ROOM_FOR_NAMES + len(", ")
    for entry in entries:
        room -= entry.cost
        if room >= 0:
            continue
        room_for_names -= len(entry.name) + len(", ")
        if entry.skill:
            entry.skill.offered_description = ""
            entry.skill.undescribed = budget.problem
            entry.skill.unoffered = budget.problem if room_for_names < 0 else None


def _entry(skill: Candidate, source: str) -> _Entry:
    text = skill.offered_description = escaped(skill.header.description or "")
    return _Entry(skill.name, source, length(text), skill)


def _in_order(entries: list[_Entry]) -> list[_Entry]:
    """Each unbroken run from one source is sorted by name."""
    runs = groupby(entries, lambda entry: entry.source)
    return [entry for _, run in runs for entry in sorted(run, key=lambda entry: entry.name)]


def _size(setting: str) -> int:
    """Like JavaScript's parseInt, it ignores what follows the digits."""
    digits = re.match(r"\s*\+?([0-9]{1,18})", setting)
    return (int(digits[1]) if digits else 0) or _BUDGET
