"""Ask pi for its commands over RPC, and read the list that it sends its model."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from pytest_skills.clients.pi import HOME_VARIABLE
from pytest_skills.real.client import RealClient
from pytest_skills.real.mock_model import ADDRESS, KEY
from pytest_skills.real.model_requests import PROMPT, first_turn, skill_elements
from pytest_skills.real.probe import Probe
from pytest_skills.real.programs import Program
from pytest_skills.real.question import Answer, Offer

PROGRAM = Program("npm", "@earendil-works/pi-coding-agent", "pi", oldest_node=(22, 19))

_OFFLINE = ("--no-session", "--offline")


def _listing(client: RealClient) -> list[Answer]:
    with client.dialogue("--mode", "rpc", *_options(client)) as agent:
        agent.send({"id": "1", "type": "get_commands"})
        commands = agent.receive(id="1")["data"]["commands"]
    return [
        Answer(
            command["name"].removeprefix("skill:"),
            client.folder(Path(command["sourceInfo"]["path"]).parent),
            command["description"],
        )
        for command in commands
        if command["source"] == "skill"
    ]


def _offers(client: RealClient) -> list[Offer]:
    model = client.question.model or "any"
    provider = {"baseUrl": f"{ADDRESS}/v1", "api": "openai-completions", "apiKey": KEY}
    file = _own_file(client, "models.json")
    file.parent.mkdir(parents=True, exist_ok=True)
    providers = {"mock": {**provider, "models": [{"id": model}]}}
    file.write_text(json.dumps({"providers": providers}), "utf-8")
    options = (*_options(client), "--provider", "mock", "--model", model)
    turn = first_turn(client, *options, "-p", PROMPT, env={})
    return [Offer(each["name"], each["description"]) for each in skill_elements(turn)]


def _options(client: RealClient) -> list[str]:
    """Return the options of every run. An extension that lacks its dependencies would stop pi."""
    manifests = _own_file(client, "git").glob("*/*/*/package.json")
    is_unfinished = any(map(_needs_npm_install, manifests))
    return [*_OFFLINE, *_say_yes(client), *(["--no-extensions"] if is_unfinished else [])]


def _needs_npm_install(manifest: Path) -> bool:
    fields = _read(manifest)
    has_work = isinstance(fields, dict) and bool(fields.keys() & {"dependencies", "scripts"})
    return has_work and not manifest.with_name("node_modules").exists()


def _say_yes(client: RealClient) -> list[str]:
    """Trust the project where pi would ask, and leave it every answer that the home records."""
    settings = _read(_own_file(client, "settings.json"))
    if isinstance(settings, dict) and settings.get("defaultProjectTrust") == "never":
        return []
    file = _own_file(client, "trust.json")
    if not file.exists():
        return ["--approve"]
    # A file that it cannot read is left for it to refuse.
    if isinstance(answers := _read(file), dict) and answers.get("/") is None:
        file.write_text(json.dumps({**answers, "/": True}), "utf-8")
    return []


def _own_file(client: RealClient, name: str) -> Path:
    """In its copy of the world."""
    question = client.question
    folder = question.env.get(HOME_VARIABLE) or "~/.pi/agent"
    path = question.path(folder) if folder.startswith("~") else Path(folder)
    return client.as_written(client.folder(path / name))


def _read(file: Path) -> Any:
    with suppress(OSError, ValueError):
        return json.loads(file.read_text("utf-8-sig"))
    return None


PROBE = Probe(_listing, ask_model=_offers)
