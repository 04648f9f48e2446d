"""A skill's calls to skills and commands that are not there."""

from collections.abc import Container, Iterator
from functools import cached_property

from pytest_skills.base.paths import parent
from pytest_skills.base.problem import Location
from pytest_skills.clients.claude_code.names import BUILT_INS
from pytest_skills.discovery.observation import Observation
from pytest_skills.repository.callables import Callables
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.repository.skill_names import Call, calls
from pytest_skills.rules.names.missing import correct_it, missing
from pytest_skills.rules.rule import Judged, Rule


class Calls(Rule):
    def faults(self, judged: Judged) -> Iterator[Observation]:
        skill, callables = judged.skill, self._callables
        text = (skill.disk.text(skill.file) or "") if callables.plugins else ""
        # Most skills call no plugin, and are not read word by word.
        if any(f"{prefix}:" in text for prefix in callables.prefixes):
            for call in _first_of_each(text):
                yield from self._to_plugin(skill, call)

    def to_deleted(self, skill: FoundSkill, deleted: Container[str]) -> Iterator[Observation]:
        """Yield the skill's calls of the form `/name` to one of the `deleted` skills.

        Such a word may be anyone's command, or a path, unless a skill is known to have had it.
        """
        for call in _first_of_each(skill.disk.text(skill.file) or ""):
            name = call.name
            if name in deleted and name not in BUILT_INS and name not in self._callables.anywhere:
                cause = f'calls {call.written}, and no skill or command is called "{name}" now'
                fix = f"{correct_it(name, self._callables.anywhere, '/')}, or restore the skill"
                yield self._fault(call, cause, fix, f"{parent(skill.folder)}/{name}")

    @cached_property
    def _callables(self) -> Callables:
        return Callables(self.contents)

    def _to_plugin(self, skill: FoundSkill, call: Call) -> Iterator[Observation]:
        callables = self._callables
        prefix, _, name = call.name.partition(":")
        plugins = callables.called(prefix) if name else []
        if not plugins or call.name in callables.anywhere:
            return
        names = {known for plugin in plugins for known in callables.of_plugin(plugin)}
        # Authors also write a subagent's name in this way, and the model then starts the subagent.
        if name in names or any(name in callables.subagents_of(plugin) for plugin in plugins):
            return
        if any(callables.is_partly_hidden(plugin.folder) for plugin in plugins):
            return
        folder = f"{plugins[0].folder}/skills/{name}"
        cause = f'calls {call.written}, and the plugin "{prefix}" has no skill or command "{name}"'
        others = [plugin for plugin in callables.plugins if name in callables.of_plugin(plugin)]
        start = call.written.removesuffix(call.name)
        if others:
            fix = f'write "{start}{others[0].name}:{name}", since that plugin has it'
        else:
            fix = f"{correct_it(name, names, f'{start}{prefix}:')}, take the call out, or add"
            fix += f" {self.repository.show(folder)}/SKILL.md"
        yield self._fault(call, cause, fix, folder)

    def _fault(self, call: Call, cause: str, fix: str, folder: str) -> Observation:
        effect, shown = "calls a skill that is not there", self.repository.show(folder)
        return missing(Location(line=call.line), effect, cause, fix, shown)


def _first_of_each(text: str) -> list[Call]:
    first: dict[str, Call] = {}
    for call in calls(text):
        first.setdefault(call.name, call)
    return list(first.values())
