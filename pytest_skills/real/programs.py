"""Which package holds each real client."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pytest_skills.base.errors import SkillsError, unknown


@dataclass(frozen=True)
class Program:
    """A client as its makers publish it."""

    registry: Literal["npm", "pypi"]
    package: str
    # The package's name for its executable.
    command: str
    # A glob, below node_modules, for the binary that an install script would put in place.
    native: str | None = None
    oldest_node: tuple[int, int] = (18, 0)
    # Its folder in /etc.
    etc: str | None = None


PROGRAMS: Mapping[str, Program] = {
    "claude-code": Program(
        "npm",
        "@anthropic-ai/claude-code",
        "claude",
        native="@anthropic-ai/claude-code-*/claude",
        etc="claude-code",
    ),
    "codex": Program("npm", "@openai/codex", "codex", etc="codex"),
    "opencode": Program(
        "npm", "opencode-ai", "opencode", native="opencode-*-*/bin/opencode", etc="opencode"
    ),
    "gemini": Program("npm", "@google/gemini-cli", "gemini", oldest_node=(20, 0), etc="gemini-cli"),
    "copilot": Program("npm", "@github/copilot", "copilot", etc="github-copilot"),
    "library-skills": Program("pypi", "library-skills", "library-skills"),
    "skills-npm": Program("npm", "skills-npm", "skills-npm", oldest_node=(20, 0)),
    "intent": Program("npm", "@tanstack/intent", "intent", oldest_node=(20, 12)),
    "skills-cli": Program("npm", "skills", "skills", oldest_node=(22, 20)),
}


def program_named(name: str) -> Program:
    if name not in PROGRAMS:
        raise SkillsError(unknown("installable client", name, PROGRAMS))
    return PROGRAMS[name]
