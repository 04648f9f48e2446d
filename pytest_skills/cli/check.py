"""`pytest-skills check`."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.records import Report
from pytest_skills.cli.arguments import given_settings
from pytest_skills.cli.termination import cleaning_up_when_terminated
from pytest_skills.compare.api import check_change
from pytest_skills.engine.plan import Plan
from pytest_skills.engine.run import Inputs, read_options
from pytest_skills.report import console, github_actions, text
from pytest_skills.report.as_json import json_text
from pytest_skills.report.destination import check_page_path, check_paths, check_sarif_path
from pytest_skills.settings.values import Settings

if TYPE_CHECKING:
    from pytest_skills.report.page import Diff


def run(arguments: argparse.Namespace) -> int:
    check_destinations(arguments)
    inputs = Inputs.of(arguments.what, arguments.artifact or [])
    options, notes = read_options(inputs.folders, given_settings(arguments))
    options.wants_details = bool(arguments.html)
    options.wants_digests |= arguments.json
    options.wants_every_code = arguments.json
    with cleaning_up_when_terminated():
        report = check_change(
            inputs, options, notes, console.progress, ask_real if arguments.real else None
        )
    settings, in_full = options.settings, arguments.verbose
    if arguments.html:
        folder = None if inputs.is_only_releases else inputs.folders[0]
        write_page(arguments.html, report, settings, folder)
    if arguments.sarif:
        write_sarif(arguments.sarif, report)
    if arguments.json:
        print(json_text(report))
    else:
        console.show(text.whole(report, settings, console.width(), in_full=in_full))
    if github_actions.is_active():
        # GitHub reads commands from either stream, and standard output may be the JSON.
        stream = sys.stderr if arguments.json else sys.stdout
        github_actions.write_annotations(report, settings, stream)
        try:
            github_actions.write_job_summary(report, settings)
        except OSError as error:
            raise SkillsError(f"the job summary could not be written: {error}") from None
    return report.exit_code


def check_destinations(arguments: argparse.Namespace) -> None:
    """Refuse, before any work, a report's path at which writing would destroy something."""
    check_paths(
        [
            ("--html", arguments.html, check_page_path),
            ("--sarif", arguments.sarif, check_sarif_path),
        ]
    )


def write_sarif(path: Path, report: Report) -> None:
    from pytest_skills.report import sarif

    try:
        sarif.write(path, report)
    except OSError as error:
        raise SkillsError(f"the SARIF report could not be written: {error}") from None


def ask_real(plan: Plan) -> Report:
    from pytest_skills.engine.real_check import check_real

    return check_real(plan.real_scans(), plan.options, console.progress)


def write_page(
    path: Path, report: Report, settings: Settings, folder: Path | None, diff: "Diff | None" = None
) -> None:
    from pytest_skills.report import page

    try:
        page.write(path, report, settings, folder, diff)
    except OSError as error:
        raise SkillsError(f"the page could not be written: {error}") from None
