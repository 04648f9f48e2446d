"""Clients by name: ours, and those that a team declares."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path

from pytest_skills.base.errors import SkillsError, unknown
from pytest_skills.discovery.client import Client

AGENTS = (
    "claude-code",
    "codex",
    "codev",
    "opencode",
    "gemini",
    "copilot",
    "cursor",
    "pi",
    "cline",
    "kilo",
    "vscode",
    "windsurf",
    "amp",
    "kiro",
    "junie",
    "antigravity",
    "goose",
    "qwen",
    "openclaw",
    "agents",
)
CONSUMERS = ("pmcp", "library-skills", "skills-npm", "intent", "skills-cli")
# The agents that a skill is meant for when nothing says which.
DEFAULT_AGENTS = ("claude-code", "codex", "opencode", "gemini", "copilot")
# The agent that follows the spec and nothing else.
SPEC_AGENT = "agents"
# Stored reports have a column for each of these, so no declared client may take their names.
ALWAYS_REPORTED = (
    *("claude-code", "codex", "codev", "opencode", "gemini", "copilot", "agents"),
    *("pmcp", "library-skills", "skills-npm", "intent", "skills-cli"),
)
ENTRY_POINT_GROUP = "pytest_skills.clients"


def built_in(name: str) -> Client:
    client: Client = import_module(f"pytest_skills.clients.{name.replace('-', '_')}").CLIENT
    return client


class Registry:
    def __init__(self, declared: Iterable[Client] = ()) -> None:
        self._declared = list(declared)

    def get(self, spelled: str) -> Client:
        """The client for `NAME`, `NAME@VERSION` or `NAME@guide`."""
        name, at, pin = spelled.partition("@")
        if name not in ALWAYS_REPORTED and name in self._custom:
            client = self._custom[name]
        elif name in AGENTS or name in CONSUMERS:
            client = built_in(name)
        else:
            raise SkillsError(unknown("client", name, [*AGENTS, *CONSUMERS, *self._custom]))
        return client.at(pin) if at else client

    def agents(self) -> list[Client]:
        return [*self._ours(AGENTS), *self.declared()]

    def consumers(self) -> list[Client]:
        return self._ours(CONSUMERS)

    def declared(self) -> list[Client]:
        """The team's own clients, by name."""
        return list(self._custom.values())

    def _ours(self, names: tuple[str, ...]) -> list[Client]:
        """Less those that a declared client replaces."""
        return [
            built_in(name) for name in names if name in ALWAYS_REPORTED or name not in self._custom
        ]

    @cached_property
    def _custom(self) -> dict[str, Client]:
        custom: dict[str, Client] = {}
        for client in [*_from_entry_points(), *self._declared]:
            if not isinstance(client, Client):
                raise SkillsError(f"{client!r} is not a client; make one with declare_client()")
            taken = client.name in ALWAYS_REPORTED
            if taken or custom.setdefault(client.name, client) is not client:
                raise SkillsError(f'two clients are called "{client.name}"; rename yours')
        return dict(sorted(custom.items()))


def _from_entry_points() -> list[Client]:
    if not _may_have_entry_points():
        return []
    from importlib.metadata import entry_points

    clients = []
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            clients.append(entry.load())
        except Exception as error:
            raise SkillsError(f"the client at {entry.value} cannot be loaded: {error}") from error
    return clients


def _may_have_entry_points() -> bool:
    """A quick look, since importing importlib.metadata takes a tenth of a small check."""
    finders = (each for each in sys.meta_path if each is not PathFinder)
    if "importlib.metadata" in sys.modules or any(
        hasattr(f, "find_distributions") for f in finders
    ):
        return True
    for entry in sys.path:
        if os.path.isfile(entry) or entry.endswith(".egg"):
            return True
        for name in os.listdir(entry or ".") if os.access(entry or ".", os.R_OK) else ():
            with suppress(OSError):
                if name.lower().endswith("-info") and _names_our_group(Path(entry, name)):
                    return True
    return False


def _names_our_group(distribution: Path) -> bool:
    return f"[{ENTRY_POINT_GROUP}]".encode() in (distribution / "entry_points.txt").read_bytes()
