"""The closing summary of a run."""

import textwrap
from collections import Counter

from pytest_skills.base.text import count, printable
from pytest_skills.checks.results import PURPOSES, Finding, Result, describe_passed_over
from pytest_skills.report.table import MAX_ROWS, table

MAX_WARNINGS = 5


def warnings(results: list[Result], *, in_full: bool) -> list[str]:
    distinct = _distinct_warnings(results)
    shown = distinct if in_full else distinct[:MAX_WARNINGS]
    paragraphs = [f"warning: {finding}" for finding in shown]
    if len(shown) < len(distinct):
        paragraphs.append(f"{count(len(distinct) - len(shown), 'more warning')}; -v shows all")
    return "\n\n".join(paragraphs).splitlines()


def summary(results: list[Result], width: int, *, in_full: bool) -> list[str]:
    checked = [result for result in results if result.was_checked]
    lines = table(checked, width, None if in_full else MAX_ROWS)
    sentences = [f"passed over {each}" for each in describe_passed_over(results)]
    for sentence in [*sentences, totals(results)]:
        lines += map(printable, textwrap.wrap(printable(sentence), width, subsequent_indent="  "))
    return lines


def totals(results: list[Result]) -> str:
    checked = [result for result in results if result.was_checked]
    purposes = Counter(purpose for result in checked for purpose in result.purposes)
    kinds = ", ".join(f"{purposes[each]:,} {each}" for each in PURPOSES if purposes[each])
    levels = Counter(result.level for result in results)
    outcome = f"{levels['fail']:,} failed, {levels['warn']:,} warned"
    return f"{count(len(checked), 'skill')} checked{f' ({kinds})' if kinds else ''}: {outcome}"


def _distinct_warnings(results: list[Result]) -> list[Finding]:
    """One for each trouble of each skill: the table shows every client that shares it."""
    distinct = {
        (result.path, finding.code, finding.fix, finding.line): finding
        for result in reversed(results)
        for finding in reversed(result.findings)
        if finding.level == "warn"
    }
    return list(reversed(distinct.values()))
