"""The plugin routes: a skill within reach of a client's manifest arrives with that plugin."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from pytest_skills.base.paths import basename, lineage, parent, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.base.records import NotChecked, PluginSkill
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.install import InstallRequest
from pytest_skills.discovery.plugins import Plugin, PluginSources, PluginSystem
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.fixes import moves
from pytest_skills.installers.registry import installer_for
from pytest_skills.repository.readme import InstallCommand
from pytest_skills.repository.references import digest_of
from pytest_skills.repository.skill import FoundSkill, InClientFolder
from pytest_skills.routes.base import Context, RealInstall, Route
from pytest_skills.routes.from_git import Installs
from pytest_skills.routes.model import ClientResult, Defect, Journey, Placement

# A plugin that leaves out a folder with such a name does so on purpose.
_UNRELEASED = frozenset(
    {"archive", "archived", "deprecated", "draft", "drafts", "experimental", "in-progress"}
    | {"internal", "misc", "personal", "private", "wip"}
)

_SAMPLE_WORDS = frozenset({"example", "sample", "template"})


@dataclass(eq=False)
class InPlugins(Placement):
    """Of one client's plugins, any one may bring the skill. With none, the whole catalog must."""

    system: PluginSystem
    plugins: list[Plugin]

    def takes(self, at: InClientFolder) -> bool:
        holders = (plugin.folder for plugin in self.plugins if plugin.folder != at.folder)
        return any(within(folder, f"{at.base}/{at.client_folder}") for folder in holders)


