"""Windsurf, now Devin Desktop. It reads `.claude/skills` only if a user switches that on."""

from pytest_skills.clients.declared import (
    by_manual,
    read_folders,
    up_to_root,
    without_stated_winner,
)
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan

FOLDERS = (
    *(".windsurf/skills", ".devin/skills", ".agents/skills"),
    *("~/.codeium/windsurf/skills", "~/.config/devin/skills", "~/.agents/skills"),
    "/etc/windsurf/skills",
)


def discover(scan: Scan) -> None:
    skills = read_folders(scan, FOLDERS, up_to_root(scan)[-1:])
    scan.load(without_stated_winner(scan, skills))


CLIENT = Client(
    "windsurf",
    discover,
    FOLDERS[0],
    evidence=by_manual("Windsurf"),
    owns=(".windsurf",),
    settings_files=(".windsurfrules",),
)
