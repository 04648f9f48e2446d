"""Read `intent list`."""

import json
from pathlib import Path

from pytest_skills.real.client import RealClient
from pytest_skills.real.probe import Probe
from pytest_skills.real.programs import Program
from pytest_skills.real.question import Answer

PROGRAM = Program("npm", "@tanstack/intent", "intent", oldest_node=(20, 12))


def _listing(client: RealClient) -> list[Answer]:
    return [
        Answer(
            skill["use"],
            client.folder(Path(skill["packageRoot"], "skills", skill["skillName"])),
            skill["description"],
        )
        for skill in json.loads(client.run("list", "--json"))["skills"]
    ]


PROBE = Probe(_listing)
