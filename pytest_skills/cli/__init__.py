"""The `pytest-skills` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.text import quoted_lines


def main(argv: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if options.command == "clients":
            from pytest_skills.cli import clients

            return clients.install(options.names) if options.action else clients.show()
        from pytest_skills.cli import skills
        from pytest_skills.cli.survey import Survey

        is_why = options.command == "why"
        survey = Survey(options.path, options.client or [], with_home=options.home, everyone=is_why)
        if is_why:
            return skills.why(survey, options.name, as_json=options.json)
        return skills.show(survey, as_json=options.json)
    except SkillsError as error:
        print(f"pytest-skills: {quoted_lines(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # As after `| head`. Without this, the flush at exit complains too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pytest-skills", description="See which clients find which Agent Skills, and why."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    listing = commands.add_parser("list", help="show who sees what")
    why = commands.add_parser("why", help="give every client's verdict on one skill, and the fix")
    why.add_argument("name", metavar="NAME", help="a skill's name or folder")
    for command in (listing, why):
        add = command.add_argument
        add(
            "path", nargs="?", type=Path, default=Path(), metavar="PATH", help="where clients start"
        )
        add("--client", action="append", metavar="A,B", help="only these, as NAME or NAME@VERSION")
        add("--json", action="store_true", help="print JSON")
        add("--home", action="store_true", help="also read your real home folder and environment")
    clients = commands.add_parser("clients", help="list the clients, or install real ones")
    install = clients.add_subparsers(dest="action").add_parser(
        "install", help="fetch real clients, for --skills-real and --skills-record"
    )
    install.add_argument("names", nargs="+", metavar="NAME[@VERSION]")
    return parser
