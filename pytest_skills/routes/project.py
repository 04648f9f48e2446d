"""The route `project`: a skill in a client's folder is read where it lies."""

import posixpath
from collections.abc import Iterable, Iterator, Sequence

from pytest_skills.base.paths import basename, within
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.file_tree import Folder
from pytest_skills.discovery.install import Install, Installer, InstallRequest
from pytest_skills.discovery.observation import Observation, best_answer, fault
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.discovery.stage import Stage
from pytest_skills.repository.skill import FoundSkill, InClientFolder
from pytest_skills.repository.text_links import link_as_text
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Audience, Basis, Claim, Delivery, Route, Scope
from pytest_skills.routes.from_git import ON_WINDOWS, with_losses
from pytest_skills.routes.questions import RealScan
from pytest_skills.routes.stages import MemoryStage
from pytest_skills.routes.usable.in_clone import InClone
from pytest_skills.routes.usable.paths import arrivals
from pytest_skills.routes.viewpoint import scan_from

NAME = "project"
_FOLDER = "folder "


def directory_of(delivery: str) -> str | None:
    """Return the directory that a delivery's name gives, from the top of the project."""
    return delivery.removeprefix(_FOLDER) if delivery.startswith(_FOLDER) else None


def _clone(install: Install) -> None:
    project = install.place.project
    install.put(project, install.disk.follow(install.clone))
    install.write(f"{project}/.git/HEAD", "ref: refs/heads/main\n")
    for folder in ("objects", "refs"):
        install.put(f"{project}/.git/{folder}", Folder())


_CLONE = Installer(NAME, "git clone", _clone, "git")


class ProjectRoute(Route):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._by_base: dict[str, ClientFolders] = {}
        self._scans: dict[tuple[str, str], Scan] = {}

    def deliveries(self) -> Iterable[Delivery]:
        return self._by_base.values()

    def claims(self, skill: FoundSkill) -> Iterator[Claim]:
        for at in self.context.contents.project_folders(skill):
            if at.base not in self._by_base:
                self._by_base[at.base] = ClientFolders(self, at.base)
            self._by_base[at.base].places.setdefault(skill, []).append(at)
            yield Claim(self._by_base[at.base], skill, at.folder, Basis.DEMANDED)

    def scan_started_in(self, client: Client, folder: str) -> Scan:
        """Return the client's scan, with an empty home unless the viewpoint has one."""
        key, viewpoint = (str(client), folder), self.context.viewpoint
        if key not in self._scans and viewpoint:
            model = self.context.options.model
            self._scans[key] = scan_from(viewpoint, self.repository.disk, client, folder, model)
        elif key not in self._scans:
            stage = MemoryStage(self.repository.disk, self.repository.root)
            self._scans[key] = Scan.run(client, self.place_on(stage, folder), stage.disk)
        return self._scans[key]

    def place_on(self, stage: Stage, start: str) -> Place:
        """Put the repository on the stage, and return how a client starts in the folder `start`."""
        top = self.repository.top
        copy = stage.expose(top)
        project, cwd = (copy + folder[len(top) :] for folder in (self.repository.root, start))
        added = self.context.viewpoint.add_dirs if self.context.viewpoint else ()
        add_dirs = tuple(copy + folder[len(top) :] for folder in added if within(folder, top))
        model = self.context.options.model
        return stage.place._replace(project=project, cwd=cwd, add_dirs=add_dirs, model=model)


