"""The closing summary of a run."""

from collections import Counter

from pytest_skills.base.text import count, printable
from pytest_skills.checks.results import PURPOSES, Finding, Result
from pytest_skills.checks.run import describe_passed_over
from pytest_skills.report.table import MAX_ROWS, table

MAX_WARNINGS = 5


def summary(results: list[Result], width: int, *, in_full: bool) -> list[str]:
    checked = [result for result in results if result.was_checked]
    warnings = _warnings(results)
    shown = warnings if in_full else warnings[:MAX_WARNINGS]
    lines = [line for finding in shown for line in f"warning: {finding}\n".split("\n")]
    if len(shown) < len(warnings):
        lines += [f"{count(len(warnings) - len(shown), 'more warning')}; -v shows all", ""]
    lines += table(checked, width, None if in_full else MAX_ROWS)
    lines += [printable(f"passed over {each}") for each in describe_passed_over(results)]
    return [*lines, totals(results)]


def totals(results: list[Result]) -> str:
    checked = [result for result in results if result.was_checked]
    purposes = Counter(purpose for result in checked for purpose in result.purposes)
    kinds = ", ".join(f"{purposes[each]:,} {each}" for each in PURPOSES if purposes[each])
    levels = Counter(result.level for result in results)
    outcome = f"{levels['fail']:,} failed, {levels['warn']:,} warned"
    return f"{count(len(checked), 'skill')} checked{f' ({kinds})' if kinds else ''}: {outcome}"


def _warnings(results: list[Result]) -> list[Finding]:
    """One for each trouble of each skill: the table shows every client that shares it."""
    distinct = {
        (result.path, finding.code, finding.fix, finding.line): finding
        for result in reversed(results)
        for finding in reversed(result.findings)
        if finding.level == "warn"
    }
    return list(reversed(distinct.values()))
