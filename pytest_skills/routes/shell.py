"""The README's shell lines that put the repository's skills in an agent's folder."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from pytest_skills.base.codes import OUT_OF_REACH
from pytest_skills.base.edits import ReplaceText
from pytest_skills.base.paths import basename, lineage, parent, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.file_tree import Symlink
from pytest_skills.discovery.install import Install, Installer, InstallRequest
from pytest_skills.discovery.observation import Observation, fault
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository.shell_lines import recipes_of, unidentified_clones
from pytest_skills.repository.skill import FoundSkill, Subject
from pytest_skills.repository.unfollowed import Unfollowed
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Audience, Basis, Claim, Delivery, Route, Scope

if TYPE_CHECKING:
    from pytest_skills.installers.shell_lines.programs import Failure, Step
    from pytest_skills.installers.shell_lines.recipes import Recipe

_VERIFIED = "bash and GNU coreutils"
_BY_HAND = "run these lines with an empty home, and see whether the agent lists the skills"


class ShellRoute(Route):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._recipes = [] if context.artifacts else recipes_of(self.repository)
        self._all = [
            ShellLines(context, *found) for found in self._recipes if not found[1].obstacle
        ]

    def deliveries(self) -> Iterable[Delivery]:
        return self._all

    def claims(self, skill: FoundSkill) -> Iterator[Claim]:
        for delivery in self._all:
            for folder in skill.folders:
                if basis := delivery.basis(skill, folder):
                    yield Claim(delivery, skill, folder, basis)

    def unfollowed(self) -> Iterator[Unfollowed]:
        for page, recipe in self._recipes:
            if recipe.obstacle:
                at = Location(page, recipe.command.line)
                yield Unfollowed(recipe.command.text, at, recipe.obstacle, _BY_HAND)
        if not (self._recipes or self.context.artifacts or self.context.contents.commands):
            reason = "it clones a repository that neither a git remote nor a manifest here names"
            remedy = "if that is this repository, add it as a git remote"
            for command, at in unidentified_clones(self.repository):
                yield Unfollowed(command, at, reason, remedy)


class ShellLines(Delivery):
    """The lines that install in one folder of one agent."""

    route = "shell"
    has_own_test = True

    def __init__(self, context: Context, page: str, recipe: Recipe) -> None:
        from pytest_skills.installers.shell_lines.programs import shown

        super().__init__(context)
        repository, self._page, self._recipe = self.repository, page, recipe
        agents = context.options.clients.agents
        self._clients = [agent for agent in agents if agent.name == recipe.destination.agent]
        self._taken = {f"{repository.commit.top}/{path}".rstrip("/") for path in recipe.taken}
        self._failures: list[tuple[Step, Failure]] = []
        self._at = Location(page, recipe.command.line)
        self.name, self.command = shown(recipe.destination.folder), recipe.command.text
        self.heading = "installed with the README's shell lines"
        self.via = f"with {self._cited(recipe.own_steps[0])}"
        self.how_to_get = f"run: {self.command}"
        self.fetches = posixpath.commonpath(self._taken) if self._taken else None
        self.shares_budget = not recipe.is_for_any_one_skill
        if repository.commit.top in self._taken:
            self.scope = Scope.WHOLE
        # The lines are about the whole repository, and so are not checked with a part of it.
        if repository.root == repository.top:
            self.test_id = repository.root, "install-commands"
            name = repository.show(page)
            self.subject = Subject(name=basename(page), path=name, shown=name, source=page)
            self.subject.spellings = repository.spellings([page])

    def basis(self, skill: FoundSkill, folder: str) -> Basis | None:
        """Return why the lines cover the skill in this folder, if they do."""
        top, contents = self.repository.commit.top, self.context.contents
        if f"{folder}/{basename(skill.file)}" in self._taken:
            return Basis.NAMED
        start = next((step for step in lineage(folder) if step in self._taken), None)
        if start is None:
            return None
        if start == top:
            return Basis.BELOW if within(folder, f"{top}/skills") else Basis.REMAINDER
        if start == folder or contents.is_for_one_agent(skill, start):
            return Basis.NAMED
        if any(within(start, f"{at.base}/{at.client_folder}") for at in skill.in_client_folders):
            return Basis.NAMED
        # Lines that name a skill owe that one, and not those inside it.
        return None if start in contents.by_folder else Basis.BELOW

    def audience(self, claim: Claim) -> Audience:
        return Audience(self._clients)

    def observe(self, claim: Claim, onlookers: Sequence[Client]) -> list[Observation]:
        installs = self.context.installs
        seen = installs.observe_in(self._install, claim.skill, self._clients, via=self.via)
        return [self._at_the_line(answer, claim) for answer in seen]

    def holds(self, claim: Claim) -> bool:
        return bool(self.context.installs.copies(self._install, claim.skill))

    def brings(self, claim: Claim) -> bool:
        return self.context.installs.is_found(self._install, claim.skill, self._clients)

    def faults(self, *, has_skills: bool) -> Iterator[Observation]:
        install = self._install
        for step, failure in self._failures:
            yield fault(self._cited(step), "fails", self._problem(step, failure), is_loss=True)
        if not (self._failures or has_skills or install.has_brought_a_skill):
            problem = install.cited(self._no_skill_file("bad-install-command"))
            subject = self._cited(self._recipe.own_steps[0])
            yield fault(subject, "would install no skill", problem, is_loss=True)

    @cached_property
    def _install(self) -> Install:
        installer = Installer(self.route, self._recipe.command.text, self._run, _VERIFIED)
        fix = f"have the lines at {self.via.rpartition('(')[2][:-1]} copy the whole folder"
        installer = installer._replace(to_bring_a_file=fix)
        # Installs are kept by their request, which must therefore tell the recipes apart.
        request = InstallRequest(flags=frozenset({str(id(self._recipe))}))
        return self.context.installs.run(installer, request)

    def _run(self, install: Install) -> None:
        from pytest_skills.installers.shell_lines.programs import Failure, Machine
        from pytest_skills.installers.shell_lines.recipes import skill_files

        recipe, root = self._recipe, install.disk.root
        machine = Machine(install.disk, install.commit.tree(install.fetching))
        recipe.run(machine)
        failures = [found for found in machine.failures if found[0] in recipe.own_steps]
        for step, path in machine.links:
            link = machine.node(path)
            if step in recipe.own_steps and isinstance(link, Symlink) and not machine.follow(path):
                is_relative = not link.target.startswith("/")
                cause = f"the link leads nowhere, since {link.target} is read from its own folder"
                dangling = Failure(cause, 'start the path with "$(pwd)"/')
                absence = dangling if is_relative else machine.absence(link.target[len(root) :])
                failures.append((step, absence))
        # The first failure of a line is enough to mend it.
        self._failures = list({step.command.line: (step, f) for step, f in failures[::-1]}.values())
        # Only what reaches the agent's folder counts as installed, and not the clone beside it.
        files = [root + path for path, _ in skill_files(machine, recipe.destination.folder)]
        # A client knows a linked skill by its real folder.
        real = [f"{install.disk.resolve(parent(file))}/{basename(file)}" for file in files]
        install.changed += [*files, *real]

    def _cited(self, step: Step) -> str:
        return f"`{step.command.text}` ({self.repository.show(self._page)}:{step.command.line})"

    def _no_skill_file(self, code: str) -> Problem:
        cause = f"the lines leave no {SKILL_FILE} in a folder of {self.name}"
        fix = f"copy the skill's whole folder, so that there is a {self.name}/NAME/{SKILL_FILE}"
        return Problem(code, cause, fix, at=self._at)

    def _at_the_line(self, seen: Observation, claim: Claim) -> Observation:
        """Return the observation with a fix for the lines, where it is they that lose the skill."""
        problem = seen.problem
        if problem is None:
            return seen
        if not seen.client or problem.code not in OUT_OF_REACH:
            return seen
        if seen.step != "installed":
            there = self._install.place._replace(show_source=None).show(parent(seen.key))
            cause = f"the lines put it at {there}, where {seen.client} does not look"
            folder = self.name if self._recipe.destination.is_for_skills else seen.client.folder
            is_direct = parent(there) == folder
            fix = f"have the lines copy each skill's own folder into {folder}"
            fix = f"use a folder that {seen.client} reads" if is_direct else fix
            problem = problem._replace(cause=cause, fix=fix, at=self._at, edits=())
        elif self._failures:
            problem = self._problem(*self._failures[0])._replace(code="not-installed")
        else:
            problem = self._install.cited(self._no_skill_file("not-installed"))
        return seen._replace(problem=problem)

    def _problem(self, step: Step, failure: Failure) -> Problem:
        at = Location(self._page, step.command.line)
        problem = Problem("bad-install-command", failure.cause, failure.fix, at=at)
        new = self._moved(failure.missing) if failure.missing else None
        lines = (self.repository.disk.text(self._page) or "").split("\n")
        words = [w for w in step.command.words[1:] if w.strip("\"'/").endswith(failure.missing)]
        if new and words and words[0] in lines[step.command.line - 1].split():
            before, _, after = words[0].rpartition(failure.missing)
            edit = ReplaceText(self._page, step.command.line, words[0], before + new + after)
            problem = problem._replace(fix=f"write {edit.new} for {edit.old}", edits=(edit,))
        return self._install.cited(problem)

    def _moved(self, missing: str) -> str | None:
        """Return the path that a missing one has become, if only one skill has its name."""
        folder, ending = missing.removesuffix(f"/{SKILL_FILE}"), missing.endswith(SKILL_FILE)
        skills = (skill for skill in self.context.contents.skills if not skill.passed_over)
        found = [skill.folder for skill in skills if basename(skill.folder) == basename(folder)]
        if len(found) != 1 or (path := self.repository.path_in_commit(found[0])) in ("", folder):
            return None
        return f"{path}/{SKILL_FILE}" if ending else path
