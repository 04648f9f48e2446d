"""Antigravity, by Google. No folder in a project is named after it, so it owns none."""

from pytest_skills.clients.declared import (
    by_manual,
    read_folders,
    read_with_optional_name,
    up_to_root,
    without_stated_winner,
)
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan

# The second of each pair is the one that earlier releases gave.
FOLDERS = (
    *(".agents/skills", ".agent/skills"),
    *("~/.gemini/config/skills", "~/.gemini/antigravity/skills"),
    # Its command line reads this one, and its editor does not.
    "~/.gemini/antigravity-cli/skills",
)


def discover(scan: Scan) -> None:
    skills = read_folders(scan, FOLDERS, up_to_root(scan)[-1:], reader=read_with_optional_name)
    scan.load(without_stated_winner(scan, skills))


CLIENT = Client("antigravity", discover, FOLDERS[0], evidence=by_manual("Antigravity"))
