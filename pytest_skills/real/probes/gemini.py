"""Read `gemini skills list`."""

import re
from pathlib import Path

from pytest_skills.real.client import RealClient
from pytest_skills.real.probe import Probe
from pytest_skills.real.programs import Program
from pytest_skills.real.question import Answer

PROGRAM = Program(
    "npm",
    "@google/gemini-cli",
    "gemini",
    oldest_node=(20, 0),
    etc="gemini-cli",
    seeks_above=(".gemini",),
)

# Without the second it starts itself again, for a larger heap, and takes twice as long.
SWITCHES = {"GEMINI_CLI_TRUST_WORKSPACE": "true", "GEMINI_CLI_NO_RELAUNCH": "true"}

_ENTRY = re.compile(
    r"(?P<name>.*?) \[(?P<state>Enabled|Disabled)\](?P<built_in> \[Built-in\])?\n"
    r"  Description: (?P<description>.*?)\n"
    r"  Location: +(?P<file>.*?(?i:SKILL\.md))\n\n",
    re.DOTALL,
)


def _listing(client: RealClient) -> list[Answer]:
    reply = client.run("skills", "list", env=SWITCHES)
    _, heading, entries = reply.partition("Discovered Agent Skills:\n\n")
    if not heading and "No skills discovered" in reply:
        return []
    if not heading or _ENTRY.sub("", entries).strip():
        raise ValueError("not a list of skills")
    return [
        Answer(entry["name"], client.folder(Path(entry["file"]).parent), entry["description"])
        for entry in _ENTRY.finditer(entries)
        if entry["state"] == "Enabled" and not entry["built_in"]
    ]


PROBE = Probe(_listing)
