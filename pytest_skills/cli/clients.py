"""`pytest-skills clients`."""

import sys

from pytest_skills.base.errors import SkillsError
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.client import Client
from pytest_skills.real import cache
from pytest_skills.real.compare import can_ask


def show() -> int:
    registry = Registry()
    print(f"{'client':16}{'verified':21}installed")
    for client in [*registry.agents(), *registry.consumers()]:
        verified = " to ".join(dict.fromkeys(client.verified or ["-"]))
        installed = (
            ", ".join(cache.installed_versions(client.name)) or "no"
            if can_ask(client)
            else "simulated only"
        )
        print(f"{client.name:15} {verified:20} {installed}")
    return 0


def install(names: list[str]) -> int:
    for client, version in [_wanted(name) for name in names]:
        installed = cache.install(client.name, version, lambda step: print(step, file=sys.stderr))
        print(f"{client.name}@{installed} is installed")
    return 0


def _wanted(spelled: str) -> tuple[Client, str]:
    client = Registry().get(spelled.removesuffix("@latest"))
    if not can_ask(client):
        raise SkillsError(f"{client} is simulated only; there is no program to install")
    return client, "latest" if spelled.endswith("@latest") else str(client.version)
