"""Copilot Chat in VS Code, which has a loader of its own. The start folder is the open one.

The rules are those of `computeSkillDiscoveryInfo` in `promptsServiceImpl.ts`. Its manual asks for
a name that matches the folder's, but the source takes the folder's name and drops no such skill.
"""

import re
from typing import Any

from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.declared import by_source, read_folders, up_to_root
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.client import GUARD_IN_FRONTMATTER, Client, guard_in_frontmatter
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.races import last_folder_wins
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import json_object, table
from pytest_skills.discovery.skill import Candidate, Header

FOLDERS = (
    *(".github/skills", ".claude/skills", ".agents/skills"),
    *("~/.copilot/skills", "~/.claude/skills", "~/.agents/skills"),
)
_SWITCH = "chat.useAgentSkills"
# A frontmatter that is never closed runs to the end of the file.
_FENCES = re.compile(r"---[ \t]*\n(.*?)(?:^---[ \t]*$|\Z)", re.DOTALL | re.MULTILINE)
_ENTRY = re.compile(r"^([\w-]+):(.*(?:\n+[ \t].*)*)", re.MULTILINE)


def discover(scan: Scan) -> None:
    opened = scan.place.cwd
    file = f"{opened}/.vscode/settings.json"
    settings = json_object(scan, file, comments=True, bom=True)
    locations = dict.fromkeys(FOLDERS, True) | table(settings.get("chat.agentSkillsLocations"))
    reads_parents = settings.get("chat.useCustomizationsInParentRepositories") is True
    bases = up_to_root(scan) if reads_parents else [opened]
    namesakes: dict[str, list[list[Candidate]]] = {}
    # Personal skills come first, since a project's win over them.
    for is_personal in (True, False):
        folders = [f for f, on in locations.items() if on and f.startswith("~") is is_personal]
        level: dict[str, list[Candidate]] = {}
        for skill in read_folders(scan, folders, bases, reader=_read_header):
            level.setdefault(skill.name, []).insert(0, skill)
        for name, skills in level.items():
            namesakes.setdefault(name, []).append(skills)
    outcome = "the winner depends on the release and on the order of a user's settings"
    winners = [last_folder_wins(scan, levels, outcome) for levels in namesakes.values()]
    if settings.get(_SWITCH) is False:
        setting = Setting(scan, file, (_SWITCH,))
        problem = setting.problem("disabled", f"{_SWITCH} is false in {setting}", "remove that key")
        for skill in winners:
            scan.drop(skill, problem)
        return
    for skill in winners:
        _apply_switches(skill)
    scan.load(winners)


def _read_header(data: bytes) -> Header:
    """Return a header without a name. No fault in a file keeps VS Code from loading it."""
    text = data.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    try:
        fields = _fields(frontmatter.between_fences(text, _FENCES))
    except Rejected as rejected:
        return Header(None, None, {}, rejected.problem)
    description = fields.get("description")
    if isinstance(description, list | dict):
        return Header(None, None, fields, frontmatter.not_text("description").problem)
    return Header(None, (frontmatter.stringified(description) or "").strip(), fields)


def _fields(block: str) -> dict[str, Any]:
    """Return the keys of a frontmatter. Of a repeated key, the first counts."""
    try:
        return frontmatter.parse_strictly(block).fields
    except Rejected as rejected:
        if rejected.problem.code == "could-not-check":
            raise
    # Its own YAML parser goes on after an error. Reading each key alone comes close to that.
    fields: dict[str, Any] = {}
    for entry in _ENTRY.finditer(block):
        try:
            value = frontmatter.parse(entry[0]).fields.get(entry[1])
        except Rejected:
            value = " ".join(entry[2].split())
        fields.setdefault(entry[1], value)
    return fields


def _apply_switches(skill: Candidate) -> None:
    fields = skill.header.fields
    if frontmatter.typed(fields.get("disable-model-invocation")) is True:
        skill.is_manual_only = True
        skill.unoffered = Problem("disabled", "disable-model-invocation is true", "remove that key")
    elif not skill.header.description:
        skill.unoffered = skill.header.trouble or frontmatter.missing("description").problem
    if frontmatter.typed(fields.get("user-invocable")) is False:
        skill.unlisted = Problem("disabled", "user-invocable is false", "remove that key")


CLIENT = Client(
    "vscode",
    discover,
    FOLDERS[0],
    evidence=by_source("microsoft/vscode", "004b38b"),
    how_to_guard=GUARD_IN_FRONTMATTER,
    frontmatter_keys=("disable-model-invocation", "user-invocable", "argument-hint"),
    guard=guard_in_frontmatter,
)