class PluginRoute(Route[InPlugins]):
    def __init__(
        self,
        context: Context,
        installs: Installs,
        commands: list[InstallCommand],
        is_shipped: Callable[[FoundSkill], bool],
    ) -> None:
        super().__init__(context)
        self._is_shipped = is_shipped
        self._installs = installs
        self._versions: dict[tuple[str, str], tuple[str, Location] | None] = {}
        agents = self.options.clients.agents
        self._systems = list(dict.fromkeys(agent.plugins for agent in agents if agent.plugins))
        self._asked = {
            system: [each.request for each in commands if each.route == system.route]
            + [InstallRequest()] * (system.route in self.options.routes)
            for system in self._systems
        }

    def placements(self, skill: FoundSkill, earlier: list[Placement]) -> Iterable[InPlugins]:
        by_system: dict[PluginSystem, list[Plugin]] = {}
        for system, plugin in self._reaching(skill):
            by_system.setdefault(system, []).append(plugin)
        placed = [InPlugins(skill, "plugin", *each) for each in by_system.items()]
        if skill.is_for_contributors:
            return placed
        deepest = max((len(p.folder) for each in placed for p in each.plugins), default=0)
        for system in (each for each in self._systems if each not in by_system):
            holders = [
                plugin
                for plugin in self._empty.get(system, ())
                # A plugin further down keeps its skills to itself.
                if within(skill.folder, plugin.folder) and len(plugin.folder) >= deepest
            ]
            if holders:
                placed.append(InPlugins(skill, "plugin", system, holders))
            elif (
                self._owes_every_skill(system)
                and not as_authored(skill.disk, skill.file).is_internal
            ):
                around = [
                    p for p in self._plugins.get(system, ()) if within(skill.folder, p.folder)
                ]
                around.sort(key=lambda plugin: -len(plugin.folder))
                placed.append(InPlugins(skill, None, system, around[:1]))
        return placed

    def follow(self, placement: InPlugins) -> Iterable[Journey]:
        plugins: list[Plugin | None] = [*placement.plugins] or [None]
        journeys = (self._through(placement, plugin) for plugin in plugins)
        first = next(journeys)
        # Lazily, as the first is nearly always enough.
        fine = (each for each in journeys if all(result.is_fine for result in each.results))
        journey = first if all(result.is_fine for result in first.results) else next(fine, first)
        if placement.plugins and all(map(_is_sample, placement.plugins)):
            for result in journey.results:
                result.is_excused = True
            for defect in journey.defects:
                defect.is_doubtful = True
            return [journey]
        effect = "cannot be installed from its marketplace"
        for plugin in placement.plugins:
            if plugin.unlisted:
                journey.defects.append(Defect(placement.skill.shown, effect, plugin.unlisted))
        return [journey]

    def real_scans(self, placements: list[InPlugins]) -> Iterator[RealInstall]:
        yield from dict.fromkeys(
            RealInstall(
                each.system.route,
                self._request_for(each.system, plugin),
                self._installs.commit.top,
                self._clients(each.system),
                self.context.new_folder,
            )
            for each in placements
            for plugin in each.plugins
        )

    def should_bring_skills(self, command: InstallCommand) -> bool:
        """False for a command whose plugins have no skill, and so hold only other things."""
        system = next((each for each in self._systems if each.route == command.route), None)
        if system is None:
            return True
        named = command.request.plugins
        plugins = [p for p in self._plugins.get(system, ()) if not named or p.name in named]
        return any((system, plugin) in self._with_skills for plugin in plugins)

    def unread_manifests(self) -> Iterator[NotChecked]:
        """Those in a folder `.NAME-plugin` of a client whose plugins we do not know."""
        agents = (agent for agent in self.options.clients.agents if agent.plugins)
        known = {f"{folder}-plugin" for agent in agents for folder in agent.owns}
        for file in self.repository.plugin_files:
            holder, top = basename(parent(file)), parent(parent(file))
            is_unknown = (
                holder.startswith(".") and holder.endswith("-plugin") and holder not in known
            )
            if is_unknown and any(within(each, top) for each in self._sources.skill_folders):
                reason = "of a client whose plugins we cannot check yet"
                yield NotChecked(self.repository.show(file), reason, kind="manifest")

    def _through(self, placement: InPlugins, plugin: Plugin | None) -> Journey:
        skill, system = placement.skill, placement.system
        installer, request = installer_for(system.route), self._request_for(system, plugin)
        name = plugin.name if plugin else None
        journey = self._installs.follow(skill, installer, request, self._clients(system), name)
        journey.purpose, journey.via = placement.purpose, f"with `{installer.command}`"
        if plugin:
            journey.via = f"from the plugin in {self.repository.show(plugin.manifest)}"
            if self.context.viewpoint:
                journey.how_to_get = system.how_to_install(plugin, self._sources)
            journey.plugins += self._versioned(skill, system, plugin)
        for result in (each for each in journey.results if not each.is_fine):
            self._explain(result, placement, plugin)
        # Users pick a catalog's plugins one by one, so each has the budget to itself.
        if plugin and not request.is_direct and len(self._plugins[system]) > 1:
            for result in (r for r in journey.results if r.is_fine and r.scan and r.scan.budget):
                only = request._replace(plugins=(plugin.name,), wants_causes=False)
                alone = self._installs.run(installer, only)
                result.listed_in = self._installs.listed_in(alone, skill, result.client)
            journey.installed_as = f"the plugin {plugin.name}"
        return journey

    def _versioned(
        self, skill: FoundSkill, system: PluginSystem, plugin: Plugin
    ) -> Iterator[PluginSkill]:
        if not (self.options.wants_digests and system.pinned_version):
            return
        if (key := (plugin.name, plugin.folder)) not in self._versions:
            self._versions[key] = system.pinned_version(plugin, self._sources)
        if pinned := self._versions[key]:
            version, at = pinned
            digest = digest_of(skill.disk, skill.folder)
            place = self.repository.show(str(at.file)), at.line, at.file
            yield PluginSkill(skill.path, plugin.name, system.route, version, digest, *place)

    def _explain(self, result: ClientResult, placement: InPlugins, plugin: Plugin | None) -> None:
        """Say what is wrong with the plugin, where the client knows only that it did not look."""
        skill = placement.skill
        assert result.problem
        is_unseen = result.code in ("too-deep", "outside-search-path")
        top = plugin.folder if plugin else self.repository.top
        folder = next((each for each in skill.folders if within(each, top)), skill.folder)
        groups = {step.strip("._") for step in parent(folder[len(top) + 1 :]).split("/")}
        is_unreleased = not _UNRELEASED.isdisjoint(groups)
        if plugin and plugin.refusal and is_unseen:
            result.problem = plugin.refusal
        elif result.code == "link-not-followed":
            result.is_excused |= is_unreleased
        elif is_unseen:
            # A skill outside the plugin is not there to send the model to this one.
            is_page = skill.page_of is not None and within(skill.page_of, top)
            is_left_to_package = placement.system in self._picking and self._is_shipped(skill)
            result.is_excused |= is_page or is_unreleased or is_left_to_package
            if plugin is None:
                fix = "move it into the skills folder of a plugin, or list it as one"
                cause = "no plugin of the repository holds it"
                result.problem = Problem(result.code, cause, fix, result.problem.evidence)
            else:
                explain = placement.system.explain_unlisted
                problem = explain(plugin, folder, result.problem, self._sources)
                if self._has_namesake(plugin, skill):
                    fix = (
                        f'the plugin has another skill "{skill.name}": rename or remove one of them'
                    )
                    problem = problem._replace(fix=fix, edits=())
                elif not problem.edits and problem.code in ("too-deep", "outside-search-path"):
                    usual = f"{plugin.folder}/skills"
                    problem = moves.into(problem, skill, usual, self.repository.show(usual))
                result.problem = problem

    def _has_namesake(self, plugin: Plugin, skill: FoundSkill) -> bool:
        """Whether listing the skill would only make it clash with one that the plugin has."""
        others = (each for each in self.context.skills if each.name == skill.name)
        return any(each is not skill and parent(each.folder) in plugin.reaches for each in others)

    def _request_for(self, system: PluginSystem, plugin: Plugin | None) -> InstallRequest:
        """A catalog's plugins are installed together."""
        if plugin is None:
            return InstallRequest()
        asked = self._asked[system]
        is_direct = bool(asked) and all(request.is_direct for request in asked)
        if plugin.marketplace and not is_direct:
            return InstallRequest(path=self._installs.path_of(plugin.marketplace))
        return InstallRequest(path=self._installs.path_of(plugin.folder), is_direct=True)

    def _owes_every_skill(self, system: PluginSystem) -> bool:
        return any(not (request.plugins or request.path) for request in self._asked[system])

    def _clients(self, system: PluginSystem) -> tuple[Client, ...]:
        return tuple(agent for agent in self.options.clients.agents if agent.plugins is system)

    def _reaching(self, skill: FoundSkill) -> list[tuple[PluginSystem, Plugin]]:
        if not self._by_place:
            return []
        steps = (step for folder in skill.folders for step in lineage(f"{folder}/{SKILL_FILE}"))
        reached = list(dict.fromkeys(e for step in steps for e in self._by_place.get(step, ())))
        # A plugin inside another's skills folder keeps its skills to itself.
        folders = {plugin.folder for _, plugin in reached}
        return [each for each in reached if not _encloses_any(each[1], folders)]

    @cached_property
    def _sources(self) -> PluginSources:
        repository = self.repository
        folders = [skill.folder for skill in self.context.skills]
        return PluginSources(repository.disk, repository.plugin_files, folders, repository.show)

    @cached_property
    def _plugins(self) -> dict[PluginSystem, list[Plugin]]:
        systems = self._systems if self.repository.plugin_files else []
        return {system: self._find(system) for system in systems}

    def _find(self, system: PluginSystem) -> list[Plugin]:
        """Its own; and another client's that it can read, if it is named or a command says so."""
        own, asked = system.find(self._sources), self._asked[system]
        is_named = any(each.plugins is system for each in self.options.clients.named_agents)
        if not (asked or is_named):
            return own
        found = system.find(self._sources._replace(foreign=True))
        if is_named or self._owes_every_skill(system):
            return found
        names = {name for request in asked for name in request.plugins}
        paths = {request.path for request in asked if not request.plugins}
        folders = {plugin.folder for plugin in own}
        path_of = self._installs.path_of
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
        """The plugins that reach each folder, or have a SKILL.md at their top."""
        by_place: dict[str, list[tuple[PluginSystem, Plugin]]] = {}
        for system, plugins in self._plugins.items():
            for plugin in plugins:
                for place in {*plugin.reaches, f"{plugin.folder}/{SKILL_FILE}"}:
                    by_place.setdefault(place, []).append((system, plugin))
        return by_place

    @cached_property
    def _with_skills(self) -> set[tuple[PluginSystem, Plugin]]:
        meant = (skill for skill in self.context.skills if not skill.passed_over)
        return {each for skill in meant for each in self._reaching(skill)}

    @cached_property
    def _picking(self) -> set[PluginSystem]:
        """Those whose plugins name some skills in their reach, but too few to have meant all."""
        is_named: dict[PluginSystem, list[bool]] = {}
        for skill in (each for each in self.context.skills if not each.passed_over):
            reaching = self._reaching(skill)
            naming = {system for system, plugin in reaching if skill.folder in plugin.reaches}
            for system in {system for system, _ in reaching}:
                is_named.setdefault(system, []).append(system in naming)
        return {system for system, each in is_named.items() if 0 < sum(each) < len(each) / 2}

    @cached_property
    def _empty(self) -> dict[PluginSystem, list[Plugin]]:
        """The plugins that reach no skill, and that lie wholly in the folder under test."""
        # Several entries of a catalog may divide one folder among them.
        filled = {(system, plugin.folder) for system, plugin in self._with_skills}
        root = self.repository.root
        return {
            system: [
                p for p in plugins if (system, p.folder) not in filled and within(p.folder, root)
            ]
            for system, plugins in self._plugins.items()
            if system.should_hold_skills
        }


def _is_sample(plugin: Plugin) -> bool:
    """It is called one, and its marketplace does not offer it."""
    return bool(plugin.unlisted) and not _SAMPLE_WORDS.isdisjoint(plugin.name.split("-"))


def _encloses_any(plugin: Plugin, folders: set[str]) -> bool:
    return any(within(f, place) for f in folders - {plugin.folder} for place in plugin.reaches)
