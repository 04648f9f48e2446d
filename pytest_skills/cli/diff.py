"""`pytest-skills diff`."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from pytest_skills.base.codes import LOSS_CODES
from pytest_skills.base.errors import SkillsError
from pytest_skills.base.records import EXIT_COULD_NOT_CHECK, EXIT_LOST, Reach, Report, combined
from pytest_skills.base.text import printable
from pytest_skills.cli.arguments import given_settings
from pytest_skills.cli.check import ask_real, check_destinations, write_page, write_sarif
from pytest_skills.cli.termination import cleaning_up_when_terminated
from pytest_skills.compare.client_versions import side_for
from pytest_skills.compare.sides import Side, Sides
from pytest_skills.compare.since import Since, changes_between
from pytest_skills.compare.started import Started, started_in
from pytest_skills.engine.plan import Plan
from pytest_skills.engine.run import read_options
from pytest_skills.expectations.state import client_name
from pytest_skills.report import changes, console, text
from pytest_skills.report.as_json import json_report
from pytest_skills.report.lines import Line, paragraphs
from pytest_skills.report.verdict import verdict_of_diff
from pytest_skills.routes.project import directory_of


def run(arguments: argparse.Namespace) -> int:
    check_destinations(arguments)
    folders = [Path().resolve()]
    options, _ = read_options(folders, given_settings(arguments))
    options.wants_details, options.wants_digests = bool(arguments.html), arguments.json
    with cleaning_up_when_terminated():
        old, new, started = _both(arguments, Sides(folders, options, console.progress))
    compared = changes_between(old, new, options, started)
    report = combined([new.report, compared])
    unknown = [
        replace(finding, effect=f"{finding.effect} in {side.name}".lstrip())
        for side in (old, new)
        for finding in side.report.findings
        if finding.code == "could-not-check" and finding.level == "fail"
    ]
    if arguments.html:
        from pytest_skills.report.page import Diff

        # The working tree's commit says nothing of a side that was named.
        folder = folders[0] if arguments.new is None else None
        write_page(arguments.html, report, options.settings, folder, Diff(new.name, not unknown))
    if arguments.sarif:
        judged = Since(old, options).compare(new, started, has_expected_file=False)
        # Only a loss fails a diff, and every loss does, a removed skill included.
        losses = [replace(f, level="fail") for f in judged.findings if f.code in LOSS_CODES]
        write_sarif(arguments.sarif, replace(compared, findings=[*losses, *unknown]))
    if arguments.json:
        print(json.dumps(json_report(report), indent=2))
    else:
        _, *lines = changes.section(replace(report, findings=[]), in_full=arguments.verbose)
        heading = Line(printable(f"from {old.name} to {new.name}:"), "heading")
        doubts = text.failures(
            Report(findings=unknown), options.settings, in_full=arguments.verbose
        )
        unseen = [] if unknown else text.not_checked(compared, in_full=arguments.verbose)
        said = verdict_of_diff(report, is_finished=not unknown)
        closing = Line(said, "ok" if said.startswith("Passed") else "fail", 2)
        console.show(paragraphs([[heading, *lines], doubts, unseen, [closing]]))
    if any(change.kind == "lost" for change in report.changes):
        return EXIT_LOST
    return EXIT_COULD_NOT_CHECK if unknown else 0


def _two_states(arguments: argparse.Namespace, sides: Sides) -> tuple[Side, Side, Started]:
    answers: dict[tuple[str, str], dict[str, Reach] | None] = {}

    def ask_in_old_directories(plan: Plan) -> Report:
        """Ask now, since the files of a revision are gone once it is checked."""
        for project in plan.projects[:1]:
            ask = started_in(project.repository, plan.options)
            places = {
                (directory_of(o.delivery), client_name(o.client)) for o in old.report.outcomes
            }
            answers.update({(at, client): ask(at, client) for at, client in places if at})
        return ask_real(plan) if arguments.real else Report()

    earlier = sides._replace(also=ask_real if arguments.real else None)
    later = sides._replace(also=ask_in_old_directories)
    check_old = earlier.prepare(arguments.old, from_merge_base=arguments.new is None)
    check_new = later.working_tree if arguments.new is None else later.prepare(arguments.new)
    old = check_old()
    return old, check_new(), lambda directory, client: answers.get((directory, client), {})


def _both(arguments: argparse.Namespace, sides: Sides) -> tuple[Side, Side, Started | None]:
    if arguments.old is not None and not (arguments.earlier or arguments.later):
        return _two_states(arguments, sides)
    if arguments.old is not None or arguments.client or not (arguments.earlier and arguments.later):
        raise SkillsError("give either OLD [NEW], or --from=CLIENT@A and --to=CLIENT@B alone")
    if arguments.earlier.partition("@")[0] != arguments.later.partition("@")[0]:
        raise SkillsError("--from and --to take two versions of one client")
    earlier, later = (
        side_for(each, sides, is_real=arguments.real)
        for each in (arguments.earlier, arguments.later)
    )
    return earlier, later, None
