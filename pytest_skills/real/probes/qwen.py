"""Ask Qwen Code for its skills over ACP, and read the list that it sends its model."""

import re
from pathlib import Path

from pytest_skills.real.client import RealClient
from pytest_skills.real.mock_model import ADDRESS, KEY
from pytest_skills.real.model_requests import PROMPT, first_turn
from pytest_skills.real.probe import Probe
from pytest_skills.real.programs import Program
from pytest_skills.real.question import Answer, Offer

PROGRAM = Program(
    "npm",
    "@qwen-code/qwen-code",
    "qwen",
    oldest_node=(22, 0),
    etc="qwen-code",
    seeks_above=(".qwen",),
)

# Without it the program starts itself again, for a larger heap.
_SWITCHES = {"QWEN_CODE_NO_RELAUNCH": "true"}
# It needs to be told of one, and the list is the same for all.
_ANY_MODEL = "qwen3-coder-plus"
_ENTRY = re.compile(
    r"<skill>\n<name>\n([^<]*)\n</name>\n<description>\n([^<]*) \((?:project|user|extension)\)\n"
    r"</description>\n<location>"
)


def _listing(client: RealClient) -> list[Answer]:
    with client.dialogue("--acp", env=_SWITCHES) as agent:
        hello = {"protocolVersion": 1, "clientCapabilities": {}}
        agent.send({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello})
        agent.receive(id=1)
        method = "qwen/status/workspace/skills"
        agent.send({"jsonrpc": "2.0", "id": 2, "method": method, "params": {}})
        status = agent.receive(id=2)["result"]
    if not status["initialized"] or status.get("errors"):
        raise ValueError("the skills were not loaded")
    return [
        Answer(each["name"], client.folder(Path(each["installedPath"]).parent), each["description"])
        for each in status["skills"]
        if each["level"] != "bundled" and each["status"] == "ok"
    ]


def _offers(client: RealClient) -> list[Offer]:
    provider = {
        "OPENAI_BASE_URL": f"{ADDRESS}/v1",
        "OPENAI_API_KEY": KEY,
        "OPENAI_MODEL": client.question.model or _ANY_MODEL,
    }
    turn = first_turn(client, "--auth-type=openai", "-p", PROMPT, env=_SWITCHES | provider)
    return [Offer(*entry) for entry in _ENTRY.findall(turn)]


PROBE = Probe(_listing, ask_model=_offers)
