"""What `fix` prints: the fixes, their diff, and what is left for a person."""

from collections.abc import Iterator
from difflib import unified_diff

from pytest_skills.base.text import count, printable
from pytest_skills.fixing.entries import Entry, File, Replacement, Symlink
from pytest_skills.fixing.harm import key_of
from pytest_skills.fixing.proving import Proposal
from pytest_skills.report.groups import describe, grouped
from pytest_skills.report.lines import Line, Style, paragraphs
from pytest_skills.report.verdict import tally
from pytest_skills.settings.values import Settings

_STYLES: dict[str, Style] = {"+": "ok", "-": "fail", "@": "dim"}
_MAX_NEW_LINES = 20
_LEFT_OUT = "left out, perhaps on purpose, so these edits are made only with --all:"


def describe_proposal(
    proposal: Proposal, settings: Settings, *, is_applied: bool, in_full: bool
) -> list[Line]:
    mended = [
        describe(group, settings, in_full=in_full, with_exemption=False)
        for group in grouped(proposal.mended)
    ]
    remaining = [finding for finding in proposal.after.findings if not finding.known]
    optional = [f for f in remaining if f.left_out and f.edits and not proposal.adds_left_out]
    left = []
    for group in grouped(finding for finding in remaining if finding not in optional):
        reason = proposal.dropped.get(key_of(group.findings[0]))
        if group.level == "fail" or reason or in_full:
            left.append(describe(group, settings, in_full=in_full))
            said = f"  not made: it was tried on a copy, and {reason}"
            left[-1] += [Line(printable(said), "warn", 12)] if reason else []
    return paragraphs(
        [
            [Line("mended:" if is_applied else "to be mended:", "heading")] if mended else [],
            *mended,
            list(_diff(proposal.replacements)),
            _published(proposal.published, is_applied),
            [Line(printable(f"note: {note}"), "warn", 6) for note in proposal.notes],
            [Line(_LEFT_OUT, "heading")] if optional else [],
            *(describe(group, settings, in_full=in_full) for group in grouped(optional)),
            [Line("needs a person:", "heading")] if left else [],
            *left,
            [Line(_closing(proposal, is_applied), "heading", 2)],
        ]
    )


def _published(skills: list[str], is_applied: bool) -> list[Line]:
    heading = f"the edits {'' if is_applied else 'would '}publish {count(len(skills), 'skill')}:"
    lines = [Line(printable(f"  {skill}"), "", 4) for skill in skills]
    return [Line(heading, "heading"), *lines] if lines else []


def _closing(proposal: Proposal, is_applied: bool) -> str:
    left = [each for each in proposal.after.findings if not each.known]
    counts = tally(proposal.after)
    untried = any(map(proposal.may_mend, left))
    again = "; some fixes were not tried yet, so run it again afterwards" if untried else ""
    if not proposal.replacements:
        return f"nothing to change: {counts}"
    files = count(len(proposal.replacements), "file")
    if is_applied:
        return f"changed {files}, which leaves {counts}{again}"
    return f"on a copy, changing {files} left {counts}; --apply makes the changes{again}"


def _diff(replacements: list[Replacement]) -> Iterator[Line]:
    gone = [each for each in replacements if each.after is None]
    moved_from: dict[Entry, list[Replacement]] = {}
    for each in gone:
        moved_from.setdefault(each.before, []).append(each)
    for each in (each for each in replacements if each.after is not None):
        path = each.path.as_posix()
        if each.before is None and moved_from.get(each.after):
            yield _heading(f"move {moved_from[each.after].pop(0).path.as_posix()} to {path}")
        elif isinstance(each.after, Symlink):
            yield _heading(f"new link {path} -> {each.after.text}")
        else:
            yield from _file_diff(path, each.before, each.after)
    for each in (each for rest in moved_from.values() for each in rest):
        is_link = isinstance(each.before, Symlink)
        yield _heading(f"{'replace the link' if is_link else 'move'} {each.path.as_posix()}")


def _file_diff(path: str, before: Entry, after: Entry) -> Iterator[Line]:
    old, new = (
        each.content.decode("utf-8", "backslashreplace").splitlines()
        if isinstance(each, File)
        else []
        for each in (before, after)
    )
    is_new = not isinstance(before, File)
    if is_new and (len(new) > _MAX_NEW_LINES or any("\0" in line for line in new)):
        yield _heading(f"new file {path}")
        return
    yield _heading("--- /dev/null" if is_new else f"--- a/{path}")
    yield _heading(f"+++ b/{path}")
    for line in list(unified_diff(old, new, n=1, lineterm=""))[2:]:
        text = "\t".join(map(printable, line.split("\t")))
        yield Line(text, _STYLES.get(line[0], ""), wraps=False)


def _heading(text: str) -> Line:
    return Line(printable(text), "heading", wraps=False)