class ClientFolders(Delivery):
    """The clients' folders of the directory `base`."""

    route = purpose = NAME
    heading = "in the project"
    kind = "in place"
    scope = Scope.LOCAL

    def __init__(self, route: ProjectRoute, base: str) -> None:
        super().__init__(route.context)
        self._route, self.base, self.folder = route, base, base
        self.places: dict[FoundSkill, list[InClientFolder]] = {}
        self.name = _FOLDER + posixpath.relpath(base, self.repository.project_top)
        viewpoint = self.context.viewpoint
        # A user who stands elsewhere than above the directory starts the client there.
        self.start = base if not viewpoint or within(base, viewpoint.start) else viewpoint.start
        if (
            self.start != self.repository.root
            and (shown := self.repository.show(self.start)) != "."
        ):
            self.via, self.how_to_get = f"when started in {shown}", f"start the client in {shown}"

    def targets(self, skill: FoundSkill) -> list[Client]:
        owners = {at.owner for at in self.places[skill]}
        named = self.context.options.clients.named_agents
        return named or [agent for agent in self.context.agents if agent.name in owners]

    def scan(self, agent: Client) -> Scan:
        """Return the scan of an agent that is started in the directory."""
        return self._route.scan_started_in(agent, self.base)

    def audience(self, claim: Claim) -> Audience:
        return Audience(self.targets(claim.skill))

    def observe(self, claim: Claim, onlookers: Sequence[Client]) -> list[Observation]:
        skill, asked = claim.skill, {*onlookers, *self.targets(claim.skill)}
        seen = [self._ask(agent, skill) for agent in self.context.agents if agent in asked]
        if not self.repository.ignored_by_git(skill.folder):
            seen += self._in_a_clone(claim) if any(answer.is_fine for answer in seen) else ()
        arrived = arrivals(answer for answer in seen if answer.client in self.targets(skill))
        seen += self.context.installs.paths.that_fail(skill.folder, arrived, "in the project")
        if self.context.options.windows and not self.repository.ignored_by_git(skill.folder):
            installs = self.context.installs
            install = installs.run(_CLONE, InstallRequest(), windows=True)
            agents = [answer.client for answer in seen if answer.client and answer.is_fine]
            start = self.repository.path_in_commit(self.start)
            on_windows = installs.observe_in(install, skill, agents, start=start)
            seen = with_losses(seen, on_windows, ON_WINDOWS)
        return seen

    def questions(self, claims: list[Claim]) -> Iterator[RealScan]:
        from pytest_skills.routes.real_stage import RealStage

        targets = {target for claim in claims for target in self.targets(claim.skill)}
        stage = RealStage(self.repository.disk, self.context.new_folder())
        place = self._route.place_on(stage, self.start)
        for agent in self.context.agents if claims else ():
            yield RealScan(stage.world.scan(agent, place), agent in targets)

    def _in_a_clone(self, claim: Claim) -> Iterator[Observation]:
        """Yield what works only in this checkout, and not in a teammate's."""
        repository, folder = self.repository, claim.skill.folder
        if link := repository.commit.absolute_link(f"{claim.folder}/{SKILL_FILE}", self.base):
            problem = repository.commit.why_only_here(link)
            yield fault(
                repository.show(link), "leads nowhere in any other clone", problem, is_loss=True
            )
        yield from self.context.sources.of(folder).faults(InClone(repository, folder))

    def _places_read(self, scan: Scan, skill: FoundSkill) -> Iterator[str]:
        """Yield each place below the starting folder where the agent would find the skill."""
        cwd = scan.place.cwd
        searched = (folder[len(cwd) + 1 :] for folder in scan.searched if within(folder, cwd))
        for folder in dict.fromkeys((scan.client.folder, *searched)):
            yield f"{self.start}/{folder}/{basename(skill.folder)}"

    def _ask(self, agent: Client, skill: FoundSkill) -> Observation:
        """Return the agent's answer, without the advice to move the skill where that is no help."""
        scan = self._route.scan_started_in(agent, self.start)
        answer = best_answer(scan, skill.keys)
        problem = answer.problem
        if problem is None or problem.code != "outside-search-path":
            return answer
        if as_text := link_as_text(self.repository, skill.folder, self._places_read(scan, skill)):
            problem = as_text
        elif self.start != self.base and best_answer(self.scan(agent), skill.keys).is_fine:
            fix = f"start {agent} in {self.repository.show(self.base)}"
            problem = problem._replace(cause=f"started here, {problem.cause}", fix=fix)
        elif namesake := scan.named(skill.name):
            cause = f"{agent} does not look here, and takes the different {scan.show(namesake.key)}"
            fix = "merge them into one copy and make the other a link to it, or rename one"
            problem = problem._replace(cause=cause, fix=fix, edits=())
        return answer._replace(problem=problem)
