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
)
SYSTEM_FOLDER, OLD_SYSTEM_FOLDER = "/etc/devin/skills", "/etc/windsurf/skills"


def discover(scan: Scan) -> None:
    has_new = scan.disk.exists(scan.place.path(SYSTEM_FOLDER))
    folders = [*FOLDERS, SYSTEM_FOLDER if has_new else OLD_SYSTEM_FOLDER]
    skills = read_folders(scan, folders, up_to_root(scan)[-1:])
    scan.load(without_stated_winner(scan, skills))


CLIENT = Client(
    "windsurf",
    discover,
    FOLDERS[0],
    evidence=by_manual("Windsurf"),
    owns=(".windsurf",),
    settings_files=(".windsurfrules",),
)
