"""Read `library-skills scan`."""

import json
from collections import Counter
from pathlib import Path

from pytest_skills.real.client import RealClient
from pytest_skills.real.probe import Probe
from pytest_skills.real.programs import Program
from pytest_skills.real.question import Answer

PROGRAM = Program("pypi", "library-skills", "library-skills")


def _listing(client: RealClient) -> list[Answer]:
    reply = json.loads(client.run("scan", "--json"))
    answers = [
        Answer(skill["name"], client.folder(skill["path"]), skill["description"])
        for skill in reply["skills"]
    ]
    # The scan shows every skill of a name. Only an install tells which of them, if any, is taken.
    counts = Counter(answer.name for answer in answers)
    repeated = [name for name, count in counts.items() if count > 1]
    if not repeated:
        return answers
    client.run("install", "--yes", *(f"--skill={name}" for name in repeated))
    taken = client.links(Path(reply["project_root"]) / ".agents/skills")
    return [a for a in answers if a.name not in repeated or taken.get(a.name) == a.folder]


PROBE = Probe(_listing)
