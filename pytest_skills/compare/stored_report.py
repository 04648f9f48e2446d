"""Reading a JSON report back, as any release wrote it."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pytest_skills.base import limits
from pytest_skills.base.codes import ARRIVING
from pytest_skills.base.errors import SkillsError
from pytest_skills.base.records import (
    REACHES,
    DeliveryRecord,
    Finding,
    Outcome,
    PluginSkill,
    Report,
    SkillRecord,
)
from pytest_skills.clients.registry import CONSUMERS
from pytest_skills.expectations.state import UNNAMED, client_name
from pytest_skills.installers.registry import USUAL_ROUTE
from pytest_skills.routes import copy

FORMAT = 1


class _Malformed(Exception):
    """The text says where."""


def read_report(file: Path) -> Report:
    """Return the report in today's shape. A finding's whole message becomes its cause."""
    try:
        with file.open("rb") as stream:
            content = stream.read(limits.REPORT_BYTES + 1)
        if len(content) > limits.REPORT_BYTES:
            raise SkillsError(f"{file} passes the limit of {limits.megabytes(limits.REPORT_BYTES)}")
        if content.count(b"[") + content.count(b"{") > limits.REPORT_BRACKETS:
            raise SkillsError(f"{file} passes the limit of {limits.REPORT_BRACKETS:,} brackets")
        return _report(json.loads(content))
    except OSError as error:
        raise SkillsError(f"{file} cannot be read: {error.strerror}") from None
    except json.JSONDecodeError as error:
        raise SkillsError(f"{file}:{error.lineno}: it is not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        raise SkillsError(f"{file}:1: it is not text, or is nested too deeply") from None
    except _Malformed as fault:
        raise SkillsError(
            f"{file}:1: it is not a report of ours, since {fault}\n"
            "  fix:   write one with: pytest-skills check --json"
        ) from None


def _report(data: Any) -> Report:
    if not isinstance(data, dict) or "format" not in data:
        raise _Malformed('it has no "format"')
    if data["format"] != FORMAT:
        raise _Malformed(f"its format is not {FORMAT}")
    report = Report()
    for each in _records(data, "skills", "name", "path"):
        clients, purposes = each.get("clients"), each.get("purposes")
        has_codes = isinstance(clients, dict) and all(isinstance(c, str) for c in clients.values())
        if not (has_codes and isinstance(purposes, list)):
            raise _Malformed(f'the skill {each["path"]} lacks "clients" or "purposes"')
        report.skills.append(
            SkillRecord(each["name"], each["path"], purposes, each["clients"], not clients)
        )
    for each in _records(data, "findings", "level", "code", "skill", "path", "message"):
        finding = Finding(
            each["level"], each["code"], each["skill"], each["path"], "", "", each["message"], ""
        )
        finding.route, finding.client, finding.about, finding.delivery, finding.command = (
            each[key] if isinstance(each.get(key), str) else None
            for key in ("route", "client", "about", "delivery", "command")
        )
        finding.is_strict_only = each.get("is_strict_only") is True
        if "route" not in each:
            finding.route, finding.about, finding.client = UNNAMED, UNNAMED, None
        finding.delivery = finding.delivery if "delivery" in each else UNNAMED
        report.findings.append(finding)
    keys = "path", "plugin", "route", "version", "digest"
    for each in _records(data, "plugins", *keys) if "plugins" in data else ():
        report.plugins.append(PluginSkill(*(each[key] for key in keys)))
    for each in _records(data, "deliveries", "route", "name") if "deliveries" in data else ():
        report.deliveries.append(DeliveryRecord(each["route"], each["name"], is_whole=True))
    report.outcomes = list(_outcomes(data) if "outcomes" in data else _from_codes(report.skills))
    return report


def _outcomes(data: dict[str, Any]) -> Iterator[Outcome]:
    keys = "skill", "path", "route", "client", "code"
    records = list(_records(data, "outcomes", *keys))
    copied = {record["path"] for record in records if record["route"] == copy.NAME}
    for record in records:
        outcome = Outcome(*(record[key] for key in keys))
        if isinstance(record.get("delivery"), str) and record.get("reach") in REACHES:
            outcome.delivery, outcome.reach = record["delivery"], record["reach"]
            outcome.is_assumed = record.get("is_assumed") is True
        else:
            _upgrade(outcome)
            # Beside `copy`, the usual installer was only tried.
            outcome.is_assumed = outcome.route == USUAL_ROUTE and outcome.path in copied
        yield outcome


def _from_codes(skills: list[SkillRecord]) -> Iterator[Outcome]:
    """Yield outcomes for a report that has only one code for each skill and client."""
    for skill in skills:
        is_in_place = "project" in skill.purposes or "plugin" in skill.purposes
        for client, code in skill.clients.items():
            route = UNNAMED if is_in_place or client_name(client) in CONSUMERS else copy.NAME
            outcome = _upgrade(Outcome(skill.name, skill.path, route, client, code))
            # Its "found" does not say whether the skill's other files arrived.
            outcome.code = "" if code == "found" else code
            yield outcome


def _upgrade(outcome: Outcome) -> Outcome:
    """Fill in what an old report lacks. It does not say whether the model is offered a skill."""
    outcome.delivery, outcome.reach = UNNAMED, "loaded" if outcome.code in ARRIVING else ""
    return outcome


def _records(data: dict[str, Any], name: str, *texts: str) -> Iterator[dict[str, Any]]:
    if not isinstance(data.get(name), list):
        raise _Malformed(f'it has no list "{name}"')
    for index, each in enumerate(data[name]):
        for key in texts:
            if not (isinstance(each, dict) and isinstance(each.get(key), str)):
                raise _Malformed(f'{name}[{index}] has no text "{key}"')
        # A misspelled code would read as a skill that never arrived, and so hide its loss.
        if "code" in texts and not re.fullmatch("[a-z-]+", each["code"]):
            raise _Malformed(f'{name}[{index}] has "{each["code"][:40]}" for a code')
        yield each
