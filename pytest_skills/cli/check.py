"""`pytest-skills check`."""

import argparse
import json
import sys
from pathlib import Path

from pytest_skills.base.errors import SkillsError
from pytest_skills.checks.api import check_change
from pytest_skills.checks.plan import Plan
from pytest_skills.checks.report import Report
from pytest_skills.checks.run import Targets, read_request
from pytest_skills.checks.settings import Settings
from pytest_skills.cli.arguments import check_settings
from pytest_skills.cli.termination import cleaning_up_when_terminated
from pytest_skills.report import console, github_actions, text
from pytest_skills.report.as_json import json_report
from pytest_skills.report.destination import check_page_path
from pytest_skills.report.lines import paragraphs


def run(options: argparse.Namespace) -> int:
    if options.html:
        check_page_path("--html", options.html)
    targets = Targets.of(options.what, options.artifact or [])
    request, notes = read_request(targets.folders, check_settings(options))
    request.wants_details = bool(options.html)
    request.wants_digests |= options.json
    # A stored report of the first release is compared by those codes.
    request.wants_every_code = options.json or request.since.endswith(".json")
    with cleaning_up_when_terminated():
        report = check_change(
            targets, request, notes, console.progress, ask_real if options.real else None
        )
    settings, in_full = request.settings, options.verbose
    if options.html:
        write_page(options.html, report, settings)
    if options.json:
        print(json.dumps(json_report(report), indent=2))
    else:
        parts = [
            text.failures(report, settings, in_full=in_full),
            text.warnings(report, settings, in_full=in_full),
            text.summary(report, console.width(), in_full=in_full),
        ]
        console.show(paragraphs(parts))
    if github_actions.is_active():
        # GitHub reads commands from either stream, and standard output may be the JSON.
        for annotation in github_actions.annotations(report, settings):
            print(annotation, file=sys.stderr if options.json else sys.stdout)
        try:
            github_actions.write_job_summary(report, settings)
        except OSError as error:
            raise SkillsError(f"the job summary could not be written: {error}") from None
    return report.exit_code


def ask_real(plan: Plan) -> Report:
    from pytest_skills.checks.real_check import check_real

    return check_real(plan.real_scans(), plan.request, console.progress)


def write_page(path: Path, report: Report, settings: Settings) -> None:
    from pytest_skills.report import page

    try:
        page.write(path, report, settings)
    except OSError as error:
        raise SkillsError(f"the page could not be written: {error}") from None
