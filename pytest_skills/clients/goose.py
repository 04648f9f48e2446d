"""Goose. Its project is the folder that it is started in. Plugins are not simulated."""

from pytest_skills.clients.declared import by_manual, read_folders
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan

FOLDERS = (
    *(".agents/skills", ".goose/skills", ".claude/skills"),
    *("~/.agents/skills", "~/.config/goose/skills", "~/.config/agents/skills", "~/.claude/skills"),
)


def discover(scan: Scan) -> None:
    scan.load(scan.first_wins(read_folders(scan, FOLDERS, [scan.place.cwd])))


CLIENT = Client(
    "goose",
    discover,
    FOLDERS[0],
    evidence=by_manual("Goose"),
    owns=(".goose",),
    settings_files=(".goosehints",),
)
