"""`pytest-skills fix`."""

import argparse
import time

from pytest_skills.base.errors import SkillsError
from pytest_skills.checks.run import read_request
from pytest_skills.cli.arguments import check_settings
from pytest_skills.cli.termination import cleaning_up_when_terminated
from pytest_skills.fixing.applying import apply
from pytest_skills.fixing.proving import propose
from pytest_skills.report import console
from pytest_skills.report.proposal import describe_proposal


def run(options: argparse.Namespace) -> int:
    if not options.path.is_dir():
        raise SkillsError(f"{options.path} is not a folder")
    folder, started = options.path.resolve(), time.time_ns()
    request, notes = read_request([folder], check_settings(options))
    request.wants_every_code = request.since.endswith(".json")
    request.readings = {}
    for note in notes:
        console.note(note)
    with cleaning_up_when_terminated():
        proposal = propose(folder, request, console.progress)
        left = proposal.after if options.apply else proposal.before
        if request.since:
            from pytest_skills.checks.sides import Side, Sides
            from pytest_skills.checks.since import judged_since

            old = Sides([folder], request, console.progress).prepare(request.since)()
            left = judged_since(old, Side("", left), request)
            proposal.after = left if options.apply else proposal.after
        if options.apply and proposal.replacements:
            apply(proposal.top, proposal.replacements, started)
    settings = request.settings
    console.show(
        describe_proposal(proposal, settings, is_applied=options.apply, in_full=options.verbose)
    )
    return left.exit_code
