"""The routes of installers that fetch single skills from git, rather than plugins."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from pytest_skills.base.codes import OUT_OF_REACH
from pytest_skills.base.paths import basename, within
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.install import Installer, InstallRequest
from pytest_skills.fixes import moves
from pytest_skills.installers.registry import USUAL_AGENTS, USUAL_ROUTE, installer_for
from pytest_skills.repository import samples
from pytest_skills.repository.readme import InstallCommand
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.base import Context, RealInstall, Route
from pytest_skills.routes.command_edits import in_command
from pytest_skills.routes.from_git import Installs
from pytest_skills.routes.model import Journey, Placement

_OF_THE_FILE_ITSELF = ("bad-frontmatter", "missing-name", "missing-description", "wrong-file-name")


class Order(NamedTuple):
    """One way of calling an installer: as a README gives it, or as the settings ask."""

    installer: Installer
    request: InstallRequest
    clients: tuple[Client, ...]
    command: InstallCommand | None = None


@dataclass(eq=False)
class Ordered(Placement):
    """Each of these calls of one installer must bring the skill."""

    orders: list[Order]


def order_for(
    context: Context, route: str, request: InstallRequest, command: InstallCommand | None = None
) -> Order:
    """Its clients are the request's agents, else the named ones, else the usual ones."""
    installer, clients = installer_for(route), context.options.clients
    named = [agent.name for agent in clients.named_agents]
    names = (installer.client,) if installer.client else request.agents or named or USUAL_AGENTS
    targets = tuple(agent for agent in clients.agents if agent.name in names)
    agents = () if installer.client else tuple(dict.fromkeys(names))
    return Order(installer, request._replace(agents=agents), targets, command)


class InstallerRoute(Route[Ordered]):
    def __init__(
        self, context: Context, installs: Installs, commands: list[InstallCommand]
    ) -> None:
        super().__init__(context)
        self._installs = installs
        of_plugins = {a.plugins.route for a in self.options.clients.agents if a.plugins}
        orders = [order_for(context, each.route, each.request, each) for each in commands]
        orders += [self._whole(route) for route in self.options.routes if route != "upload"]
        self._orders = [o for o in orders if o.clients and o.installer.route not in of_plugins]

    def placements(self, skill: FoundSkill, earlier: list[Placement]) -> Iterable[Ordered]:
        by_route: dict[str, list[Order]] = {}
        for order in (each for each in self._orders if self._owes(each.request, skill)):
            by_route.setdefault(order.installer.route, []).append(order)
        return [Ordered(skill, None, orders) for orders in by_route.values()]

    def follow(self, placement: Ordered) -> Iterable[Journey]:
        """One journey, in which each client has the worst of its results."""
        journeys = [self._through(placement.skill, order) for order in placement.orders]
        if len(journeys) == 1:
            return journeys
        journeys.sort(key=lambda each: all(result.is_fine for result in each.results))
        results = sorted((r for each in journeys for r in each.results), key=lambda r: r.is_fine)
        by_client = {result.client: result for result in reversed(results)}
        defects = {d.about: d for each in reversed(journeys) for d in each.defects}
        clients = (agent for agent in self.options.clients.agents if agent in by_client)
        results = [by_client[client] for client in clients]
        return [replace(journeys[0], results=results, defects=[*defects.values()])]

    def trial(self, skill: FoundSkill, copied: Journey) -> list[Journey]:
        """For a skill that only `copy` applies to: the usual installer, which only warns."""
        if not self._owes(self._usual.request, skill) or not skill.disk.content(skill.file):
            return []
        journey = self._through(skill, self._usual)
        journey.is_trial = True
        # What a client makes of the file, the copy has shown.
        troubled = {result.client for result in copied.results if not result.is_fine}
        is_lost_anyway = all(each.client in troubled for each in journey.results[-1:])
        for result in journey.results:
            result.is_excused = True
            is_installers = result.step == "installed"
            result.is_told_elsewhere = (
                is_lost_anyway and result.code in _OF_THE_FILE_ITSELF
                if is_installers
                else result.client in troubled
            )
        for defect in journey.defects:
            defect.is_doubtful = True
        return [journey]

    def real_scans(self, placements: list[Ordered]) -> Iterator[RealInstall]:
        orders = (order for each in placements for order in each.orders)
        top, new_folder = self._installs.commit.top, self.context.new_folder
        real = (
            RealInstall(o.installer.route, o.request, top, o.clients, new_folder) for o in orders
        )
        yield from dict.fromkeys(real)

    @cached_property
    def _usual(self) -> Order:
        return self._whole(USUAL_ROUTE)

    def _whole(self, route: str) -> Order:
        path = self._installs.path_of(self.repository.root)
        return order_for(self.context, route, InstallRequest(path=path))

    def _owes(self, request: InstallRequest, skill: FoundSkill) -> bool:
        start = f"{self._installs.commit.top}/{request.path}".rstrip("/")
        if not any(within(folder, start) for folder in skill.folders):
            return False
        if request.skills:
            return self._is_named(skill, request.skills)
        is_in_clients_folder = any(
            within(start, f"{at.base}/{at.client_folder}") for at in skill.in_client_folders
        )
        is_meant = is_in_clients_folder or not skill.is_for_contributors
        return is_meant and not as_authored(skill.disk, skill.file).is_internal

    def _is_named(self, skill: FoundSkill, names: tuple[str, ...]) -> bool:
        wanted = {name.lower() for name in names}
        # A namesake among the contributors' skills is not the one that is meant.
        if skill.is_for_contributors and skill.name.lower() in self._public_names:
            return False
        paths = (self._installs.path_of(folder) for folder in skill.folders)
        return not wanted.isdisjoint(map(str.lower, (skill.name, basename(skill.folder), *paths)))

    @cached_property
    def _public_names(self) -> set[str]:
        return {name.lower() for name in self._name_counts}

    def _through(self, skill: FoundSkill, order: Order) -> Journey:
        journey = self._installs.follow(skill, order.installer, order.request, order.clients)
        command, show = order.command, self.repository.show
        journey.via = f"with `{order.installer.command}`"
        journey.how_to_get = f"install the repository with `{order.installer.command}`"
        if command:
            journey.via = f"with `{command.text}` ({show(str(command.at.file))}:{command.at.line})"
            journey.how_to_get = f"run: {command.text}"
        for result in journey.results:
            # It comes along as a file of the skill that sends the model to it.
            result.is_excused |= skill.is_page_of_another
            if result.problem and result.step == "installed":
                result.problem = self._with_edits(result.problem, skill, order)
        return journey

    def _with_edits(self, problem: Problem, skill: FoundSkill, order: Order) -> Problem:
        # Within reach, it would only clash with the other.
        if problem.edits or self._name_counts[skill.name] > 1:
            return problem
        commit = self._installs.commit
        # A command that looks further would offer samples and contributors' skills too.
        if not self._keeps_some_back or order.installer.route != USUAL_ROUTE:
            problem = in_command(problem, order.command, commit)
        if problem.edits or problem.code not in OUT_OF_REACH:
            return problem
        folder = f"{commit.top}/{order.request.path or 'skills'}"
        return moves.into(problem, skill, folder, commit.show(folder))

    @cached_property
    def _name_counts(self) -> Counter[str]:
        public = (s for s in self.context.skills if not (s.passed_over or s.is_for_contributors))
        return Counter(skill.name for skill in public)

    @cached_property
    def _keeps_some_back(self) -> bool:
        skills = self.context.skills
        own = (skill for skill in skills if skill.passed_over != samples.IN_DEPENDENCY)
        return any(skill.passed_over or skill.is_for_contributors for skill in own)
