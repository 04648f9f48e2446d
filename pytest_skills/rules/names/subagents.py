"""The skills that a subagent asks Claude Code to preload, and does not get."""

from collections.abc import Iterator
from typing import NamedTuple

from pytest_skills.base.paths import basename, parent
from pytest_skills.base.problem import Location
from pytest_skills.base.records import NotChecked
from pytest_skills.clients.claude_code import CLIENT
from pytest_skills.clients.claude_code.names import BUILT_INS
from pytest_skills.discovery.observation import Observation
from pytest_skills.discovery.plugins import Plugin, peek
from pytest_skills.discovery.settings import table
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.callables import Callables, Names
from pytest_skills.repository.contents import Contents
from pytest_skills.rules.names.missing import correct_it, missing

_EFFECT = "starts without a skill that it preloads"


class Subagent(NamedTuple):
    file: str
    # The directory whose `.claude` holds it, or its plugin's folder.
    base: str
    plugin: Plugin | None
    # The line and the name of each skill.
    preloads: list[tuple[int, str]]


class Subagents:
    def __init__(self, contents: Contents) -> None:
        self._contents, self._repository = contents, contents.repository
        self._callables = Callables(contents)

    def find(self) -> Iterator[Subagent]:
        """Yield the subagents that preload any skill."""
        callables, disk = self._callables, self._repository.disk
        skills = (skill for skill in self._contents.skills if not skill.passed_over)
        bases = {self._repository.root, *(at.base for s in skills for at in s.in_client_folders)}
        places: list[tuple[Names, str, Plugin | None]] = [
            (callables.subagents_of(plugin), plugin.folder, plugin) for plugin in callables.plugins
        ]
        places += [(callables.pages(f"{b}/.claude/agents"), b, None) for b in sorted(bases)]
        for files, base, plugin in places:
            for file in files.values():
                # Most runs have no subagent, and need not import the reader.
                from pytest_skills.clients.claude_code.subagents import preloads

                if asked := preloads(CLIENT, disk.content(file) or b""):
                    yield Subagent(disk.resolve(file), base, plugin, asked)

    def faults(self, subagent: Subagent) -> Iterator[Observation | NotChecked]:
        from pytest_skills.clients.claude_code.subagents import is_manual_only

        disk, show = self._repository.disk, self._repository.show
        names = self._names(subagent)
        for line, name in subagent.preloads:
            at, start = Location(subagent.file, line), f"{show(subagent.file)}:{line}"
            if name not in names:
                yield from self._absent(subagent, at, name, names)
            elif is_manual_only(CLIENT, disk.content(file := names[name]) or b""):
                cause = f'{start} preloads "{name}", which has disable-model-invocation, so Claude'
                cause += " Code leaves it out without a word"
                fix = f"take it out of `skills`, or take that key out of {show(file)}"
                folder = file.removesuffix(f"/{SKILL_FILE}")
                yield missing(at, _EFFECT, cause, fix, show(folder))

    def _names(self, subagent: Subagent) -> Names:
        """Return what answers to each name. A plugin's skill does so with or without its prefix."""
        callables = self._callables
        names: Names = {}
        for prefix in callables.prefixes:
            for plugin in callables.called(prefix):
                own = callables.of_plugin(plugin)
                names |= own | {f"{prefix}:{name}": file for name, file in own.items()}
        if subagent.plugin:
            return names | callables.of_plugin(subagent.plugin)
        return names | callables.of_project(subagent.base)

    def _absent(
        self, subagent: Subagent, at: Location, name: str, names: Names
    ) -> Iterator[Observation | NotChecked]:
        repository, callables = self._repository, self._callables
        show, (prefix, _, bare) = repository.show, name.rpartition(":")
        # A path is no name, and its last step is the skill that is meant.
        bare = basename(bare)
        owners = callables.called(prefix)
        holder = owners[0].folder if owners else subagent.base
        holder += "" if owners or subagent.plugin else "/.claude"
        folder, start = f"{holder}/skills/{bare}", f"{show(subagent.file)}:{at.line}"
        if name in BUILT_INS or callables.is_partly_hidden(holder):
            return
        namesake = next((s for s in self._contents.skills if s.name == bare), None)
        may_be_foreign = prefix or (not namesake and self._has_foreign_plugins(subagent))
        if not owners and (may_be_foreign or repository.ignore_rule(f"{folder}/{SKILL_FILE}")):
            reason = "that a subagent preloads, and that may be installed from elsewhere"
            yield NotChecked(f"{name} ({start})", reason, kind="name")
            return
        source = "this repository's plugins" if subagent.plugin else "this repository"
        cause = f'{start} preloads "{name}", and Claude Code gets no skill of that name from'
        cause += f" {source}, so it starts the subagent without it"
        if bare in names:
            fix = f'write "{bare}"'
        elif namesake and not namesake.passed_over and not prefix:
            fix = f"copy or link {namesake.path} into {show(parent(folder))}"
            fix += "" if bare == name else f', and write "{bare}"'
        else:
            fix = f"{correct_it(name, names)}, take it out of `skills`, or add"
            fix += f" {show(folder)}/{SKILL_FILE}"
        yield missing(at, _EFFECT, cause, fix, show(folder))

    def _has_foreign_plugins(self, subagent: Subagent) -> bool:
        """Return whether a plugin of another repository is loaded with the subagent."""
        callables = self._callables
        if subagent.plugin:
            return any(fields.get("dependencies") for fields in callables.declared(subagent.plugin))
        settings = peek(self._contents.plugins.sources, f"{subagent.base}/.claude/settings.json")
        enabled = (key for key, is_on in table(settings.get("enabledPlugins")).items() if is_on)
        return not all(callables.called(key.partition("@")[0]) for key in enabled)
