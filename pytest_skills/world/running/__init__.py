"""Clients that stay running while a test acts on them.

A client that does more than a plain `Session` has a module of its name here, with a `SESSION`.
"""

import inspect
from collections.abc import Mapping
from typing import Any

from pytest_skills.base.by_name import declared_in
from pytest_skills.base.errors import SkillsError
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.place import Place
from pytest_skills.world.running.session import Session
from pytest_skills.world.world import World


def launch(world: World, client: Client, place: Place, options: Mapping[str, Any]) -> Session:
    __tracebackhide__ = True
    kind: type[Session] = declared_in(__name__, client.name, "SESSION") or Session
    for option in options.keys() - inspect.signature(kind).parameters.keys():
        raise SkillsError(f'launch("{client}") takes no option "{option}"')
    return kind(world, client, place, **options)
