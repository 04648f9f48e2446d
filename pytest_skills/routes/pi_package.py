"""The route of `pi install`, which takes a package's tarball from npm, or its commit from git."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from pytest_skills.artifacts.model import Artifact, Package
from pytest_skills.base.edits import relocated
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.paths import within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.clients.pi import CLIENT, INSTALLER
from pytest_skills.clients.pi.manifest import Manifest
from pytest_skills.discovery.checkout import Commit
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.install import Install, InstallRequest
from pytest_skills.discovery.observation import Observation, best_answer
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.pi_packages import is_marked, pi_packages
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.repository.unfollowed import Unfollowed
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Audience, Basis, Claim, Delivery, Route
from pytest_skills.routes.from_git import not_installed
from pytest_skills.routes.package.artifact import ArtifactDelivery
from pytest_skills.routes.package.route import PackageRoute
from pytest_skills.routes.package.source import PackageDelivery
from pytest_skills.routes.questions import Question, RealInstall

_HEADING = f"installed with `{INSTALLER.command}`"
_UNSEEN = "outside-search-path"


class PiPackageRoute(Route):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._found = found = pi_packages(context.contents)
        self._tarballs = _Tarballs(context) if found.packages else None
        committed = () if context.artifacts else found.committed
        self._commits = [PiFromGit(context, folder) for folder in committed]

    def deliveries(self) -> Iterable[Delivery]:
        return [*(self._tarballs.deliveries() if self._tarballs else ()), *self._commits]

    def claims(self, skill: FoundSkill) -> Iterator[Claim]:
        for claim in self._tarballs.claims(skill) if self._tarballs else ():
            assert isinstance(claim.delivery, PiFromNpm)
            # A skill that only `files` names may be packed for another agent.
            is_weaker = claim.basis is Basis.NAMED
            basis = _basis(claim.delivery.manifest, claim.folder) if is_weaker else claim.basis
            yield claim._replace(basis=basis)
        for delivery in self._commits:
            for folder in (folder for folder in skill.folders if within(folder, delivery.folder)):
                yield Claim(delivery, skill, folder, _basis(delivery.manifest, folder))

    def unfollowed(self) -> Iterable[Unfollowed]:
        return self._found.unfollowed


class _Tarballs(PackageRoute):
    """The packages whose tarballs pi installs, which cover skills as any other package does."""

    def _follows(self, package: Package) -> bool:
        is_asked_for = bool(self.context.artifacts or self.context.options.ship)
        packages = pi_packages(self.context.contents).packages
        return package in packages and (packages[package] or is_asked_for)

    def _delivery(self, package: Package, given: Artifact | None) -> PackageDelivery:
        return PiFromNpm(self.context, package, given)


class _Tarball(ArtifactDelivery):
    """The run's one tarball of a package is installed for pi."""

    @cached_property
    def manifest(self) -> Manifest:
        return Manifest(self._install.commit, self.installed.folder)

    def questions(self, claims: list[Claim]) -> Iterator[Question]:
        # The skill's own test reports a tarball that cannot be installed.
        with suppress(CouldNotCheck):
            if self.context.packing and self.needs:
                top, new_folder = self.installed.folder, self.context.new_folder
                yield RealInstall(self.route, InstallRequest(), top, self._clients, new_folder)

    def audience(self, claim: Claim) -> Audience:
        return Audience(self._clients)

    @cached_property
    def _install(self) -> Install:
        disk, top = self.installed.disk, self.installed.folder
        commit = Commit(disk, top, self._show)
        # No real folder has such a name.
        root = f"/\x03{id(self)}"
        place = Place(root, f"{root}/home", f"{root}/project", f"{root}/project")
        return Install.run(INSTALLER, InstallRequest(), commit, place)

    def _answers(self, claim: Claim) -> Iterator[Observation]:
        install, folders = self._install, self.copies(claim)
        files = [f"{folder}/{name}" for folder in folders for name in (SKILL_FILE, "skill.md")]
        keys = [key for file in files for key in install.copies(file)]
        for client in self._clients:
            if not keys:
                yield not_installed(client, self._at_source(install.why_missing(files)))
                continue
            answer = best_answer(self.context.installs.scan(install, client), keys)
            answer = _explained(answer, self.manifest, self._in_source(folders[0]))
            problem = answer.problem and self._at_source(install.at_source(answer.problem))
            yield answer._replace(problem=problem)

    def _at_source(self, problem: Problem) -> Problem:
        """Return `problem`, with its place and edits moved from the tarball to the source."""

        def source_of(path: str) -> str | None:
            source = self._in_source(path)
            is_packed = within(source, self.installed.folder)
            return source if not is_packed and self.repository.disk.exists(source) else None

        at = problem.at
        if at.file:
            file = source_of(at.file)
            at = (
                at._replace(file=file)
                if file
                else Location(source_of(f"{self.installed.folder}/package.json"))
            )
        edits = tuple(filter(None, (relocated(edit, source_of) for edit in problem.edits)))
        return problem._replace(at=at, edits=edits if len(edits) == len(problem.edits) else ())

    @property
    def _clients(self) -> tuple[Client, ...]:
        return _clients(self.context)

    def _describe(self, package: str) -> None:
        self.route, self.heading = INSTALLER.route, _HEADING
        self.how_to_get = f"run: {INSTALLER.command} npm:{package}"

    def _in_source(self, path: str) -> str:
        return path

    def _show(self, path: str) -> str:
        return self.installed.inside(path)


