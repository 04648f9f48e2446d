"""The report as one HTML page, which needs no network, and a script only for its filter."""

import base64
import hashlib
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from pytest_skills.base.codes import UNCHECKED_CODES
from pytest_skills.base.files import write_whole
from pytest_skills.base.records import Report
from pytest_skills.report import changes, text
from pytest_skills.report.page.budgets import budgets
from pytest_skills.report.page.causes import causes
from pytest_skills.report.page.markup import environment
from pytest_skills.report.page.origin import origin
from pytest_skills.report.page.table import skills_table
from pytest_skills.report.unchecked import not_checked
from pytest_skills.report.verdict import verdict, verdict_of_diff
from pytest_skills.settings.values import Settings


class Diff(NamedTuple):
    """What the page of a `diff` needs beyond the report."""

    new_side: str
    # Both sides could be checked.
    is_finished: bool


def write(
    path: Path, report: Report, settings: Settings, folder: Path | None, diff: Diff | None = None
) -> None:
    """Write the page. `folder` is the one that was checked, if the report is about one."""
    page = _page(report, settings, folder, diff)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, page.encode("utf-8", "backslashreplace"))


def _page(report: Report, settings: Settings, folder: Path | None, diff: Diff | None) -> str:
    style, script = (
        files(__name__).joinpath(n).read_text("utf-8") for n in ("page.css", "page.js")
    )
    table = skills_table(report, losses_fail=diff is not None)
    template = environment().get_template("page.html")
    return template.render(
        style=Markup(style),
        script=Markup(script),
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        verdict=verdict_of_diff(report, is_finished=diff.is_finished) if diff else verdict(report),
        tone=_tone(report, diff),
        origin=origin(folder),
        diff=diff,
        notes=report.notes,
        since=report.since,
        changes=changes.sentences(report.changes, in_full=True),
        causes=causes(report, settings, table.rows),
        budgets=budgets(report),
        # Each of these two starts with its heading, and the page has its own.
        facts=text.checked(report, in_full=True)[1:],
        not_checked=not_checked(report, in_full=True)[1:],
        is_whole=_is_whole(report) and (diff is None or diff.is_finished),
        table=table,
    )


def _tone(report: Report, diff: Diff | None) -> str:
    if diff:
        has_loss = any(change.kind == "lost" for change in report.changes)
        return "fail" if has_loss or not diff.is_finished else "ok"
    if report.exit_code:
        return "fail"
    return "ok" if all(finding.known for finding in report.findings) else "warn"


def _is_whole(report: Report) -> bool:
    """Return whether there were skills, and nothing about them was left unchecked."""
    codes = {outcome.code for outcome in report.outcomes} | {f.code for f in report.findings}
    is_in_doubt = report.is_partial or not codes.isdisjoint((*UNCHECKED_CODES, "not-followed"))
    return bool(report.outcomes) and not (is_in_doubt or report.not_checked)
