"""The JSON report. Stored reports must stay readable, so keys are only ever added."""

import json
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


def json_text(report: Report) -> str:
    """Return the report as `json.dumps` would with an indent of 2, which it is slow to do."""
    parts = (f'  "{key}": {_indented(value)}' for key, value in json_report(report).items())
    return "{\n" + ",\n".join(parts) + "\n}"


def _indented(value: Any) -> str:
    records = value if isinstance(value, list) else []
    types = {type(field) for record in records for field in record.values()}
    if not records or not types <= {str, int, bool, type(None)}:
        return json.dumps(value, indent=2).replace("\n", "\n  ")
    # Every line break is a separator, since one in a string is written as \n.
    fields = json.dumps(records, separators=(",\n      ", ": "))[2:-2]
    fields = fields.replace("},\n      {", "\n    },\n    {\n      ")
    return f"[\n    {{\n      {fields}\n    }}\n  ]"


def _objects(records: Iterable[object], keys: tuple[str, ...]) -> list[dict[str, Any]]:
    return [{key: getattr(record, key) for key in keys} for record in records]
