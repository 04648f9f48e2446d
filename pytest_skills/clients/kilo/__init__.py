"""Kilo, a fork of OpenCode."""

from pytest_skills.base.by_name import imported_on_call
from pytest_skills.clients import opencode
from pytest_skills.discovery.client import Client

CLIENT = Client(
    "kilo",
    imported_on_call(__name__, "loading.discover"),
    ".kilo/skills",
    ("7.7.9", "7.7.9"),
    owns=(".kilo", ".kilocode"),
    settings_files=("kilo.json", "kilo.jsonc"),
    variables=("XDG_CONFIG_HOME", "KILO_CONFIG_DIR"),
    body_limit=opencode.BODY_LIMIT,
    how_to_guard=opencode.HOW_TO_GUARD.replace("opencode", "kilo"),
    guard=lambda skill: opencode.guard(skill, "kilo.json"),
)
