"""`pytest-skills fix`."""

import argparse
import time

from pytest_skills.base.errors import SkillsError
from pytest_skills.cli.arguments import given_settings
from pytest_skills.cli.termination import cleaning_up_when_terminated
from pytest_skills.compare.baselines import Baselines
from pytest_skills.engine.run import read_options
from pytest_skills.fixing.applying import apply
from pytest_skills.fixing.proving import propose
from pytest_skills.report import console
from pytest_skills.report.proposal import describe_proposal


def run(arguments: argparse.Namespace) -> int:
    if not arguments.path.is_dir():
        raise SkillsError(f"{arguments.path} is not a folder")
    folder, started = arguments.path.resolve(), time.time_ns()
    options, notes = read_options([folder], given_settings(arguments))
    options.wants_every_code = False
    options.readings = {}
    for note in notes:
        console.note(note)
    with cleaning_up_when_terminated():
        baselines = Baselines([folder], options)
        baselines.prepare_since(console.progress)
        mark = baselines.expected.mark_known if baselines.expected else None
        proposal = propose(folder, options, console.progress, mark, adds_left_out=arguments.all)
        # The old side is checked first, so that an error there leaves the files as they are.
        baselines.since()
        if arguments.apply and proposal.replacements:
            apply(proposal.top, proposal.replacements, started)
        left = baselines.judged(proposal.after if arguments.apply else proposal.before)
        proposal.after = left if arguments.apply else proposal.after
    settings = options.settings
    console.show(
        describe_proposal(proposal, settings, is_applied=arguments.apply, in_full=arguments.verbose)
    )
    return left.exit_code
