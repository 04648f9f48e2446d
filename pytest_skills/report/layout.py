"""Laying grids out as tables that fit a terminal, with their legend."""

from collections.abc import Iterator

from pytest_skills.base.text import printable
from pytest_skills.report import grid
from pytest_skills.report.grid import Grid, Row, in_words
from pytest_skills.report.lines import BLANK, Line, Span, Style, columns_of

_GAP = "  "
_NARROWEST = 40
_STATUS_STYLES: dict[str, Style] = {grid.FAILED: "fail", grid.WARNED: "warn", grid.OK: "ok"}
_STATUS_MEANINGS = {grid.UNSURE: "not wholly checked", grid.ABSENT: "reaches no client"}


def table(shown: Grid, width: int | None) -> list[Line]:
    """Columns that do not fit in `width` go to further bands, each with the names again."""
    header = Row("skill", "", ())
    longest = max(columns_of(row.label) for row in (header, *shown.rows))
    status = max(len(row.status) for row in shown.rows)
    sizes = [
        max(columns_of(client), *(len(in_words(c)) for c in {r.codes[n] for r in shown.rows}))
        for n, client in enumerate(shown.clients)
    ]
    room = max(width, _NARROWEST) - (len(_GAP) + status if status else 0) if width else None
    lines = [Line(f"{shown.heading}:", "heading", indent=2)]
    for band in _bands(sizes, room - min(longest, room // 2) if room else None):
        if band and band[0]:
            lines.append(BLANK)
        taken = sum(len(_GAP) + sizes[n] for n in band)
        label = min(longest, max(room - taken, len(header.label))) if room else longest
        widths = [label, status, *(sizes[n] for n in band)]
        titles: list[Span] = [(shown.clients[n], "dim") for n in band]
        lines.append(_line([(header.label, "dim"), ("", ""), *titles], widths))
        via = ""
        for row in shown.rows:
            if row.via != via:
                via = row.via
                lines.append(Line(f"{via}:", "dim", indent=2))
            cells: list[Span] = [(_cut(row.label, label), "")]
            cells.append((row.status, _STATUS_STYLES.get(row.status, "")))
            cells += [(in_words(row.codes[n]), _style(row.codes[n], row.status)) for n in band]
            lines.append(_line(cells, widths))
    return lines


def legend(grids: list[Grid], width: int | None) -> list[Line]:
    """The code behind each word that is not the code itself, and what each sign means."""
    rows = [row for each in grids for row in each.rows]
    codes = {code for row in rows for code in row.codes} - {"found"}
    entries = sorted(f"{in_words(c)} = {c}" for c in codes if in_words(c) != c.replace("-", " "))
    statuses = {row.status for row in rows}
    entries += [f"{sign} = {means}" for sign, means in _STATUS_MEANINGS.items() if sign in statuses]
    texts: list[str] = []
    for entry in entries:
        if texts and (width is None or len(texts[-1]) + 3 + len(entry) <= width):
            texts[-1] += f"   {entry}"
        else:
            texts.append(entry)
    return [Line(text, "dim", wraps=False) for text in texts]


def _bands(sizes: list[int], room: int | None) -> Iterator[list[int]]:
    band: list[int] = []
    for number in range(len(sizes)):
        if band and room and sum(len(_GAP) + sizes[n] for n in (*band, number)) > room:
            yield band
            band = []
        band.append(number)
    yield band


def _style(code: str, status: str) -> Style:
    if code == "found":
        return "ok"
    if code in ("outside-search-path", "disabled") and status != grid.FAILED:
        return "dim"
    return "fail" if status == grid.FAILED else "warn"


def _line(cells: list[Span], widths: list[int]) -> Line:
    spans: list[Span] = []
    padding = ""
    for (text, style), width in zip(cells, widths, strict=True):
        if text:
            spans.append((padding + text, style))
            padding = ""
        if width:
            padding += " " * (width - columns_of(text)) + _GAP
    return Line("".join(text for text, _ in spans), wraps=False, spans=tuple(spans))


def _cut(label: str, width: int) -> str:
    """In the middle, since names and paths differ at either end."""
    kept, cut = min(len(label), width), label
    while columns_of(cut) > width:
        kept -= 1
        cut = printable(f"{label[: kept // 2]}~{label[len(label) - (kept + 1) // 2 :]}")
    return cut
