"""Any client that reads only the cross-client folder, by the Agent Skills spec."""

from dataclasses import replace

from pytest_skills.clients.declared import declare_client
from pytest_skills.discovery.verdict import DOCUMENTED

CLIENT = replace(
    declare_client("agents", folders=[".agents/skills", "~/.agents/skills"]),
    evidence=f"{DOCUMENTED} in the Agent Skills spec",
    # It stands for no one program, and Codex answers for that folder.
    owns=(),
)
