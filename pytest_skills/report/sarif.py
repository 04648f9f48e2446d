"""The findings as SARIF 2.1.0, which code scanning reads."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pytest_skills.base.codes import CODES
from pytest_skills.base.files import write_whole
from pytest_skills.base.process import without_secrets
from pytest_skills.base.records import Finding, Report
from pytest_skills.base.text import printable
from pytest_skills.report.checkout import Checkout, in_unicode
from pytest_skills.report.groups import to_tell
from pytest_skills.report.unchecked import not_checked

_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_LEVELS = {"fail": "error", "warn": "warning"}
# Hosts tell one alert from another by this key, so what goes into it must never change.
_FINGERPRINT = "pytestSkillsFinding/v1"

_Object = dict[str, Any]


def write(path: Path, report: Report) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, json.dumps(_log(report), indent=2).encode() + b"\n")


def _log(report: Report) -> _Object:
    findings = [*to_tell(report.findings), *(f for f in report.findings if f.known)]
    codes = sorted({finding.code for finding in findings})
    driver = {
        "name": "pytest-skills",
        "version": version("pytest-skills"),
        "rules": [_rule(code) for code in codes],
    }
    unchecked = [line.text.strip() for line in not_checked(report, in_full=True)[1:]]
    invocation = {
        "executionSuccessful": not any(f.fails and f.code == "could-not-check" for f in findings),
        "toolExecutionNotifications": [
            {"level": "note", "message": _message(text)} for text in unchecked
        ],
    }
    run = {
        "tool": {"driver": driver},
        "invocations": [invocation],
        "results": list(_results(findings, codes)),
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(name: str) -> _Object:
    code = CODES.get(name)
    if code is None:
        # A client that the user declared may have codes of its own.
        return {"id": name}
    return {
        "id": name,
        "shortDescription": _message(code.meaning),
        "fullDescription": _message(f"{code.meaning} {code.fix}"),
        "help": _message(code.fix),
    }


def _results(findings: list[Finding], codes: list[str]) -> Iterator[_Object]:
    checkout = Checkout()
    seen: Counter[str] = Counter()
    # Several commands of a README can be one delivery, and then show one fault at one line.
    same: dict[tuple[object, ...], list[Finding]] = {}
    for f in findings:
        same.setdefault((_identity(f), f.level, f.known, f.file, f.line, f.cause), []).append(f)
    for alike in same.values():
        finding = alike[0]
        identity = _identity(finding)
        seen[identity] += 1
        unnamed = dict.fromkeys(f.via for f in alike if f.via not in finding.message)
        via = "".join(f"\nseen: {words}" for words in unnamed)
        result = {
            "ruleId": finding.code,
            "ruleIndex": codes.index(finding.code),
            "level": "note" if finding.known else _LEVELS[finding.level],
            "message": _message(
                f"{finding.headline.strip()}\ncause: {finding.cause}\nfix: {finding.fix}{via}"
            ),
            "locations": [_location(finding, checkout)],
            "partialFingerprints": {_FINGERPRINT: f"{identity}:{seen[identity]}"},
        }
        if finding.known:
            result["suppressions"] = [{"kind": "external", "status": "accepted"}]
        yield result


def _identity(finding: Finding) -> str:
    """Return a digest of what the finding is about, with no line, version or wording in it."""
    client = (finding.client or "").partition("@")[0]
    where = (finding.path, finding.skill, finding.route, finding.delivery)
    parts = (finding.code, *where, client, finding.about, finding.command)
    return hashlib.sha256(json.dumps([in_unicode(p or "") for p in parts]).encode()).hexdigest()[
        :32
    ]


def _location(finding: Finding, checkout: Checkout) -> _Object:
    # Code scanning refuses a result with no location, so one with no file names its subject.
    path = checkout.path_of(finding) or in_unicode(finding.file or finding.path or ".")
    return {
        "physicalLocation": {
            "artifactLocation": {"uri": quote(path, errors="surrogateescape")},
            "region": {"startLine": finding.line or 1},
        }
    }


def _message(text: str) -> _Object:
    lines = (_inert(line) for line in without_secrets(text).split("\n"))
    return {"text": "\n".join(lines)}


def _inert(line: str) -> str:
    """Return the line with nothing that SARIF reads as a placeholder or as a link."""
    escaped = printable(in_unicode(line)).replace("{", "{{").replace("}", "}}")
    return escaped.replace("](", "\\](")
