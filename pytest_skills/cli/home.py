"""`pytest-skills check --home`."""

import argparse
import json
from pathlib import Path

from pytest_skills.base.errors import SkillsError
from pytest_skills.cli.arguments import given_settings
from pytest_skills.cli.viewpoint import viewpoint_of
from pytest_skills.engine.home.check import check_home
from pytest_skills.engine.run import read_options
from pytest_skills.report import console
from pytest_skills.report.home import home_json, home_text

_FOR_REPOSITORIES = (
    *("artifact", "html", "sarif", "real", "since", "route", "install"),
    *("ship", "require", "ignore", "windows"),
)


def run(arguments: argparse.Namespace) -> int:
    for option in _FOR_REPOSITORIES:
        if getattr(arguments, option, None):
            raise SkillsError(f"--{option} is for a repository, and cannot be used with a home")
    if len(arguments.what) > 1:
        raise SkillsError("with a home, give at most one folder, in which the agents are started")
    viewpoint = viewpoint_of(arguments, Path(*arguments.what))
    options, notes = read_options([Path(viewpoint.start)], given_settings(arguments))
    for note in notes:
        console.note(f"warning: {note}")
    if options.clients_of_option and not options.clients.named_agents:
        raise SkillsError("--client names no agent, and package consumers read no home")
    home = check_home(viewpoint, options)
    if arguments.json:
        print(json.dumps(home_json(home), indent=2))
    else:
        console.show(home_text(home, in_full=arguments.verbose))
    return home.report.exit_code
