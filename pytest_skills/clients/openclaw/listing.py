"""The list that OpenClaw sends its model: whole, then shortened, then bare, then cut off.

Each entry has its file's path, and where the program is installed is unknown, so sizes are near.
"""

from bisect import bisect_right
from typing import NamedTuple

from pytest_skills.base.paths import within
from pytest_skills.base.problem import Problem
from pytest_skills.clients.openclaw.built_ins import ALWAYS_OFFERED
from pytest_skills.clients.openclaw.config import Config
from pytest_skills.discovery.collation import alphabetical
from pytest_skills.discovery.listing import OVER_BUDGET, Budget
from pytest_skills.discovery.markup import escaped, length
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.verdict import SOURCE

_MOST_SKILLS, _MOST_CHARACTERS = "maxSkillsInPrompt", "maxSkillsPromptChars"
_USUAL_INSTALL = "~/.npm-global/lib/node_modules/openclaw/skills"
_SHORTEST, _LONGEST = 4, 220
# The text around the list, by whether descriptions are whole, shortened or left out.
_FRAMES = {"whole": 370, "shortened": 378, "bare": 363}
# The warning above it, when no skill is cut off and when some are.
_WARNINGS = {"whole": (0, 80), "shortened": (103, 121), "bare": (101, 119)}
_ENTRY_MARKUP, _DESCRIPTION_MARKUP = 65, 32


class _Entry(NamedTuple):
    name: str
    description: str
    location: str
    # None for a built-in.
    skill: Candidate | None = None

    def text(self, limit: int | None) -> str:
        """`limit` is None for the whole description."""
        if limit is None:
            return escaped(self.description)
        words = " ".join(self.description.split())
        if limit and length(words) > limit:
            start = words.encode("utf-16-le", "replace")[: 2 * (limit - 3)]
            words = start.decode("utf-16-le", "ignore").rstrip() + "..."
        return escaped(words) if limit else ""

    def cost(self, limit: int | None) -> int:
        described = _DESCRIPTION_MARKUP + length(self.text(limit)) if limit != 0 else 0
        return _ENTRY_MARKUP + length(escaped(self.name + self.location)) + described


def offer(scan: Scan, config: Config, taken: set[str]) -> None:
    """No built-in is listed under a name that is `taken`."""
    own = [_entry(scan, skill) for skill in scan.loaded if not skill.unoffered]
    built_ins = _built_ins(config, taken)
    entries = sorted([*own, *built_ins], key=lambda entry: alphabetical(entry.name))
    most, room = config.limit(_MOST_SKILLS), config.limit(_MOST_CHARACTERS)

    def size(count: int, limit: int | None) -> int:
        form = "whole" if limit is None else "shortened" if limit else "bare"
        frame = _FRAMES[form] + _WARNINGS[form][count < len(entries)]
        return frame + sum(entry.cost(limit) for entry in entries[:count])

    count, limit = min(len(entries), most), None
    budget = scan.budget = Budget(
        str(scan.client),
        room,
        size(count, None),
        built_in=sum(entry.cost(None) for entry in built_ins),
        lengths=tuple(length(entry.text(None)) for entry in own),
        how_to_raise=config.how_to_raise(_MOST_CHARACTERS),
    )
    if budget.needed > room:
        count = bisect_right(range(1, count + 1), room, key=lambda n: size(n, 0))
        limits = range(_SHORTEST, _LONGEST + 1)
        fitting = bisect_right(limits, room, key=lambda n: size(count, n))
        limit = limits[fitting - 1] if fitting else 0
    for number, entry in enumerate(entries):
        if (skill := entry.skill) is None:
            continue
        skill.offered_description = entry.text(limit)
        if number >= most:
            cause = f"openclaw lists only the first {most:,} skills for its model, by name"
            fix = f"make some manual-only, or {config.how_to_raise(_MOST_SKILLS)}"
            skill.unoffered = Problem(OVER_BUDGET, cause, fix, SOURCE)
        elif number >= count:
            skill.unoffered = budget.problem._replace(evidence=SOURCE)
        elif limit is not None and length(" ".join(entry.description.split())) > limit:
            skill.undescribed = budget.problem._replace(evidence=SOURCE)


def _built_ins(config: Config, taken: set[str]) -> list[_Entry]:
    allowed = config.texts("skills", "allowBundled") or ALWAYS_OFFERED
    return [
        _Entry(name, "x" * size, f"{_USUAL_INSTALL}/{name}/SKILL.md")
        for name, size in ALWAYS_OFFERED.items()
        if name in allowed and name not in taken and not config.disabling(name, name)
    ]


def _entry(scan: Scan, skill: Candidate) -> _Entry:
    home, path = scan.place.home, skill.path
    # Without the world's own folder, whose length changes from run to run.
    location = "~" + path[len(home) :] if within(path, home) else path.removeprefix(scan.place.root)
    return _Entry(skill.name, skill.header.description or "", location, skill)
