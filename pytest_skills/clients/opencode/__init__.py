"""OpenCode."""

from pytest_skills.base.by_name import imported_on_call
from pytest_skills.base.edits import SetKey
from pytest_skills.discovery.client import Client, ManualOnlySkill

# A tool's output is cut at 51,200 bytes, and a heading with the skill's name comes first.
BODY_LIMIT = 51_000
# The skill's own slash command still works.
HOW_TO_GUARD = 'in opencode.json, set its name to "deny" under "permission": {"skill": {...}}'


def guard(skill: ManualOnlySkill, config: str = "opencode.json") -> SetKey | None:
    if skill.project is None:
        return None
    file = f"{skill.project}/{config}"
    file += "c" if skill.disk.exists(f"{file}c") else ""
    return SetKey(file, ("permission", "skill", skill.name), "deny")


CLIENT = Client(
    "opencode",
    imported_on_call(__name__, "loading.discover"),
    ".opencode/skills",
    ("1.19.5", "1.19.5"),
    owns=(".opencode",),
    knows_model_list=True,
    settings_files=("opencode.json", "opencode.jsonc"),
    variables=("XDG_CONFIG_HOME", "OPENCODE_CONFIG_DIR"),
    body_limit=BODY_LIMIT,
    how_to_guard=HOW_TO_GUARD,
    guard=guard,
)
