"""Where the clients are started, and with which home, by the command's options."""

import argparse
import os
from pathlib import Path

from pytest_skills.base.errors import SkillsError
from pytest_skills.base.paths import posix
from pytest_skills.settings.options import Viewpoint


def viewpoint_of(arguments: argparse.Namespace, start: Path) -> Viewpoint:
    """Return the viewpoint of a user in `start`. Only `--home` brings the environment."""
    home = arguments.home_dir or (Path.home() if arguments.home else None)
    return Viewpoint(
        _real_folder(start),
        _real_folder(home) if home else None,
        dict(os.environ) if arguments.home else {},
        tuple(map(_real_folder, getattr(arguments, "add_dir", None) or ())),
    )


def _real_folder(path: Path) -> str:
    if not os.path.isdir(os.path.expanduser(path)):
        raise SkillsError(f"{path} is not a folder")
    return posix(os.path.realpath(os.path.expanduser(path)))
