"""How far one skill gets with one client, by one delivery."""

from typing import NamedTuple, get_args

from pytest_skills.base.codes import ARRIVING, NO_LONGER_ARRIVES, UNCHECKED_CODES
from pytest_skills.base.records import Change, Finding, Outcome, Step
from pytest_skills.report.grid import in_words
from pytest_skills.report.page.problems import Problem, problems, tone_of, worst

_STEPS: tuple[Step, ...] = get_args(Step)
# With each of these the skill itself goes on, and one step does this to a file of it.
_FILE_FAULTS = {
    "file-not-in-artifact": ("packed", "a file is missing"),
    "file-not-installed": ("installed", "a file is missing"),
    "line-ends": ("installed", "a script cannot be run"),
    "not-executable": ("installed", "a script cannot be run"),
}


class Stage(NamedTuple):
    step: str
    tone: str
    # Empty for a step that was simply passed.
    remark: str = ""


class Journey(NamedTuple):
    heading: str
    via: str
    # What a cell says of it.
    word: str
    tone: str
    codes: tuple[str, ...]
    stages: tuple[Stage, ...]
    problems: tuple[Problem, ...]
    evidence: str


def journey(outcome: Outcome, of_skill: list[Finding], vias: set[str]) -> Journey:
    """Return the outcome's journey, with each of the skill's findings that lies on it.

    `vias` are those of all the outcomes of its delivery, which two lines of a README can share.
    """
    others = vias - {outcome.via, ""}
    listed = problems(
        finding
        for finding in of_skill
        if _lies_on(finding, outcome)
        and (outcome.via in finding.effect or not any(via in finding.effect for via in others))
    )
    word = in_words(listed[0].code if listed else outcome.code)
    if listed:
        tone = listed[0].tone
    elif outcome.code in UNCHECKED_CODES:
        tone = "unsure"
    elif outcome.code in ARRIVING:
        tone, word = "ok", "if copied" if _is_copied(outcome) else word
    else:
        tone = "absent"
    if outcome.cause and not listed:
        listed = (Problem(tone, outcome.code, outcome.cause, outcome.fix, ()),)
    return Journey(
        outcome.heading or outcome.delivery or outcome.route,
        "" if outcome.via in outcome.heading else outcome.via,
        word,
        tone,
        tuple(dict.fromkeys([outcome.code, *(problem.code for problem in listed)])),
        _stages(outcome, "fail" if tone == "fail" else "warn"),
        listed,
        outcome.evidence,
    )


def lost_journey(change: Change, since: str, of_skill: list[Finding], *, fails: bool) -> Journey:
    """Return the journey that a skill made in the earlier state, and makes no longer."""
    findings = [
        finding
        for finding in of_skill
        if finding.code in (NO_LONGER_ARRIVES, "removed")
        and (finding.delivery or "") == change.delivery
    ]
    tone = "fail" if fails else worst(["absent", *map(tone_of, findings)])
    codes = tuple(dict.fromkeys([change.after, *(finding.code for finding in findings)]))
    via = f"from {change.delivery}" if change.delivery else ""
    heading = f"it arrived in {since}, and no longer does"
    return Journey(heading, via, "lost", tone, codes, (), problems(findings), "")


def _lies_on(finding: Finding, outcome: Outcome) -> bool:
    if (finding.route, finding.delivery) != (outcome.route, outcome.delivery):
        return False
    if finding.client:
        return finding.client == outcome.client
    # One about a file concerns every client that gets the skill.
    return finding.code == outcome.code or bool(finding.about and outcome.reach)


def _stages(outcome: Outcome, tone_of_fault: str) -> tuple[Stage, ...]:
    first = _STEPS.index(outcome.first_step)
    if outcome.code in ARRIVING or (outcome.reach and outcome.code in _FILE_FAULTS):
        step, remark = _FILE_FAULTS.get(outcome.code, ("", ""))
        steps = _STEPS[first:-1]
        # A delivery that lacks the step shows the fault at its first.
        at = step if step in steps or not step else steps[0]
        passed = (Stage(s, tone_of_fault, remark) if s == at else Stage(s, "ok") for s in steps)
        if outcome.shown == "done":
            return (*passed, Stage("shown", "ok"))
        if outcome.shown in ("", "not checked"):
            return (*passed, Stage("shown", "unsure", "not checked"))
        return (*passed, Stage("shown", "warn", outcome.shown))
    last = _STEPS.index(outcome.step)
    if outcome.code in UNCHECKED_CODES:
        end = Stage(outcome.step, "unsure", "not checked")
    else:
        end = Stage(
            outcome.step, tone_of_fault, in_words(outcome.code) if outcome.reach else "lost"
        )
    rest = "not checked" if outcome.reach or outcome.code in UNCHECKED_CODES else "not reached"
    return (
        *(Stage(step, "ok") for step in _STEPS[first:last]),
        end,
        *(Stage(step, "absent", rest) for step in _STEPS[last + 1 :]),
    )


def _is_copied(outcome: Outcome) -> bool:
    """Return whether the skill is only assumed to lie in the client's folder."""
    return outcome.is_assumed and outcome.first_step == "loaded" and outcome.code == "found"
