"""Read `cline config skills`, and the names in the description of its `skills` tool."""

import json
from pathlib import Path

from pytest_skills.real.client import RealClient
from pytest_skills.real.mock_model import ADDRESS, KEY
from pytest_skills.real.model_requests import PROMPT, first_turn
from pytest_skills.real.namesakes import is_rival_or_twin, likelier_copy
from pytest_skills.real.platforms import npm_platform
from pytest_skills.real.probe import Probe
from pytest_skills.real.programs import Program
from pytest_skills.real.question import Answer, Offer

# The package `cline` only adds a launcher, and libraries that this one has built in.
PROGRAM = Program("npm", f"@cline/cli-{npm_platform()}", "cline", native="@cline/cli-*/bin/cline")

_SWITCHES = {"CLINE_NO_AUTO_UPDATE": "1"}
_PROVIDER = "openai-compatible"
_LIST_START = " Available skills: "


def _listing(client: RealClient) -> list[Answer]:
    return [
        Answer(
            skill["name"], client.folder(Path(skill["path"]).parent), skill.get("description", "")
        )
        for skill in json.loads(client.run("config", "skills", "--json", env=_SWITCHES))
    ]


def _offers(client: RealClient) -> list[Offer]:
    settings = {"provider": _PROVIDER, "apiKey": KEY, "baseUrl": f"{ADDRESS}/v1"}
    stored = {"settings": settings, "updatedAt": "2026-01-01T00:00:00.000Z"}
    providers = client.temporary / "providers.json"
    providers.write_text(json.dumps({"version": 1, "providers": {_PROVIDER: stored}}), "utf-8")
    env = {**_SWITCHES, "CLINE_PROVIDER_SETTINGS_PATH": str(providers)}
    model = client.question.model or "any"
    # It takes a single word for a mistyped command.
    first_turn(client, "--provider", _PROVIDER, "--model", model, f"{PROMPT} there", env=env)
    assert client.namespaces
    request = json.loads(client.namespaces.model_log.read_bytes().splitlines()[-1])
    tools = {tool["function"]["name"]: tool["function"] for tool in request["tools"]}
    names = tools["skills"]["description"].partition(_LIST_START)[2] if "skills" in tools else ""
    return [Offer(name) for name in names.removesuffix(".").split(", ") if name]


PROBE = Probe(
    _listing, to_record=likelier_copy, is_interchangeable=is_rival_or_twin, ask_model=_offers
)
