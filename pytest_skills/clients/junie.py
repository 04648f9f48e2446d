"""Junie, by JetBrains. A project's skill wins over a personal one."""

from pytest_skills.clients.declared import by_manual, read_folders, up_to_root
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan

FOLDERS = (".junie/skills", ".agents/skills", "~/.junie/skills", "~/.agents/skills")


def discover(scan: Scan) -> None:
    scan.load(scan.first_wins(read_folders(scan, FOLDERS, up_to_root(scan)[-1:])))


CLIENT = Client("junie", discover, FOLDERS[0], evidence=by_manual("Junie"), owns=(".junie",))
