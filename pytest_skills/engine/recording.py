"""Writing what became of a skill into a report."""

from collections.abc import Sequence

from pytest_skills.base.codes import NOT_CHECKED, UNCHECKED_CODES
from pytest_skills.base.problem import Problem
from pytest_skills.base.records import (
    BY_NAME_ONLY,
    CUT_SHORT,
    KEPT_BACK,
    PURPOSES,
    Covered,
    NotChecked,
    Outcome,
    Reach,
    Report,
    SkillRecord,
    Step,
)
from pytest_skills.discovery.listing import OVER_BUDGET
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.engine.grade import grade
from pytest_skills.engine.result import DeliveryResult
from pytest_skills.repository.samples import REMEDIES
from pytest_skills.repository.skill import FoundSkill, Subject
from pytest_skills.routes.delivery import Delivery, Scope
from pytest_skills.settings.options import CheckOptions

_UNPACKED = ("packed", "could-not-check")


def purposes_of(found: set[str | None]) -> list[str]:
    return [purpose for purpose in PURPOSES if purpose in found] or ["collection"]


def record_outcomes(
    report: Report, skill: Subject, results: list[DeliveryResult], *, in_detail: bool = False
) -> None:
    for result in results:
        delivery, answers = result.delivery, result.answers
        # A skill that loads without a file that it needs has not arrived.
        lost = (f for f in result.faults if f.about and f.is_loss and not f.is_suspected)
        if_loaded = "found" if delivery.is_assumed else next((f.code for f in lost), "found")
        over_budget = {r.client: r for r in result.remarks if r.code == OVER_BUDGET}
        for answer in result.answers_in_use or answers:
            told = over_budget.get(answer.client, answer) if if_loaded == "found" else answer
            code = told.code if told.problem else if_loaded
            where = skill.name, skill.path, delivery.route, str(answer.client)
            how = told.step, delivery.via, result.is_target(answer.client), delivery.name
            outcome = Outcome(*where, code, *how, _reach(answer), delivery.is_assumed)
            report.outcomes.append(outcome)
            if in_detail:
                outcome.evidence, outcome.shown = told.evidence, _shown(told)
                outcome.cause, outcome.fix = told.problem[1:3] if told.problem else ("", "")
                outcome.heading, outcome.first_step = delivery.heading, _first_step(delivery)
        report.headings[delivery.route] = delivery.heading
        if delivery.kind:
            report.kinds[delivery.route] = delivery.kind
        if any(answer.code not in UNCHECKED_CODES for answer in answers):
            report.covered.append(Covered(skill.path, delivery.route, delivery.artifact))
        unasked = (answer.problem for answer in answers if answer.code == NOT_CHECKED)
        for problem in dict.fromkeys(filter(None, unasked)):
            reason = f"on the route {delivery.route}, since {problem.cause}"
            report.not_checked.append(NotChecked(skill.path, reason, problem.fix))


def _reach(answer: Observation) -> Reach:
    if loaded := answer.loaded:
        return "loaded" if loaded.unoffered else "offered"
    # The client has an identical copy in its place, or is a service that only follows rules.
    return "offered" if answer.is_fine and answer.code != "disabled" else ""


def _shown(answer: Observation) -> str:
    loaded = answer.loaded
    if not (loaded and answer.client and answer.client.knows_model_list):
        return "not checked"
    if loaded.unoffered:
        return "only when a user asks" if loaded.is_manual_only else KEPT_BACK
    if answer.scan and answer.scan.without_descriptions:
        return BY_NAME_ONLY
    if loaded.undescribed:
        return CUT_SHORT if loaded.offered_description else BY_NAME_ONLY
    return "done"


def _first_step(delivery: Delivery) -> Step:
    if delivery.needs:
        return "packed"
    is_in_place = delivery.scope in (Scope.LOCAL, Scope.FALLBACK) and delivery.fetches is None
    return "loaded" if is_in_place else "installed"


def codes_by_client(results: Sequence[DeliveryResult]) -> dict[str, str]:
    """Return one code for each client: a target's loss if it has one, else the first it met."""
    codes: dict[str, str] = {}
    for result in (result for result in results if _is_summed(result.delivery)):
        for answer in result.answers:
            if answer.code == NOT_CHECKED or (answer.step, answer.code) == _UNPACKED:
                continue
            client, is_loss = str(answer.client), not answer.is_fine
            is_first = codes.get(client, "outside-search-path") == "outside-search-path"
            if is_first or (is_loss and result.is_target(answer.client)):
                codes[client] = answer.code
    return codes


def _is_summed(delivery: Delivery) -> bool:
    return not delivery.is_assumed and delivery.scope is not Scope.EXTRA


def passed_over(skill: FoundSkill, reason: str, purposes: list[str]) -> Report:
    return Report(
        skills=[SkillRecord(skill.name, skill.path, purposes, passed_over=True)],
        not_checked=[NotChecked(skill.path, reason, REMEDIES[reason])],
    )


def unchecked(file_name: str, problem: Problem, options: CheckOptions) -> Report:
    """Return the report for an artifact that cannot be opened or installed."""
    subject = Subject(name=file_name, path=file_name, shown=file_name)
    unknown = fault("", "could not be checked", problem)._replace(artifact=file_name)
    report = grade(subject, options, str, faults=[unknown])
    report.not_checked.append(NotChecked(file_name, "that could not be installed", kind="artifact"))
    return report
