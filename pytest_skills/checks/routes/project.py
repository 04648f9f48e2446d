"""The route `project`: a skill in a client's folder is read where it lies."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from pytest_skills.base.paths import lineage, within
from pytest_skills.base.problem import Location
from pytest_skills.checks.ask import best_result
from pytest_skills.checks.fixes import moves
from pytest_skills.checks.fixes.links import LinkPlan
from pytest_skills.checks.installs import ON_WINDOWS, Installs, add_losses
from pytest_skills.checks.model import ClientResult, FoundSkill, InClientFolder, Journey, Placement
from pytest_skills.checks.routes.base import Context, RealScan, Route
from pytest_skills.checks.viewpoint import scan_from
from pytest_skills.clients.registry import SPEC_AGENT
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.file_tree import Folder
from pytest_skills.discovery.install import Install, Installer, InstallRequest
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.discovery.stage import Stage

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

    @property
    def bases(self) -> list[str]:
        """The folders that hold its client folders, where its clients are started."""
        return list(dict.fromkeys(at.base for at in self.folders))


class ProjectRoute(Route[InProject]):
    def __init__(self, context: Context, installs: Installs) -> None:
        super().__init__(context)
        self._installs = installs
        self._placed: list[InProject] = []
        self._link_plans: dict[str, LinkPlan] = {}

    def placements(self, skill: FoundSkill, earlier: list[Placement]) -> Iterable[InProject]:
        """A client's folder inside a plugin or an import package is theirs, not the project's."""
        folders = [
            at for at in skill.in_client_folders if not any(each.takes(at) for each in earlier)
        ]
        placed = [InProject(skill, "project", folders)] if folders else []
        self._placed += placed
        return placed

    def follow(self, placement: InProject) -> Iterable[Journey]:
        skill, targets = placement.skill, self._targets(placement)
        journey = Journey(NAME, purpose="project")
        starts = self._starts(placement)
        if self.repository.root not in starts and (start := self.repository.show(starts[0])) != ".":
            journey.via = f"when started in {start}"
            journey.how_to_get = f"start the client in {start}"
        for agent in self.context.agents:
            result = self.context.mark(self._ask(agent, skill, starts), is_target=agent in targets)
            if result.code == "outside-search-path":
                self._advise(result, placement, starts)
            if result.is_target and not result.is_fine:
                self._plan_fix(result, placement)
            result.is_excused = result.code == "too-deep" and skill.is_page_of_another
            journey.results.append(result)
        if self.request.windows and not self.repository.ignored_by_git(skill.folder):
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
        viewpoint = self.context.viewpoint
        if viewpoint is None:
            return self.scan_in_memory(client, folder, partial(self._stage, folder))
        key = str(client), folder
        if key not in self._scans:
            self._scans[key] = scan_from(
                viewpoint, self.repository, client, folder, self.request.model
            )
        return self._scans[key]

    def _stage(self, start: str, stage: Stage) -> Place:
        top = self.repository.top
        copy = stage.expose(top)
        project, cwd = (copy + folder[len(top) :] for folder in (self.repository.root, start))
        added = self.context.viewpoint.add_dirs if self.context.viewpoint else ()
        in_reach = [folder for folder in added if within(folder, top)]
        add_dirs = tuple(copy + folder[len(top) :] for folder in in_reach)
        place = replace(stage.place, project=project, cwd=cwd, add_dirs=add_dirs)
        return replace(place, model=self.request.model)

    def _targets(self, placement: InProject) -> list[Client]:
        owners = {at.owner for at in placement.folders}
        named = self.request.clients.named_agents
        return named or [agent for agent in self.context.agents if agent.name in owners]

    def _starts(self, placement: InProject) -> list[str]:
        """Beside the client folder; but a user who stands elsewhere than above it starts there."""
        viewpoint = self.context.viewpoint
        if viewpoint is None:
            return placement.bases
        below = [base for base in placement.bases if within(base, viewpoint.start)]
        return below or [viewpoint.start]

    def _ask(self, agent: Client, skill: FoundSkill, starts: list[str]) -> ClientResult:
        scans = [self.scan_started_in(agent, start) for start in starts]
        return best_result((scan, key) for scan in scans for key in skill.keys)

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
            fix = "keep one copy and make the other a link to its folder, or rename one"
            result.problem = result.problem._replace(cause=cause, fix=fix, edits=())

    def _plan_fix(self, result: ClientResult, placement: InProject) -> None:
        """For a target that does not get the skill."""
        skill, agent, problem = placement.skill, result.client, result.problem
        assert problem
        base, show = placement.bases[0], self.repository.show
        if problem.code == "link-not-followed" and not problem.at.file:
            paths = (f"{at.folder}/{SKILL_FILE}" for at in placement.folders)
            steps = (step for path in paths for step in lineage(path) if within(step, base))
            link = next(filter(self.repository.disk.is_link, steps), None)
            result.problem = problem._replace(at=Location(link))
        elif not self._needs_a_place(result, placement):
            return
        elif not self._is_read_by_any(placement):
            folder = f"{base}/{self._targets(placement)[0].folder}"
            result.problem = moves.into(problem, skill, folder, show(folder))
        elif not agent.how_to_guard and self._is_manual_only(placement):
            fix = f"it is manual-only, and {agent} has no such switch: if its model may use it, "
            result.problem = problem._replace(
                fix=f"{fix}link it into {show(f'{base}/{agent.folder}')}"
            )
        else:
            result.problem = self._link_plan(base).mend(problem, skill, agent)

    def _needs_a_place(self, result: ClientResult, placement: InProject) -> bool:
        """Whether the client would take the skill, if only it lay in a folder that it reads."""
        skill = placement.skill
        return (
            result.code in moves.OUT_OF_REACH
            and self._starts(placement) == placement.bases
            and not (result.scan and result.scan.named(skill.name))
            and not (skill.is_page_of_another and result.code == "too-deep")
            and not self.request.exemptions.matching(skill.spellings, result.code)
        )

    def _link_plan(self, base: str) -> LinkPlan:
        if base not in self._link_plans:
            here = [
                each
                for each in self._placed
                if each.bases[0] == base
                and not each.skill.passed_over
                and not self.request.exemptions.matching(each.skill.spellings)
                and self._is_read_by_any(each)
            ]
            manual_only = {each.skill for each in here if self._is_manual_only(each)}
            needs = [
                (each.skill, agent)
                for each in here
                for agent in self._targets(each)
                if (agent.how_to_guard or each.skill not in manual_only)
                and self._needs_a_place(self._ask(agent, each.skill, each.bases), each)
            ]
            agents = (agent for agent in self.context.agents if agent.name != SPEC_AGENT)
            asked = dict.fromkeys([*agents, *(agent for _, agent in needs)])
            scans = [self.scan_started_in(agent, base) for agent in asked]
            self._link_plans[base] = LinkPlan(
                self.repository, base, needs, scans, manual_only, copies=self.request.windows
            )
        return self._link_plans[base]

    def _is_read_by_any(self, placement: InProject) -> bool:
        """Whether moving the skill might take it from a client."""
        results = (self._ask(a, placement.skill, placement.bases) for a in self.context.agents)
        return any(result.code not in moves.OUT_OF_REACH for result in results)

    def _is_manual_only(self, placement: InProject) -> bool:
        scans = (self.scan_started_in(each, placement.bases[0]) for each in self.context.agents)
        loaded = (scan.loaded_at(key) for scan in scans for key in placement.skill.keys)
        return any(each and each.is_manual_only for each in loaded)
