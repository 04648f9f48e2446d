"""What a client declares about the variables with which a skill's text may start a path."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.skill import Candidate


class PathVariable(NamedTuple):
    """The client replaces `${name}`, spelled just so, in a SKILL.md and in no other page."""

    name: str
    means: Literal["skill", "plugin", "project"]
    # How we know what the client makes of it.
    evidence: str
    # For a plugin's folder: returns that of a loaded skill, or None if it is in no plugin.
    plugin_folder: Callable[[Disk, Candidate], str | None] | None = None

    def __str__(self) -> str:
        return f"${{{self.name}}}"
