"""Reading a JSON report back, as any release wrote it."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pytest_skills.base import limits
from pytest_skills.base.errors import SkillsError
from pytest_skills.base.records import Finding, Outcome, PluginSkill, Report, SkillRecord

FORMAT = 1


class _Malformed(Exception):
    """The text says where."""


def read_report(file: Path) -> Report:
    """A finding's whole message becomes its cause. Early reports have no outcomes."""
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
        finding.route, finding.client, finding.about = (
            each[key] if isinstance(each.get(key), str) else None
            for key in ("route", "client", "about")
        )
        report.findings.append(finding)
    for name, kind, keys in (
        ("outcomes", Outcome, ("skill", "path", "route", "client", "code")),
        ("plugins", PluginSkill, ("path", "plugin", "route", "version", "digest")),
    ):
        records = _records(data, name, *keys) if name in data else ()
        getattr(report, name).extend(kind(*(each[key] for key in keys)) for each in records)
    return report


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
