"""`pytest-skills accept`."""

import argparse
import os

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.files import write_whole
from pytest_skills.base.paths import posix
from pytest_skills.base.records import Report
from pytest_skills.cli.arguments import given_settings
from pytest_skills.cli.termination import cleaning_up_when_terminated
from pytest_skills.compare.expected import Expected, changed_lines
from pytest_skills.engine.run import read_options, run_checks
from pytest_skills.expectations.expected_file import (
    NAME,
    ExpectedFile,
    find_expected,
    read_expected,
)
from pytest_skills.expectations.state import can_be_accepted
from pytest_skills.report import console
from pytest_skills.report.acceptance import Acceptance, describe_acceptance


def run(arguments: argparse.Namespace) -> int:
    if not arguments.path.is_dir():
        raise SkillsError(f"{arguments.path} is not a folder")
    folder = arguments.path.resolve()
    options, notes = read_options([folder], given_settings(arguments))
    options.wants_every_code, options.grades_unfollowed = False, True
    path = find_expected(folder)
    file = read_expected(path, mends_conflicts=True) if path else ExpectedFile(folder / NAME)
    expected = Expected(file, [folder], options, has_artifacts=False)
    with cleaning_up_when_terminated():
        report = expected.mark_known(run_checks([folder], [], options, notes, console.progress))
    left = Report(findings=[f for f in report.findings if not can_be_accepted(f)], notes=notes)
    state = expected.accepted(report)
    text = file.text_for(state)
    shown = posix(os.path.relpath(file.path))
    # A run that found nothing to record leaves no empty file behind.
    is_written = (
        path.read_text("utf-8-sig") != text if path else bool(state.arrivals or state.faults)
    )
    if is_written:
        try:
            write_whole(file.path, text.encode())
        except OSError as error:
            raise SkillsError(f"{shown} could not be written: {error.strerror}") from None
    kept = {*state.arrivals, *state.faults}
    acceptance = Acceptance(
        shown,
        is_written,
        [f for f in report.findings if f.fails and can_be_accepted(f) and state.knows(f)],
        changed_lines(file.state, state),
        [c for key in file.numbers if key not in kept for c in file.comments_of(key)],
        left,
    )
    console.show(describe_acceptance(acceptance, options.settings, in_full=arguments.verbose))
    return left.exit_code
