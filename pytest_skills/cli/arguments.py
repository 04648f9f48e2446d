"""The command's arguments."""

import argparse
from pathlib import Path

from pytest_skills.settings.values import OPTIONS, given_by_options

_SIDE = "a git revision, a stored JSON report, a folder, an archive or a published package"


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"pytest-skills {version('pytest-skills')}")
        parser.exit()


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="pytest-skills", description="Prove that Agent Skills reach their agents."
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version")
    commands = parser.add_subparsers(dest="command", required=True)
    check = commands.add_parser("check", help="fail if a skill does not reach its clients")
    listing = commands.add_parser("list", help="show who gets what, packing nothing")
    why = commands.add_parser("why", help="give each client's verdict on one skill, and the fix")
    why.add_argument("name", metavar="NAME", help="a skill's name or folder")
    fix = commands.add_parser("fix", help="print the edits that mend what fails, proved on a copy")
    accept = commands.add_parser(
        "accept", help="record who gets which skill in expected-skills.txt, with today's findings"
    )
    accept.add_argument(
        "path", nargs="?", type=Path, default=Path(), metavar="PATH", help="a folder"
    )
    diff = commands.add_parser("diff", help="show what each client gains and loses")
    for command in (check, listing, why, fix, accept, diff):
        _add_settings(
            command, is_grading=command in (check, fix, accept), compares=command is not accept
        )
        command.add_argument(
            "-v",
            "--verbose",
            action="store_true",
            help="show every skill and warning, and the tables",
        )
    for command in (check, listing, why, diff):
        command.add_argument("--json", action="store_true", help="print JSON")
        command.add_argument("--real", action="store_true", help="also ask the real programs")
    for command in (check, diff):
        command.add_argument("--html", type=Path, metavar="FILE", help="write the report as a page")
        command.add_argument(
            "--sarif", type=Path, metavar="FILE", help="write the findings as SARIF"
        )
    _add_check(check)
    fix.add_argument("path", nargs="?", type=Path, default=Path(), metavar="PATH", help="a folder")
    fix.add_argument("--apply", action="store_true", help="make the edits")
    fix.add_argument(
        "--all", action="store_true", help="also add the skills that a delivery leaves out"
    )
    _add_diff(diff)
    for command in (listing, why):
        _add_viewpoint(command)
    clients = commands.add_parser("clients", help="list the clients, or install real ones")
    install = clients.add_subparsers(dest="action").add_parser(
        "install", help="fetch real programs, for --real, --skills-real and --skills-record"
    )
    install.add_argument("names", nargs="+", metavar="NAME[@VERSION]", help="a client or a route")
    install.add_argument("--from", dest="given", type=Path, metavar="PATH", help="your copy of gh")
    # Options may stand between arguments, which argparse allows only below a subcommand.
    name = arguments[0] if arguments else ""
    if name in commands.choices and name != "clients":
        named = argparse.Namespace(command=name)
        options: argparse.Namespace = commands.choices[name].parse_intermixed_args(
            arguments[1:], named
        )
        return options
    return parser.parse_args(arguments)


def given_settings(options: argparse.Namespace) -> dict[str, object]:
    """Return the settings that the command's options give, by name."""
    return given_by_options(vars(options))


def _add_settings(command: argparse.ArgumentParser, *, is_grading: bool, compares: bool) -> None:
    for option, setting in OPTIONS.items():
        if (is_grading or not setting.about.is_for_grading) and (compares or option != "since"):
            command.add_argument(f"--{option}", **setting.argparse_keywords())


def _add_check(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    kinds = "a folder, an archive, npm:NAME[@VERSION] or pypi:NAME[==VERSION]"
    add("what", nargs="*", metavar="WHAT", help=f"{kinds}; this folder by default")
    add("--artifact", action="append", type=Path, metavar="FILE", help="the same as an archive")
    add("--home", action="store_true", help="check your own set-up in place of a repository")
    add("--home-dir", type=Path, metavar="DIR", help="the same, with this folder as the home")


def _add_diff(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("old", nargs="?", metavar="OLD", help=_SIDE)
    add("new", nargs="?", metavar="NEW", help="the same; the working tree by default")
    add("--from", dest="earlier", metavar="CLIENT@A", help="compare two versions of a client")
    add("--to", dest="later", metavar="CLIENT@B", help="the other; @latest needs --real")


def _add_viewpoint(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("path", nargs="?", type=Path, default=Path(), metavar="PATH", help="where clients start")
    add("--home", action="store_true", help="also read your real home folder and environment")
    add("--home-dir", type=Path, metavar="DIR", help="read this folder as the home")
    add("--add-dir", action="append", type=Path, metavar="DIR", help="as the client's own flag")
