"""`pytest-skills list` and `pytest-skills why`."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from pytest_skills.base.errors import unknown
from pytest_skills.base.text import printable
from pytest_skills.cli.arguments import given_settings
from pytest_skills.cli.viewpoint import viewpoint_of
from pytest_skills.engine.explain import Explainer, Explanation, as_report
from pytest_skills.engine.run import read_options, temporary_folders
from pytest_skills.report import console, explanations
from pytest_skills.report.as_json import json_report
from pytest_skills.report.lines import Line, paragraphs


def run(arguments: argparse.Namespace) -> int:
    viewpoint = viewpoint_of(arguments, arguments.path)
    options, notes = read_options([Path(viewpoint.start)], given_settings(arguments))
    for note in notes:
        console.note(f"warning: {note}")
    is_why = arguments.command == "why"
    with temporary_folders() as new_folder:
        explainer = Explainer(options, viewpoint, new_folder, everyone=is_why)
        skills = explainer.matching(arguments.name) if is_why else explainer.skills
        explained = list(map(explainer.explain, skills))
        real = explainer.ask_real(skills, console.progress) if arguments.real else None
    if arguments.json:
        report = as_report(explained)
        report.findings += real.findings if real else []
        data = json_report(report)
        for skill, each in zip(data["skills"], explained, strict=True) if is_why else ():
            verdicts = {name: explanations.verdict(r) for name, r in each.by_client().items()}
            skill["verdicts"] = {name: asdict(verdict) for name, verdict in verdicts.items()}
        print(json.dumps(data, indent=2 if is_why else None))
    else:
        lines = _why(explainer, explained, arguments.name) if is_why else _list(explained)
        console.show(paragraphs([lines, explanations.real_answers(real) if real else []]))
    return 1 if (is_why and not skills) or (real and real.exit_code) else 0


def _list(explained: list[Explanation]) -> list[Line]:
    return explanations.listing(explained, console.width())


def _why(explainer: Explainer, explained: list[Explanation], asked: str) -> list[Line]:
    if explained:
        return paragraphs(map(explanations.why, explained))
    names = {skill.name for skill in explainer.skills}
    problem = unknown("skill", asked, names) if names else "there is no skill here"
    hint = "" if explainer.viewpoint.home else " (a personal skill needs --home)"
    return [Line(printable(f"no-such-skill: {problem[:300]}{hint}"))]
