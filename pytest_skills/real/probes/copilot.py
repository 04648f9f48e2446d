"""Read `copilot skill list`, and the list that a session sends its model."""

import functools
import json
import re

from pytest_skills.real.client import RealClient, real_client
from pytest_skills.real.mock_model import ADDRESS
from pytest_skills.real.model_requests import PROMPT, first_turn, skill_elements
from pytest_skills.real.probe import Probe
from pytest_skills.real.programs import Program
from pytest_skills.real.question import Answer, Offer, empty_world

PROGRAM = Program(
    "npm", "@github/copilot", "copilot", etc="github-copilot", seeks_above=(".github", ".claude")
)

_BY_NAME = re.compile(
    r"^Additional skills available \(invoke by name\): (.*?)(?:,? ?\.\.\. and \d+ more)?$",
    re.MULTILINE,
)
# It needs to be told of one, and the list is the same for all.
_ANY_MODEL = "gpt-5.5"


def _switches(client: RealClient) -> dict[str, str]:
    # Without the second it unpacks 200 MB into every new home.
    return {"COPILOT_OFFLINE": "true", "COPILOT_PKG_CACHE_HOME": str(client.kept)}


def _listing(client: RealClient) -> list[Answer]:
    return [
        Answer(skill["name"], client.folder(skill["path"]), skill.get("description", ""))
        for skill in json.loads(client.run("skill", "list", "--json", env=_switches(client)))
        if skill["source"] != "builtin" and skill["enabled"]
    ]


def _offers(client: RealClient) -> list[Offer]:
    provider = {
        "COPILOT_PROVIDER_BASE_URL": f"{ADDRESS}/v1",
        "COPILOT_MODEL": client.question.model or _ANY_MODEL,
        # It does not start without trust roots, even for HTTP.
        "SSL_CERT_DIR": "/etc/ssl/certs",
    }
    turn = first_turn(client, "-p", PROMPT, env=_switches(client) | provider)
    whole = [each for each in skill_elements(turn) if each["location"] != "builtin"]
    names = [name for line in _BY_NAME.findall(turn) for name in line.split(", ") if name]
    built_in = _built_in(client.version) if names else set()
    return [
        *(Offer(each["name"], each["description"]) for each in whole),
        *(Offer(name) for name in names if name not in built_in),
    ]


@functools.cache
def _built_in(version: str) -> set[str]:
    """A bare name does not say where it is from, so ask what an empty project has."""
    with empty_world() as question, real_client("copilot", version, question) as client:
        listed = json.loads(client.run("skill", "list", "--json", env=_switches(client)))
    return {skill["name"] for skill in listed}


PROBE = Probe(_listing, ask_model=_offers)
