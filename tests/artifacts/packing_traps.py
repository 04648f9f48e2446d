"""Spring a packaging trap through `pytest --skills-only`, then apply the fix that it prints."""

import json
from dataclasses import dataclass, field

from artifact_trees import repository, write

# The skill arrives, so the run passes.
WARNINGS = ("not-executable", "outside-search-path")


@dataclass(frozen=True)
class Trap:
    tree: dict
    cause: str
    fix: str
    fixed: dict
    code: str = "not-in-artifact"
    # Written after the first commit, as a build would leave them.
    leftovers: dict = field(default_factory=dict)


def spring(trap, pytester, monkeypatch):
    root = write(repository(pytester.path / "project", trap.tree), trap.leftovers)
    monkeypatch.chdir(root)
    report = pytester.path / "report.json"

    def check():
        result = pytester.runpytest("--skills-only", f"--skills-json={report}")
        return result, json.loads(report.read_bytes())["findings"]

    result, findings = check()
    assert result.ret == (0 if trap.code in WARNINGS else 1)
    assert trap.code in {finding["code"] for finding in findings}
    printed = " ".join(result.stdout.str().split())
    assert trap.cause in printed
    assert trap.fix in printed

    write(root, trap.fixed)
    result, findings = check()
    assert result.ret == 0
    assert trap.code not in {finding["code"] for finding in findings}
