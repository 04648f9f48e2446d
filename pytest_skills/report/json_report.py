"""The JSON report. Stored reports must stay readable, so keys are only ever added."""

from typing import Any

from pytest_skills.checks.results import Result

FORMAT = 1


def json_report(results: list[Result]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "skills": [
            {
                "name": each.name,
                "path": each.path,
                "purposes": each.purposes,
                "clients": each.clients,
            }
            for each in results
            if each.purposes
        ],
        "findings": [
            {
                "level": finding.level,
                "code": finding.code,
                "skill": result.name,
                "path": result.path,
                "client": finding.client,
                "artifact": finding.artifact,
                "message": finding.message,
                "fix": finding.fix,
            }
            for result in results
            for finding in result.findings
        ],
    }
