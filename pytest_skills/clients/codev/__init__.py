"""CoDev, a fork of OpenCode."""

from pytest_skills.base.by_name import imported_on_call
from pytest_skills.clients import opencode
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.verdict import INFERRED

CLIENT = Client(
    "codev",
    imported_on_call(__name__, "loading.discover"),
    ".codev/skills",
    ("1.18", "1.18"),
    evidence=INFERRED,
    owns=(".codev",),
    settings_files=("codev.json", "codev.jsonc"),
    variables=("XDG_CONFIG_HOME", "CODEV_CONFIG_DIR"),
    how_to_guard=opencode.HOW_TO_GUARD.replace("opencode", "codev"),
)
