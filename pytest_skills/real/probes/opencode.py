"""Read `opencode debug skill` and the model's list. Of two namesakes, either may be in them."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from pytest_skills.discovery.scan import Scan
from pytest_skills.real.client import RealClient
from pytest_skills.real.mock_model import ADDRESS, KEY
from pytest_skills.real.model_requests import PROMPT, first_turn, skill_elements
from pytest_skills.real.probe import Probe
from pytest_skills.real.programs import Program
from pytest_skills.real.question import Answer, Offer

PROGRAM = Program(
    "npm",
    "opencode-ai",
    "opencode",
    native="opencode-*-*/bin/opencode",
    etc="opencode",
    seeks_above=(".opencode", ".claude", "opencode.json", "opencode.jsonc"),
)

_BUILT_IN = re.compile("built-?in")
_SWITCHES = {
    f"OPENCODE_{switch}": "1" for switch in ("DISABLE_MODELS_FETCH", "DISABLE_AUTOUPDATE", "PURE")
}


def listing(client: RealClient, switches: Mapping[str, str] = _SWITCHES) -> list[Answer]:
    reply = client.run("debug", "skill", env=switches)
    return [
        Answer(skill["name"], client.folder(file.parent), skill.get("description", ""))
        for skill in json.loads(reply)
        # A built-in's location is not a path.
        if (file := Path(skill["location"])).is_absolute()
    ]


def _likelier_copy(answer: Answer, scan: Scan) -> Answer:
    """Whichever copy won this time, the likelier one is what we record."""
    problem = scan.problems.get(answer.key)
    namesakes = (skill for skill in scan.loaded if skill.name == answer.name)
    pick = next((skill for skill in namesakes if Path(skill.folder) != answer.folder), None)
    if pick and problem and problem.rival:
        return answer._replace(folder=Path(pick.folder))
    return answer


def _is_rival_or_copy(real: Answer, ours: Answer, scan: Scan) -> bool:
    problem = scan.problem(real.key)
    rival = problem.rival if problem else None
    is_copy = rival == ours.key or scan.loaded_at(real.key) is scan.loaded_at(ours.key)
    return is_copy or scan.code(real.key) == scan.code(ours.key) == "ambiguous"


def offers(
    client: RealClient,
    switches: Mapping[str, str] = _SWITCHES,
    content: str = "OPENCODE_CONFIG_CONTENT",
) -> list[Offer]:
    """`content` is the variable that holds settings."""
    model = client.question.model or "any"
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{ADDRESS}/v1", "apiKey": KEY},
        "models": {model: {}},
    }
    env = dict(client.question.env)
    config = json.loads(env.get(content) or "{}")
    env[content] = json.dumps({**config, "provider": {"mock": provider}})
    client.question = replace(client.question, env=env)
    turn = first_turn(client, "run", "--title=x", f"--model=mock/{model}", PROMPT, env=switches)
    return [
        Offer(each["name"], each["description"])
        for each in skill_elements(turn)
        if not _BUILT_IN.search(each["location"].rpartition("/")[2])
    ]


PROBE = Probe(
    listing, to_record=_likelier_copy, is_interchangeable=_is_rival_or_copy, ask_model=offers
)
