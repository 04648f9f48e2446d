"""The delivery of one of the project's own install commands."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_skills.artifacts.model import Artifact, Package
from pytest_skills.base.codes import NOT_CHECKED
from pytest_skills.base.errors import CouldNotCheck, SkillsError
from pytest_skills.base.paths import basename, join, parent, posix, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.base.records import Report
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.observation import Observation, best_answer, fault
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.installers.registry import USUAL_AGENTS
from pytest_skills.repository.skill import FoundSkill, Subject
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Audience, Basis, Claim, Delivery, Scope
from pytest_skills.routes.from_git import not_installed
from pytest_skills.routes.package.artifact_only import installed_skill, skills_in
from pytest_skills.routes.questions import RealScan
from pytest_skills.routes.usable.on_disk import OnDisk
from pytest_skills.routes.usable.paths import arrivals

if TYPE_CHECKING:
    from pytest_skills.routes.command.running import CommandRun
    from pytest_skills.routes.packing import Packing

_NOT_RUN = Problem(NOT_CHECKED, "no command was run", "run pytest-skills check")


class OwnCommand(Delivery):
    route = "command"
    heading = "installed by the project's own command, which was really run"
    scope = Scope.WHOLE
    has_own_test = True

    def __init__(
        self,
        context: Context,
        text: str,
        as_run: str,
        provider: Package | Artifact | None,
        package: Package | None,
    ) -> None:
        """`provider` has the command's program, and `package` is its source if that is here."""
        super().__init__(context)
        self.text, self.as_run, self.package = text, as_run, package
        self.needs = [provider] if provider else []
        self.name = self.command = text
        self.via, self.how_to_get = f"with `{text}`", f"run: {text}"
        self.folder = posix(package.folder) if package else None
        file = context.options.settings.file
        self.subject = Subject(name=text, path=file, shown=f"`{text}`", spellings=[file])
        self.test_id = self.repository.root, "install-commands"

    def audience(self, claim: Claim) -> Audience:
        return Audience(self._targets_of(claim))

    def observe(self, claim: Claim, onlookers: Sequence[Client]) -> list[Observation]:
        run = self._run
        if isinstance(run, Problem):
            return [not_installed(agent, run, "could not be checked") for agent in self._targets]
        copies = self._copies(claim)
        if run.failure or not copies:
            problem = self._why_absent(run, claim)
            effect = "could not be checked" if problem.code == "could-not-check" else None
            return [not_installed(a, problem, effect or "is not installed") for a in self._targets]
        answers = [self._answer(run, agent, copies) for agent in self._targets_of(claim)]
        # Each agent may have a copy of its own, and each copy may lack a file.
        folders = dict.fromkeys(parent(answer.key) for answer in answers if answer.is_fine)
        if claim.skill.disk is self.repository.disk:
            paths, via = self.context.installs.paths, f"installed {self.via}"
            answers += paths.that_fail(claim.skill.folder, arrivals(answers), via)
        return [*answers, *(lost for at in folders for lost in self._lost_files(run, claim, at))]

    def holds(self, claim: Claim) -> bool | None:
        return None if isinstance(self._run, Problem) else bool(self._copies(claim))

    def brings(self, claim: Claim) -> bool | None:
        run = self._run
        if isinstance(run, Problem):
            return None
        return any(self._is_for_an_agent(run, key) for key in self._copies(claim))

    def makes(self, claim: Claim, name: str) -> bool:
        run = self._run
        if isinstance(run, Problem):
            return True
        return any(run.appeared.disk.exists(join(parent(key), name)) for key in self._copies(claim))

    def leaves_out(self, claim: Claim) -> bool:
        run = self._run
        is_working = not isinstance(run, Problem) and not run.failure and self._loads_any(run)
        return is_working and claim.basis < Basis.NAMED and not self.holds(claim)

    def faults(self, *, has_skills: bool) -> Iterator[Observation]:
        run = self._run
        if has_skills or run is _NOT_RUN:
            return
        if isinstance(run, Problem):
            yield fault("", "could not be checked", run)
        elif run.failure:
            is_unknown = run.failure.code == "could-not-check"
            effect = "could not be checked" if is_unknown else "fails"
            yield fault("", effect, self._why_it_fails(run, run.failure), is_loss=not is_unknown)
        elif not (self._loads_any(run) or any(self.made_skills())):
            flat = run.appeared.flat_files
            scan = run.scan(self._targets[0])
            cause = f"{run.appeared.in_words()}, and {scan.client} reads {scan.places_searched}"
            problem = Problem("bad-install-command", cause, self._where_to_write())
            problem = self._flat(run, flat[0]) if flat else problem
            yield fault("", "installs no skill that an agent loads", problem, is_loss=True)

    def made_skills(self) -> Iterator[Claim]:
        run = self._run
        if isinstance(run, Problem) or run.failure:
            return
        disk, show = run.appeared.disk, run.appeared.place.show
        shipped = list(self._shipped_skills())
        yield from (Claim(self, skill, skill.folder, Basis.BELOW) for skill in shipped)
        sources = [*self.context.contents.skills, *shipped]
        known = {key for skill in sources for key in run.copies(skill)}
        made: dict[str, list[str]] = {}
        for key in run.appeared.skill_files:
            if key not in known and self._is_for_an_agent(run, key):
                made.setdefault(as_authored(disk, key).name or basename(parent(key)), []).append(
                    key
                )
        for name, keys in made.items():
            path = show(parent(run.appeared.skill_files[keys[0]][0]))
            skill = FoundSkill(
                name=name,
                path=path,
                shown=f"{path}/{SKILL_FILE}",
                spellings=[path.removeprefix("~/")],
                disk=disk,
                file=keys[0],
                keys=keys,
                folders=list(map(parent, keys)),
            )
            yield Claim(self, skill, skill.folder, Basis.NAMED)

    def notes(self) -> Report:
        notes = () if isinstance(self._run, Problem) else self._run.result.notes
        return Report(notes=[f"note: `{self.text}` {note}" for note in notes])

    def questions(self, claims: list[Claim]) -> Iterator[RealScan]:
        run = self._run
        if not isinstance(run, Problem) and not run.failure:
            yield from (RealScan(run.scan(agent), True) for agent in self._targets)

    @cached_property
    def _run(self) -> CommandRun | Problem:
        from pytest_skills.routes.command.running import CommandRun

        packing = self.context.packing
        if packing is None:
            return _NOT_RUN
        try:
            built = packing.built(self.needs[0]) if self.needs else None
            siblings = self._siblings(packing, built.artifact) if built else []
            return CommandRun(self.context, self.as_run, built, siblings)
        except CouldNotCheck as error:
            return error.problem
        except (SkillsError, OSError) as error:
            cause = f"its folder could not be prepared: {error}"
            return Problem("could-not-check", cause, "check the disk, and the repository's size")

    def _siblings(self, packing: Packing, artifact: Artifact) -> list[Artifact]:
        """Return the artifacts of this run that it needs, since they may not be published yet."""
        from pytest_skills.artifacts.dependencies import depends_on

        packages = (package for package in self.context.contents.packages if package.publishable)
        sources: list[Package | Artifact] = [*(self.context.artifacts or packages)]
        needed = {artifact.name: artifact}
        waiting = [artifact]
        for dependent in waiting:
            for source in sources:
                if source.name not in needed and depends_on(dependent, source):
                    needed[source.name] = packing.built(source).artifact
                    waiting.append(needed[source.name])
        return waiting[1:]

    def _targets_of(self, claim: Claim) -> list[Client]:
        """Return the targets, less those that get a variant of their own instead of the skill."""
        run, targets = self._run, self._targets
        if isinstance(run, Problem) or self.context.options.clients.named_agents:
            return targets
        # A skill that the command makes, or that it need not bring, may be for one agent.
        if claim.skill.disk is not run.appeared.disk and claim.basis > Basis.INSIDE:
            return targets
        files, owners = run.appeared.skill_files, self.context.options.clients.owners

        def gets(agent: Client, key: str) -> bool:
            is_owner = any(run.appeared.owner_of(path, owners) == agent for path in files[key])
            return is_owner or bool(run.scan(agent).loaded_at(key))

        def names(agent: Client) -> set[str]:
            return {basename(parent(key)) for key in files if gets(agent, key)}

        served = [a for a in targets if any(gets(a, key) for key in self._copies(claim))]
        if len(served) in (0, len(targets)):
            return targets
        shared = {name for agent in served for name in names(agent)}
        return [agent for agent in targets if agent in served or names(agent) <= shared]

    @cached_property
    def _targets(self) -> list[Client]:
        clients, run = self.context.options.clients, self._run
        seen = [] if isinstance(run, Problem) else run.appeared.agents(clients.owners)
        usual = [agent for agent in clients.agents if agent.name in USUAL_AGENTS]
        return clients.named_agents or seen or usual

    def _shipped_skills(self) -> Iterator[FoundSkill]:
        """Yield the skills of an artifact that has no source here, which then stands for one."""
        if self.needs and self.package is None and self.context.packing:
            installed = self.context.packing.installed(self.needs[0])
            self.artifact = installed.file_name
            for folder, passed_over in skills_in(installed.artifact).items():
                if not (passed_over or folder.startswith(".")):
                    yield installed_skill(installed, folder)

    def _copies(self, claim: Claim) -> list[str]:
        run = self._run
        assert not isinstance(run, Problem)
        if claim.skill.disk is run.appeared.disk:
            return claim.skill.keys
        if claim.basis is Basis.INSIDE and run.is_namesake_installed_instead(claim.skill):
            return []
        return run.copies(claim.skill)

    def _is_for_an_agent(self, run: CommandRun, key: str) -> bool:
        """Return whether a target loads it, or it is in an agent's folder and in no skill."""
        if any(run.scan(agent).loaded_at(key) for agent in self._targets):
            return True
        appeared, owners = run.appeared, self.context.options.clients.owners
        outer = (parent(other) for other in appeared.skill_files if other != key)
        is_owned = any(appeared.owner_of(path, owners) for path in appeared.skill_files[key])
        return is_owned and not any(within(key, folder) for folder in outer)

    def _loads_any(self, run: CommandRun) -> bool:
        keys = run.appeared.skill_files
        return any(run.scan(agent).loaded_at(key) for agent in self._targets for key in keys)

    def _answer(self, run: CommandRun, agent: Client, copies: list[str]) -> Observation:
        answer = best_answer(run.scan(agent), copies)
        problem = answer.problem
        if problem and problem.code in ("outside-search-path", "too-deep"):
            there = run.appeared.place.show(run.appeared.skill_files[answer.key][0])
            cause = f"the command puts it at {there}, and {problem.cause}"
            problem = Problem(problem.code, cause, self._where_to_write(agent), problem.evidence)
        elif problem and problem.at.file:
            # That file is the command's work, and is gone when the run ends.
            problem = problem._replace(at=Location(), edits=())
        return answer._replace(problem=problem)

    def _why_absent(self, run: CommandRun, claim: Claim) -> Problem:
        file = f"{claim.folder}/{SKILL_FILE}"
        if run.failure:
            is_suspect = not (self._copies(claim) or self._has_another_source(run))
            return self._why_it_fails(run, run.failure, *([file] if is_suspect else []))
        if flat := run.flat_copy(claim.skill):
            return self._flat(run, flat)
        cause = f"the command does not install it; {run.appeared.in_words()}"
        skipped = Problem("not-installed", cause, "have the command install this skill too")
        if (unpacked := self._why_unpacked(run, file)) and self._has_another_source(run):
            return skipped
        return unpacked or skipped

    def _has_another_source(self, run: CommandRun) -> bool:
        """Return whether a skill of the package arrives although no copy is in the artifact."""
        packed = run.built.artifact.skills if run.built else frozenset()
        skills = self.context.contents.skills
        return any(run.copies(skill) and skill.name not in packed for skill in skills)

    def _why_it_fails(self, run: CommandRun, failure: Problem, *suspects: str) -> Problem:
        """Return the failure, at the manifest's line if the artifact lacks a file that it needs."""
        if self.package is None or failure.code == "could-not-check":
            return failure
        bases = [self.package.folder, *(folder.parent for folder in self.package.import_packages)]
        named = [posix(base / inside) for inside in run.paths_named() for base in bases]
        # A command that wants a folder wants the skills in it.
        files = (f for f in suspects if any(within(f, path) for path in named) or not named)
        for source in (*files, *filter(self.repository.disk.is_file, named)):
            if unpacked := self._why_unpacked(run, source):
                first, newline, lines = failure.cause.partition("\n")
                cause = f"{unpacked.cause}; {first}{newline}{lines}"
                return unpacked._replace(code=failure.code, cause=cause)
        return failure

    def _why_unpacked(self, run: CommandRun, source: str) -> Problem | None:
        from pytest_skills.artifacts.explain import why_missing

        package, built = self.package, run.built
        if not (package and built and within(source, posix(package.folder))):
            return None
        ending = "/".join(source.split("/")[-2:])
        files = built.artifact.files
        if package.usual_place(source) in files or any(file.endswith(ending) for file in files):
            return None
        problem = why_missing(package, Path(source), built, alone=True)
        lacks = f"{built.artifact.path.name} lacks {self.repository.show(source)}"
        return problem._replace(cause=f"{lacks}, since {problem.cause}")

    def _flat(self, run: CommandRun, file: str) -> Problem:
        cause = f"the command writes it as {run.appeared.place.show(file)}, which no agent reads"
        return Problem("not-installed", cause, self._where_to_write())

    def _where_to_write(self, agent: Client | None = None) -> str:
        folder = (agent or self._targets[0]).folder
        return f"have the command write each skill to {folder}/NAME/{SKILL_FILE}"

    def _lost_files(self, run: CommandRun, claim: Claim, installed: str) -> Iterator[Observation]:
        folder = claim.skill.folder
        copy = _Copied(run.appeared.disk, installed, folder)
        copy.why_unpacked = lambda name: self._why_unpacked(run, f"{folder}/{name}")
        copy.lacks, copy.once_there = f"is not installed {self.via}", f"once installed {self.via}"
        return self.context.sources.of_skill(claim.skill).faults(copy)


class _Copied(OnDisk):
    why_unpacked: Callable[[str], Problem | None]

    def why_missing(self, name: str, needed: list[str]) -> Problem:
        fix = "have it copy the whole folder"
        return self.why_unpacked(name) or Problem(self.code, "the command does not copy it", fix)
