"""Ask Codex's app server for its skills."""

from pathlib import Path

from pytest_skills.real.client import RealClient
from pytest_skills.real.probe import Probe
from pytest_skills.real.programs import Program
from pytest_skills.real.question import Answer

PROGRAM = Program(
    "npm",
    "@openai/codex",
    "codex",
    etc="codex",
    seeks_above=(".codex", ".claude-plugin", ".codex-plugin", ".cursor-plugin"),
)


def _listing(client: RealClient) -> list[Answer]:
    with client.dialogue("app-server") as server:
        caller = {"name": "pytest-skills", "version": "0"}
        server.send({"id": 1, "method": "initialize", "params": {"clientInfo": caller}})
        server.receive(id=1)
        server.send({"method": "initialized"})
        where = {"cwds": [str(client.question.cwd)]}
        server.send({"id": 2, "method": "skills/list", "params": where})
        (listing,) = server.receive(id=2)["result"]["data"]
    return [
        Answer(skill["name"], client.folder(Path(skill["path"]).parent), skill["description"])
        for skill in listing["skills"]
        if skill["scope"] != "system" and skill.get("enabled", True)
    ]


PROBE = Probe(_listing)
