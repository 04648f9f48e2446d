"""The route of a catalog's entry whose source is an npm package of this repository."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from pytest_skills.artifacts.model import Artifact, Package
from pytest_skills.base.codes import NOT_CHECKED
from pytest_skills.base.edits import relocated
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import posix, within
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.checkout import Commit
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.install import Install, InstallRequest
from pytest_skills.discovery.observation import Observation, best_answer, fault
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.plugins import PluginSystem, RemoteEntry, reaches
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.installers.registry import installer_for
from pytest_skills.repository.skill import FoundSkill, Subject
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Audience, Basis, Claim, Delivery, Route
from pytest_skills.routes.from_git import not_installed

_NO_ARTIFACT = Problem(NOT_CHECKED, "its package was not packed", "run pytest-skills check")


class PluginFromNpmRoute(Route):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        contents = context.contents
        packages = contents.npm_packages
        self._packed = [
            PluginFromNpm(context, system, entry, packages[entry.package])
            for system, entry in contents.plugins.remote_entries
            if entry.package in packages
        ]

    def deliveries(self) -> Iterable[Delivery]:
        return self._packed

    def claims(self, skill: FoundSkill) -> Iterator[Claim]:
        for delivery in self._packed:
            for folder in skill.folders:
                if any(within(folder, place) for place in delivery.places):
                    yield Claim(delivery, skill, folder, Basis.BELOW)


class PluginFromNpm(Delivery):
    """The package's unpacked tarball is installed as the plugin's folder."""

    purpose = "plugin"

    def __init__(
        self, context: Context, system: PluginSystem, entry: RemoteEntry, package: Package
    ) -> None:
        super().__init__(context)
        self._system, self._entry, self._package = system, entry, package
        self._folder, catalog = posix(package.folder), str(entry.at.file)
        self._installer = installer_for(system.route)
        self._clients = tuple(a for a in context.options.clients.agents if a.plugins is system)
        self.route, self.name = system.route, f"plugin {entry.name}"
        self.heading, self.kind = f"installed with `{self._installer.command}`", "plugins"
        self.via = f"from the plugin {entry.name} (the npm package {package.name})"
        self.how_to_get = f'install the plugin "{entry.name}" from {self.repository.show(catalog)}'
        given: list[Package | Artifact] = [
            a for a in context.artifacts if (a.kind, a.name) == ("npm", package.name)
        ]
        self.needs = (given[-1:] if context.artifacts else [package]) if context.packing else []
        self.test_id = catalog, entry.name
        self.subject = Subject(
            name=entry.name,
            path=self.repository.show(catalog),
            shown=f"the plugin {entry.name}",
            source=catalog,
            spellings=self.repository.spellings([self._folder]),
        )

    @cached_property
    def places(self) -> tuple[str, ...]:
        """Return the folders of the source whose skills the plugin must bring."""
        found = self.context.contents.plugins.without_catalogs(self._system, foreign=True)
        return next((p.reaches for p in found if p.folder == self._folder), reaches(self._folder))

    def audience(self, claim: Claim) -> Audience:
        return Audience(self._clients)

    def holds(self, claim: Claim) -> bool | None:
        install = self._install
        return None if isinstance(install, Problem) else bool(self._copies(install, claim))

    def leaves_out(self, claim: Claim) -> bool:
        install = self._install
        if isinstance(install, Problem) or self._package.names(Path(claim.folder)):
            return False
        return self.context.installs.loads_a_skill(install, self._clients)

    def observe(self, claim: Claim, onlookers: Sequence[Client]) -> list[Observation]:
        install = self._install
        if isinstance(install, Problem):
            return [Observation(client, install, "packed") for client in self._clients]
        if not (copies := self._copies(install, claim)):
            problem = self._why_missing(install, claim)
            return [not_installed(client, problem) for client in self._clients]
        scan = self.context.installs.scan
        answers = (best_answer(scan(install, client), copies) for client in self._clients)
        return [
            answer._replace(problem=self._in_source(install, install.at_source(answer.problem)))
            if answer.problem
            else answer
            for answer in answers
        ]

    def faults(self, *, has_skills: bool) -> Iterator[Observation]:
        install = self._install
        if isinstance(install, Problem):
            if install.code != NOT_CHECKED and not has_skills:
                yield fault("", "could not be checked", install)
            return
        for refusal in () if has_skills else install.refusals.values():
            yield fault("", "cannot be installed", self._in_source(install, refusal), is_loss=True)
        for error in install.errors.get(self._entry.name, ()):
            problem = self._in_source(install, error)
            yield fault("", "is installed with an error", problem, is_loss=True)

    @cached_property
    def _install(self) -> Install | Problem:
        """Return the install of the tarball's files, or why there is no tarball."""
        if not (self.context.packing and self.needs):
            return _NO_ARTIFACT
        try:
            unpacked = self.context.packing.installed(self.needs[0])
        except CouldNotCheck as error:
            return error.problem
        self.artifact, top = unpacked.file_name, unpacked.folder
        commit = Commit(
            unpacked.disk, top, lambda path: self.repository.show(self._folder + path[len(top) :])
        )
        # No real folder has such a name.
        root = f"/\x03{id(self)}"
        place = Place(root, f"{root}/home", f"{root}/project", f"{root}/project")
        request = InstallRequest(plugins=(self._entry.name,), is_direct=True)
        return Install.run(self._installer, request, commit, place)

    def _packed_file(self, install: Install, claim: Claim) -> str:
        return f"{install.commit.top}{claim.folder[len(self._folder) :]}/{SKILL_FILE}"

    def _copies(self, install: Install, claim: Claim) -> list[str]:
        return install.copies(self._packed_file(install, claim))

    def _why_missing(self, install: Install, claim: Claim) -> Problem:
        from pytest_skills.artifacts.explain import why_missing

        packed = self._packed_file(install, claim)
        if install.commit.disk.is_file(packed):
            return self._in_source(install, install.why_missing([packed], self._entry.name))
        assert self.context.packing
        built = self.context.packing.installed(self.needs[0]).built
        file, needed = (
            Path(claim.folder, SKILL_FILE),
            self.context.sources.of(claim.folder).needed(),
        )
        # The edit packs this skill alone, since its neighbours may be meant to stay out.
        return why_missing(self._package, file, built, alone=True, needed=needed)

    def _in_source(self, install: Install, problem: Problem) -> Problem:
        """Return `problem`, with its place and edits moved from the tarball to the source."""
        top = install.commit.top

        def source_of(path: str) -> str | None:
            source = self._folder + path[len(top) :]
            return source if within(path, top) and self.repository.disk.exists(source) else None

        at = problem.at
        if at.file:
            at = at._replace(file=file) if (file := source_of(at.file)) else self._entry.at
        edits = tuple(filter(None, (relocated(edit, source_of) for edit in problem.edits)))
        return problem._replace(at=at, edits=edits if len(edits) == len(problem.edits) else ())
