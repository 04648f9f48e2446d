"""Read `copilot skill list`."""

import json

from pytest_skills.real.client import RealClient
from pytest_skills.real.probe import Probe
from pytest_skills.real.programs import Program
from pytest_skills.real.question import Answer

PROGRAM = Program(
    "npm", "@github/copilot", "copilot", etc="github-copilot", seeks_above=(".github", ".claude")
)


def _listing(client: RealClient) -> list[Answer]:
    # Without the second it unpacks 200 MB into every new home.
    switches = {"COPILOT_OFFLINE": "true", "COPILOT_PKG_CACHE_HOME": str(client.kept)}
    return [
        Answer(skill["name"], client.folder(skill["path"]), skill.get("description", ""))
        for skill in json.loads(client.run("skill", "list", "--json", env=switches))
        if skill["source"] != "builtin" and skill["enabled"]
    ]


PROBE = Probe(_listing)
