"""The `pytest-skills` command."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.text import quoted_lines
from pytest_skills.cli.arguments import parse


def main(argv: Sequence[str] | None = None) -> int:
    options = parse(sys.argv[1:] if argv is None else list(argv))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        return _run(options)
    except SkillsError as error:
        print(f"pytest-skills: {quoted_lines(str(error))}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # As after `| head`. Without this, the flush at exit complains too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def program() -> int:
    """`main`, in a process of its own."""
    # A run keeps nearly all that it makes, so looking for garbage is mostly wasted.
    gc.set_threshold(200_000)
    status = main()
    gc.freeze()
    return status


def _run(options: argparse.Namespace) -> int:
    if options.command == "clients":
        from pytest_skills.cli import clients

        return clients.install(options.names, options.given) if options.action else clients.show()
    module = "explain" if options.command in ("list", "why") else options.command
    if module == "check" and (options.home or options.home_dir):
        module = "home"
    status: int = import_module(f"pytest_skills.cli.{module}").run(options)
    return status
