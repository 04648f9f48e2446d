"""The list that Claude Code sends its model: who keeps a description within the budget."""

import time
from dataclasses import dataclass
from typing import Any

from pytest_skills.clients.claude_code import listing_budget, listing_text
from pytest_skills.clients.claude_code.listing_text import width
from pytest_skills.clients.claude_code.names import Origin, Origins
from pytest_skills.clients.claude_code.settings import is_set
from pytest_skills.discovery.collation import alphabetical
from pytest_skills.discovery.listing import Budget, cut_at
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import Layers, OverLimit, json_object, table
from pytest_skills.discovery.skill import Candidate

MAX_DESCRIPTION = 1536

# The length of each one's description. These keep theirs whatever the budget.
BUNDLED = {
    "dataviz": 1436,
    "update-config": 690,
    "keybindings-help": 228,
    "code-review": 1060,
    "simplify": 176,
    "fewer-permission-prompts": 163,
    "loop": 336,
    "claude-api": 1172,
    "workflow-authoring": 230,
    "run": 361,
    "plugin-authoring": 255,
}
# These compete for room like any skill.
COMMANDS = {"init": 59, "security-review": 71}
NEVER_DISABLED = "plugin-authoring"
# Where a description has line breaks, which take no room.
_BREAKS = {"claude-api": (104, 817)}

_SECONDS_A_WEEK = 7 * 24 * 60 * 60


@dataclass(slots=True)
class _Line:
    name: str
    # The widths of `- NAME` with its line break, and of `: DESCRIPTION`.
    bare: int
    rest: int
    # None for a built-in.
    skill: Candidate | None = None
    is_protected: bool = False


def apply(
    scan: Scan,
    settings: Layers,
    origins: Origins,
    identities: dict[Candidate, str],
    names: dict[Candidate, str],
) -> None:
    """`names` has each loaded skill's name before labels, and `identities` before prefixes."""
    limit = settings.get("skillListingMaxDescChars")
    limit = int(limit) if listing_budget.is_positive(limit) else MAX_DESCRIPTION
    first: list[_Line] = []
    prefixed: list[_Line] = []
    later: list[_Line] = []
    for skill, name in names.items():
        if skill.unoffered is None:
            origin, identity = origins[skill], identities.get(skill, name)
            line = _line(scan, skill, origin, name, identity, limit)
            if _came_later(scan, skill, origin):
                later.append(line)
            else:
                (first if name == identity else prefixed).append(line)
    built_in = _built_ins(scan, settings, {line.name for line in first}, limit)
    scan.budget = _fit(scan, settings, [*first, *prefixed, *built_in])
    if later:
        # What is woken in a session goes in a further list, with a budget of its own.
        _fit(scan, settings, sorted(later, key=lambda line: alphabetical(line.name)))


def _line(
    scan: Scan, skill: Candidate, origin: Origin, name: str, identity: str, limit: int
) -> _Line:
    # One that is set to "name-only" loses its label too.
    skill.offered_name = name
    if skill.offered_description is None:
        skill.offered_name = listing_text.name(name, skill.name)
        whole = listing_text.description(scan, skill, origin, name, identity)
        skill.offered_description = listing_text.cut(whole, limit)
        if skill.offered_description != whole:
            skill.undescribed = cut_at(scan.client.name, limit - 1)
    rest = width(skill.offered_description) + 2 if skill.offered_description else 0
    return _Line(name, width(skill.offered_name) + 3, rest, skill)


def _came_later(scan: Scan, skill: Candidate, origin: Origin) -> bool:
    place = scan.place
    if origin.source == "added" and origin.base not in place.add_dirs:
        return origin.base in place.later_dirs
    return origin.source == "nested" or bool(place.files_read and skill.header.fields.get("paths"))


def _built_ins(scan: Scan, settings: Layers, taken: set[str], limit: int) -> list[_Line]:
    switch = is_set(scan, "CLAUDE_CODE_DISABLE_BUNDLED_SKILLS")
    disabled = switch or settings.get("disableBundledSkills") is True
    overrides = table(settings.get("skillOverrides"))
    lines = []
    for name, length in (BUNDLED | COMMANDS).items():
        override = overrides.get(name)
        hidden = override in ("off", "user-invocable-only") or (disabled and name != NEVER_DISABLED)
        if not hidden and name not in taken:
            breaks = sum(position < limit - 1 for position in _BREAKS.get(name, ()))
            rest = 0 if override == "name-only" else min(length, limit) - breaks + 2
            lines.append(_Line(name, len(name) + 3, rest, is_protected=name in BUNDLED))
    return lines


def _fit(scan: Scan, settings: Layers, lines: list[_Line]) -> Budget:
    """Every name is sent. Each description follows whole, if it still fits, or not at all."""
    size, model = listing_budget.size(scan, settings)
    needed = max(sum(line.bare + line.rest for line in lines) - 1, 0)
    budget = Budget(
        scan.client.name,
        size,
        needed,
        built_in=sum(line.bare + line.rest for line in lines if line.skill is None),
        model=model,
        lengths=tuple(line.rest - 2 for line in lines if line.skill and line.rest),
        how_to_raise=listing_budget.how_to_raise(scan, settings, needed),
    )
    if needed <= size:
        return budget
    competing = [line for line in lines if line.rest and not line.is_protected]
    room = size - needed + sum(line.rest for line in competing)
    usage = _usage(scan)
    for line in sorted(competing, key=lambda line: -_score(usage.get(line.name))):
        if line.rest <= room:
            room -= line.rest
        elif line.skill:
            line.skill.offered_description, line.skill.undescribed = "", budget.problem
    return budget


def _usage(scan: Scan) -> dict[str, Any]:
    folder = scan.place.from_env("CLAUDE_CONFIG_DIR", scan.place.home)
    file = f"{folder}/.claude.json"
    try:
        return table(json_object(scan, file, bom=True).get("skillUsage"))
    except OverLimit:
        scan.caveat(file, "is too large for us to read which skills have been used")
        return {}


def _score(usage: Any) -> float:
    """A use counts for half as much each week, down to a tenth."""
    count, last = table(usage).get("usageCount"), table(usage).get("lastUsedAt")
    if not listing_budget.is_positive(count):
        return 0
    seconds = last / 1000 if listing_budget.is_positive(last) else 0
    weeks = max(time.time() - seconds, 0) / _SECONDS_A_WEEK
    return float(count * max(0.5**weeks, 0.1))
