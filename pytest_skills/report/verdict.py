"""The one sentence that says how a run came out."""

from collections.abc import Iterable

from pytest_skills.base.codes import LOSS_CODES, UNCHECKED_CODES
from pytest_skills.base.records import A_WAY, EXIT_COULD_NOT_CHECK, Finding, Report
from pytest_skills.base.text import count
from pytest_skills.report.groups import grouped, to_tell


def verdict(report: Report, *, other_failures: int = 0) -> str:
    """Return whether the check passed, what is affected by how many causes, and what was left.

    `other_failures` are tests of skills that failed, and that the report knows nothing of.
    """
    if other_failures:
        others = count(other_failures, "other test")
        return f"Failed: {tally(report)}; {others} of skills failed; {_unchecked(report)}."
    outcome = "Failed" if report.exit_code else "Passed"
    if report.exit_code == EXIT_COULD_NOT_CHECK:
        outcome = "Failed, since the check could not be finished"
    return f"{outcome}: {tally(report)}; {_unchecked(report)}."


def verdict_of_diff(report: Report, *, is_finished: bool = True) -> str:
    """Return the verdict on a comparison, which fails on a loss and not on a finding."""
    lost, gained = (
        len({change.skill for change in report.changes if change.kind == kind})
        for kind in ("lost", "gained")
    )
    said = f"{count(lost, 'skill')} lost by some client, and {gained:,} gained"
    if lost:
        return f"Failed: {said}."
    return f"{'Passed' if is_finished else 'Failed, since a side could not be checked'}: {said}."


def tally(report: Report) -> str:
    """Return a clause that counts the failures and the warnings, in skills and in causes."""
    skills = {(skill.path, skill.name) for skill in report.skills if not skill.passed_over}
    told = to_tell(report.findings)
    failures = [finding for finding in told if finding.level == "fail"]
    warnings = [finding for finding in told if finding.level == "warn"]
    # A skill that the change deleted is affected too, though it was not there to be checked.
    names = {name for _, name in skills}
    gone = {(f.path, f.skill) for f in told if f.code in LOSS_CODES and f.skill not in names}
    affected, had = _affected(failures, skills | gone), len(skills | gone)
    if not failures:
        clauses = [f"{count(len(skills), 'skill')} checked, 0 failed"]
    elif affected:
        clauses = [
            f"{affected:,} of {count(had, 'skill')} affected"
            f" by {count(len(grouped(failures)), 'cause')}"
        ]
    else:
        causes = count(len(grouped(failures)), "cause")
        clauses = [f"{count(len(skills), 'skill')} checked", f"{causes} of failure in the set-up"]
    if warnings:
        warned = _affected(warnings, skills | gone)
        where = f" on {count(warned, 'skill')}" if warned else ""
        clauses.append(f"{count(len(grouped(warnings)), 'warning')}{where}")
    if known := sum(finding.known for finding in report.findings):
        clauses.append(count(known, "known finding"))
    return "; ".join(clauses)


def _affected(findings: Iterable[Finding], skills: set[tuple[str, str]]) -> int:
    """Return how many skills the findings are about. A package or a command is not one."""
    return len({(finding.path, finding.skill) for finding in findings} & skills)


def _unchecked(report: Report) -> str:
    ways = sum(entry.kind == A_WAY for entry in report.not_checked)
    others = len({entry.path for entry in report.not_checked if entry.kind != A_WAY})
    parts = [f"{count(ways, 'way')} of installing"] if ways else []
    parts += [count(others, "other item" if ways else "item")] if others else []
    if parts:
        return f"{' and '.join(parts)} not checked"
    codes = {outcome.code for outcome in report.outcomes} | {f.code for f in report.findings}
    if report.is_partial or codes & {*UNCHECKED_CODES, "not-followed"}:
        return "not everything was checked"
    return "no way of installing left unchecked"
