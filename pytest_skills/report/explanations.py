"""The text of `list` and `why`."""

from collections.abc import Iterator

from pytest_skills.base.codes import NOT_CHECKED
from pytest_skills.base.problem import Problem
from pytest_skills.base.records import Outcome, Report
from pytest_skills.base.text import count, printable
from pytest_skills.discovery.observation import Observation
from pytest_skills.discovery.verdict import Verdict
from pytest_skills.engine.explain import OUTSIDE, Explanation, as_report
from pytest_skills.engine.result import DeliveryResult
from pytest_skills.report import text
from pytest_skills.report.lines import Line, Style, paragraphs
from pytest_skills.routes.delivery import Scope
from pytest_skills.settings.values import Settings

_ON_NO_ROUTE = "in place"
_HEADING = "read from its own folder, with nothing installed"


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
            report.headings[_ON_NO_ROUTE] = _HEADING
            report.outcomes += [
                Outcome(entry.name, entry.path, _ON_NO_ROUTE, str(answer.client), answer.code)
                for answer in [a for a in each.here if str(a.client) in each.in_use] or each.here
            ]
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
    results = explained.results
    for result in results:
        lines += _delivery(result, explained)
    followed = (result for result in results if result.delivery.scope is not Scope.FALLBACK)
    on_routes = {answer.client for result in followed for answer in result.answers}
    here = [answer for answer in explained.here if str(answer.client) in explained.in_use]
    # Where it has routes, a client that never looks at its folder has nothing to add.
    rest = [
        answer
        for answer in here
        if answer.client not in on_routes and (answer.code != "outside-search-path" or not results)
    ]
    if rest:
        lines += [
            *_lines(1, "in its own folder, with nothing installed:"),
            *(line for a in rest for line in _answer(a, False)),
        ]
    asked = {
        answer.client for answers in (rest, *(r.answers for r in results)) for answer in answers
    }
    if unserved := [str(answer.client) for answer in here if answer.client not in asked]:
        lines += _lines(1, f"no route brings it to {', '.join(unserved)}")
    return lines


def verdict(result: Observation) -> Verdict:
    problem, client = result.problem, result.client
    loaded = result.scan.loaded_at(result.key) if result.scan else None
    if problem:
        message = f"line {problem.own_line}: {problem.cause}" if problem.own_line else problem.cause
        evidence = "none" if problem.code == NOT_CHECKED else result.evidence
        return Verdict(problem.code, message, problem.fix, evidence)
    assert loaded
    assert result.scan
    message, fix = f'{client} loads it as "{loaded.name}"', ""
    if hidden := loaded.unlisted or loaded.unoffered or loaded.refused or _undescribed(result):
        message, fix = f"{message}, but {hidden.cause}", hidden.fix
    return Verdict("found", message, fix, result.scan.cite(loaded.evidence))


def _undescribed(result: Observation) -> Problem | None:
    """Return why a person's own agent sends less than the skill's description, if it does."""
    scan, loaded = result.scan, result.loaded
    if not (scan and loaded and scan.place.is_real_home):
        return None
    return scan.without_descriptions or loaded.undescribed


def real_answers(report: Report) -> list[Line]:
    notes = [Line(printable(note), indent=2) for note in report.notes]
    said = [*text.confirmed(report), *notes]
    unasked = text.not_checked(report, in_full=True)
    return paragraphs([text.failures(report, Settings(), in_full=True), said, unasked])


def _delivery(result: DeliveryResult, explained: Explanation) -> Iterator[Line]:
    delivery, answers = result.delivery, result.answers_in_use or result.answers
    is_assumed = delivery.scope is Scope.FALLBACK and not delivery.is_assumed
    how = (
        f": only {delivery.heading}" if is_assumed else f", {delivery.via}" if delivery.via else ""
    )
    yield from _lines(1, f"route {delivery.route}{how}")
    here = {answer.client: answer for answer in explained.here}
    is_local = delivery.scope is Scope.LOCAL
    for answer in answers:
        yield from _answer(answer, result.is_target(answer.client))
        started_here = here.get(answer.client)
        is_elsewhere = is_local and delivery.via and answer.is_fine
        if is_elsewhere and started_here and not started_here.is_fine:
            yield from _field("here", f"{started_here.code}, when started in this folder")
            yield from _field("fix", delivery.how_to_get)
    told = [answer.problem for answer in answers]
    for seen in (*result.remarks, *(fault for fault in result.faults if fault.problem not in told)):
        assert seen.problem
        start = f"{seen.code}: it" if seen.client else seen.subject or explained.skill.shown
        yield from _lines(2, f"{start} {seen.effect}", "warn")
        yield from _field("cause", seen.problem.cause)
        yield from _field("fix", seen.problem.fix)
    if delivery.how_to_get and not is_local:
        yield from _lines(2, f"to get it, {delivery.how_to_get}")


def _answer(result: Observation, is_target: bool) -> Iterator[Line]:
    said = verdict(result)
    if said.code == NOT_CHECKED:
        yield from _lines(2, f"{result.client}: not checked, since {said.message}; {said.fix}")
        return
    style: Style = "ok" if result.problem is None else "fail" if is_target else "warn"
    yield from _lines(2, f"{result.client}: {said.code} ({said.evidence})", style)
    if said.fix:
        effect = f"it {result.effect}: " if result.step == "shown" else ""
        yield from _field("cause", effect + said.message)
        if place := _place(result):
            yield from _field("at", place)
        yield from _field("fix", said.fix)


def _place(result: Observation) -> str:
    """Return FILE:LINE of the setting that decides the answer for a home, if one does."""
    loaded = result.loaded
    hidden = loaded and (loaded.unlisted or loaded.unoffered or loaded.refused)
    problem = result.problem or hidden
    if not (problem and problem.at.file and problem.at.line and result.scan):
        return ""
    is_own = result.scan.place.is_real_home
    return f"{result.scan.show(problem.at.file)}:{problem.at.line}" if is_own else ""


def _lines(depth: int, words: str, style: Style = "") -> list[Line]:
    return [Line(printable("  " * depth + words), style, 2 * depth + 2)]


def _field(label: str, words: str) -> list[Line]:
    return [Line(printable(f"      {label + ':':7}{words}"), indent=13)]
