"""The plugin routes: a skill within reach of a client's manifest arrives with that plugin."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from pytest_skills.base.paths import parent, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.base.records import PluginSkill, Report
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.install import Install, InstallRequest
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.discovery.plugins import Plugin, PluginSystem
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.installers.registry import installer_for
from pytest_skills.repository.references import digest_of
from pytest_skills.repository.skill import FoundSkill, Subject
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Audience, Basis, Claim, Delivery, Route
from pytest_skills.routes.from_git import not_installed
from pytest_skills.routes.move_into import moved_into
from pytest_skills.routes.questions import RealInstall

_UNSEEN_CODES = ("too-deep", "outside-search-path")


class PluginRoute(Route):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._plugins = plugins = context.contents.plugins
        self._deliveries = {
            (system, plugin): PluginDelivery(context, system, plugin)
            for system, found in plugins.by_system.items()
            for plugin in found
        }
        self._catalogs = {
            system: AnyPlugin(context, system)
            for system in plugins.by_system
            if plugins.is_any_plugin_offered(system)
        }

    def deliveries(self) -> Iterable[Delivery]:
        return [*self._deliveries.values(), *self._catalogs.values()]

    def claims(self, skill: FoundSkill) -> Iterator[Claim]:
        reaches = self._plugins.reaching(skill.folders)
        naming = {
            (system, plugin.folder)
            for system, plugin, _, place in reaches
            if not _is_usual_place(plugin, place)
        }
        for system, plugin, folder, place in reaches:
            delivery, shared = self._deliveries[system, plugin], (system, plugin.folder)
            if not _is_usual_place(plugin, place):
                yield Claim(delivery, skill, folder, Basis.NAMED)
            elif shared in naming:
                yield Claim(delivery, skill, folder, Basis.INSIDE)
            else:
                # The entries of a catalog that share a folder bring its skills between them.
                yield Claim(delivery, skill, folder, Basis.BELOW, shared)
        deepest = max((len(reach.plugin.folder) for reach in reaches), default=0)
        reached = {reach.system for reach in reaches}
        for system in self._plugins.by_system:
            if system not in reached:
                yield from self._out_of_reach(system, skill, deepest)

    def _out_of_reach(
        self, system: PluginSystem, skill: FoundSkill, deepest: int
    ) -> Iterator[Claim]:
        """Yield the claims on a skill that no plugin of that client reaches."""
        folder = skill.folder
        # A plugin further down keeps its skills to itself.
        empty = [
            plugin
            for plugin in self._empty.get(system, ())
            if within(folder, plugin.folder) and len(plugin.folder) >= deepest
        ]
        for plugin in empty:
            yield Claim(self._deliveries[system, plugin], skill, folder, Basis.BELOW, system)
        if not empty and system in self._catalogs:
            around = (p for p in self._plugins.by_system[system] if within(folder, p.folder))
            nearest = max(around, key=lambda plugin: len(plugin.folder), default=None)
            delivery = self._deliveries[system, nearest] if nearest else self._catalogs[system]
            yield Claim(delivery, skill, folder, Basis.REMAINDER)

    @cached_property
    def _empty(self) -> dict[PluginSystem, list[Plugin]]:
        """Return the plugins that reach no skill, and that lie wholly in the folder under test."""
        filled = {(system, plugin.folder) for system, plugin in self._plugins.with_skills}
        root = self.repository.root
        return {
            system: [
                p for p in plugins if (system, p.folder) not in filled and within(p.folder, root)
            ]
            for system, plugins in self._plugins.by_system.items()
            if system.should_hold_skills
        }


class AnyPlugin(Delivery):
    """A catalog from which users pick any plugin. It answers for the skills that none holds."""

    name = "catalog"

    def __init__(self, context: Context, system: PluginSystem) -> None:
        super().__init__(context)
        self._system, self.route = system, system.route
        self._installer = installer_for(system.route)
        self._request, self.fetches = InstallRequest(), self.repository.commit.top
        self._clients = tuple(a for a in context.options.clients.agents if a.plugins is system)
        kind = "an extension" if self.route.endswith("extension") else "a plugin"
        self.heading, self.kind = f"installed as {kind} ({self.route})", "plugins"
        self.via = f"with `{self._installer.command}`"

    def audience(self, claim: Claim) -> Audience:
        return Audience(self._clients)

    def observe(self, claim: Claim, onlookers: Sequence[Client]) -> list[Observation]:
        return self._observe(claim, None)

    def holds(self, claim: Claim) -> bool:
        return bool(self.context.installs.copies(self._install, claim.skill))

    def brings(self, claim: Claim) -> bool:
        return self.context.installs.is_found(self._install, claim.skill, self._clients)

    def leaves_out(self, claim: Claim) -> bool:
        return self.context.installs.loads_a_skill(self._install, self._clients)

    @property
    def _install(self) -> Install:
        return self.context.installs.run(self._installer, self._request)

    def _observe(self, claim: Claim, plugin: str | None) -> list[Observation]:
        observed = self.context.installs.observe(
            claim.skill, self._installer, self._request, self._clients, plugin
        )
        return [
            seen._replace(problem=self._why_unseen(seen.problem, claim))
            if seen.client and seen.problem and seen.code in _UNSEEN_CODES
            else seen
            for seen in observed
        ]

    def _why_unseen(self, problem: Problem, claim: Claim) -> Problem:
        """Say what is wrong with the plugin, where the client knows only that it did not look."""
        fix = "move it into the skills folder of a plugin, or list it as one"
        return Problem(problem.code, "no plugin of the repository holds it", fix, problem.evidence)


class PluginDelivery(AnyPlugin):
    """One plugin, which is installed alone: from its catalog, if it has one."""

    purpose = "plugin"

    def __init__(self, context: Context, system: PluginSystem, plugin: Plugin) -> None:
        super().__init__(context, system)
        repository, plugins = self.repository, context.contents.plugins
        self._plugin, self._sources, self.folder = plugin, plugins.sources, plugin.folder
        # An entry whose source is missing may mean any folder of its marketplace.
        has_folder = repository.disk.is_folder(plugin.folder)
        self.fetches = plugin.folder if has_folder else plugin.marketplace
        requests, path_of = plugins.requests[system], repository.path_in_commit
        is_direct = bool(requests) and all(request.is_direct for request in requests)
        if plugin.marketplace and not is_direct:
            self._request = InstallRequest(path=path_of(plugin.marketplace), plugins=(plugin.name,))
        else:
            self._request = InstallRequest(path=path_of(plugin.folder), is_direct=True)
        self._has_own_command = any(r.is_direct and r.path == self._request.path for r in requests)
        manifest = repository.show(plugin.manifest)
        self.name = f"plugin {plugin.name}@{plugin.catalog_name}".removesuffix("@")
        self.via = f"from the plugin {plugin.name} in {manifest}"
        if context.viewpoint:
            self.how_to_get = system.how_to_install(plugin, self._sources)
        if plugin.marketplace and within(plugin.folder, repository.root):
            self.test_id = plugin.manifest, plugin.name
            self.subject = Subject(
                name=plugin.name,
                path=manifest,
                shown=f"the plugin {plugin.name}",
                source=plugin.manifest,
                spellings=repository.spellings([plugin.folder]),
            )

    def observe(self, claim: Claim, onlookers: Sequence[Client]) -> list[Observation]:
        unlisted = self._why_unlisted
        if not unlisted:
            return self._observe(claim, self._plugin.name)
        lost = [not_installed(c, unlisted, f"is never installed for {c}") for c in self._clients]
        if not any(answer.is_suspected for answer in lost):
            return lost
        # A suspicion only warns, so it must not hide what is certainly wrong with the plugin.
        observed = self._observe(claim, self._plugin.name)
        if all(seen.is_fine for seen in observed if seen.client):
            return [*lost, *(seen for seen in observed if not seen.client)]
        return [*observed, fault("", "is not offered by its catalog", unlisted)]

    def brings(self, claim: Claim) -> bool:
        return not self._why_unlisted and super().brings(claim)

    def leaves_out(self, claim: Claim) -> bool:
        is_named = claim.folder in (self._plugin.folder, *self._plugin.reaches)
        return bool(self._why_unlisted) or (not is_named and super().leaves_out(claim))

    def faults(self, *, has_skills: bool) -> Iterator[Observation]:
        request, plugin = self._request._replace(wants_dependencies=has_skills), self._plugin
        install = self.context.installs.run(self._installer, request)
        refusal = plugin.refusal or install.refusals.get(plugin.name) or install.refusals.get(None)
        # An entry that its catalog turns off is not offered, so nobody tries to install it.
        if refusal and refusal.code != "disabled" and not has_skills:
            effect = f"cannot be installed with `{self._installer.command}`"
            yield fault("", effect, install.cited(refusal), is_loss=True)
        for error in install.errors.get(plugin.name, ()):
            yield fault("", "is installed with an error", install.cited(error), is_loss=True)

    def skill_notes(self, claim: Claim) -> Report | None:
        if not (self.context.options.wants_digests and self._version):
            return None
        (version, at), skill = self._version, claim.skill
        digest = digest_of(skill.disk, skill.folder)
        place = self.repository.show(str(at.file)), at.line, at.file
        name = self._plugin.name
        return Report(plugins=[PluginSkill(skill.path, name, self.route, version, digest, *place)])

    def questions(self, claims: list[Claim]) -> Iterator[RealInstall]:
        # One run of the real installer takes each entry of the catalog in turn.
        request, top = self._request._replace(plugins=()), self.repository.commit.top
        if claims or self.test_id:
            yield RealInstall(self.route, request, top, self._clients, self.context.new_folder)

    @property
    def _why_unlisted(self) -> Problem | None:
        return None if self._has_own_command else self._plugin.unlisted

    @cached_property
    def _version(self) -> tuple[str, Location] | None:
        pinned = self._system.pinned_version
        return pinned(self._plugin, self._sources) if pinned else None

    def _why_unseen(self, problem: Problem, claim: Claim) -> Problem:
        plugin, skill = self._plugin, claim.skill
        if plugin.refusal:
            return plugin.refusal
        problem = self._system.explain_unlisted(plugin, claim.folder, problem, self._sources)
        if self._has_namesake(skill):
            fix = f'the plugin has another skill "{skill.name}": rename or remove one of them'
            return problem._replace(fix=fix, edits=())
        if problem.edits or problem.code not in _UNSEEN_CODES:
            return problem
        usual = f"{plugin.folder}/skills"
        return moved_into(problem, skill, usual, self.repository.show(usual))

    def _has_namesake(self, skill: FoundSkill) -> bool:
        """Return whether listing the skill would only make it clash with one of the plugin's."""
        others = (other for other in self.context.contents.skills if other.name == skill.name)
        return any(o is not skill and parent(o.folder) in self._plugin.reaches for o in others)


def _is_usual_place(plugin: Plugin, place: str) -> bool:
    return place in (f"{plugin.folder}/skills", f"{plugin.folder}/{SKILL_FILE}")
