"""Ask git about a repository, with none of the user's set-up and no program that it names."""

import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from typing import IO

from pytest_skills.base import limits, process

_SETTINGS = {
    "core.excludesFile": "",
    "core.attributesFile": "",
    "core.fsmonitor": "false",
    "core.hooksPath": os.devnull,
    "log.showSignature": "false",
    "safe.directory": "*",
}
_VARIABLES = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_ATTR_NOSYSTEM": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    # A partial clone would fetch what it lacks, through a program of its own choice.
    "GIT_ALLOW_PROTOCOL": "",
}
_RUN_NO_FILTER = ("check-ignore", "config", "ls-tree", "merge-base", "rev-parse", "update-ref")
_LISTING_OPTIONS = ("-z", "-t", "--others", "--ignored", "--exclude", "--directory", "--stage")


def output(folder: str, *arguments: str, ceiling: str = "", launcher: Sequence[str] = ()) -> str:
    """What the command prints in `folder`, or "" if git is absent or fails.

    Git looks for the repository no further up than just below `ceiling`. `launcher` goes
    before the command.
    """
    return _run(folder, arguments, ceiling, launcher) or ""


def succeeds(folder: str, *arguments: str) -> bool:
    return _run(folder, arguments, "", ()) is not None


def _run(
    folder: str,
    arguments: Sequence[str],
    ceiling: str,
    launcher: Sequence[str],
    stdin: IO[bytes] | None = None,
) -> str | None:
    program = shutil.which("git")
    if program is None:
        return None
    settings = _SETTINGS | (_filters_off(folder, launcher) if _may_filter(*arguments) else {})
    ours = process.environment()
    env = {name: value for name, value in ours.items() if not name.startswith("GIT_")}
    options = [word for key, value in settings.items() for word in ("-c", f"{key}={value}")]
    if arguments[0] in ("diff", "log", "show"):
        arguments = (arguments[0], "--no-ext-diff", "--no-textconv", *arguments[1:])
    try:
        finished = process.run(
            [*launcher, program, *options, *arguments],
            cwd=folder,
            seconds=limits.GIT_SECONDS,
            env=env | _VARIABLES | {"GIT_CEILING_DIRECTORIES": ceiling},
            stdin=stdin,
            prints_paths="-z" in arguments or arguments[0] == "rev-parse",
        )
    except (OSError, ValueError):
        return None
    return finished.stdout if finished.status == 0 else None


def paths(folder: str, *options: str) -> list[str]:
    """What `git ls-files` lists in `folder`."""
    return output(folder, "ls-files", "-z", *options).split("\0")[:-1]


def ignore_rule(folder: str, path: str) -> tuple[str, int, str] | None:
    """Return the file, line and pattern that ignore `path`. The file is named from git's top."""
    # Git quotes an unusual name unless it is given -z, which it takes only with --stdin.
    arguments = ("check-ignore", "--verbose", "--no-index", "-z", "--stdin")
    with tempfile.TemporaryFile() as asked:
        asked.write(os.fsencode(path) + b"\0")
        asked.seek(0)
        fields = (_run(folder, arguments, "", (), asked) or "").split("\0")
    return (fields[0], int(fields[1]), fields[2]) if len(fields) > 3 else None


def _may_filter(command: str, *arguments: str) -> bool:
    """Whether git may pass a file's content through a filter. Ruling it out saves a call."""
    if command == "ls-files":
        return any(each[:1] == "-" and not each.startswith(_LISTING_OPTIONS) for each in arguments)
    return command not in _RUN_NO_FILTER


def _filters_off(folder: str, launcher: Sequence[str]) -> dict[str, str]:
    keys = output(
        folder, "config", "-z", "--name-only", "--get-regexp", r"^filter\.", launcher=launcher
    )
    return dict.fromkeys(keys.split("\0")[:-1], "")


def is_on_github_under(repository: str, owner: str) -> bool:
    """Whether one of its remotes is a repository of that owner."""
    remotes = output(repository, "config", "--get-regexp", r"^remote\..*\.url$")
    return bool(re.search(rf"(?i)[/@]github\.com[:/]{re.escape(owner)}/", remotes))


def owner(repository: str) -> str | None:
    """The user or organisation in the address of its origin."""
    address = output(repository, "config", "--get", "remote.origin.url").strip()
    found = re.fullmatch(r"(?:\w+://[^/]+/|[^/]+@[^/]+:)([\w.-]+)/[^/]+/?", address)
    return found[1] if found else None
