"""Annotations and a job summary for GitHub Actions."""

import io
import os
import re
from collections.abc import Iterator
from typing import TextIO

from pytest_skills.base.records import Report
from pytest_skills.base.text import count, printable
from pytest_skills.report import changes, text
from pytest_skills.report.checkout import Checkout
from pytest_skills.report.grid import grids, in_words
from pytest_skills.report.groups import Group, describe, grouped, to_tell
from pytest_skills.report.layout import legend
from pytest_skills.report.lines import Line
from pytest_skills.report.verdict import verdict
from pytest_skills.settings.values import Settings

# GitHub shows ten errors and ten warnings a step, and refuses a summary over 1 MiB.
MAX_ANNOTATIONS = 10
MAX_SUMMARY_ITEMS = 50
MAX_SUMMARY_ROWS = 100
_MAX_SUMMARY_BYTES = 1_000_000
_MAX_TEXT = 2000
_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = {**_DATA, **str.maketrans({":": "%3A", ",": "%2C"})}


def is_active() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def _annotations(report: Report, settings: Settings) -> Iterator[str]:
    """One workflow command for each cause, failures first."""
    groups, checkout = grouped(to_tell(report.findings)), Checkout()
    for level, command, noun in (("fail", "error", "failure"), ("warn", "warning", "warning")):
        at_level = [group for group in groups if group.level == level]
        for number, group in enumerate(at_level[:MAX_ANNOTATIONS], 1):
            lines = [_cut(line.text) for line in describe(group, settings, in_full=False)]
            if number == MAX_ANNOTATIONS < len(at_level):
                lines.append(f"and {count(len(at_level) - number, f'more {noun}')}; -v logs all")
            message = "\n".join(lines).translate(_DATA)
            yield f"::{command} {_properties(group, checkout)}::{message}"


def write_annotations(report: Report, settings: Settings, stream: TextIO) -> None:
    """Write the annotations in UTF-8, which GitHub reads whatever the locale is."""
    commands = "".join(f"{command}\n" for command in _annotations(report, settings))
    if isinstance(stream, io.TextIOWrapper):
        stream.flush()
        stream.buffer.write(commands.encode())
    else:
        stream.write(commands)
    stream.flush()


def write_job_summary(report: Report, settings: Settings, *, other_failures: int = 0) -> None:
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        said = _inert(verdict(report, other_failures=other_failures))
        lines = ("## Agent Skills", "", f"**{said}**", "", *_details(report, settings))
        page = "".join(f"{line}\n" for line in lines).encode()
        if len(page) > _MAX_SUMMARY_BYTES:
            page = page[:_MAX_SUMMARY_BYTES].rpartition(b"\n")[0] + b"\n\nThe rest is in the log.\n"
        with open(path, "ab") as summary:
            summary.write(page)


def _properties(group: Group, checkout: Checkout) -> str:
    properties = {}
    first = group.findings[0]
    if file := checkout.path_of(first):
        properties = {"file": printable(file), "line": str(first.line or 1)}
    properties["title"] = group.code
    return ",".join(f"{key}={value.translate(_PROPERTY)}" for key, value in properties.items())


def _details(report: Report, settings: Settings) -> Iterator[str]:
    if changed := changes.section(report, in_full=False):
        yield from (f"### {_inert(changed[0].text.removesuffix(':'))}", "")
        yield from (f"- {_inert(line.text.strip())}" for line in changed[1:])
        yield from ("", "### The check", "")
    groups = grouped(to_tell(report.findings))
    for group in groups[:MAX_SUMMARY_ITEMS]:
        headline, *details, _ = describe(group, settings, in_full=False)
        yield f"- **{group.level}** `{group.code}` {_inert(headline.text)}"
        yield from _bullets(details)
    if len(groups) > MAX_SUMMARY_ITEMS:
        yield f"- and {len(groups) - MAX_SUMMARY_ITEMS:,} more; -v logs all"
    yield from _lines_to_accept(report.to_accept)
    sections = text.checked(report, in_full=True), text.not_checked(report, in_full=False)
    for section in filter(None, sections):
        yield from ("", f"### {section[0].text}", "")
        yield from (f"- {_inert(line.text.strip())}" for line in section[1:])
    shown = list(grids(report, MAX_SUMMARY_ROWS))
    for grid in shown:
        yield from ("", f"### {_inert(grid.heading)}", "")
        yield _row(["skill", "status", *grid.clients])
        yield "|---" * (len(grid.clients) + 2) + "|"
        for row in grid.rows:
            label = f"{row.label} ({row.via})" if row.via else row.label
            yield _row([label, row.status, *map(in_words, row.codes)])
    for line in legend(shown, None):
        yield from ("", _inert(line.text.replace("   ", "; ")))


def _lines_to_accept(lines: list[str]) -> Iterator[str]:
    if not lines:
        return
    shown = [printable(_cut(line)) for line in lines[:MAX_SUMMARY_ROWS]]
    # Each line starts with a sign, so none can close the block.
    yield from ("", "### What `pytest-skills accept` would change", "", "```diff", *shown, "```")
    if len(lines) > len(shown):
        yield from ("", f"and {count(len(lines) - len(shown), 'more line')}")


def _bullets(details: list[Line]) -> Iterator[str]:
    """A line with a label starts a bullet, and the others go on with it."""
    for line in details:
        start = "    <br>" if line.text.startswith("   ") else "  - "
        yield start + _inert(" ".join(line.text.split(maxsplit=1)))


def _row(cells: list[str]) -> str:
    return f"| {' | '.join(map(_inert, cells))} |"


def _cut(words: str) -> str:
    return words if len(words) <= _MAX_TEXT else f"{words[:_MAX_TEXT]} ... (the rest is in the log)"


def _inert(words: str) -> str:
    """As character references, which neither Markdown nor HTML reads as markup."""
    return re.sub(
        r"[\\`*_\[\]<>|&~!#@$]|:(?=/)|(?<=www)\.|^-",
        lambda mark: f"&#{ord(mark[0])};",
        printable(_cut(words)),
    )
