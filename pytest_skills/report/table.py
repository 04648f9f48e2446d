"""The table of skills by clients. It needs no colour, and stays short and narrow."""

import unicodedata
from collections import Counter
from typing import NamedTuple

from pytest_skills.base.text import count, printable
from pytest_skills.checks.results import Result
from pytest_skills.clients.registry import AGENTS, CONSUMERS

MAX_ROWS = 20
_NARROWEST_LABEL = 18
_NARROWEST_TABLE = 60
_STATUS = {"fail": "FAIL", "warn": "warn", None: "ok"}
_SHORT = {
    "found": "yes",
    "outside-search-path": "-",
    "too-deep": "deep",
    "skipped-folder": "skip",
    "wrong-file-name": "file",
    "broken-link": "link",
    "link-not-followed": "nolink",
    "too-large": "large",
    "bad-frontmatter": "yaml",
    "missing-name": "name",
    "missing-description": "desc",
    "description-misread": "garble",
    "shadowed": "shadow",
    "duplicate": "twice",
    "ambiguous": "race",
    "disabled": "off",
    "untrusted": "trust",
    "bad-config": "config",
    "not-in-artifact": "lost",
    "could-not-check": "?",
}


class Row(NamedTuple):
    label: str
    status: str
    codes: tuple[str, ...]


def client_order(client: str) -> tuple[bool, int, str]:
    name = client.partition("@")[0]
    known = (*AGENTS, *CONSUMERS)
    return name in CONSUMERS, known.index(name) if name in known else len(known), client


def clients_of(results: list[Result]) -> list[str]:
    return sorted({client for result in results for client in result.clients}, key=client_order)


def rows(
    results: list[Result], clients: list[str], limit: int | None, *, judged: bool = True
) -> list[Row]:
    """Past `limit`, skills that fare alike share a row, and trouble comes first."""
    names = Counter(result.name for result in results)
    each = [
        Row(
            printable(result.name if names[result.name] == 1 else result.path),
            _STATUS[result.level] if judged else "",
            tuple(result.clients.get(client, "") for client in clients),
        )
        for result in results
    ]
    if limit is None or len(each) <= limit:
        return each
    alike: dict[tuple[str, tuple[str, ...]], list[Row]] = {}
    for row in sorted(each, key=lambda row: (row.status != "FAIL", row.status != "warn")):
        alike.setdefault((row.status, row.codes), []).append(row)
    merged = []
    for group in alike.values():
        shared = group[0]._replace(label=f"({count(len(group), 'skill')})")
        merged += group if len(group) <= 3 else [shared]
    if len(merged) > limit:
        merged[limit:] = [Row(f"({len(merged) - limit} more rows)", "", ("",) * len(clients))]
    return merged


def table(
    results: list[Result], width: int = 80, limit: int | None = MAX_ROWS, *, judged: bool = True
) -> list[str]:
    width = max(width, _NARROWEST_TABLE)
    lines: list[str] = []
    used: set[str] = set()
    bands = _bands(clients_of(results), results, width - _NARROWEST_LABEL - 5 * judged)
    unseen = [result for result in results if not result.clients]
    for band in [*bands, *([{}] if unseen else [])]:
        shown = [result for result in results if band.keys() & result.clients.keys()] or unseen
        body = rows(shown, list(band), limit, judged=judged)
        used.update(code for row in body for code in row.codes)
        room = width - sum(band.values()) - 5 * judged
        label_width = min(room, max(_width(row.label) for row in [*body, Row("skill", "", ())]))
        cells = [
            (row.label, row.status, [_SHORT.get(code, code) for code in row.codes]) for row in body
        ]
        for label, status, marks in [("skill", "", list(band)), *cells]:
            columns = (
                f" {mark}".ljust(size) for mark, size in zip(marks, band.values(), strict=True)
            )
            state = f" {status:4}" if judged else ""
            lines.append(f"{_fit(label, label_width)}{state}{''.join(columns)}".rstrip())
        lines.append("")
    return lines + _legend(used, width)


def _bands(clients: list[str], results: list[Result], room: int) -> list[dict[str, int]]:
    """Columns with their widths, in as many tables as it takes; agents apart from consumers."""
    bands: list[dict[str, int]] = []
    previous = None
    for client in clients:
        marks = {_SHORT.get(code, code) for r in results if (code := r.clients.get(client))}
        size = 1 + max(map(len, [client, *marks]))
        if client_order(client)[0] != previous or sum(bands[-1].values()) + size > room:
            bands.append({})
        bands[-1][client] = size
        previous = client_order(client)[0]
    return bands


def _legend(codes: set[str], width: int) -> list[str]:
    lines: list[str] = []
    for code, mark in _SHORT.items():
        if code in codes and code != "found":
            entry = f"{mark} = {code}"
            if lines and len(lines[-1]) + len(entry) + 3 <= width:
                lines[-1] += f"   {entry}"
            else:
                lines.append(entry)
    return lines


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


def _fit(label: str, width: int) -> str:
    """Cut in the middle, since names and paths differ at either end."""
    kept = min(len(label), width)
    fitted = label
    while _width(fitted) > width:
        kept -= 1
        fitted = f"{label[: kept // 2]}~{label[len(label) - (kept + 1) // 2 :]}"
    return fitted + " " * (width - _width(fitted))
