"""`pytest-skills diff`."""

import argparse
import json
from dataclasses import replace
from pathlib import Path

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.text import printable
from pytest_skills.checks.changes import changes_between
from pytest_skills.checks.client_versions import side_for
from pytest_skills.checks.report import EXIT_COULD_NOT_CHECK, EXIT_LOST, Report
from pytest_skills.checks.run import read_request
from pytest_skills.checks.sides import Side, Sides
from pytest_skills.cli.arguments import shared_settings
from pytest_skills.cli.check import ask_real, write_page
from pytest_skills.cli.termination import cleaning_up_when_terminated
from pytest_skills.report import changes, console, text
from pytest_skills.report.as_json import json_report
from pytest_skills.report.destination import check_page_path
from pytest_skills.report.lines import Line, paragraphs


def run(options: argparse.Namespace) -> int:
    if options.html:
        check_page_path("--html", options.html)
    folders = [Path().resolve()]
    request, _ = read_request(folders, shared_settings(options))
    request.wants_details, request.wants_digests = bool(options.html), options.json
    with cleaning_up_when_terminated():
        old, new = _both(options, Sides(folders, request, console.progress))
    report = replace(new.report, changes=changes_between(old, new), since=old.name)
    unknown = [
        replace(finding, effect=f"{finding.effect} in {side.name}".lstrip())
        for side in (old, new)
        for finding in side.report.findings
        if finding.code == "could-not-check" and finding.level == "fail"
    ]
    if options.html:
        write_page(options.html, report, request.settings)
    if options.json:
        print(json.dumps(json_report(report), indent=2))
    else:
        _, *lines = changes.section(replace(report, findings=[]), in_full=options.verbose)
        if unknown and not report.changes:
            lines = [Line("  no difference in what could be checked")]
        heading = Line(printable(f"from {old.name} to {new.name}:"), "heading")
        doubts = text.failures(Report(findings=unknown), request.settings, in_full=options.verbose)
        console.show(paragraphs([[heading, *lines], doubts]))
    if any(change.kind == "lost" for change in report.changes):
        return EXIT_LOST
    return EXIT_COULD_NOT_CHECK if unknown else 0


def _both(options: argparse.Namespace, sides: Sides) -> tuple[Side, Side]:
    if options.old is not None and not (options.earlier or options.later):
        sides = sides._replace(also=ask_real if options.real else None)
        old = sides.prepare(options.old)
        new = sides.working_tree if options.new is None else sides.prepare(options.new)
        return old(), new()
    if options.old is not None or options.client or not (options.earlier and options.later):
        raise SkillsError("give either OLD [NEW], or --from=CLIENT@A and --to=CLIENT@B alone")
    if options.earlier.partition("@")[0] != options.later.partition("@")[0]:
        raise SkillsError("--from and --to take two versions of one client")
    earlier, later = (
        side_for(each, sides, is_real=options.real) for each in (options.earlier, options.later)
    )
    return earlier, later
