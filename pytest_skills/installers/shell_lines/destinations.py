"""Which agent a folder belongs to."""

import re
from collections.abc import Mapping
from typing import NamedTuple

# Folders in a home that have another name than the agent's folder in a project.
_IN_HOME = {
    ".agent": "antigravity",
    ".codeium/windsurf": "windsurf",
    ".config/agents": "amp",
    ".config/amp": "amp",
    ".config/devin": "windsurf",
    ".config/goose": "goose",
    ".config/kilo": "kilo",
    ".config/opencode": "opencode",
    ".copilot": "copilot",
    ".gemini/antigravity": "antigravity",
    ".gemini/config": "antigravity",
    ".openclaw/workspace": "openclaw",
    ".pi/agent": "pi",
}
# An agent reads other kinds of instructions from these.
_OF_OTHER_THINGS = ("rules", "commands", "prompts", "agents", "instructions", "workflows")
_PATH = re.compile(r"(/home|/project)/(\.[^/]+)(?:/([^/]+))?(?:/([^/]+))?")


class Destination(NamedTuple):
    folder: str
    # None for an agent that we do not know.
    agent: str | None

    @property
    def is_for_skills(self) -> bool:
        return self.folder.lower().endswith(("/skills", "/skill"))

    @property
    def is_for_other_things(self) -> bool:
        return self.folder.rpartition("/")[2] in _OF_OTHER_THINGS


def destination_of(path: str, owners: Mapping[str, str]) -> Destination | None:
    """Return the folder of an agent that holds the path. `owners` names each folder's agent."""
    if not (found := _PATH.match(path)):
        return None
    base, first, second, third = found.groups("")
    if agent := _IN_HOME.get(f"{first}/{second}"):
        return Destination(f"{base}/{first}/{second}/{third}".rstrip("/"), agent)
    agent = owners.get(first) or _IN_HOME.get(first)
    depth = f"{second}/{third}" if third == "skills" and not agent else second
    destination = Destination(f"{base}/{first}/{depth}".rstrip("/"), agent)
    return destination if agent or destination.is_for_skills else None
