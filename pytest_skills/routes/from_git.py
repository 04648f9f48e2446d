"""Simulated installs of the repository from git, each made once, and how a skill fares in them."""

from collections.abc import Sequence
from functools import cached_property
from itertools import count

from pytest_skills.base.paths import basename, parent
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.file_tree import File
from pytest_skills.discovery.install import FROM_HOST, Install, Installer, InstallRequest
from pytest_skills.discovery.observation import Observation, best_answer
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.scan import Scan
from pytest_skills.repository.contents import Contents
from pytest_skills.repository.skill import FoundSkill
from pytest_skills.routes.usable.files import Sources
from pytest_skills.routes.usable.from_installer import FromInstaller
from pytest_skills.routes.usable.paths import CommandPaths, arrivals
from pytest_skills.rules.git import why_ignored
from pytest_skills.settings.options import CheckOptions

ON_WINDOWS = "from a Windows checkout"
_LINK_CODES = ("link-not-followed", "broken-link")
_UNSEEN_CODES = ("too-deep", "outside-search-path")
_NUMBERS = count()


class GitInstalls:
    def __init__(self, contents: Contents, sources: Sources, options: CheckOptions) -> None:
        self._repository, self._skills, self._options = (
            contents.repository,
            contents.skills,
            options,
        )
        self._files = sources
        self.paths = CommandPaths(contents.repository)
        self._installs: dict[tuple[str, InstallRequest, bool], Install] = {}
        self._scans: dict[tuple[str, str, str], Scan] = {}
        self._sources: dict[FoundSkill, list[str]] = {}

    def run(self, installer: Installer, request: InstallRequest, windows: bool = False) -> Install:
        key = installer.route, request, windows
        if key not in self._installs:
            # No real folder has such a name.
            root = f"/\x02{next(_NUMBERS)}"
            place = Place(root, f"{root}/home", f"{root}/project", f"{root}/project")
            commit = self._repository.commit
            self._installs[key] = Install.run(installer, request, commit, place, on_windows=windows)
        return self._installs[key]

    def observe(
        self,
        skill: FoundSkill,
        installer: Installer,
        request: InstallRequest,
        clients: Sequence[Client],
        plugin: str | None = None,
        via: str = "",
    ) -> list[Observation]:
        """Return how the skill fares. `plugin` should bring it, and `via` says how in words."""
        seen = self.observe_in(self.run(installer, request), skill, clients, plugin, via=via)
        if self._options.windows and installer.uses_git:
            install = self.run(installer, request, windows=True)
            seen = with_losses(
                seen, self.observe_in(install, skill, clients, plugin, via=via), ON_WINDOWS
            )
        if not installer.uses_git:
            install = self.run(installer, request._replace(flags=request.flags | {FROM_HOST}))
            hosted = [
                other if other.is_fine else other.suspected("a download was never measured")
                for other in self.observe_in(install, skill, clients, plugin, via=via)
            ]
            seen = with_losses(seen, hosted, "when downloaded from the host")
        return seen

    def observe_in(
        self,
        install: Install,
        skill: FoundSkill,
        clients: Sequence[Client],
        plugin: str | None = None,
        start: str = "",
        via: str = "",
    ) -> list[Observation]:
        """`start` is the folder of the project in which the clients are started."""
        copies = self.copies(install, skill)
        seen = [self._answer(install, skill, copies, client, plugin, start) for client in clients]
        keys = (answer.key for answer in seen if answer.is_fine and answer.key in copies)
        if key := next(keys, None):
            via = via or f"by `{install.installer.command}`"
            folder = parent(copies[key])
            copy = FromInstaller(self._repository, folder, install, parent(key), via)
            seen += self._files.of(folder).faults(copy)
            seen += self.paths.that_fail(folder, arrivals(seen), f"installed {via}")
        return seen

    def is_found(self, install: Install, skill: FoundSkill, clients: Sequence[Client]) -> bool:
        """Return whether the skill is installed where any of the clients looks."""
        keys = list(self.copies(install, skill))
        scans = (self.scan(install, client) for client in clients if keys)
        return any(scan.code(key) not in _UNSEEN_CODES for scan in scans for key in keys)

    def loads_a_skill(self, install: Install, clients: Sequence[Client]) -> bool:
        return any(self.scan(install, client).loaded for client in clients)

    def copies(self, install: Install, skill: FoundSkill) -> dict[str, str]:
        """Return each installed SKILL.md that is this skill's or has its bytes, with its source."""
        if skill not in self._sources:
            disk = self._repository.disk
            own = [disk.resolve(skill.file), *map(disk.resolve, skill.keys)]
            twins = self._twins.get((skill.name, disk.content(skill.file)), ())
            self._sources[skill] = list(dict.fromkeys([*own, *twins]))
        return {
            f"{parent(copy)}/SKILL.md": source
            for source in self._sources[skill]
            for copy in install.copies(source)
        }

    def scan(self, install: Install, client: Client, start: str = "") -> Scan:
        key = install.place.root, str(client), start
        if key not in self._scans:

            def show_source(path: str) -> str | None:
                source = install.source_of(path)
                return self._repository.show(source) if source else None

            cwd, model = f"{install.place.project}/{start}".rstrip("/"), self._options.model
            place = install.place._replace(cwd=cwd, model=model, show_source=show_source)
            self._scans[key] = Scan.run(client, place, install.disk)
        return self._scans[key]

    def made(self) -> list[Install]:
        return list(self._installs.values())

    def forget(self) -> None:
        self._installs.clear()
        self._scans.clear()

    @cached_property
    def _twins(self) -> dict[tuple[str, bytes | None], list[str]]:
        disk = self._repository.disk
        twins: dict[tuple[str, bytes | None], list[str]] = {}
        for skill in self._skills:
            if not skill.passed_over and (content := disk.content(skill.file)):
                twins.setdefault((skill.name, content), []).append(disk.resolve(skill.file))
        return twins

    def _answer(
        self,
        install: Install,
        skill: FoundSkill,
        copies: dict[str, str],
        client: Client,
        plugin: str | None,
        start: str,
    ) -> Observation:
        if not copies:
            why = install.why_missing(_source_paths(skill), plugin)
            return not_installed(client, self._located(why, skill))
        answer = best_answer(self.scan(install, client, start), list(copies))
        if spoilt := self._why_spoilt(install, answer.key, copies[answer.key]):
            return not_installed(client, install.cited(spoilt), "is spoilt by the install")
        if answer.problem is None:
            return answer
        recorded = install.recorded(_source_paths(skill)) if answer.code in _UNSEEN_CODES else None
        is_elsewhere = answer.code == "outside-search-path"
        # Its real folder came along, but not the link that puts it where the client looks.
        if recorded and is_elsewhere and recorded.code in _LINK_CODES:
            return not_installed(client, install.cited(recorded))
        # It came along only as a file of the skill that hides it from the installer.
        if recorded and recorded.code in ("shadowed", "too-deep"):
            return not_installed(client, install.cited(recorded))
        if is_elsewhere and (refusal := install.refusals.get(plugin)):
            return not_installed(client, install.cited(refusal))
        return answer._replace(problem=install.at_source(answer.problem))

    def _located(self, problem: Problem, skill: FoundSkill) -> Problem:
        """Return `problem`, at the rule that ignores the skill if that is what it tells of."""
        if problem.code != "git-ignored":
            return problem
        return why_ignored(
            self._repository, self._repository.ignored_by_git(skill.file) or skill.file
        )

    def _why_spoilt(self, install: Install, key: str, source: str) -> Problem | None:
        """Return why the installed SKILL.md no longer says what its source does."""
        node = install.disk.follow(key)
        if not isinstance(node, File) or node.content is None:
            return None
        if node.altered:
            return install.commit.why_altered(node)
        meant = as_authored(self._repository.disk, source).description
        if not meant or as_authored(install.disk, key).description:
            return None
        cause = f"`{install.installer.command}` rewrites it, and its description is lost"
        fix = "save it as UTF-8 with no byte-order mark, with --- as its first line"
        usual = Problem("description-misread", cause, fix, at=Location(line=1))
        told = install.recorded([source])
        return told if told and told.code != "outside-search-path" else usual


def with_losses(seen: list[Observation], other: list[Observation], when: str) -> list[Observation]:
    """Return `seen`, with what goes wrong only in `other`, which `when` sets apart in words."""
    worse = {
        answer.client: answer._replace(effect=f"{answer.effect} {when}")
        for answer in other
        if answer.client and not answer.is_fine
    }
    told = {fault.about for fault in seen if not fault.client}
    faults = (fault for fault in other if not fault.client and fault.about not in told)
    return [
        *(worse.get(here.client, here) if here.client and here.is_fine else here for here in seen),
        *(fault._replace(effect=f"{fault.effect} ({when})") for fault in faults),
    ]


def not_installed(
    client: Client, problem: Problem, effect: str = "is not installed"
) -> Observation:
    return Observation(client, problem, "installed", effect)


def _source_paths(skill: FoundSkill) -> list[str]:
    """Return the real path of its file, then each that leads there through links."""
    linked = (f"{folder}/{basename(skill.file)}" for folder in skill.folders)
    return list(dict.fromkeys([skill.disk.resolve(skill.file), *skill.keys, *linked]))
