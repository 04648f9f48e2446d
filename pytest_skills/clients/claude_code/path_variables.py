"""The variables that Claude Code replaces in a skill. It sets none of them in its shell."""

import re

from pytest_skills.base.paths import lineage, parent
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.path_variables import PathVariable
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.verdict import MEASURED

_EVIDENCE = f"{MEASURED} for claude-code 2.1.358"
_CACHED_PLUGIN = re.compile(r".*?/plugins/cache/[^/]+/[^/]+/[^/]+(?=/)")


def _plugin_folder(disk: Disk, skill: Candidate) -> str | None:
    if cached := _CACHED_PLUGIN.match(skill.path):
        return cached[0]
    for folder in lineage(parent(skill.path)):
        is_read = ":" in skill.name or parent(folder).endswith("/.claude/skills")
        if is_read and disk.is_file(f"{folder}/.claude-plugin/plugin.json"):
            return folder
    return None


PATH_VARIABLES = (
    PathVariable("CLAUDE_SKILL_DIR", "skill", _EVIDENCE),
    PathVariable("CLAUDE_PLUGIN_ROOT", "plugin", _EVIDENCE, _plugin_folder),
    PathVariable("CLAUDE_PROJECT_DIR", "project", _EVIDENCE),
)
