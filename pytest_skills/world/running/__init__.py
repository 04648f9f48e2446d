"""Clients that stay running while a test acts on them."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from pytest_skills.base.errors import SkillsError
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.place import Place
from pytest_skills.world.running.claude_code import ClaudeCode
from pytest_skills.world.running.codev import Codev
from pytest_skills.world.running.pmcp import Pmcp
from pytest_skills.world.running.session import Server, Session

if TYPE_CHECKING:
    from pytest_skills.world.world import SkillWorld

_KINDS: Mapping[str, type[Session]] = {
    "claude-code": ClaudeCode,
    "codev": Codev,
    "opencode": Server,
    "pmcp": Pmcp,
}


def launch(world: SkillWorld, client: Client, place: Place, options: Mapping[str, Any]) -> Session:
    __tracebackhide__ = True
    kind = _KINDS.get(client.name, Session)
    for option in options.keys() - inspect.signature(kind).parameters.keys():
        raise SkillsError(f'launch("{client}") takes no option "{option}"')
    return kind(world, client, place, **options)
