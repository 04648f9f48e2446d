"""What a model is shown of a skill that its client loaded: its name, description and body."""

from collections.abc import Iterator

from pytest_skills.base.paths import parent
from pytest_skills.base.problem import Problem
from pytest_skills.base.records import BudgetUse, NotChecked, Report
from pytest_skills.discovery.client import ManualOnlySkill
from pytest_skills.discovery.listing import OVER_BUDGET
from pytest_skills.discovery.observation import Observation
from pytest_skills.discovery.skill import Candidate, body_of
from pytest_skills.engine.result import DeliveryResult
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.delivery import Delivery, Scope

_ASK = "ask the real program, with --real or --skills-real"


def with_remarks(skill: FoundSkill, results: list[DeliveryResult]) -> list[DeliveryResult]:
    """Return the results, each with what goes amiss between its clients and their models."""
    guarding = (
        str(answer.client)
        for result in results
        for answer, loaded in _loads(result)
        if loaded.is_manual_only and _is_meant(result, answer)
    )
    guarded = next(guarding, None)
    return [result._replace(remarks=tuple(_remarks(skill, result, guarded))) for result in results]


def record_lists(report: Report, results: list[DeliveryResult]) -> None:
    """Add each client's use of its budget, and the files that leave its answer in doubt."""
    for result in results:
        delivery = result.delivery
        for answer, _ in _loads(result) if delivery.shares_budget else ():
            assert answer.scan
            budget, client = answer.scan.budget, str(answer.client)
            sends = answer.scan.without_descriptions is None
            if budget:
                numbers = budget.needed, budget.size, budget.built_in, budget.unit
                use = BudgetUse(delivery.route, client, delivery.via, *numbers, budget.model, sends)
                report.budgets.append(use)
            elif not sends:
                report.budgets.append(
                    BudgetUse(delivery.route, client, "", 0, 0, 0, "", None, False)
                )
        for scan in (answer.scan for answer in result.answers_in_use if answer.scan):
            for file, reason in scan.caveats.items():
                why = f"that {reason}, so the answers for {scan.client} are uncertain"
                remedy = scan.remedies.get(file, _ASK)
                report.not_checked.append(NotChecked(scan.show(file), why, remedy, "file"))


def _loads(result: DeliveryResult) -> Iterator[tuple[Observation, Candidate]]:
    for answer in result.answers_in_use if result.delivery.shows_model_list else ():
        if answer.is_fine and (loaded := answer.loaded):
            yield answer, loaded


def _is_meant(result: DeliveryResult, answer: Observation) -> bool:
    return result.is_target(answer.client) and not result.delivery.is_assumed


def _remarks(
    skill: FoundSkill, result: DeliveryResult, guarded: str | None
) -> Iterator[Observation]:
    """`guarded` names a target for which the skill is manual-only."""
    for answer, loaded in _loads(result):
        if result.delivery.shares_budget:
            yield from _over_budget(answer, loaded, result.delivery)
        if _is_meant(result, answer):
            if guarded and not (loaded.is_manual_only or loaded.unoffered):
                yield _unguarded(answer, guarded, skill, result.delivery)
            yield from _body_cut(answer, skill)


def _over_budget(
    answer: Observation, loaded: Candidate, delivery: Delivery
) -> Iterator[Observation]:
    problem = loaded.unoffered or loaded.undescribed
    if problem is None or problem.code != OVER_BUDGET:
        return
    if loaded.unoffered:
        effect = f"is dropped from the list for {answer.client}'s model"
    elif loaded.offered_description:
        effect = f"has its description cut short for {answer.client}'s model"
    else:
        effect = f"has no description in the list for {answer.client}'s model"
    if delivery.scope is not Scope.LOCAL:
        fix = f"{problem.fix} (a setting helps only the user who makes it)"
        problem = problem._replace(fix=fix)
    yield answer._replace(problem=problem, step="shown", effect=effect)


def _unguarded(
    answer: Observation, guarded: str, skill: FoundSkill, delivery: Delivery
) -> Observation:
    client = answer.client
    assert client
    cause = f"it is manual-only for {guarded}, by a switch that {client} does not heed"
    fix = client.how_to_guard or (
        f"{client} has no such switch: keep it out of the folders it reads;"
        f" if its model may use it, add guard-lost:{skill.spellings[0]} to skills_ignore"
    )
    start = skill.in_client_folders[0].base if delivery.scope is Scope.LOCAL else None
    # Each copy needs the switch, or the copies would differ.
    copies = (
        ManualOnlySkill(skill.name, skill.disk.resolve(key), parent(key), start, skill.disk)
        for key in skill.keys
    )
    edits = filter(None, map(client.guard, copies)) if client.guard else ()
    problem = Problem("guard-lost", cause, fix, edits=tuple(dict.fromkeys(edits)))
    return answer._replace(problem=problem, step="shown", effect=f"is offered to {client}'s model")


def _body_cut(answer: Observation, skill: FoundSkill) -> Iterator[Observation]:
    client = answer.client
    limit = client.body_limit if client else None
    if limit is None or len(skill.disk.content(skill.file) or b"") <= limit:
        return
    if (length := len(body_of(skill.disk.text(skill.file) or ""))) > limit:
        cause = f"its body has {length:,} characters, and {client} sends about {limit:,}"
        problem = Problem("body-cut", cause, "move the details into files that the skill refers to")
        effect = f"reaches {client}'s model cut short"
        yield answer._replace(problem=problem, step="shown", effect=effect)
