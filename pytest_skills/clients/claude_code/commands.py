"""Command files, which Claude Code lists beside skills."""

from pytest_skills.base.paths import basename, parent
from pytest_skills.clients.claude_code.folders import Root
from pytest_skills.clients.claude_code.reader import read_skills
from pytest_skills.clients.claude_code.settings import is_bare
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate

ADDED_COMMANDS = "2.1.169"
PLUGIN_NODE_MODULES_SKIPPED = "2.1.337"
NODE_MODULES_SKIPPED = "2.1.353"


def search(scan: Scan, root: Root) -> list[Candidate]:
    too_early = root.source == "added" and not scan.client.since(ADDED_COMMANDS)
    if too_early or "commands" not in root.gives or is_bare(scan):
        return []
    commands = search_folder(scan, f"{root.config}/commands")
    for command in commands:
        # A command has no label, and is never held back.
        fields = {key: value for key, value in command.header.fields.items() if key != "paths"}
        command.header = command.header._replace(name=None, fields=fields)
    return commands


def search_folder(scan: Scan, top: str, *, in_plugin: bool = False) -> list[Candidate]:
    """`git/push.md` is `git:push`. A folder holding a SKILL.md is one command."""
    disk = scan.disk
    boundary = PLUGIN_NODE_MODULES_SKIPPED if in_plugin else NODE_MODULES_SKIPPED
    skipped = ("node_modules",) if scan.client.since(boundary) else ()
    files = []
    entered = set()
    folders = [top]
    while folders:
        folder = folders.pop()
        names = disk.listing(folder)
        if not names or disk.resolve(folder) in entered:
            continue
        entered.add(disk.resolve(folder))
        whole = [name for name in names if name.lower() == "skill.md" and name.endswith(".md")]
        chosen = whole[:1] or names
        files += [f"{folder}/{name}" for name in chosen if name.endswith(".md")]
        if not (in_plugin and whole):
            folders += [f for f in reversed(disk.subfolders(folder)) if basename(f) not in skipped]
    commands = read_skills(scan, [scan.candidate(file) for file in files if disk.is_file(file)])
    for command in commands:
        is_whole = basename(command.path).lower() == "skill.md"
        stem = parent(command.path) if is_whole else command.path.removesuffix(".md")
        command.name = stem[len(top) + 1 :].replace("/", ":") or "commands"
    return commands
