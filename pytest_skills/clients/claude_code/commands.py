"""Command files, which Claude Code lists beside skills."""

from pytest_skills.clients.claude_code.folders import Root
from pytest_skills.clients.claude_code.reader import read_skills
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE, Candidate

ADDED_COMMANDS = "2.1.169"


def search(scan: Scan, root: Root) -> list[Candidate]:
    if root.source == "nested" or (
        root.source == "added" and not scan.client.since(ADDED_COMMANDS)
    ):
        return []
    return search_folder(scan, f"{root.config}/commands")


def search_folder(scan: Scan, top: str) -> list[Candidate]:
    """`git/push.md` is `git:push`. A folder holding a SKILL.md is one command."""
    disk = scan.disk
    files = []
    entered = set()
    folders = [top]
    while folders:
        folder = folders.pop()
        names = disk.listing(folder)
        if not names or disk.resolve(folder) in entered:
            continue
        entered.add(disk.resolve(folder))
        chosen = [SKILL_FILE] if SKILL_FILE in names else names
        files += [f"{folder}/{name}" for name in chosen if name.endswith(".md")]
        folders += reversed(disk.subfolders(folder))
    commands = read_skills(scan, [scan.candidate(file) for file in files if disk.is_file(file)])
    for command in commands:
        stem = command.path.removesuffix(f"/{SKILL_FILE}").removesuffix(".md")
        command.name = stem[len(top) + 1 :].replace("/", ":") or "commands"
    return commands
