"""The report as one HTML page, which needs no network and no scripts."""

import base64
import hashlib
from importlib.resources import files
from pathlib import Path

import jinja2
from markupsafe import Markup

from pytest_skills.base.files import write_whole
from pytest_skills.base.records import Report
from pytest_skills.report import changes, text
from pytest_skills.report.groups import describe, grouped, to_tell
from pytest_skills.report.page.table import skills_table
from pytest_skills.settings.values import Settings

_MAX_CAUSES = 200


def write(path: Path, report: Report, settings: Settings) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, _page(report, settings).encode("utf-8", "backslashreplace"))


def _page(report: Report, settings: Settings) -> str:
    template, style, script = (
        files(__name__).joinpath(name).read_text("utf-8")
        for name in ("page.html", "page.css", "filter.js")
    )
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    groups = grouped(to_tell(report.findings)) + grouped(f for f in report.findings if f.known)
    causes = [
        ("known" if group.findings[0].known else group.level, headline.text, details)
        for group in groups[:_MAX_CAUSES]
        for headline, *details in [describe(group, settings, in_full=False)]
    ]
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return environment.from_string(template).render(
        style=Markup(style),
        script=Markup(script),
        script_digest=digest,
        totals=text.totals(report),
        facts=[*text.covered(report), *text.artifacts(report), *text.confirmed(report)],
        notes=report.notes,
        since=report.since,
        changes=changes.sentences(report.changes, in_full=True),
        causes=causes,
        more_causes=len(groups) - len(causes),
        table=skills_table(report),
        budgets=sorted(
            (use for use in report.budgets if use.unit),
            key=lambda use: -use.needed / max(use.budget, 1),
        ),
        not_checked=text.not_checked(report, in_full=True)[1:],
    )
