"""The plugin routes: a skill within reach of a client's manifest arrives with that plugin."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from pytest_skills.base.paths import lineage, parent, within
from pytest_skills.checks.ask import best_result
from pytest_skills.checks.model import (
    ClientResult,
    Defect,
    FoundSkill,
    InClientFolder,
    Journey,
    Placement,
)
from pytest_skills.checks.routes.base import RealScan, Route
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.plugins import Plugin, PluginSources, PluginSystem
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.discovery.stage import Stage

# A plugin that leaves out a folder with such a name does so on purpose.
_UNRELEASED = frozenset(
    {"archive", "archived", "deprecated", "draft", "drafts", "experimental", "in-progress"}
    | {"internal", "misc", "personal", "private", "wip"}
)


@dataclass(eq=False)
class InPlugins(Placement):
    """Of one client's plugins, any one may bring the skill."""

    system: PluginSystem
    plugins: list[Plugin]

    def takes(self, at: InClientFolder) -> bool:
        holders = (plugin.folder for plugin in self.plugins if plugin.folder != at.folder)
        return any(within(folder, f"{at.base}/{at.client_folder}") for folder in holders)


class PluginRoute(Route[InPlugins]):
    def placements(self, skill: FoundSkill, earlier: list[Placement]) -> Iterable[InPlugins]:
        if not self._by_place:
            return []
        steps = (step for folder in skill.folders for step in lineage(f"{folder}/{SKILL_FILE}"))
        reached = list(dict.fromkeys(e for step in steps for e in self._by_place.get(step, ())))
        by_system: dict[PluginSystem, list[Plugin]] = {}
        for system, plugin in reached:
            # A plugin inside another's skills folder keeps its skills to itself.
            if not _encloses_any(plugin, [other for _, other in reached]):
                by_system.setdefault(system, []).append(plugin)
        return [InPlugins(skill, "plugin", *each) for each in by_system.items()]

    def follow(self, placement: InPlugins) -> Iterable[Journey]:
        system, first = placement.system, placement.plugins[0]
        journey = Journey(
            system.route,
            f"from the plugin in {self.repository.show(first.manifest)}",
            purpose="plugin",
            how_to_get=system.how_to_install(first, self._sources),
        )
        for client in self._clients(system):
            journey.results.append(self.context.mark(self._ask(client, placement), is_target=True))
        effect = "cannot be installed from its marketplace"
        for plugin in placement.plugins:
            if plugin.unlisted:
                journey.defects.append(Defect(placement.skill.shown, effect, plugin.unlisted))
        return [journey]

    def real_scans(self, placements: list[InPlugins]) -> Iterator[RealScan]:
        installs = {
            (each.system, _source(plugin)): plugin for each in placements for plugin in each.plugins
        }
        for (system, _), plugin in installs.items():
            setup = partial(self._stage, system, plugin)
            for scan in self.scans_on_disk(self._clients(system), [setup]):
                yield RealScan(scan, True)

    def _stage(self, system: PluginSystem, plugin: Plugin, stage: Stage) -> Place:
        return system.install(plugin, self.repository.disk, stage)

    def _ask(self, client: Client, placement: InPlugins) -> ClientResult:
        skill, system, plugins = placement.skill, placement.system, placement.plugins
        scans = [
            self.scan_in_memory(client, _source(plugin), partial(self._stage, system, plugin))
            for plugin in plugins
        ]
        result = best_result((scan, key) for scan in scans for key in skill.keys)
        refusal = next((plugin.refusal for plugin in plugins if plugin.refusal), None)
        if result.problem is None or result.is_harmless:
            return result
        if refusal:
            result.problem = refusal
        elif result.code in ("too-deep", "outside-search-path"):
            plugin = plugins[0]
            folder = next((f for f in skill.folders if within(f, plugin.folder)), skill.folder)
            groups = {s.strip("._") for s in parent(folder[len(plugin.folder) + 1 :]).split("/")}
            result.is_excused = skill.is_page_of_another or not _UNRELEASED.isdisjoint(groups)
            result.problem = system.explain_unlisted(plugin, folder, result.problem, self._sources)
        return result

    def _clients(self, system: PluginSystem) -> list[Client]:
        return [agent for agent in self.request.clients.agents if agent.plugins is system]

    @cached_property
    def _sources(self) -> PluginSources:
        repository = self.repository
        folders = [skill.folder for skill in self.context.skills]
        return PluginSources(repository.disk, repository.plugin_files, folders, repository.show)

    @cached_property
    def _by_place(self) -> dict[str, list[tuple[PluginSystem, Plugin]]]:
        """The plugins that reach each folder, or have a SKILL.md at their top."""
        by_place: dict[str, list[tuple[PluginSystem, Plugin]]] = {}
        agents = self.request.clients.agents if self.repository.plugin_files else []
        for system in dict.fromkeys(agent.plugins for agent in agents if agent.plugins):
            for plugin in system.find(self._sources):
                for place in {*plugin.reaches, f"{plugin.folder}/{SKILL_FILE}"}:
                    by_place.setdefault(place, []).append((system, plugin))
        return by_place


def _source(plugin: Plugin) -> str:
    return plugin.marketplace or plugin.folder


def _encloses_any(plugin: Plugin, others: list[Plugin]) -> bool:
    folders = {other.folder for other in others} - {plugin.folder}
    return any(within(folder, place) for folder in folders for place in plugin.reaches)
