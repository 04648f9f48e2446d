"""The JSON report. Stored reports must stay readable, so keys are only ever added."""

from collections.abc import Iterable
from typing import Any

from pytest_skills.base.records import Report
from pytest_skills.compare.stored_report import FORMAT

_FINDING_KEYS = (
    *("level", "code", "skill", "path", "client", "artifact", "message", "fix"),
    *("route", "file", "line", "evidence", "fixable", "known", "about"),
    *("delivery", "command", "left_out", "is_strict_only"),
)
_OUTCOME_KEYS = ("skill", "path", "route", "client", "code", "delivery", "reach", "is_assumed")
_CHANGE_KEYS = ("skill", "path", "client", "route", "kind", "before", "after", "delivery")
_BUDGET_KEYS = ("client", "route", "via", "needed", "budget", "built_in", "unit", "model")


def json_report(report: Report) -> dict[str, Any]:
    compared = {"since": report.since, "changes": _objects(report.changes, _CHANGE_KEYS)}
    return {
        "format": FORMAT,
        "skills": _objects(report.skills, ("name", "path", "purposes", "clients")),
        "findings": _objects(report.findings, _FINDING_KEYS),
        "outcomes": _objects(report.outcomes, _OUTCOME_KEYS),
        "not_checked": _objects(report.not_checked, ("path", "reason", "remedy")),
        "artifacts": _objects(report.artifacts, ("path", "name", "version", "notes")),
        "budgets": _objects((use for use in report.budgets if use.unit), _BUDGET_KEYS),
        "plugins": _objects(report.plugins, ("path", "plugin", "route", "version", "digest")),
        "deliveries": _objects(report.deliveries, ("route", "name")),
        **(compared if report.since else {}),
    }


def _objects(records: Iterable[object], keys: tuple[str, ...]) -> list[dict[str, Any]]:
    return [{key: getattr(record, key) for key in keys} for record in records]
