"""Explaining a failed comparison with a Discovery."""

from collections.abc import Set

import pytest

from pytest_skills.base.text import printable
from pytest_skills.discovery.compare import Entry, describe, entries_of, explain, unmatched
from pytest_skills.discovery.result import Discovery, scan_of, verdicts_on
from pytest_skills.plugin.shared import WORLD_USER
from pytest_skills.world import real_paths

# pytest cuts an explanation that passes either.
_SHOWN_LINES = 8
_SHOWN_CHARACTERS = 640


def explain_comparison(
    config: pytest.Config, op: str, left: object, right: object
) -> list[str] | None:
    found, other = (left, right) if isinstance(left, Discovery) else (right, left)
    if not isinstance(found, Discovery):
        return None
    if op in ("in", "not in") and isinstance(other, str):
        details = describe(verdicts_on(found, other))
    elif op == "==" and isinstance(other, Set | list | tuple | Discovery):
        details = _differences(found, other.names if isinstance(other, Discovery) else other)
    else:
        return None
    scan = scan_of(found)
    mistakes = map(real_paths.explanation, real_paths.meant_as_real(scan.place, config.rootpath))
    looked = printable(f"{scan.client} looked in {scan.places_searched}")
    lines = [f"{left!r} {op} {right!r}", *map(printable, mistakes), *details, looked]
    is_long = len(lines) > _SHOWN_LINES or len("".join(lines)) > _SHOWN_CHARACTERS
    if is_long and WORLD_USER in config.stash:
        config.stash[WORLD_USER].add_report_section("call", "skills", "\n".join(lines))
    return lines


def _differences(
    found: Discovery, names: Set[object] | list[str] | tuple[object, ...]
) -> list[str]:
    missing, extra = unmatched([Entry(name) for name in sorted(map(str, names))], entries_of(found))
    if isinstance(names, Set):
        extra = [entry for entry in extra if entry.name not in names]
    return explain(found, missing, extra)
