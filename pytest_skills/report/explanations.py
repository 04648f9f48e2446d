"""The text of `list` and `why`."""

from collections.abc import Iterator

from pytest_skills.base.codes import NOT_CHECKED
from pytest_skills.base.records import Report
from pytest_skills.base.text import count, printable
from pytest_skills.discovery.verdict import Verdict
from pytest_skills.engine.explain import OUTSIDE, Explanation, as_report
from pytest_skills.engine.recording import record_outcomes
from pytest_skills.report import text
from pytest_skills.report.lines import Line, Style, paragraphs
from pytest_skills.routes import copy, project
from pytest_skills.routes.model import ClientResult, Journey
from pytest_skills.settings.values import Settings

_ON_NO_ROUTE = "in place"


def listing(explained: list[Explanation], width: int | None) -> list[Line]:
    """Samples and dependencies are shown only if a client loads them."""
    shown = [
        each
        for each in explained
        if each.passed_over in (None, OUTSIDE) or any(r.problem is None for r in each.here)
    ]
    report = as_report(shown)
    for each, entry in zip(shown, report.skills, strict=True):
        if entry.passed_over:
            entry.passed_over = False
            record_outcomes(report, each.skill, [Journey(_ON_NO_ROUTE, results=each.here)])
    unshown = len(explained) - len(shown)
    rest = f", and {unshown:,} exempted or in tests, examples or dependencies" if unshown else ""
    return paragraphs(
        [
            text.tables(report, width, in_full=True, graded=False),
            [Line(f"{count(len(shown), 'skill')}{rest}")],
            text.not_checked(report, in_full=False),
        ]
    )


def why(explained: Explanation) -> list[Line]:
    skill = explained.skill
    lines = [Line(printable(f"{skill.name} ({skill.path})"), "heading")]
    if explained.passed_over and explained.passed_over != OUTSIDE:
        lines += _lines(1, f"a check passes over it, as it is {explained.passed_over}")
    for journey in explained.journeys:
        lines += _journey(journey, explained)
    on_routes = {r.client for j in explained.journeys if j.route != copy.NAME for r in j.results}
    # Where it has routes, a client that never looks at its folder has nothing to add.
    rest = [
        result
        for result in explained.here
        if result.in_use
        and result.client not in on_routes
        and (result.code != "outside-search-path" or not explained.journeys)
    ]
    if rest:
        lines += [*_lines(1, "where it lies:"), *(line for r in rest for line in _result(r))]
    asked = {r.client for j in explained.journeys for r in j.results} | {r.client for r in rest}
    if unserved := [str(r.client) for r in explained.here if r.in_use and r.client not in asked]:
        lines += _lines(1, f"no route brings it to {', '.join(unserved)}")
    return lines


def verdict(result: ClientResult) -> Verdict:
    problem, client = result.problem, result.client
    loaded = result.scan.loaded_at(result.key) if result.scan else None
    if problem:
        message = f"line {problem.own_line}: {problem.cause}" if problem.own_line else problem.cause
        evidence = "none" if problem.code == NOT_CHECKED else result.evidence
        return Verdict(problem.code, message, problem.fix, evidence)
    assert loaded
    assert result.scan
    message, fix = f'{client} loads it as "{loaded.name}"', ""
    if hidden := loaded.unlisted or loaded.unoffered:
        message, fix = f"{message}, but {hidden.cause}", hidden.fix
    return Verdict("found", message, fix, result.scan.cite(loaded.evidence))


def real_answers(report: Report) -> list[Line]:
    notes = [Line(printable(note), indent=2) for note in report.notes]
    said = [*text.confirmed(report), *notes]
    unasked = text.not_checked(report, in_full=True)
    return paragraphs([text.failures(report, Settings(), in_full=True), said, unasked])


def _journey(journey: Journey, explained: Explanation) -> Iterator[Line]:
    results = [result for result in journey.results if result.in_use] or journey.results
    if journey.route == copy.NAME:
        yield from _lines(1, "route copy: only if it is copied into the agent's own skills folder")
    else:
        yield from _lines(1, f"route {journey.route}{f', {journey.via}' if journey.via else ''}")
    here = {result.client: result for result in explained.here}
    for result in results:
        yield from _result(result)
        started_here = here.get(result.client)
        is_elsewhere = journey.route == project.NAME and journey.via and result.is_fine
        if is_elsewhere and started_here and not started_here.is_fine:
            yield from _field("here", f"{started_here.code}, when started in this folder")
            yield from _field("fix", journey.how_to_get)
    for remark in journey.remarks:
        assert remark.problem
        yield from _lines(2, f"{remark.code}: it {remark.effect}", "warn")
        yield from _field("cause", remark.problem.cause)
        yield from _field("fix", remark.problem.fix)
    told = [result.problem for result in results]
    for defect in (each for each in journey.defects if each.problem not in told):
        yield from _lines(2, f"{defect.subject} {defect.effect}", "warn")
        yield from _field("cause", defect.problem.cause)
        yield from _field("fix", defect.problem.fix)
    if journey.how_to_get and journey.route != project.NAME:
        yield from _lines(2, f"to get it, {journey.how_to_get}")


def _result(result: ClientResult) -> Iterator[Line]:
    said = verdict(result)
    if said.code == NOT_CHECKED:
        yield from _lines(2, f"{result.client}: not checked, since {said.message}; {said.fix}")
        return
    style: Style = "ok" if result.problem is None else "fail" if result.is_target else "warn"
    yield from _lines(2, f"{result.client}: {said.code} ({said.evidence})", style)
    if said.fix:
        yield from _field("cause", said.message)
        yield from _field("fix", said.fix)


def _lines(depth: int, words: str, style: Style = "") -> list[Line]:
    return [Line(printable("  " * depth + words), style, 2 * depth + 2)]


def _field(label: str, words: str) -> list[Line]:
    return [Line(printable(f"      {label + ':':7}{words}"), indent=13)]
