"""`pytest-skills list` and `pytest-skills why`."""

import json
import shutil
from dataclasses import asdict

from pytest_skills.base.errors import unknown
from pytest_skills.base.text import count, printable
from pytest_skills.checks.opinions import Opinion
from pytest_skills.checks.results import Result
from pytest_skills.cli.survey import Survey
from pytest_skills.discovery.verdict import Verdict
from pytest_skills.report.json_report import json_report
from pytest_skills.report.table import table


def show(survey: Survey, *, as_json: bool) -> int:
    if as_json:
        print(json.dumps(json_report(list(map(survey.result, survey.subjects)))))
        return 0
    results = [survey.result(each) for each in survey.subjects if survey.is_of_interest(each)]
    lines = table(results, shutil.get_terminal_size().columns, limit=None, judged=False)
    unshown = len(survey.subjects) - len(results)
    rest = f", and {unshown:,} in tests, examples or dependencies" if unshown else ""
    print("\n".join([*lines, f"{count(len(results), 'skill')}{rest}"]))
    return 0


def why(survey: Survey, asked: str, *, as_json: bool) -> int:
    chosen = survey.matching(asked)
    results = list(map(survey.result, chosen))
    verdicts = [{str(o.client): _verdict(o) for o in survey.opinions(each)} for each in chosen]
    if as_json:
        report = json_report(results)
        for skill, by_client in zip(report["skills"], verdicts, strict=True):
            skill["verdicts"] = {client: asdict(each) for client, each in by_client.items()}
        print(json.dumps(report, indent=2))
    elif chosen:
        print("\n\n".join(map(_explanation, results, verdicts)))
    else:
        names = {subject.name for subject in survey.subjects}
        problem = unknown("skill", asked, names) if names else "there is no skill here"
        print(printable(f"no-such-skill: {problem[:300]} (a personal skill needs --home)"))
    return 0 if chosen else 1


def _verdict(opinion: Opinion) -> Verdict:
    problem, loaded = opinion.problem, opinion.scan.loaded_at(opinion.key)
    message, fix = (
        f"line {problem.own_line}: {problem.cause}" if problem.own_line else problem.cause,
        problem.fix,
    )
    hidden = loaded and (loaded.unlisted or loaded.unoffered)
    if hidden and problem.code == "found":
        message, fix = f"{message}, but {hidden.cause}", hidden.fix
    return Verdict(problem.code, message, fix, opinion.client.cite(problem.evidence))


def _explanation(result: Result, verdicts: dict[str, Verdict]) -> str:
    lines = [f"{result.name} ({result.path})"]
    for client, verdict in verdicts.items():
        lines.append(f"  {client}: {verdict.code} ({verdict.evidence})")
        if verdict.fix:
            lines += [f"    cause: {verdict.message}", f"    fix:   {verdict.fix}"]
    return "\n".join(map(printable, lines))
