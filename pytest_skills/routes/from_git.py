"""Simulated installs of the repository from git, each made once, and how a skill fares in them."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count

from pytest_skills.base.paths import basename, parent
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.checkout import Commit
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.file_tree import File
from pytest_skills.discovery.install import FROM_HOST, Install, Installer, InstallRequest
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.scan import Scan
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.ask import best_result
from pytest_skills.routes.installed_files import InstalledFiles
from pytest_skills.routes.model import ClientResult, Journey
from pytest_skills.rules.git import why_ignored

ON_WINDOWS = "from a Windows checkout"
_LINK_CODES = ("link-not-followed", "broken-link")
_UNSEEN_CODES = ("too-deep", "outside-search-path")
_NUMBERS = count()


class Installs:
    def __init__(
        self, repository: Repository, skills: list[FoundSkill], *, windows: bool, model: str | None
    ) -> None:
        self._repository = repository
        self._skills = skills
        self._windows = windows
        self._model = model
        self._files = InstalledFiles(repository)
        self._installs: dict[tuple[str, InstallRequest, bool], Install] = {}
        self._scans: dict[tuple[str, str, str], Scan] = {}

    @cached_property
    def commit(self) -> Commit:
        repository = self._repository
        # A folder that the repository around it ignores is a project of its own.
        is_apart = repository.root != repository.top and repository.ignore_rule(repository.root)
        top = repository.root if is_apart else repository.top
        return Commit(repository.disk, top, repository.show)

    def path_of(self, folder: str) -> str:
        """A folder of the repository, as a request spells it."""
        return folder[len(self.commit.top) + 1 :]

    def run(self, installer: Installer, request: InstallRequest, windows: bool = False) -> Install:
        key = installer.route, request, windows
        if key not in self._installs:
            # No real folder has such a name.
            root = f"/\x02{next(_NUMBERS)}"
            place = Place(root, f"{root}/home", f"{root}/project", f"{root}/project")
            install = Install.run(installer, request, self.commit, place, on_windows=windows)
            self._installs[key] = install
        return self._installs[key]

    def follow(
        self,
        skill: FoundSkill,
        installer: Installer,
        request: InstallRequest,
        clients: Sequence[Client],
        plugin: str | None = None,
    ) -> Journey:
        """Every client is a target. `plugin` names the one that should bring the skill."""
        journey = self.journey_in(self.run(installer, request), skill, clients, plugin)
        if self._windows and installer.uses_git:
            install = self.run(installer, request, windows=True)
            add_losses(journey, self.journey_in(install, skill, clients, plugin), ON_WINDOWS)
        if not installer.uses_git:
            # What differs when it downloads from the host was never measured, so it only warns.
            install = self.run(installer, request._replace(flags=request.flags | {FROM_HOST}))
            other = self.journey_in(install, skill, clients, plugin)
            add_losses(journey, other, "when downloaded from the host", is_doubtful=True)
        return journey

    def journey_in(
        self,
        install: Install,
        skill: FoundSkill,
        clients: Sequence[Client],
        plugin: str | None = None,
        start: str = "",
    ) -> Journey:
        """`start` is the folder of the project in which the clients are started."""
        copies = self._copies(install, skill)
        journey = Journey(install.installer.route)
        for client in clients:
            result = self._result(install, skill, copies, client, plugin, start)
            result.is_target = result.in_use = True
            journey.results.append(result)
        keys = (each.key for each in journey.results if each.is_fine and each.key in copies)
        if key := next(keys, None):
            journey.defects += self._files.lost(install, parent(copies[key]), parent(key))
        return journey

    def listed_in(
        self, install: Install, skill: FoundSkill, client: Client
    ) -> tuple[Scan, str] | None:
        """The client's scan of that install, and the skill's key in it if it is loaded."""
        scan = self._scan(install, client, "")
        keys = filter(scan.loaded_at, self._copies(install, skill))
        return next(((scan, key) for key in keys), None)

    def made(self) -> list[Install]:
        return list(self._installs.values())

    def forget(self) -> None:
        self._installs.clear()
        self._scans.clear()

    def _copies(self, install: Install, skill: FoundSkill) -> dict[str, str]:
        """Each installed SKILL.md that is this skill's or has its very bytes, with its source."""
        disk = self._repository.disk
        own = dict.fromkeys([disk.resolve(skill.file), *map(disk.resolve, skill.keys)])
        twins = self._twins.get((skill.name, disk.content(skill.file)), ())
        return {
            f"{parent(copy)}/SKILL.md": source
            for source in (*own, *(each for each in twins if each not in own))
            for copy in install.copies(source)
        }

    @cached_property
    def _twins(self) -> dict[tuple[str, bytes | None], list[str]]:
        disk = self._repository.disk
        twins: dict[tuple[str, bytes | None], list[str]] = {}
        for skill in self._skills:
            if not skill.passed_over and (content := disk.content(skill.file)):
                twins.setdefault((skill.name, content), []).append(disk.resolve(skill.file))
        return twins

    def _result(
        self,
        install: Install,
        skill: FoundSkill,
        copies: dict[str, str],
        client: Client,
        plugin: str | None,
        start: str,
    ) -> ClientResult:
        if not copies:
            why = install.why_missing(_source_paths(skill), plugin)
            return _not_installed(client, self._located(why, skill))
        scan = self._scan(install, client, start)
        result = best_result((scan, key) for key in copies)
        if spoilt := self._why_spoilt(install, result.key, copies[result.key]):
            return _not_installed(client, install.cited(spoilt), "is spoilt by the install")
        if result.problem is None:
            return result
        sources = _source_paths(skill)
        # Its real folder came along, but not the link that puts it where the client looks.
        dropped = install.recorded(sources) if result.code == "outside-search-path" else None
        if dropped and dropped.code in _LINK_CODES:
            return _not_installed(client, install.cited(dropped))
        # It came along only as a file of the skill that hides it from the installer.
        hidden = install.recorded(sources) if result.code in _UNSEEN_CODES else None
        if hidden and hidden.code in ("shadowed", "too-deep"):
            return _not_installed(client, install.cited(hidden))
        if result.code == "outside-search-path" and (refusal := install.refusals.get(plugin)):
            return _not_installed(client, install.cited(refusal))
        result.problem = install.at_source(result.problem)
        return result

    def _located(self, problem: Problem, skill: FoundSkill) -> Problem:
        """`problem`, at the rule that ignores the skill if that is what it tells of."""
        if problem.code != "git-ignored":
            return problem
        return why_ignored(
            self._repository, self._repository.ignored_by_git(skill.file) or skill.file
        )

    def _why_spoilt(self, install: Install, key: str, source: str) -> Problem | None:
        """Why the installed SKILL.md no longer says what its source does."""
        node = install.disk.follow(key)
        if not isinstance(node, File) or node.content is None:
            return None
        if node.altered:
            return self.commit.why_altered(node)
        meant = as_authored(self._repository.disk, source).description
        if not meant or as_authored(install.disk, key).description:
            return None
        cause = f"`{install.installer.command}` rewrites it, and its description is lost"
        fix = "save it as UTF-8 with no byte-order mark, with --- as its first line"
        usual = Problem("description-misread", cause, fix, at=Location(line=1))
        told = install.recorded([source])
        return told if told and told.code != "outside-search-path" else usual

    def _scan(self, install: Install, client: Client, start: str) -> Scan:
        key = install.place.root, str(client), start
        if key not in self._scans:

            def show_source(path: str) -> str | None:
                source = install.source_of(path)
                return self._repository.show(source) if source else None

            cwd = f"{install.place.project}/{start}".rstrip("/")
            place = install.place._replace(cwd=cwd, model=self._model, show_source=show_source)
            self._scans[key] = Scan.run(client, place, install.disk)
        return self._scans[key]


def add_losses(journey: Journey, other: Journey, when: str, *, is_doubtful: bool = False) -> None:
    """Give `journey` what goes wrong only in `other`, which `when` sets apart in words."""
    by_client = {result.client: result for result in other.results}
    for result in journey.results:
        there = by_client.get(result.client)
        if result.is_fine and there and not there.is_fine:
            result.problem, result.step, result.is_harmless = there.problem, there.step, False
            result.effect, result.is_excused = f"{there.effect} {when}", is_doubtful
    told = {defect.about for defect in journey.defects}
    for defect in (each for each in other.defects if each.about not in told):
        defect.effect += f" ({when})"
        defect.is_doubtful |= is_doubtful
        journey.defects.append(defect)


def _source_paths(skill: FoundSkill) -> list[str]:
    """The real path of its file, then each that leads there through links."""
    linked = (f"{folder}/{basename(skill.file)}" for folder in skill.folders)
    return list(dict.fromkeys([skill.disk.resolve(skill.file), *skill.keys, *linked]))


def _not_installed(
    client: Client, problem: Problem, effect: str = "is not installed"
) -> ClientResult:
    # An installer hides what its author marked as internal.
    return ClientResult(
        client, problem, "installed", effect, is_harmless=problem.code == "disabled"
    )
