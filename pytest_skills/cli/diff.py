"""`pytest-skills diff`."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.records import EXIT_COULD_NOT_CHECK, EXIT_LOST, Report
from pytest_skills.base.text import printable
from pytest_skills.cli.arguments import given_settings
from pytest_skills.cli.check import ask_real, write_page
from pytest_skills.cli.termination import cleaning_up_when_terminated
from pytest_skills.compare.changes import changes_between
from pytest_skills.compare.client_versions import side_for
from pytest_skills.compare.sides import Side, Sides
from pytest_skills.engine.run import read_options
from pytest_skills.report import changes, console, text
from pytest_skills.report.as_json import json_report
from pytest_skills.report.destination import check_page_path
from pytest_skills.report.lines import Line, paragraphs


def run(arguments: argparse.Namespace) -> int:
    if arguments.html:
        check_page_path("--html", arguments.html)
    folders = [Path().resolve()]
    options, _ = read_options(folders, given_settings(arguments))
    options.wants_details, options.wants_digests = bool(arguments.html), arguments.json
    with cleaning_up_when_terminated():
        old, new = _both(arguments, Sides(folders, options, console.progress))
    report = replace(new.report, changes=changes_between(old, new), since=old.name)
    unknown = [
        replace(finding, effect=f"{finding.effect} in {side.name}".lstrip())
        for side in (old, new)
        for finding in side.report.findings
        if finding.code == "could-not-check" and finding.level == "fail"
    ]
    if arguments.html:
        write_page(arguments.html, report, options.settings)
    if arguments.json:
        print(json.dumps(json_report(report), indent=2))
    else:
        _, *lines = changes.section(replace(report, findings=[]), in_full=arguments.verbose)
        if unknown and not report.changes:
            lines = [Line("  no difference in what could be checked")]
        heading = Line(printable(f"from {old.name} to {new.name}:"), "heading")
        doubts = text.failures(
            Report(findings=unknown), options.settings, in_full=arguments.verbose
        )
        console.show(paragraphs([[heading, *lines], doubts]))
    if any(change.kind == "lost" for change in report.changes):
        return EXIT_LOST
    return EXIT_COULD_NOT_CHECK if unknown else 0


def _both(arguments: argparse.Namespace, sides: Sides) -> tuple[Side, Side]:
    if arguments.old is not None and not (arguments.earlier or arguments.later):
        sides = sides._replace(also=ask_real if arguments.real else None)
        old = sides.prepare(arguments.old, from_merge_base=arguments.new is None)
        new = sides.working_tree if arguments.new is None else sides.prepare(arguments.new)
        return old(), new()
    if arguments.old is not None or arguments.client or not (arguments.earlier and arguments.later):
        raise SkillsError("give either OLD [NEW], or --from=CLIENT@A and --to=CLIENT@B alone")
    if arguments.earlier.partition("@")[0] != arguments.later.partition("@")[0]:
        raise SkillsError("--from and --to take two versions of one client")
    earlier, later = (
        side_for(each, sides, is_real=arguments.real)
        for each in (arguments.earlier, arguments.later)
    )
    return earlier, later
