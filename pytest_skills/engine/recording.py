"""Writing a skill's journeys into a report."""

from collections.abc import Sequence

from pytest_skills.base.codes import NOT_CHECKED, UNCHECKED_CODES
from pytest_skills.base.problem import Problem
from pytest_skills.base.records import PURPOSES, Covered, NotChecked, Outcome, Report, SkillRecord
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.listing import OVER_BUDGET
from pytest_skills.engine.grade import grade
from pytest_skills.repository.samples import REMEDIES
from pytest_skills.repository.skill import FoundSkill, Subject
from pytest_skills.routes.model import ClientResult, Defect, Journey
from pytest_skills.settings.options import CheckOptions

LEFT_OUT = "not-in-artifact"
FILE_LEFT_OUT = "file-not-in-artifact"


def record(
    report: Report,
    skill: FoundSkill,
    journeys: list[Journey],
    copied: Sequence[Journey] = (),
    *,
    in_detail: bool = False,
) -> None:
    """`copied` gives a code to the agents that none of the skill's journeys leads to."""
    found = {journey.purpose for journey in journeys}
    purposes = [each for each in PURPOSES if each in found] or ["collection"]
    codes = codes_by_client(copied) | codes_by_client(journeys)
    report.skills.append(SkillRecord(skill.name, skill.path, purposes, codes))
    record_outcomes(report, skill, journeys, in_detail=in_detail)
    report.plugins += (each for journey in journeys for each in journey.plugins)
    if in_detail:
        report.skills[-1].description = as_authored(skill.disk, skill.file).description or ""


def record_outcomes(
    report: Report, skill: Subject, journeys: list[Journey], *, in_detail: bool = False
) -> None:
    for journey in journeys:
        # A skill that loads without a file that it needs has not arrived.
        lost = (each for each in journey.defects if each.about and not each.is_doubtful)
        codes = (e.problem.code for e in lost if e.is_loss or e.problem.code == FILE_LEFT_OUT)
        if_loaded = next(codes, "found")
        over_budget = {r.client: r for r in journey.remarks if r.code == OVER_BUDGET}
        in_use = [result for result in journey.results if result.in_use]
        for result in in_use or journey.results:
            told = over_budget.get(result.client, result) if if_loaded == "found" else result
            code = told.code if told.problem else if_loaded
            where = skill.name, skill.path, journey.route, str(result.client)
            report.outcomes.append(Outcome(*where, code, told.step, journey.via, told.is_target))
            if in_detail:
                outcome = report.outcomes[-1]
                outcome.evidence, outcome.shown = told.evidence, _shown(told)
                outcome.cause, outcome.fix = told.problem[1:3] if told.problem else ("", "")
        if any(each.code not in UNCHECKED_CODES for each in journey.results):
            report.covered.append(Covered(skill.path, journey.route, journey.artifact))
        elif journey.results and journey.results[0].code == NOT_CHECKED:
            problem = journey.results[0].problem
            assert problem
            reason = f"on the route {journey.route}, since {problem.cause}"
            report.not_checked.append(NotChecked(skill.path, reason, problem.fix))


def _shown(result: ClientResult) -> str:
    scan, key = result.listed_in or (result.scan, result.key)
    loaded = scan and scan.loaded_at(key)
    if not (loaded and result.client.knows_model_list):
        return "not checked"
    if loaded.unoffered:
        return "only when a user asks" if loaded.is_manual_only else "kept back"
    return "by name only" if loaded.undescribed else "done"


def codes_by_client(journeys: Sequence[Journey]) -> dict[str, str]:
    """One code for each client: a target's loss if there is one, else the first that it met."""
    codes: dict[str, str] = {}
    for journey in (each for each in journeys if not each.is_trial):
        for result in journey.results:
            # Nobody looks for it in that package, or nobody was asked.
            if result.step == "packed" and (result.is_excused or result.code != LEFT_OUT):
                continue
            is_loss = result.is_target and not result.is_fine
            client = str(result.client)
            if is_loss or codes.get(client, "outside-search-path") == "outside-search-path":
                codes[client] = result.code
    return codes


def passed_over(skill: FoundSkill, reason: str, purposes: list[str]) -> Report:
    return Report(
        skills=[SkillRecord(skill.name, skill.path, purposes, passed_over=True)],
        not_checked=[NotChecked(skill.path, reason, REMEDIES[reason])],
    )


def unchecked(file_name: str, problem: Problem, options: CheckOptions) -> Report:
    """For an artifact that cannot be opened or installed."""
    subject = Subject(name=file_name, path=file_name, shown=file_name)
    defect = Defect(file_name, "could not be checked", problem, artifact=file_name)
    report = grade(subject, options, str, defects=[defect])
    report.not_checked.append(NotChecked(file_name, "that could not be installed", kind="artifact"))
    return report
