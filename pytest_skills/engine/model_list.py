"""What a model is shown of a skill that its client loaded: its name, description and body."""

from collections.abc import Iterator

from pytest_skills.base.paths import parent
from pytest_skills.base.problem import Problem
from pytest_skills.base.records import BudgetUse, NotChecked, Report
from pytest_skills.discovery.client import ManualOnlySkill
from pytest_skills.discovery.listing import OVER_BUDGET
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate, body_of
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes import copy, project
from pytest_skills.routes.model import ClientResult, Journey


def add_remarks(skill: FoundSkill, journeys: list[Journey]) -> None:
    """Give each journey what goes amiss between its clients and their models."""
    loads = list(_loads(journeys))
    targets = [each for each in loads if each[1].is_target and not each[0].is_trial]
    guarded = [str(result.client) for _, result, _, loaded in targets if loaded.is_manual_only]
    for journey, result, _, loaded in loads:
        # Copied alone, it is in no list that could be full.
        if journey.route != copy.NAME:
            journey.remarks += _over_budget(result, loaded, journey)
    for journey, result, _, loaded in targets:
        if guarded and not (loaded.is_manual_only or loaded.unoffered):
            journey.remarks.append(_unguarded(result, guarded[0], skill, journey))
        journey.remarks += _body_cut(result, skill)


def record_lists(report: Report, journeys: list[Journey]) -> None:
    """Each client's use of its budget, and the files that leave its answer in doubt."""
    for journey, result, scan, _ in _loads(journeys):
        budget, client = scan.budget, str(result.client)
        if journey.route != copy.NAME and budget:
            together = f"in {journey.installed_as}" if journey.installed_as else journey.via
            sends = scan.without_descriptions is None
            numbers = budget.needed, budget.size, budget.built_in, budget.unit
            use = BudgetUse(journey.route, client, together, *numbers, budget.model, sends)
            report.budgets.append(use)
        elif journey.route != copy.NAME and scan.without_descriptions:
            report.budgets.append(BudgetUse(journey.route, client, "", 0, 0, 0, "", None, False))
    for result in (each for journey in journeys for each in journey.results if each.in_use):
        for file, reason in result.scan.caveats.items() if result.scan else ():
            assert result.scan
            why = f"that {reason}, so the answers for {result.client} are uncertain"
            remedy = "ask the real program, with --real or --skills-real"
            report.not_checked.append(NotChecked(result.scan.show(file), why, remedy, "file"))


def _loads(journeys: list[Journey]) -> Iterator[tuple[Journey, ClientResult, Scan, Candidate]]:
    for journey in journeys:
        for result in (each for each in journey.results if each.in_use and each.is_fine):
            scan, key = result.listed_in or (result.scan, result.key)
            if scan and (loaded := scan.loaded_at(key)):
                yield journey, result, scan, loaded


def _over_budget(
    result: ClientResult, loaded: Candidate, journey: Journey
) -> Iterator[ClientResult]:
    problem = loaded.unoffered or loaded.undescribed
    if problem is None or problem.code != OVER_BUDGET:
        return
    if loaded.unoffered:
        effect = f"is dropped from the list for {result.client}'s model"
    elif loaded.offered_description:
        effect = f"has its description cut short for {result.client}'s model"
    else:
        effect = f"has no description in the list for {result.client}'s model"
    if journey.route != project.NAME:
        fix = f"{problem.fix} (a setting helps only the user who makes it)"
        problem = problem._replace(fix=fix)
    yield _remark(result, problem, effect)


def _unguarded(
    result: ClientResult, guarded: str, skill: FoundSkill, journey: Journey
) -> ClientResult:
    client = result.client
    cause = f"it is manual-only for {guarded}, by a switch that {client} does not heed"
    fix = client.how_to_guard or (
        f"{client} has no such switch: keep it out of the folders it reads;"
        f" if its model may use it, add guard-lost:{skill.spellings[0]} to skills_ignore"
    )
    in_project = journey.route == project.NAME and skill.in_client_folders
    start = skill.in_client_folders[0].base if in_project else None
    # Each copy needs the switch, or the copies would differ.
    copies = (
        ManualOnlySkill(skill.name, skill.disk.resolve(key), parent(key), start, skill.disk)
        for key in skill.keys
    )
    edits = filter(None, map(client.guard, copies)) if client.guard else ()
    problem = Problem("guard-lost", cause, fix, edits=tuple(dict.fromkeys(edits)))
    return _remark(result, problem, f"is offered to {client}'s model")


def _body_cut(result: ClientResult, skill: FoundSkill) -> Iterator[ClientResult]:
    limit = result.client.body_limit
    if limit is None or len(skill.disk.content(skill.file) or b"") <= limit:
        return
    if (length := len(body_of(skill.disk.text(skill.file) or ""))) > limit:
        cause = f"its body has {length:,} characters, and {result.client} sends about {limit:,}"
        fix = "move the details into files that the skill refers to"
        problem = Problem("body-cut", cause, fix)
        yield _remark(result, problem, f"reaches {result.client}'s model cut short")


def _remark(result: ClientResult, problem: Problem, effect: str) -> ClientResult:
    return ClientResult(
        result.client,
        problem,
        "shown",
        effect,
        result.is_target,
        result.in_use,
        scan=result.scan,
        key=result.key,
        listed_in=result.listed_in,
    )
