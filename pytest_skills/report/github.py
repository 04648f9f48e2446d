"""Annotations and a job summary for GitHub Actions."""

import re
from collections.abc import Iterator

from pytest_skills.base.paths import within
from pytest_skills.base.text import printable
from pytest_skills.checks.results import Result
from pytest_skills.report.table import clients_of, rows
from pytest_skills.report.terminal import totals

# GitHub itself shows at most 50 annotations a job, and refuses a summary over 1 MiB.
MAX_FINDINGS = 50
MAX_SUMMARY_ROWS = 100
_MAX_TEXT = 2000
_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = {**_DATA, **str.maketrans({":": "%3A", ",": "%2C"})}


def annotations(results: list[Result], workspace: str) -> Iterator[str]:
    findings = [finding for result in results for finding in result.findings]
    for finding in sorted(findings, key=lambda each: each.level)[:MAX_FINDINGS]:
        properties = {}
        if finding.file and within(finding.file, workspace):
            file = printable(finding.file[len(workspace) + 1 :])
            properties = {"file": file, "line": str(finding.line or 1)}
        properties["title"] = finding.code
        listed = ",".join(
            f"{key}={value.translate(_PROPERTY)}" for key, value in properties.items()
        )
        command = "error" if finding.level == "fail" else "warning"
        yield f"::{command} {listed}::{str(finding).translate(_DATA)}"


def job_summary(results: list[Result]) -> str:
    checked = [result for result in results if result.was_checked]
    clients = clients_of(checked)
    lines = ["## Agent Skills", "", totals(results), ""]
    if checked:
        lines += [_row(["skill", "result", *clients]), "|---" * (len(clients) + 2) + "|"]
        lines += [
            _row([row.label, row.status, *row.codes])
            for row in rows(checked, clients, MAX_SUMMARY_ROWS)
        ]
    findings = sorted(
        (each for result in results for each in result.findings), key=lambda each: each.level
    )
    lines.append("")
    for finding in findings[:MAX_FINDINGS]:
        lines.append(f"- **{finding.level}** `{finding.code}` {_text(finding.headline)}")
        lines += [f"  - cause: {_text(finding.cause)}", f"  - fix: {_text(finding.fix)}"]
    if len(findings) > MAX_FINDINGS:
        lines.append(f"- and {len(findings) - MAX_FINDINGS:,} more, in the log")
    return "\n".join(lines) + "\n"


def _row(cells: list[str]) -> str:
    return f"| {' | '.join(map(_text, cells))} |"


def _text(text: str) -> str:
    """As character references, which neither Markdown nor HTML reads as markup."""
    return re.sub(
        r"[\\`*_\[\]<>|&~!#@$]|:(?=/)|(?<=www)\.",
        lambda mark: f"&#{ord(mark[0])};",
        printable(text[:_MAX_TEXT]),
    )
