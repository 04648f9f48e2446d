"""Run a real client against the mock model, and read what it sent."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pytest_skills.real.client import RealClient
from pytest_skills.real.mock_model import ToolCall, is_turn

PROMPT = "hi"
_SKILL_ELEMENT = re.compile(
    r"<skill>\s*<name>(?P<name>.*?)</name>\s*<description>(?P<description>.*?)</description>\s*"
    r"<location>(?P<location>[^\n]*?)</location>\s*</skill>",
    re.DOTALL,
)


@contextmanager
def mock_model(client: RealClient, calls: Sequence[ToolCall] = ()) -> Iterator[list[str]]:
    """What is started in the block has the mock model, and ends at the turn after `calls`.

    Afterwards the list has the whole text of each turn.
    """
    namespaces = client.namespaces
    assert namespaces
    client.namespaces = replace(namespaces, tool_calls=calls)
    turns: list[str] = []
    try:
        yield turns
    finally:
        client.namespaces = namespaces
    log = namespaces.model_log
    requests = list(map(json.loads, log.read_bytes().splitlines())) if log.exists() else []
    if not requests:
        raise client.failure("sent its model nothing")
    # With every tool turned off, the only turn looks like any other request.
    for request in list(filter(is_turn, requests)) or requests[-1:]:
        turns.append("\n\n".join(texts_in({**request, "tools": None})))


def first_turn(client: RealClient, *arguments: str, env: Mapping[str, str]) -> str:
    with mock_model(client) as turns:
        client.run(*arguments, env=env)
    return turns[0]


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)


def skill_elements(text: str) -> list[re.Match[str]]:
    """Each `<skill>`, with its `name`, `description` and `location` as they were sent."""
    return list(_SKILL_ELEMENT.finditer(text))
