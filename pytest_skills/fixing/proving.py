"""Finding the fixes that work: each is made in a scratch copy, which is then checked again."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from pytest_skills.base.edits import Copy, DeleteLine, Link, Move, relocated
from pytest_skills.base.paths import posix, within
from pytest_skills.base.records import Finding, Report
from pytest_skills.compare.repository_copy import copy_as_it_stands
from pytest_skills.editing.errors import CannotEdit
from pytest_skills.engine.run import temporary_folders
from pytest_skills.fixing.checked import Checked, check_folder
from pytest_skills.fixing.conflicts import Fix, compatible
from pytest_skills.fixing.draft import Draft
from pytest_skills.fixing.entries import Replacement
from pytest_skills.fixing.exposure import IgnoredFiles
from pytest_skills.fixing.harm import FindingKey, Harm, harms, key_of
from pytest_skills.fixing.notices import published, undone_by_update
from pytest_skills.settings.options import CheckOptions

# One fault can hide the next, and one fix can call for another.
_MAX_ROUNDS = 8
_MAX_CHECKS = 60
_LAST_KINDS = (Link, Copy, Move)


@dataclass
class Proposal:
    top: Path
    # The repository as it is, and as it would be.
    before: Report
    after: Report
    adds_left_out: bool
    mended: list[Finding] = field(default_factory=list)
    replacements: list[Replacement] = field(default_factory=list)
    # Why a finding's fix was dropped, as the rest of "it was tried, and ...".
    dropped: dict[FindingKey, str] = field(default_factory=dict)
    # Each skill that the edits publish, with where.
    published: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def may_mend(self, finding: Finding) -> bool:
        """Return whether the finding has edits that are ours to make, and not yet dropped."""
        is_ours = not finding.known and (self.adds_left_out or not finding.left_out)
        return bool(finding.edits) and is_ours and key_of(finding) not in self.dropped


def propose(
    folder: Path,
    options: CheckOptions,
    progress: Callable[[str], None],
    mark_accepted: Callable[[Report], object] | None,
    *,
    adds_left_out: bool,
) -> Proposal:
    """Return the edits that mend what is broken, and with `adds_left_out` what is left out."""

    def check(start: Path, options: CheckOptions, progress: Callable[[str], None]) -> Checked:
        checked = check_folder(start, options, progress)
        if mark_accepted:
            mark_accepted(checked.report)
        return checked

    before = check(folder, options, progress)
    proposal = Proposal(before.top, before.report, before.report, adds_left_out)
    if not any(map(proposal.may_mend, before.report.findings)):
        return proposal
    with temporary_folders() as new_folder:
        copy = copy_as_it_stands(before.top, new_folder().resolve(), before.packages)
        start, moved = copy / folder.relative_to(before.top), options.moved(before.top, copy)

        def check_copy() -> Checked:
            progress("checking a mended copy")
            return check(start, moved, lambda work: None)

        draft = Draft(copy)
        ignored = IgnoredFiles(before.top, folder, draft)
        after = _Prover(proposal, before, draft, ignored, check_copy).run()
        proposal.after, proposal.replacements = after.report, draft.replacements()
    proposal.published = published(before, after)
    proposal.notes = undone_by_update(before.top, proposal.replacements)
    return proposal


class _Prover:
    def __init__(
        self,
        proposal: Proposal,
        before: Checked,
        draft: Draft,
        ignored: IgnoredFiles,
        check: Callable[[], Checked],
    ) -> None:
        self._proposal, self._draft, self._check = proposal, draft, check
        self._state, self._ignored = before, ignored
        self._checks = 0

    def run(self) -> Checked:
        """All fixes at once; where that does harm, fewer, until the one at fault is found."""
        size: int | None = None
        suspects: set[str] = set()
        while (fixes := self._fixes(self._state)) and self._checks < _MAX_CHECKS:
            # A move may make the other fixes of its skill needless.
            fixes.sort(key=lambda fix: not fix.moves)
            fixes.sort(key=lambda fix: any(each.skill in suspects for each in fix.findings))
            batch = fixes[:size]
            found = self._try(batch)
            if found and len(batch) == 1:
                self._drop(batch[0].findings, f"it would {found[0].effect}")
                size = None
            elif found:
                suspects = {harm.skill for harm in found}
                clear = sum(not any(f.skill in suspects for f in fix.findings) for fix in batch)
                size = clear if 0 < clear < len(batch) else len(batch) // 2
        return self._state

    def _try(self, batch: list[Fix]) -> list[Harm]:
        """Keep the batch, or drop the fixes that do nothing, or give the harm that it does."""
        mark, state = self._draft.mark(), self._state
        wanted = {key_of(each) for fix in batch for each in fix.findings}
        others = set(map(key_of, state.report.findings)) - wanted
        tried: set[str] = set()
        mended: list[Finding] = []
        for _ in range(_MAX_ROUNDS):
            made = self._make(batch, tried)
            if not made:
                break
            mended += made
            state = self._check()
            self._checks += 1
            later = self._fixes(state)
            batch = [fix for fix in later if not others.issuperset(map(key_of, fix.findings))]
        if stuck := _still_there(mended, self._state.report, state.report):
            self._drop(stuck, "the finding stayed")
        found = [] if stuck or not mended else self._harms(state, mended)
        if stuck or found:
            self._draft.undo(mark)
        else:
            self._state = state
            self._proposal.mended += mended
        return found

    def _harms(self, state: Checked, mended: list[Finding]) -> list[Harm]:
        exposed = self._ignored.exposed(self._state, state, [*self._proposal.mended, *mended])
        return [*exposed, *harms(self._state, state, mended)]

    def _make(self, fixes: list[Fix], tried: set[str]) -> list[Finding]:
        """An edit that several fixes share is made once."""
        made: list[Finding] = []
        untried = [fix for fix in fixes if not tried.issuperset(map(repr, fix.edits))]
        for fix in sorted(compatible(untried), key=_order):
            mark = self._draft.mark()
            try:
                for edit in (each for each in fix.edits if repr(each) not in tried):
                    self._draft.make(edit)
            except CannotEdit as error:
                self._draft.undo(mark)
                # After another's edits it may only be out of date, and the next check renews it.
                if not made:
                    self._drop(fix.findings, f"the edit could not be made: {error}")
            else:
                tried.update(map(repr, fix.edits))
                made += fix.findings
        return made

    def _fixes(self, state: Checked) -> list[Fix]:
        top, copy = posix(state.top), posix(self._draft.top)

        def in_copy(path: str) -> str | None:
            return copy + path[len(top) :] if within(path, top) else None

        fixes: dict[str, Fix] = {}
        for finding in state.report.findings:
            if self._proposal.may_mend(finding):
                edits = tuple(filter(None, (relocated(edit, in_copy) for edit in finding.edits)))
                if len(edits) == len(finding.edits):
                    fixes.setdefault(repr(edits), Fix(edits, [])).findings.append(finding)
        return list(fixes.values())

    def _drop(self, findings: Iterable[Finding], reason: str) -> None:
        self._proposal.dropped |= dict.fromkeys(map(key_of, findings), reason)


def _order(fix: Fix) -> tuple[int, int]:
    """Files are edited before they are copied or moved, and lines deleted from the bottom up."""
    kinds = (n for n, kind in enumerate(_LAST_KINDS, 1) for e in fix.edits if isinstance(e, kind))
    lines = (edit.line for edit in fix.edits if isinstance(edit, DeleteLine))
    return max(kinds, default=0), -max(lines, default=2**31)


def _still_there(mended: list[Finding], before: Report, after: Report) -> list[Finding]:
    """A manifest may have a second fault; and of skills that share a name, one may be mended."""
    left = {(_graded(each), each.path, _fault(each)) for each in after.findings}
    was, now = (Counter(map(_graded, report.findings)) for report in (before, after))
    return [
        each
        for each in mended
        if (_graded(each), each.path, _fault(each)) in left
        or (not _fault(each) and now[_graded(each)] >= max(was[_graded(each)], 1))
    ]


def _graded(finding: Finding) -> tuple[FindingKey, str]:
    return key_of(finding), finding.level


def _fault(finding: Finding) -> str:
    return finding.cause if finding.code in ("bad-config", "bad-install-command") else ""
