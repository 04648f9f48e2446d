"""What changed from an earlier state, in sentences."""

from typing import NamedTuple

from pytest_skills.base.records import Change, Report
from pytest_skills.base.text import count, printable
from pytest_skills.report.lines import Line, Style

MAX_NAMES = 20
_KINDS: dict[str, tuple[str, Style]] = {
    "lost": ("loses", "fail"),
    "changed": ("still gets", "warn"),
    "gained": ("gains", "ok"),
}
_CODES = {
    "removed": "removed",
    "no-route": "no longer taken that way",
    "not-offered": "no longer offered to the model",
    "not-listed": "the real program does not list it",
}


class Sentence(NamedTuple):
    text: str
    style: Style


def sentences(changes: list[Change], *, in_full: bool) -> list[Sentence]:
    """Losses first. Clients and skills that fare alike share a sentence."""
    names: dict[tuple[str, str, str], list[str]] = {}
    for change in sorted(changes, key=lambda each: (list(_KINDS).index(each.kind), each.client)):
        names.setdefault((change.kind, _detail(change), change.client), []).append(change.skill)
    clients: dict[tuple[str, str, tuple[str, ...]], list[str]] = {}
    for (kind, detail, client), skills in names.items():
        clients.setdefault((kind, detail, tuple(skills)), []).append(client)
    told = []
    for (kind, detail, alike), who in clients.items():
        verb, style = _KINDS[kind]
        shown = alike if in_full else alike[:MAX_NAMES]
        more = f", and {len(alike) - len(shown):,} more" if len(shown) < len(alike) else ""
        verb = verb.removesuffix("s") if len(who) > 1 else verb
        told.append(Sentence(f"{', '.join(who)} {verb} {', '.join(shown)}{more}{detail}", style))
    return told


def section(report: Report, *, in_full: bool) -> list[Line]:
    if not report.since:
        return []
    told = sentences(report.changes, in_full=in_full)
    lines = [Line(printable(f"changes since {report.since}:"), "heading")]
    lines += [Line(printable(f"  {text}"), style, 4) for text, style in told]
    if report.is_partial:
        rest = "no other difference" if told else "no difference"
        lines.append(Line(f"  {rest} in what could be checked, which is not everything", "warn", 4))
    elif not told:
        lines.append(Line("  no client gains or loses a skill"))
    if known := sum(finding.known for finding in report.findings):
        said = f"  {count(known, 'known finding')} from before, which do not fail"
        said = said.replace("do not", "does not") if known == 1 else said
        lines.append(Line(said if in_full else f"{said}; -v lists them", "dim", 4))
    return lines


def _detail(change: Change) -> str:
    code = _CODES.get(change.after, change.after)
    if change.kind == "gained":
        code = f"was {change.before}" if change.before else ""
    elif change.kind == "changed":
        code = f"now {code}, was {change.before}"
    way = f"{change.delivery} ({change.route})" if change.delivery else change.route
    return (f" from {way}" if way else "") + (f": {code}" if code else "")
