"""Read `gemini skills list`, and the list that it sends its model."""

import json
import re
from contextlib import suppress
from pathlib import Path

from pytest_skills.discovery.settings import without_comments
from pytest_skills.real.client import RealClient
from pytest_skills.real.mock_model import ADDRESS, KEY
from pytest_skills.real.model_requests import PROMPT, first_turn, skill_elements
from pytest_skills.real.probe import Probe
from pytest_skills.real.programs import Program
from pytest_skills.real.question import Answer, Offer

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
# Without one it first asks a model which model to use.
_ANY_MODEL = "gemini-2.5-pro"

_ENTRY = re.compile(
    r"(?P<name>.*?) \[(?P<state>Enabled|Disabled)\](?P<built_in> \[Built-in\])?\n"
    r"  Description: (?P<description>.*?)\n"
    r"  Location: +(?P<file>.*?(?i:SKILL\.md))\n\n",
    re.DOTALL,
)


def _listing(client: RealClient) -> list[Answer]:
    _block_servers(client)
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


def _offers(client: RealClient) -> list[Offer]:
    _block_servers(client)
    _set(client, "security", "auth", {"selectedType": "gemini-api-key"})
    server = {"GOOGLE_GEMINI_BASE_URL": ADDRESS, "GEMINI_API_KEY": KEY}
    model = client.question.model or _ANY_MODEL
    turn = first_turn(client, f"--model={model}", "-p", PROMPT, env=SWITCHES | server)
    return [
        Offer(each["name"], each["description"])
        for each in skill_elements(turn)
        if not Path(each["location"]).is_relative_to(client.executable.folder)
    ]


def _set(client: RealClient, section: str, key: str, value: object) -> None:
    """Change one of the user's settings in the world's copy, where no flag can do the same."""
    home = client.question.env.get("GEMINI_CLI_HOME") or client.question.home
    # A file that it cannot read is left for it to refuse.
    with suppress(OSError, ValueError, TypeError, AttributeError):
        file = client.as_written(client.folder(Path(home, ".gemini/settings.json")))
        settings = json.loads(without_comments(file.read_text("utf-8"))) if file.exists() else {}
        settings.setdefault(section, {})[key] = value
        text = json.dumps(settings, allow_nan=False)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")


def _block_servers(client: RealClient) -> None:
    """Keep it from starting MCP servers, which it waits for even to list its skills."""
    # An empty list would allow them all.
    _set(client, "mcp", "allowed", ["no-server-has-this-name"])


PROBE = Probe(_listing, ask_model=_offers)
