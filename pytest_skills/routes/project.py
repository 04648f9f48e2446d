"""The route `project`: a skill in a client's folder is read where it lies."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from pytest_skills.base.paths import within
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.file_tree import Folder
from pytest_skills.discovery.install import Install, Installer, InstallRequest
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.stage import Stage
from pytest_skills.fixes.in_project import ProjectFixes
from pytest_skills.repository.skill import FoundSkill, InClientFolder
from pytest_skills.routes.ask import best_result
from pytest_skills.routes.base import Context, RealScan, Route
from pytest_skills.routes.from_git import ON_WINDOWS, Installs, add_losses
from pytest_skills.routes.model import ClientResult, Journey, Placement
from pytest_skills.routes.viewpoint import scan_from

NAME = "project"


def _clone(install: Install) -> None:
    project = install.place.project
    install.put(project, install.disk.follow(install.clone))
    install.write(f"{project}/.git/HEAD", "ref: refs/heads/main\n")
    for folder in ("objects", "refs"):
        install.put(f"{project}/.git/{folder}", Folder())


_CLONE = Installer(NAME, "git clone", _clone, "git")


@dataclass(eq=False)
class InProject(Placement):
    folders: list[InClientFolder]

    @cached_property
    def bases(self) -> list[str]:
        """The folders that hold its client folders, where its clients are started."""
        return list(dict.fromkeys(at.base for at in self.folders))


class ProjectRoute(Route[InProject]):
    def __init__(self, context: Context, installs: Installs) -> None:
        super().__init__(context)
        self._installs = installs
        self._fixes = ProjectFixes(context, self.scan_started_in)

    def placements(self, skill: FoundSkill, earlier: list[Placement]) -> Iterable[InProject]:
        """A client's folder inside a plugin or an import package is theirs, not the project's."""
        folders = [
            at for at in skill.in_client_folders if not any(each.takes(at) for each in earlier)
        ]
        if not folders:
            return []
        placement = InProject(skill, "project", folders)
        self._fixes.add(skill, folders, partial(self._targets, placement))
        return [placement]

    def follow(self, placement: InProject) -> Iterable[Journey]:
        skill, targets = placement.skill, set(self._targets(placement))
        journey = Journey(NAME, purpose="project")
        starts = self._starts(placement)
        if self.repository.root not in starts and (start := self.repository.show(starts[0])) != ".":
            journey.via = f"when started in {start}"
            journey.how_to_get = f"start the client in {start}"
        for agent in self.context.agents:
            is_target = agent in targets
            is_in_use = is_target or str(agent) in self.context.in_use
            if not (is_in_use or self.options.wants_every_code):
                continue
            result = self.context.mark(self._ask(agent, skill, starts), is_target=is_target)
            if result.code == "outside-search-path":
                self._advise(result, placement, starts)
            if result.is_target and not result.is_fine and starts == placement.bases:
                result.problem = self._fixes.planned(result, skill)
            result.is_excused = result.code == "too-deep" and skill.is_page_of_another
            journey.results.append(result)
        if self.options.windows and not self.repository.ignored_by_git(skill.folder):
            install = self._installs.run(_CLONE, InstallRequest(), windows=True)
            agents = [result.client for result in journey.results if result.is_fine]
            start = self._installs.path_of(starts[0])
            on_windows = self._installs.journey_in(install, skill, agents, start=start)
            add_losses(journey, on_windows, ON_WINDOWS)
        return [journey]

    def real_scans(self, placements: list[InProject]) -> Iterator[RealScan]:
        targets = {target for each in placements for target in self._targets(each)}
        bases = sorted({base for each in placements for base in self._starts(each)})
        setups = [partial(self._stage, base) for base in bases]
        for scan in self.scans_on_disk(self.context.agents, setups):
            yield RealScan(scan, scan.client in targets)

    def scan_started_in(self, client: Client, folder: str) -> Scan:
        """With an empty home, unless the viewpoint has one."""
        key, viewpoint = (str(client), folder), self.context.viewpoint
        if key in self._scans:
            return self._scans[key]
        if viewpoint is None:
            return self.scan_in_memory(client, folder, partial(self._stage, folder))
        self._scans[key] = scan_from(viewpoint, self.repository, client, folder, self.options.model)
        return self._scans[key]

    def _stage(self, start: str, stage: Stage) -> Place:
        top = self.repository.top
        copy = stage.expose(top)
        project, cwd = (copy + folder[len(top) :] for folder in (self.repository.root, start))
        added = self.context.viewpoint.add_dirs if self.context.viewpoint else ()
        in_reach = [folder for folder in added if within(folder, top)]
        add_dirs = tuple(copy + folder[len(top) :] for folder in in_reach)
        place = stage.place._replace(project=project, cwd=cwd, add_dirs=add_dirs)
        return place._replace(model=self.options.model)

    def _targets(self, placement: InProject) -> list[Client]:
        owners = {at.owner for at in placement.folders}
        named = self.options.clients.named_agents
        return named or [agent for agent in self.context.agents if agent.name in owners]

    def _starts(self, placement: InProject) -> list[str]:
        """Beside the client folder; but a user who stands elsewhere than above it starts there."""
        viewpoint = self.context.viewpoint
        if viewpoint is None:
            return placement.bases
        below = [base for base in placement.bases if within(base, viewpoint.start)]
        return below or [viewpoint.start]

    def _ask(self, agent: Client, skill: FoundSkill, starts: list[str]) -> ClientResult:
        places = [(self.scan_started_in(agent, at), key) for at in starts for key in skill.keys]
        return best_result(places)

    def _advise(self, result: ClientResult, placement: InProject, starts: list[str]) -> None:
        """Replace the advice to move the skill, where that would not help."""
        skill, agent, scan = placement.skill, result.client, result.scan
        assert scan
        assert result.problem
        if starts != placement.bases and self._ask(agent, skill, placement.bases).is_fine:
            there = self.repository.show(placement.bases[0])
            cause = f"started here, {result.problem.cause}"
            result.problem = result.problem._replace(cause=cause, fix=f"start {agent} in {there}")
        elif namesake := scan.named(skill.name):
            cause = f"{agent} does not look here, and takes the different {scan.show(namesake.key)}"
            fix = "merge them into one copy and make the other a link to it, or rename one"
            result.problem = result.problem._replace(cause=cause, fix=fix, edits=())
