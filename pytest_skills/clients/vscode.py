"""Copilot Chat in VS Code, which has a loader of its own. The start folder is the open one."""

import re

from pytest_skills.base.problem import Location, Problem
from pytest_skills.clients.declared import (
    by_manual,
    read_folders,
    up_to_root,
    without_stated_winner,
)
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.client import GUARD_IN_FRONTMATTER, Client, guard_in_frontmatter
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import json_object, table
from pytest_skills.discovery.skill import Candidate

FOLDERS = (
    *(".github/skills", ".claude/skills", ".agents/skills"),
    *("~/.copilot/skills", "~/.claude/skills", "~/.agents/skills"),
)
_NAME = re.compile(r"[a-z0-9-]{1,64}")


def discover(scan: Scan) -> None:
    opened = scan.place.cwd
    settings = json_object(scan, f"{opened}/.vscode/settings.json", comments=True, bom=True)
    added = [path for path, on in table(settings.get("chat.agentSkillsLocations")).items() if on]
    reads_parents = settings.get("chat.useCustomizationsInParentRepositories") is True
    found = read_folders(scan, [*FOLDERS, *added], up_to_root(scan) if reads_parents else [opened])
    skills = without_stated_winner(scan, [each for each in found if _is_well_named(scan, each)])
    for skill in skills:
        _apply_switches(skill)
    scan.load(skills)


def _is_well_named(scan: Scan, skill: Candidate) -> bool:
    if not _NAME.fullmatch(skill.name):
        cause = f'the name "{skill.name}" is not 1 to 64 lowercase letters, digits and hyphens'
        fix = "give the skill and its folder such a name"
    elif skill.name != skill.folder_name:
        cause = f'the name "{skill.name}" is not that of its folder, "{skill.folder_name}"'
        fix = f'rename the folder "{skill.name}"'
    else:
        return True
    scan.drop(skill, Problem("bad-frontmatter", cause, fix, at=Location(line=1)))
    return False


def _apply_switches(skill: Candidate) -> None:
    fields = skill.header.fields
    if frontmatter.typed(fields.get("disable-model-invocation")) is True:
        skill.is_manual_only = True
        skill.unoffered = Problem("disabled", "disable-model-invocation is true", "remove that key")
    if frontmatter.typed(fields.get("user-invocable")) is False:
        skill.unlisted = Problem("disabled", "user-invocable is false", "remove that key")


CLIENT = Client(
    "vscode",
    discover,
    FOLDERS[0],
    evidence=by_manual("VS Code"),
    how_to_guard=GUARD_IN_FRONTMATTER,
    frontmatter_keys=("disable-model-invocation", "user-invocable", "argument-hint"),
    guard=guard_in_frontmatter,
)
