"""The agent that a session of OpenCode starts with."""

from typing import Any

from pytest_skills.base.problem import Problem
from pytest_skills.clients.opencode import schema
from pytest_skills.clients.opencode.config import App
from pytest_skills.clients.opencode.definitions import Definition
from pytest_skills.discovery.settings import table

# The first is the default.
BUILT_IN: dict[str, dict[str, Any]] = {
    "build": {},
    "plan": {},
    "general": {"mode": "subagent"},
    "explore": {"mode": "subagent"},
    "compaction": {"hidden": True},
    "title": {"hidden": True},
    "summary": {"hidden": True},
}


class Agents:
    built_in = BUILT_IN
    # These deny every tool that they do not name.
    without_skills: tuple[str, ...] = ("explore", "compaction", "title", "summary")
    # For these a general rule that denies wins over a later one that allows.
    keeping_denials: tuple[str, ...] = ()

    def __init__(self, app: App) -> None:
        self._config = app.config
        self.definitions = [d._replace(name=self.known_as(d.name)) for d in _definitions(app)]
        states = {name: dict(values) for name, values in self.built_in.items()}
        for defined in self.definitions:
            states.setdefault(defined.name, {}).update(defined.values)
        self._states = states
        usable = (name for name in states if not self._flaw(name))
        chosen = app.config.get("default_agent") or next(usable, next(iter(states)))
        self.default = self.known_as(str(chosen))

    def known_as(self, name: str) -> str:
        """For a fork that has renamed an agent."""
        return name

    def unusable(self) -> Problem | None:
        """Why no session can start, if so."""
        flaw = self._flaw(self.default)
        if flaw is None:
            return None
        if self._config.get("default_agent"):
            setting = self._config.origin("default_agent")
        else:
            last = [each for each in self.definitions if each.name == self.default][-1]
            setting = last.source
        cause = f'the default agent "{self.default}" {flaw}, so no session starts'
        return setting.problem("bad-config", cause, 'set "default_agent" to a primary agent')

    def _flaw(self, name: str) -> str | None:
        if name not in self._states:
            return "is not defined"
        state = self._states[name]
        if state.get("disable"):
            return "is disabled"
        if state.get("mode") == "subagent":
            return "is a subagent"
        return "is hidden" if state.get("hidden") else None


def _definitions(app: App) -> list[Definition]:
    """Weakest first. A mode is an agent that is primary."""
    modes = [
        Definition("mode", name, table(values), source.at("mode", name))
        for source, layer in app.config.each
        for name, values in table(layer.get("mode")).items()
    ]
    kept: dict[object, Definition] = {}
    for index, defined in enumerate([*app.definitions, *modes]):
        # Namesakes are merged, but within one config folder the last file replaces the others.
        key = (defined.folder, defined.kind, defined.name) if defined.folder else index
        if defined.kind == "agent":
            kept[key] = defined
        elif defined.kind == "mode" and schema.AGENT.fits(defined.values):
            kept[key] = defined._replace(values={**defined.values, "mode": "primary"})
    return list(kept.values())
