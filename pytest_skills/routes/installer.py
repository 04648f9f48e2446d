"""The README's install commands, and the installers that fetch single skills from git."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from pytest_skills.base.codes import NOT_CHECKED, OUT_OF_REACH
from pytest_skills.base.paths import basename, lineage, within
from pytest_skills.base.problem import Problem
from pytest_skills.base.records import NotChecked, Report
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.install import Install, InstallRequest
from pytest_skills.discovery.observation import Observation
from pytest_skills.installers.registry import USUAL_AGENTS, USUAL_ROUTE, installer_for
from pytest_skills.repository import samples
from pytest_skills.repository.readme import InstallCommand, faulty_commands
from pytest_skills.repository.skill import FoundSkill, Subject
from pytest_skills.routes.command_edits import in_command
from pytest_skills.routes.command_faults import command_faults
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Audience, Basis, Claim, Delivery, Route, Scope
from pytest_skills.routes.from_git import not_installed
from pytest_skills.routes.move_into import moved_into
from pytest_skills.routes.questions import RealInstall


class InstallerRoute(Route):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        contents, options = context.contents, context.options
        self._all: list[Installing] = []
        if not context.artifacts:
            commands = [*contents.commands, *faulty_commands(self.repository)]
            self._all = [Installing(self, c.route, c) for c in commands]
            self._all += [Installing(self, route) for route in options.routes if route != "upload"]
            self._all.append(UsualInstall(self, USUAL_ROUTE))
        # A command for a plugin has faults of its own, and its plugin answers for the skills.
        of_plugins = {system.route for system in contents.plugins.by_system}
        self._by_start: dict[str, list[Installing]] = {}
        self._by_name: dict[str, list[Installing]] = {}
        for delivery in self._all:
            if delivery.can_install and delivery.route not in of_plugins:
                for name in delivery.request.skills:
                    self._by_name.setdefault(name.lower(), []).append(delivery)
                if not delivery.request.skills:
                    self._by_start.setdefault(delivery.start, []).append(delivery)

    def deliveries(self) -> Iterable[Delivery]:
        return self._all

    def claims(self, skill: FoundSkill) -> Iterator[Claim]:
        for folder in skill.folders:
            for step in lineage(folder):
                for delivery in self._by_start.get(step, ()):
                    yield Claim(delivery, skill, folder, self._basis(delivery, skill, folder))
        for delivery in self._naming(skill):
            inside = (folder for folder in skill.folders if within(folder, delivery.start))
            yield from (Claim(delivery, skill, folder, Basis.NAMED) for folder in inside)

    @cached_property
    def public_names(self) -> Counter[str]:
        contents = self.context.contents
        public = (s for s in contents.skills if not s.passed_over and contents.is_public(s))
        return Counter(skill.name.lower() for skill in public)

    @cached_property
    def has_unpublished_skills(self) -> bool:
        contents = self.context.contents
        own = (skill for skill in contents.skills if skill.passed_over != samples.IN_DEPENDENCY)
        return any(skill.passed_over or not contents.is_public(skill) for skill in own)

    def _basis(self, delivery: "Installing", skill: FoundSkill, folder: str) -> Basis:
        if self.context.contents.is_for_one_agent(skill, delivery.start) or any(
            within(delivery.start, f"{at.base}/{at.client_folder}")
            for at in skill.in_client_folders
        ):
            return Basis.NAMED
        is_below = delivery.scope is not Scope.WHOLE or within(folder, f"{delivery.start}/skills")
        return Basis.BELOW if is_below else Basis.REMAINDER

    def _naming(self, skill: FoundSkill) -> list["Installing"]:
        if not self._by_name:
            return []
        paths = map(self.repository.path_in_commit, skill.folders)
        names = [*dict.fromkeys(map(str.lower, (skill.name, basename(skill.folder), *paths)))]
        if not self.context.contents.is_public(skill):
            # A namesake in an agent's own folder is not the skill that a command means.
            names = [name for name in names if not self.public_names[name]]
        return [delivery for name in names for delivery in self._by_name.get(name, ())]


class Installing(Delivery):
    """One call of an installer: as the README gives it, or for the whole folder under test."""

    has_own_test = True

    def __init__(self, owner: InstallerRoute, route: str, given: InstallCommand | None = None):
        super().__init__(owner.context)
        repository, clients = self.repository, self.context.options.clients
        self._owner, self._given, self.route = owner, given, route
        self._installer = installer = installer_for(route)
        whole = InstallRequest(path=repository.path_in_commit(repository.root))
        request = given.request if given else whole
        named = [agent.name for agent in clients.named_agents]
        names = (installer.client,) if installer.client else request.agents or named or USUAL_AGENTS
        self._clients = tuple(agent for agent in clients.agents if agent.name in names)
        known = installer.agents() if installer.agents else names
        self._strangers = [agent for agent in self._clients if agent.name not in known]
        self.request = request._replace(agents=() if installer.client else (*dict.fromkeys(names),))
        self.start = f"{repository.commit.top}/{request.path}".rstrip("/")
        self.fetches = self.start
        self.can_install = bool(self._clients) and not (given and given.fault)
        self.name = installer.command
        self.heading = f"installed with `{installer.command}`"
        self.via = f"with `{installer.command}`"
        self.how_to_get = f"install the repository with `{installer.command}`"
        if not given or not (request.skills or request.path):
            self.scope = Scope.WHOLE
        if given:
            self._describe(given)

    def audience(self, claim: Claim) -> Audience:
        return Audience(self._clients)

    def observe(self, claim: Claim, onlookers: Sequence[Client]) -> list[Observation]:
        installs, skill = self.context.installs, claim.skill
        clients = [client for client in self._clients if client not in self._strangers]
        unasked = [not_installed(agent, self._why_unasked(agent)) for agent in self._strangers]
        return unasked + [
            seen._replace(problem=self._with_edits(seen.problem, skill))
            if seen.problem and seen.step == "installed"
            else seen
            for seen in installs.observe(
                skill, self._installer, self.request, clients, via=self.via
            )
        ]

    def holds(self, claim: Claim) -> bool:
        return bool(self.context.installs.copies(self._install, claim.skill))

    def brings(self, claim: Claim) -> bool:
        return self.context.installs.is_found(self._install, claim.skill, self._clients)

    def leaves_out(self, claim: Claim) -> bool:
        return claim.basis < Basis.NAMED and self._install.has_brought_a_skill

    def faults(self, *, has_skills: bool) -> Iterable[Observation]:
        assert self._given
        should_bring = self._should_bring_skills()
        return command_faults(self._given, self._install, self.repository, should_bring)

    def notes(self) -> Report:
        report = Report()
        contents = self.context.contents
        packed = {
            entry.name
            for _, entry in contents.plugins.remote_entries
            if entry.package in contents.npm_packages
        }
        for plugin in sorted(self._install.elsewhere.intersection(self.request.plugins) - packed):
            reason = "that an install command names, and that its catalog fetches by an address"
            report.not_checked.append(NotChecked(plugin, reason, kind="plugin"))
        simulated = {client.name for client in self._clients}
        reason = "that an install command names, and that we do not simulate"
        unknown = (agent for agent in self.request.agents if agent not in simulated)
        report.not_checked += [NotChecked(agent, reason, kind="agent") for agent in unknown]
        return report

    def questions(self, claims: list[Claim]) -> Iterator[RealInstall]:
        if self.can_install and not self.is_assumed and (claims or self.test_id):
            top, new_folder = self.repository.commit.top, self.context.new_folder
            request = self.request._replace(written=self._given.written if self._given else ())
            yield RealInstall(self.route, request, top, self._clients, new_folder)

    @property
    def _install(self) -> Install:
        return self.context.installs.run(self._installer, self.request)

    def _why_unasked(self, agent: Client) -> Problem:
        cause = f"we do not know where `{self._installer.command}` puts the skills of {agent}"
        return Problem(NOT_CHECKED, cause, "look in that agent's folder after an install")

    def _describe(self, given: InstallCommand) -> None:
        repository, file = self.repository, str(given.at.file)
        page = repository.show(file)
        self.command, self.shares_budget = given.text, not given.is_for_any_one_skill
        self.via = f"with `{given.text}` ({page}:{given.at.line})"
        self.how_to_get = f"run: {given.text}"
        # A command is about the whole repository, and so is not checked with a part of it.
        if repository.root == repository.top:
            self.test_id = repository.root, "install-commands"
            self.subject = Subject(name=basename(file), path=page, shown=page, source=file)
            self.subject.spellings = repository.spellings([file])

    def _should_bring_skills(self) -> bool:
        """Return False for a command whose plugins have no skill, and so hold only other things."""
        plugins = self.context.contents.plugins
        if all(system.route != self.route for system in plugins.by_system):
            return True
        named = self.request.plugins
        return any(
            system.route == self.route and (not named or plugin.name in named)
            for system, plugin in plugins.with_skills
        )

    def _with_edits(self, problem: Problem, skill: FoundSkill) -> Problem:
        # Within reach, it would only clash with its namesake.
        if problem.edits or self._owner.public_names[skill.name.lower()] > 1:
            return problem
        commit = self.repository.commit
        # A command that looks further would offer samples and contributors' skills too.
        if not self._owner.has_unpublished_skills or self.route != USUAL_ROUTE:
            problem = in_command(problem, self._given, commit)
        if problem.edits or problem.code not in OUT_OF_REACH:
            return problem
        folder = f"{commit.top}/{self.request.path or 'skills'}"
        return moved_into(problem, skill, folder, commit.show(folder))


class UsualInstall(Installing):
    """How most collections are installed, which is tried when nothing says how."""

    is_assumed = True

    def __init__(self, owner: InstallerRoute, route: str) -> None:
        super().__init__(owner, route)
        self.scope = Scope.FALLBACK
