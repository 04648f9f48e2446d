"""Amp. Most personal skills win over a project's. Claude Code's plugins are not simulated."""

from pytest_skills.clients.declared import by_manual, read_folders, up_to_root
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan

FOLDERS = (
    *("~/.config/agents/skills", "~/.agents/skills", "~/.config/amp/skills"),
    *(".agents/skills", ".claude/skills", "~/.claude/skills"),
)
DEPTH = 5


def discover(scan: Scan) -> None:
    bases = up_to_root(scan)
    for folder in (f"{scan.place.home}/.config/amp", *(f"{base}/.amp" for base in bases)):
        for file in (f"{folder}/settings.json", f"{folder}/settings.jsonc"):
            if '"amp.skills.' in (scan.disk.text(file) or ""):
                scan.caveat(file, "has an amp.skills setting, which is not simulated")
    scan.load(scan.first_wins(read_folders(scan, FOLDERS, bases, DEPTH)))


CLIENT = Client("amp", discover, ".agents/skills", evidence=by_manual("Amp"), owns=(".amp",))
