"""Cline's command line."""

from pytest_skills.base.by_name import imported_on_call
from pytest_skills.discovery.client import Client

CLIENT = Client(
    "cline",
    imported_on_call(__name__, "loading.discover"),
    ".cline/skills",
    ("3.0.76", "3.0.76"),
    owns=(".cline", ".clinerules"),
    variables=("CLINE_DIR", "CLINE_DATA_DIR", "CLINE_GLOBAL_SETTINGS_PATH"),
    reads_agent_plugins=True,
)