class PiArtifact(_Tarball):
    """A tarball that was given, and whose source is not here."""

    def __init__(self, context: Context, artifact: Artifact) -> None:
        super().__init__(context, artifact)
        self._describe(artifact.name)

    def observe(self, claim: Claim, onlookers: Sequence[Client]) -> list[Observation]:
        seen = super().observe(claim, onlookers)
        if not _is_passed_by(self.context, self._install, self.manifest, claim):
            return seen
        doubt = "pi loads other skills of the package, and this one may be for another agent"
        return [one.suspected(doubt) if one.code == _UNSEEN else one for one in seen]


class PiFromNpm(_Tarball, PackageDelivery):
    """The tarball of a package whose source is in the repository."""

    def __init__(self, context: Context, package: Package, given: Artifact | None) -> None:
        super().__init__(context, package, given)
        self._describe(package.name)
        self.manifest = Manifest(self.repository, self.folder)
        if self.test_id:
            self.test_id = self.test_id[0], f"{package.name}-for-pi"

    def promises_skills(self) -> bool:
        return True

    def brings(self, claim: Claim) -> bool | None:
        holds = self.holds(claim)
        return holds and any(answer.code != _UNSEEN for answer in self._answers(claim))

    def leaves_out(self, claim: Claim) -> bool:
        if not self.copies(claim):
            return super().leaves_out(claim) and not self.manifest.names(claim.folder)
        return _is_passed_by(self.context, self._install, self.manifest, claim)

    def made_skills(self) -> Iterator[Claim]:
        made = list(super().made_skills())
        # Beside the skills that pi finds, a build may make copies for other agents.
        is_served = made and self.context.installs.loads_a_skill(self._install, self._clients)
        return (claim for claim in made if not is_served or self.brings(claim))

    def _stopped(self, claim: Claim, problem: Problem) -> list[Observation]:
        return [Observation(client, problem, "packed") for client in self._clients]

    def _in_source(self, path: str) -> str:
        top = self.installed.folder
        return self.folder + path[len(top) :] if within(path, top) else path

    def _show(self, path: str) -> str:
        return self.repository.show(self._in_source(path))


class PiFromGit(Delivery):
    """A folder of the commit is installed for pi, and nothing is packed."""

    route, heading = INSTALLER.route, _HEADING
    folder: str

    def __init__(self, context: Context, folder: str) -> None:
        super().__init__(context)
        self.folder = self.fetches = folder
        self.manifest, self._clients = Manifest(self.repository, folder), _clients(context)
        self._request = InstallRequest(path=self.repository.path_in_commit(folder))
        self.name = f"{INSTALLER.command} {self._request.path or 'git'}"
        self.via = f"with `{INSTALLER.command}` from git"
        self.how_to_get = f"install the repository with `{INSTALLER.command}`"

    def audience(self, claim: Claim) -> Audience:
        return Audience(self._clients)

    def holds(self, claim: Claim) -> bool:
        return bool(self.context.installs.copies(self._install, claim.skill))

    def brings(self, claim: Claim) -> bool:
        return self.context.installs.is_found(self._install, claim.skill, self._clients)

    def leaves_out(self, claim: Claim) -> bool:
        return _is_passed_by(self.context, self._install, self.manifest, claim)

    def observe(self, claim: Claim, onlookers: Sequence[Client]) -> list[Observation]:
        installs, manifest = self.context.installs, self.manifest
        seen = installs.observe(claim.skill, INSTALLER, self._request, self._clients, via=self.via)
        seen = [_explained(answer, manifest, claim.folder) for answer in seen]
        if script := manifest.script_that_may_add_skills():
            doubt = f'its "{script}" script, which we do not run, may put the skill in place'
            return [one.suspected(doubt) if one.code == _UNSEEN else one for one in seen]
        return seen

    def questions(self, claims: list[Claim]) -> Iterator[Question]:
        if claims:
            top, new_folder = self.repository.commit.top, self.context.new_folder
            yield RealInstall(self.route, self._request, top, self._clients, new_folder)

    @property
    def _install(self) -> Install:
        return self.context.installs.run(INSTALLER, self._request)


def delivery_of(context: Context, artifact: Artifact) -> ArtifactDelivery:
    """Return the delivery of an artifact with no source here, which may be one for pi."""
    plain = ArtifactDelivery(context, artifact)
    if artifact.kind != "npm" or not context.packing:
        return plain
    # The check of each skill reports a tarball that cannot be installed.
    with suppress(CouldNotCheck):
        if is_marked(plain.installed.disk.text(f"{plain.installed.folder}/package.json")):
            return plain if plain.consumers.is_any_chosen else PiArtifact(context, artifact)
    return plain


def _clients(context: Context) -> tuple[Client, ...]:
    return tuple(agent for agent in context.options.clients.agents if agent.name == CLIENT.name)


def _basis(manifest: Manifest, folder: str) -> Basis:
    if manifest.names(folder):
        return Basis.NAMED
    if within(folder, f"{manifest.folder}/skills"):
        return Basis.BELOW
    # A package that is one skill has no other to offer.
    return Basis.REMAINDER if folder == manifest.folder else Basis.INSIDE


def _is_passed_by(context: Context, install: Install, manifest: Manifest, claim: Claim) -> bool:
    """Return whether pi loads other skills of the package, and nothing names this one."""
    is_unnamed = manifest.why_unlisted(claim.folder) is not None
    return is_unnamed and context.installs.loads_a_skill(install, _clients(context))


def _explained(answer: Observation, manifest: Manifest, folder: str) -> Observation:
    """Return `answer`, with the manifest as the cause if pi never looks at the skill's folder."""
    if answer.problem and answer.code == _UNSEEN and (problem := manifest.why_unlisted(folder)):
        return answer._replace(problem=problem._replace(evidence=answer.problem.evidence))
    return answer
