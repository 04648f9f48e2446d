"""The repository's plugins, for each client that has them, and the skills within their reach."""

from collections.abc import Container, Iterator
from fnmatch import fnmatch
from functools import cached_property
from typing import NamedTuple

from pytest_skills.base.paths import basename, lineage, parent, within
from pytest_skills.base.records import NotChecked
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.install import InstallRequest
from pytest_skills.discovery.plugins import (
    Plugin,
    PluginSources,
    PluginSystem,
    RemoteEntry,
    is_agent_plugin,
    peek,
)
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.in_use import clients_in_use
from pytest_skills.repository.readme import InstallCommand
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.settings.options import CheckOptions

_MANIFEST = "plugin.json"


class Reach(NamedTuple):
    """A plugin that has a skill's `folder` at or below `place`."""

    system: PluginSystem
    plugin: Plugin
    folder: str
    place: str


class Plugins:
    def __init__(
        self,
        repository: Repository,
        options: CheckOptions,
        skills: list[FoundSkill],
        commands: list[InstallCommand],
    ) -> None:
        self._repository, self._options, self._skills = repository, options, skills
        systems = dict.fromkeys(agent.plugins for agent in options.clients.agents if agent.plugins)
        # What the README and the settings ask of each client's installer.
        self.requests = {
            system: [command.request for command in commands if command.route == system.route]
            + [InstallRequest()] * (system.route in options.routes)
            for system in systems
        }
        folders = [skill.folder for skill in skills]
        self.sources = PluginSources(
            repository.disk, repository.plugin_files, folders, repository.show
        )
        self.by_system = {
            system: self._find(system) if repository.plugin_files else [] for system in systems
        }

    def is_any_plugin_offered(self, system: PluginSystem) -> bool:
        """Return whether a command adds the catalog, and leaves the choice of plugin open."""
        return any(not (request.plugins or request.path) for request in self.requests[system])

    def reaching(self, folders: list[str]) -> list[Reach]:
        """Return the plugins that have a skill with these folders within their reach."""
        if not self._by_place:
            return []
        reached = [
            Reach(system, plugin, folder, step)
            for folder in folders
            for step in lineage(f"{folder}/{SKILL_FILE}")
            for system, plugin in self._by_place.get(step, ())
        ]
        # A plugin inside another's skills folder keeps its skills to itself.
        tops = {reach.plugin.folder for reach in reached}
        return [reach for reach in reached if not _encloses_any(reach.plugin, tops)]

    @cached_property
    def with_skills(self) -> set[tuple[PluginSystem, Plugin]]:
        meant = (skill for skill in self._skills if not skill.passed_over)
        return {reach[:2] for skill in meant for reach in self.reaching(skill.folders)}

    @cached_property
    def remote_entries(self) -> list[tuple[PluginSystem, RemoteEntry]]:
        """Return the entries that are fetched, of each catalog that a client is known to use."""
        found = []
        for system, requests in self.requests.items() if self._repository.plugin_files else ():
            sources = self.sources._replace(foreign=bool(requests) or self._is_named(system))
            found += [(system, entry) for entry in system.remote_entries(sources)]
        return found

    def without_catalogs(self, system: PluginSystem, *, foreign: bool) -> list[Plugin]:
        """Return the plugins that the client's manifests declare, whatever a catalog says."""
        files = [file for file in self.sources.files if basename(file) == _MANIFEST]
        return system.find(self.sources._replace(files=files, foreign=foreign))

    def not_checked(self, npm_packages: Container[str]) -> Iterator[NotChecked]:
        """Yield the manifests of no known client, and the entries that lead to no source here."""
        yield from self._of_unknown_clients()
        yield from self._bare_manifests()
        yield from self._unfollowed_agent_plugins()
        show = self._repository.show
        # One that a command names is listed with that command.
        named = {name for asked in self.requests.values() for r in asked for name in r.plugins}
        paths = (
            f'"{entry.name}" in {show(str(entry.at.file))}'
            for _, entry in self.remote_entries
            if (entry.package is None or entry.package not in npm_packages)
            and entry.name not in named
        )
        for path in dict.fromkeys(paths):
            yield NotChecked(path, "that a catalog fetches by address or name", kind="plugin")

    def _bare_manifests(self) -> Iterator[NotChecked]:
        """Yield each plugin.json above a skill that nothing gives to a client."""
        above = {step for folder in self.sources.skill_folders for step in lineage(folder)}
        files = [f for f in self.sources.files if basename(f) == _MANIFEST and parent(f) in above]
        taken = {
            plugin.folder
            for system, plugins in (self.by_system.items() if files else ())
            for plugin in (*plugins, *self.without_catalogs(system, foreign=False))
            if plugin.marketplace or plugin.manifest in files
        }
        for file in files:
            # One in a client's own hidden folder is not bare.
            if parent(file) not in taken and not fnmatch(basename(parent(file)), ".*plugin"):
                reason = "that no schema, catalog or command gives to a client"
                remedy = "to check it, name its client in skills_clients"
                yield NotChecked(self._repository.show(file), reason, remedy, "manifest")

    def _unfollowed_agent_plugins(self) -> Iterator[NotChecked]:
        """Yield each Agent Plugins manifest that is not checked for a client in use, or for any."""
        for file in self._agent_plugins:
            top, shown = parent(file), self._repository.show(file)
            if not any(within(folder, top) for folder in self.sources.skill_folders):
                continue
            if names := [client.name for client in self._readers_in_use if not client.plugins]:
                reason = f"for {' and '.join(names)}, whose plugins we cannot check yet"
                yield NotChecked(shown, reason, kind="manifest")
            elif all(p.folder != top for plugins in self.by_system.values() for p in plugins):
                reason = "in the Agent Plugins format, which no client in use is given"
                remedy = "to check it, name its client in skills_clients"
                yield NotChecked(shown, reason, remedy, "manifest")

    @cached_property
    def _agent_plugins(self) -> list[str]:
        """Return the manifests in the Agent Plugins format. One lies at its plugin's top."""
        files = (file for file in self.sources.files if basename(file) == _MANIFEST)
        bare = (file for file in files if not fnmatch(basename(parent(file)), ".*plugin"))
        return [file for file in bare if is_agent_plugin(peek(self.sources, file))]

    @cached_property
    def _readers_in_use(self) -> list[Client]:
        """Return the clients in use that read the Agent Plugins format."""
        clients = self._options.clients
        in_use = clients_in_use(self._repository, clients, self._skills)
        return [a for a in clients.agents if a.reads_agent_plugins and str(a) in in_use]

    def _signs_for(self, system: PluginSystem) -> PluginSources:
        """Return the sources, less the Agent Plugins manifests unless its client is in use."""
        if not self._agent_plugins or any(a.plugins is system for a in self._readers_in_use):
            return self.sources
        files = [file for file in self.sources.files if file not in self._agent_plugins]
        return self.sources._replace(files=files)

    def _of_unknown_clients(self) -> Iterator[NotChecked]:
        """Yield each manifest in a folder `.NAME-plugin` of a client with unknown plugins."""
        agents = (agent for agent in self._options.clients.agents if agent.plugins)
        known = {f"{folder}-plugin" for agent in agents for folder in agent.owns}
        for file in self._repository.plugin_files:
            holder, top = basename(parent(file)), parent(parent(file))
            is_unknown = (
                holder.startswith(".") and holder.endswith("-plugin") and holder not in known
            )
            if is_unknown and any(within(folder, top) for folder in self.sources.skill_folders):
                reason = "of a client whose plugins we cannot check yet"
                yield NotChecked(self._repository.show(file), reason, kind="manifest")

    def _is_named(self, system: PluginSystem) -> bool:
        return any(agent.plugins is system for agent in self._options.clients.named_agents)

    def _find(self, system: PluginSystem) -> list[Plugin]:
        """Return its own, and another client's too if it is named or a command says so."""
        own, requests = system.find(self._signs_for(system)), self.requests[system]
        is_named = self._is_named(system)
        if not (requests or is_named):
            return own
        found = system.find(self.sources._replace(foreign=True))
        if is_named or self.is_any_plugin_offered(system):
            return found
        names = {name for request in requests for name in request.plugins}
        paths = {request.path for request in requests if not request.plugins}
        folders = {plugin.folder for plugin in own}
        path_of = self._repository.path_in_commit
        return [
            plugin
            for plugin in found
            if plugin.folder in folders
            or plugin.name in names
            or not paths.isdisjoint(
                map(path_of, (plugin.folder, plugin.marketplace or plugin.folder))
            )
        ]

    @cached_property
    def _by_place(self) -> dict[str, list[tuple[PluginSystem, Plugin]]]:
        """Return the plugins that reach each folder, or have a SKILL.md at their top."""
        by_place: dict[str, list[tuple[PluginSystem, Plugin]]] = {}
        for system, plugins in self.by_system.items():
            for plugin in plugins:
                for place in {*plugin.reaches, f"{plugin.folder}/{SKILL_FILE}"}:
                    by_place.setdefault(place, []).append((system, plugin))
        return by_place


def _encloses_any(plugin: Plugin, tops: set[str]) -> bool:
    return any(within(top, place) for top in tops - {plugin.folder} for place in plugin.reaches)
