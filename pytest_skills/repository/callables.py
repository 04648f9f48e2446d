"""The skills and commands that answer to a name, in a project or in a Claude Code plugin."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from pytest_skills.base.paths import basename, join, lineage, parent, within
from pytest_skills.clients.claude_code import PLUGINS
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.catalogs import numbers_by_name
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.plugins import Plugin, peek
from pytest_skills.discovery.settings import dig, strings, table
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.contents import Contents
from pytest_skills.repository.hidden import hidden_in
from pytest_skills.repository.skill import FoundSkill

# Each name, with the file that answers to it.
Names = dict[str, str]


class Callables:
    """Where it is in doubt whether a file answers to a name, it is taken to."""

    def __init__(self, contents: Contents) -> None:
        self._contents, self._disk = contents, contents.repository.disk
        self._of_plugin: dict[Plugin, Names] = {}
        self._of_project: dict[str, Names] = {}

    @cached_property
    def plugins(self) -> list[Plugin]:
        found = self._contents.plugins.by_system.get(PLUGINS, [])
        return [plugin for plugin in found if self._disk.is_folder(plugin.folder)]

    def called(self, prefix: str) -> list[Plugin]:
        """Return the plugins whose skills' names start with `prefix` and a colon."""
        return self.prefixes.get(prefix, [])

    def of_plugin(self, plugin: Plugin) -> Names:
        """Return the plugin's names, without its prefix."""
        if plugin not in self._of_plugin:
            names = self._commands_of(plugin)
            for skill, folder in self._skills_below.get(plugin.folder, ()):
                if any(within(folder, place) for place in plugin.reaches):
                    cleaned = re.sub(r"[^a-zA-Z0-9_-]", "-", basename(folder))
                    label = skill.name.rpartition(":")[2]
                    names |= dict.fromkeys([label, basename(folder), cleaned], skill.file)
            self._of_plugin[plugin] = names
        return self._of_plugin[plugin]

    def of_project(self, directory: str) -> Names:
        """Return the names in the `.claude` folders of `directory` and of those above it."""
        if directory not in self._of_project:
            names: Names = {}
            for base in reversed(self._disk.upward(directory)):
                names |= self.pages(f"{base}/.claude/commands")
                for folder in self._disk.subfolders(f"{base}/.claude/skills"):
                    if self._disk.is_file(file := f"{folder}/{SKILL_FILE}"):
                        label = as_authored(self._disk, file).name or basename(folder)
                        names |= dict.fromkeys([label, basename(folder)], file)
            self._of_project[directory] = names
        return self._of_project[directory]

    @cached_property
    def anywhere(self) -> set[str]:
        """Return every name that a skill or a command of the repository has."""
        skills, root = self._contents.skills, self._contents.repository.root
        names = {name for s in skills for name in (s.name, *map(basename, s.folders))}
        bases = {root, *(at.base for skill in skills for at in skill.in_client_folders)}
        return names.union(*map(self.of_project, bases), *map(self.of_plugin, self.plugins))

    def subagents_of(self, plugin: Plugin) -> Names:
        listed = [
            path for fields in self.declared(plugin) for path in strings(fields.get("agents"))
        ]
        paths = (join(plugin.folder, path) for path in listed or ["agents"])
        return {name: file for path in paths for name, file in self.pages(path).items()}

    def declared(self, plugin: Plugin) -> list[dict[str, Any]]:
        """Return the plugin's manifest, and its entry in its catalog."""
        sources = self._contents.plugins.sources
        manifest = peek(sources, f"{plugin.folder}/.claude-plugin/plugin.json")
        market = plugin.marketplace
        file = Setting(sources, f"{market}/.claude-plugin/marketplace.json")
        catalog = peek(sources, file.file) if market else {}
        named = (catalog["plugins"][n] for n in numbers_by_name(file, catalog).get(plugin.name, ()))
        return [manifest, *(entry for entry in named if dig(entry, "name") == plugin.name)]

    def is_partly_hidden(self, folder: str) -> bool:
        """Return whether a partial checkout may hide a skill or a command below `folder`."""
        repository = self._contents.repository
        hidden = hidden_in(repository)
        links = (link for link in repository.inventory.broken_links if within(link, folder))
        return any(
            within(path, folder) for path in (*hidden.submodules, *hidden.sparse_files)
        ) or any(hidden.covers(self._disk.link_target(link)) for link in links)

    def pages(self, top: str) -> Names:
        """Return the Markdown files at or below `top`, where `git/push.md` is `git:push`."""
        if self._disk.is_file(top):
            return {basename(top).removesuffix(".md"): top}
        names = {}
        for file in self._markdown_below(top, set()):
            stem = parent(file) if basename(file) == SKILL_FILE else file.removesuffix(".md")
            names[stem[len(top) + 1 :].replace("/", ":") or basename(top)] = file
        return names

    @cached_property
    def prefixes(self) -> dict[str, list[Plugin]]:
        """Return the plugins by their names, in their catalog and in their manifest."""
        by_prefix: dict[str, list[Plugin]] = {}
        for plugin in self.plugins:
            for name in {plugin.name, *strings(self.declared(plugin)[0].get("name"))}:
                by_prefix.setdefault(name, []).append(plugin)
        return by_prefix

    @cached_property
    def _skills_below(self) -> dict[str, list[tuple[FoundSkill, str]]]:
        below: dict[str, list[tuple[FoundSkill, str]]] = {}
        for skill in self._contents.skills:
            for folder in skill.folders:
                for step in lineage(folder):
                    below.setdefault(step, []).append((skill, folder))
        return below

    def _commands_of(self, plugin: Plugin) -> Names:
        # The scripts in `workflows` are in the menu too.
        scripts = self._disk.listing(workflows := f"{plugin.folder}/workflows")
        names = {name.partition(".")[0]: f"{workflows}/{name}" for name in scripts}
        listed = [fields.get("commands") for fields in self.declared(plugin)]
        for path in ("commands", *(path for given in listed for path in strings(given))):
            for name, file in self.pages(join(plugin.folder, path)).items():
                label = (as_authored(self._disk, file).name or name).removeprefix(f"{plugin.name}:")
                names |= dict.fromkeys([label, name], file)
        return names | {name: plugin.manifest for given in listed for name in table(given)}

    def _markdown_below(self, folder: str, entered: set[str]) -> Iterator[str]:
        disk = self._disk
        if basename(folder) == "node_modules" or disk.resolve(folder) in entered:
            return
        entered.add(disk.resolve(folder))
        yield from (f"{folder}/{name}" for name in disk.listing(folder) if name.endswith(".md"))
        for inner in disk.subfolders(folder):
            yield from self._markdown_below(inner, entered)
