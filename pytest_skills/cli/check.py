"""`pytest-skills check`."""

import argparse
import json
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from pytest_skills.base.errors import SkillsError
from pytest_skills.checks.plan import Plan
from pytest_skills.checks.report import Report
from pytest_skills.checks.run import Targets, check_targets, read_request
from pytest_skills.cli.arguments import shared_settings
from pytest_skills.report import console, github_actions, text
from pytest_skills.report.as_json import json_report
from pytest_skills.report.lines import paragraphs


def run(options: argparse.Namespace) -> int:
    targets = Targets.of(options.what, options.artifact or [])
    given = {**shared_settings(options), "strict": options.strict}
    request, notes = read_request(targets.folders, given)
    with _cleaning_up_when_terminated():
        report = check_targets(
            targets, request, notes, console.progress, _real if options.real else None
        )
    file, in_full = request.settings.file, options.verbose
    if options.json:
        print(json.dumps(json_report(report), indent=2))
    else:
        parts = [
            text.failures(report, file, in_full=in_full),
            text.warnings(report, file, in_full=in_full),
            text.summary(report, console.width(), in_full=in_full),
        ]
        console.show(paragraphs(parts))
    if github_actions.is_active():
        # GitHub reads commands from either stream, and standard output may be the JSON.
        for annotation in github_actions.annotations(report, file):
            print(annotation, file=sys.stderr if options.json else sys.stdout)
        try:
            github_actions.write_job_summary(report, file)
        except OSError as error:
            raise SkillsError(f"the job summary could not be written: {error}") from None
    return report.exit_code


def _real(plan: Plan) -> Report:
    from pytest_skills.checks.real_check import check_real

    return check_real(plan.real_scans(), plan.request, console.progress)


@contextmanager
def _cleaning_up_when_terminated() -> Iterator[None]:
    """Turn SIGTERM into an exit that removes the run's temporary folders."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    earlier = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)
