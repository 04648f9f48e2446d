"""Telling which fixes cannot be made from one and the same check."""

from typing import NamedTuple

from pytest_skills.base.edits import Edit, Move, SetKey, paths_of
from pytest_skills.base.paths import within
from pytest_skills.base.records import Finding


class Fix(NamedTuple):
    edits: tuple[Edit, ...]
    findings: list[Finding]

    @property
    def moves(self) -> list[Move]:
        return [edit for edit in self.edits if isinstance(edit, Move)]


def compatible(fixes: list[Fix]) -> list[Fix]:
    """Moves have the right of way. The next check renews each fix that is left out, if need be."""
    kept: list[Fix] = []
    for fix in sorted(fixes, key=lambda fix: not fix.moves):
        if not any(_outdates(other, fix) or _outdates(fix, other) for other in kept):
            kept.append(fix)
    return kept


def _outdates(fix: Fix, other: Fix) -> bool:
    """Whether `other` rests on something that `fix` changes."""
    moves = [move for move in fix.moves if move not in other.moves]
    if moves and {each.path for each in fix.findings} & {each.path for each in other.findings}:
        return True
    paths = [path for edit in other.edits for path in paths_of(edit).values()] if moves else []
    if any(within(path, move.source) for move in moves for path in paths):
        return True
    return any(
        (one.file, one.key) == (two.file, two.key) and one.value != two.value
        for one in fix.edits
        if isinstance(one, SetKey)
        for two in other.edits
        if isinstance(two, SetKey)
    )
