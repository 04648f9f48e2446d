"""Kilo's built-in agents. OpenCode's `build` is called `code`, and answers to both names."""

from typing import Any

from pytest_skills.clients.opencode.agents import BUILT_IN, Agents

_BUILT_IN: dict[str, dict[str, Any]] = {
    "code": {},
    **{name: values for name, values in BUILT_IN.items() if name != "build"},
    **{name: {} for name in ("debug", "orchestrator", "ask")},
}


class KiloAgents(Agents):
    built_in = _BUILT_IN
    without_skills = ("compaction", "title", "summary")
    keeping_denials = ("plan", "ask", "explore")

    def known_as(self, name: str) -> str:
        return "code" if name == "build" else name
