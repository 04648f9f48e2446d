"""One folder under test: its skills, each placed on its routes and followed along them."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from pytest_skills.artifacts.model import Artifact
from pytest_skills.base.paths import basename
from pytest_skills.base.records import PURPOSES, NotChecked, Report, combined
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.install import Install
from pytest_skills.engine.grade import grade
from pytest_skills.engine.model_list import add_remarks, record_lists
from pytest_skills.engine.recording import codes_by_client, passed_over, record
from pytest_skills.fixes.planning import FixPlanning
from pytest_skills.repository import samples
from pytest_skills.repository.find_skills import find_skills
from pytest_skills.repository.packages import not_packed, packages_of
from pytest_skills.repository.readme import (
    REMEDY,
    WHY_UNREAD,
    InstallCommand,
    faulty_commands,
    install_commands,
    unread_pages,
)
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill import FoundSkill, Subject
from pytest_skills.routes import command_faults as commands
from pytest_skills.routes import copy
from pytest_skills.routes.base import Context, Question, RealInstall, Route
from pytest_skills.routes.copy import CopyRoute
from pytest_skills.routes.from_git import Installs
from pytest_skills.routes.installer import InstallerRoute, order_for
from pytest_skills.routes.model import Defect, Journey, Placement
from pytest_skills.routes.package.packing import Packing
from pytest_skills.routes.package.route import InPackages, PackageRoute
from pytest_skills.routes.plugin import PluginRoute
from pytest_skills.routes.project import InProject, ProjectRoute
from pytest_skills.routes.upload import UploadRoute
from pytest_skills.rules import git, spec
from pytest_skills.rules.links import Links
from pytest_skills.rules.mirrors import Mirrors
from pytest_skills.rules.required import unshipped
from pytest_skills.settings.options import CheckOptions, NewFolder, Viewpoint


class Project:
    def __init__(
        self,
        repository: Repository,
        options: CheckOptions,
        new_folder: NewFolder,
        *,
        packing: Packing | None = None,
        artifacts: tuple[Artifact, ...] = (),
        viewpoint: Viewpoint | None = None,
    ) -> None:
        """Finds and places the skills, and builds nothing."""
        self.repository = repository
        self.options = options
        self.skills = find_skills(repository, options.clients.owners)
        self.context = context = Context(repository, self.skills, options, new_folder, viewpoint)
        packages = self._packages = packages_of(repository, self.skills)
        self.package_route = PackageRoute(context, packages, packing, list(artifacts))
        self._installs = installs = Installs(
            repository, self.skills, windows=options.windows, model=options.model
        )
        self.commands = install_commands(repository)
        self.project_route = ProjectRoute(context, installs)
        self.copy_route = CopyRoute(context)
        self._upload_route = UploadRoute(context, installs)
        self._plugin_route = plugins = PluginRoute(
            context, installs, self.commands, self._is_shipped
        )
        self._installer_route = from_git = InstallerRoute(context, installs, self.commands)
        # In the order in which they place a skill, and in which they are reported.
        self._placing: list[Route[Any]] = [
            plugins,
            from_git,
            self.package_route,
            self.project_route,
        ]
        self._following: list[Route[Any]] = [self.project_route, plugins, self.package_route]
        # A given artifact is what is asked about, and an unpacked sdist is in no repository.
        self._is_from_git = not artifacts
        self._following += [from_git] if self._is_from_git else []
        self._placements: dict[FoundSkill, dict[Route[Any], list[Any]]] = {}
        for skill in self.skills:
            self._place(skill)
        self.sources = self.package_route.sources(
            each for skill in self.skills for each in self.in_packages(skill)
        )
        self.skipped = {skill: why for skill in self.skills if (why := self._why_skipped(skill))}
        self.checked = [skill for skill in self.skills if skill not in self.skipped]
        self._links = Links(repository)
        self._fix_planning = FixPlanning(repository)

    def in_packages(self, skill: FoundSkill) -> list[InPackages]:
        return [each for each in self._on(self.package_route, skill) if each.holders]

    def purposes(self, skill: FoundSkill) -> list[str]:
        """As far as they are known before anything is packed."""
        if skill.passed_over:
            return ["other"]
        found = {each.purpose for each in self._all_placements(skill)}
        return [purpose for purpose in PURPOSES if purpose in found] or ["collection"]

    def journeys(self, skill: FoundSkill) -> list[Journey]:
        journeys = [
            journey
            for route in self._following
            for placement in self._on(route, skill)
            for journey in route.follow(placement)
        ]
        copied = self.copy_route.after(skill, journeys)
        # A skill that its package owes is not installed from git, whatever becomes of it there.
        is_shipped = self._is_shipped(skill) and any(j.to_copy for j in journeys)
        if copied and self._is_from_git and not is_shipped:
            copied += self._installer_route.trial(skill, copied[0])
        journeys += copied
        add_remarks(skill, journeys)
        self._fix_planning.add_edits(skill, journeys)
        return journeys + (self._upload_route.after(skill, journeys) if self._is_from_git else [])

    @property
    def has_commands_to_check(self) -> bool:
        """They are about the whole repository, and so not checked with a part of it."""
        is_whole = self.repository.root == self.repository.top
        has_any = bool(self.commands or faulty_commands(self.repository))
        return has_any and self._is_from_git and is_whole

    def check_commands(self) -> Report:
        parts = []
        for command in (*self.commands, *faulty_commands(self.repository)):
            file = str(command.at.file)
            path = self.repository.show(file)
            subject = Subject(name=basename(file), path=path, shown=path, source=file)
            subject.spellings = self.repository.spellings([file])
            order = order_for(self.context, command.route, command.request, command)
            install = self._installs.run(order.installer, order.request)
            journey = Journey(command.route, defects=self._faults(command, install))
            parts.append(grade(subject, self.options, self.repository.show, [journey]))
            for plugin in sorted(install.elsewhere.intersection(command.request.plugins)):
                reason = "that an install command names, and that its catalog fetches by an address"
                parts[-1].not_checked.append(NotChecked(plugin, reason, kind="plugin"))
            simulated = {client.name for client in order.clients}
            reason = "that an install command names, and that we do not simulate"
            for agent in (each for each in command.request.agents if each not in simulated):
                parts[-1].not_checked.append(NotChecked(agent, reason, kind="agent"))
        return combined(parts)

    def failed_installs(self) -> Iterator[RealInstall]:
        """Those of the commands that fail, which no skill's route may ever make."""
        for command in self.commands if self.has_commands_to_check else ():
            order = order_for(self.context, command.route, command.request, command)
            install = self._installs.run(order.installer, order.request)
            if order.clients and any(each.is_loss for each in self._faults(command, install)):
                top, new_folder = install.commit.top, self.context.new_folder
                yield RealInstall(command.route, order.request, top, order.clients, new_folder)

    def check(self, skill: FoundSkill) -> Report:
        journeys = self.journeys(skill)
        return self.report(skill, journeys, list(self._source_defects(skill, journeys)))

    def report(self, skill: FoundSkill, journeys: list[Journey], defects: list[Defect]) -> Report:
        in_spec = spec.defects(skill, self._in_use(journeys)) if self.options.strict else ()
        report = grade(skill, self.options, self.repository.show, journeys, [*defects, *in_spec])
        # The JSON report has every agent's code for a collection's skill, however it is installed.
        is_unsummed = not any(j.purpose or j.route == copy.NAME for j in journeys)
        copied = (
            self.copy_route.after(skill, [])
            if is_unsummed and self.options.wants_every_code
            else ()
        )
        record(report, skill, journeys, copied, in_detail=self.options.wants_details)
        record_lists(report, journeys)
        return report

    def passed_over(self) -> Report:
        parts = [
            Report(not_checked=list(not_packed(self.repository, self.checked, self._packages)))
        ]
        parts[0].not_checked += self._plugin_route.unread_manifests()
        for page in unread_pages(self.repository):
            parts[0].not_checked.append(
                NotChecked(self.repository.show(page), WHY_UNREAD, REMEDY, "page")
            )
        for skill, reason in self.skipped.items():
            parts.append(passed_over(skill, reason, self.purposes(skill)))
            if reason == samples.EXEMPT:
                entries = self.options.exemptions.matching(skill.spellings)
                parts[-1].exempted = dict.fromkeys(entries, 1)
        return combined(parts)

    def real_scans(self, skills: list[FoundSkill]) -> Iterator[Question]:
        for route in self._following:
            placements = [each for skill in skills for each in self._on(route, skill)]
            if placements or (route is self.package_route and self.sources):
                yield from route.real_scans(placements)
        yield from self.copy_route.real_scans(
            [
                each
                for skill in skills
                for each in self.copy_route.placements(skill, self._all_placements(skill))
            ]
        )

    def installed_from_git(self) -> Iterator[tuple[str, str]]:
        """The route of each install that was made, with the name of each skill that it brought."""
        for install in self._installs.made():
            brought = (s for s in self.skills if install.copies(s.disk.resolve(s.file)))
            yield from ((install.installer.route, skill.name) for skill in brought)

    def forget(self) -> None:
        """Drop what was read, which would slow pytest's closing garbage collections."""
        self.repository.disk.forget()
        self._installs.forget()
        for route in self._following:
            route.forget()

    def _faults(self, command: InstallCommand, install: Install) -> list[Defect]:
        has_skills = self._plugin_route.should_bring_skills(command)
        return list(commands.defects(command, install, has_skills))

    def _in_use(self, journeys: list[Journey]) -> list[Client]:
        on_routes = (each.client for j in journeys for each in j.results if each.in_use)
        return [*on_routes, *(a for a in self.context.agents if str(a) in self.context.in_use)]

    def _is_shipped(self, skill: FoundSkill) -> bool:
        return "shipped" in self.purposes(skill)

    def _on(self, route: Route[Any], skill: FoundSkill) -> list[Any]:
        return self._placements.get(skill, {}).get(route, [])

    def _all_placements(self, skill: FoundSkill) -> list[Placement]:
        return [each for placed in self._placements.get(skill, {}).values() for each in placed]

    def _place(self, skill: FoundSkill) -> None:
        if skill.passed_over:
            return
        placed = self._placements[skill] = {}
        earlier: list[Placement] = []
        for route in self._placing:
            placed[route] = list(route.placements(skill, earlier))
            earlier += placed[route]
        is_owed = any(each.purpose for each in self.in_packages(skill))
        if not is_owed and git.is_build_output(self.repository, skill):
            skill.passed_over = samples.GENERATED
            del self._placements[skill]

    def _why_skipped(self, skill: FoundSkill) -> str | None:
        if skill.passed_over:
            return skill.passed_over
        if self.options.exemptions.matching(skill.spellings):
            return samples.EXEMPT
        holders = (holder for each in self.in_packages(skill) for holder in each.holders)
        is_given = any(holder.package in self.sources for holder in holders)
        return samples.NOT_GIVEN if self.purposes(skill) == ["shipped"] and not is_given else None

    def _source_defects(self, skill: FoundSkill, journeys: list[Journey]) -> Iterator[Defect]:
        in_project: list[InProject] = self._on(self.project_route, skill)
        placed = self.in_packages(skill)
        is_held = any(not holder.may_copy for each in placed for holder in each.holders)
        if not placed:
            yield from unshipped(skill, self.options)
        for placement in in_project:
            codes = codes_by_client(journeys)
            in_use = (each.client for j in journeys for each in j.results if each.in_use)
            unserved = {client.name for client in in_use if codes.get(str(client)) != "found"}
            yield from self._mirrors.defects(placement.folders[0], unserved)
        # Unless an installer's route has lost it for that already.
        if not any(result.code == "git-ignored" for each in journeys for result in each.results):
            yield from git.ignored(self.repository, skill, may_be_built=is_held and not in_project)
        yield from self._links.defects(skill)

    @cached_property
    def _mirrors(self) -> Mirrors:
        placements = (each for s in self.skills for each in self._on(self.project_route, s))
        places = [at for each in placements for at in each.folders]
        agents = self.options.clients.agents
        return Mirrors(self.repository, places, agents, windows=self.options.windows)
