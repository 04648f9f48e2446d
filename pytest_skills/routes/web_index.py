"""A website's committed index of skills, as `npx skills add https://HOST` would install it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from pytest_skills.base.codes import NOT_CHECKED
from pytest_skills.base.paths import basename, parent, within
from pytest_skills.base.problem import Problem
from pytest_skills.base.records import NotChecked, Report
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.install import Install, InstallRequest
from pytest_skills.discovery.observation import Observation, best_answer, fault
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.installers.registry import USUAL_AGENTS
from pytest_skills.installers.web_index import INDEX_FILES, INSTALLER
from pytest_skills.repository.find_skills import skill_at
from pytest_skills.repository.samples import why_passed_over
from pytest_skills.repository.skill import FoundSkill, Subject
from pytest_skills.routes.context import Context
from pytest_skills.routes.delivery import Audience, Basis, Claim, Delivery, Route
from pytest_skills.routes.from_git import not_installed
from pytest_skills.routes.questions import RealInstall

if TYPE_CHECKING:
    from pytest_skills.installers.web_index.index import Entry


class WebIndexRoute(Route):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        repository = self.repository
        sites = (
            file.removesuffix(f"/{name}")
            for file in repository.inventory.noted
            for name in INDEX_FILES
            if file.endswith(f"/{name}")
            and not why_passed_over(repository.relative(file))
            and not repository.ignored_by_git(file)
        )
        own = [site for site in dict.fromkeys(sites) if within(site, repository.commit.top)]
        self._sites = [] if context.artifacts else [Site(context, site) for site in own]

    def deliveries(self) -> Iterable[Delivery]:
        return self._sites

    def claims(self, skill: FoundSkill) -> Iterator[Claim]:
        for site in self._sites:
            if site.entries_of(skill):
                yield Claim(site, skill, skill.folder, Basis.NAMED)
            for folder in skill.folders:
                if any(within(folder, index.folder) for index in site.indexes):
                    yield Claim(site, skill, folder, Basis.BELOW)


class Site(Delivery):
    """A folder that is served as a website, with one index or both."""

    route = INSTALLER.route
    has_own_test = True

    def __init__(self, context: Context, folder: str) -> None:
        from pytest_skills.installers.web_index.index import read_indexes
        from pytest_skills.installers.web_index.site import source_file

        super().__init__(context)
        repository, clients, disk = self.repository, context.options.clients, self.repository.disk
        found = read_indexes(disk, folder, repository.show)
        self.indexes = [index for index in found if not repository.ignored_by_git(index.file)]
        self._entries = [entry for index in self.indexes for entry in index.entries]
        self._by_source: dict[str, list[Entry]] = {}
        for entry in self._entries:
            if source := source_file(disk, entry, repository.commit.top):
                self._by_source.setdefault(disk.resolve(source), []).append(entry)
        assert INSTALLER.agents
        known = [agent.name for agent in clients.named_agents if agent.name in INSTALLER.agents()]
        names = tuple(dict.fromkeys(known)) or USUAL_AGENTS
        self._clients = tuple(agent for agent in clients.agents if agent.name in names)
        self.request = InstallRequest(names, path=repository.path_in_commit(folder))
        self.name = repository.path_in_commit(f"{folder}/.well-known")
        file, shown = self.indexes[0].file, self.indexes[0].shown
        self.heading = f"installed from the web index {shown}"
        self.via = f"from the web index {shown}"
        self.how_to_get = f"run `{INSTALLER.command}` with the address of the site"
        if self._entries or any(index.problem for index in self.indexes):
            self.test_id = file, "web-index"
        # The skills that have no SKILL.md in the repository, such as those only in an archive.
        self._made: dict[FoundSkill, Entry] = {}
        self.subject = Subject(name=self.name, path=shown, shown=shown, source=file)
        self.subject.spellings = repository.spellings([file, parent(file)])

    def entries_of(self, skill: FoundSkill) -> list[Entry]:
        files = dict.fromkeys(map(skill.disk.resolve, (skill.file, *skill.keys)))
        return [entry for file in files for entry in self._by_source.get(file, ())]

    def audience(self, claim: Claim) -> Audience:
        return Audience(self._clients)

    def observe(self, claim: Claim, onlookers: Sequence[Client]) -> list[Observation]:
        if claim.skill in self._made:
            scans = (self.context.installs.scan(self._install, agent) for agent in self._clients)
            answers = (best_answer(scan, claim.skill.keys) for scan in scans)
            return [answer._replace(problem=self._at_entry(answer, claim)) for answer in answers]
        problems = [self._problem(entry) for entry in self.entries_of(claim.skill)]
        if problems and not self.holds(claim) and (problem := problems[0]):
            return [not_installed(client, self._install.cited(problem)) for client in self._clients]
        seen = self.context.installs.observe_in(
            self._install, claim.skill, self._clients, via=self.via
        )
        seen = [answer for answer in seen if answer.about not in self._built_files]
        return [*seen, *self._stale_archives(claim.skill)]

    def holds(self, claim: Claim) -> bool:
        installs, skill = self.context.installs, claim.skill
        return skill in self._made or bool(installs.copies(self._install, skill))

    def leaves_out(self, claim: Claim) -> bool:
        return claim.basis < Basis.NAMED and self._install.has_brought_a_skill

    def faults(self, *, has_skills: bool) -> Iterator[Observation]:
        """Yield the losses of which no skill in the repository can tell."""
        install = self._install
        for index in self.indexes:
            untold = [entry for entry in index.entries if entry not in self._with_a_skill]
            losses = [(e, p) for e in untold if (p := self._problem(e)) and _is_loss(p)]
            if not index.problem:
                for entry, problem in losses:
                    subject = entry.label[0].upper() + entry.label[1:]
                    yield fault(subject, "is not installed", install.cited(problem), is_loss=True)
            elif losses or not index.entries:
                problem = install.cited(index.problem)
                yield fault(index.shown, "would install no skill", problem, is_loss=True)

    def made_skills(self) -> Iterator[Claim]:
        for entry in self._entries:
            if entry not in self._with_a_skill and (keys := self._installed(entry)):
                skill = skill_at(self.repository, keys[0], disk=self._install.disk)
                skill.keys, skill.source = keys, entry.index.file
                skill.path = self.repository.show(f"{entry.index.folder}/{entry.name}")
                skill.shown = f"{SKILL_FILE} of {entry.label}"
                skill.spellings = self.repository.spellings([f"{entry.index.folder}/{entry.name}"])
                self._made[skill] = entry
                yield Claim(self, skill, skill.folder, Basis.NAMED)

    def notes(self) -> Report:
        report = Report()
        for entry in self._entries:
            if (problem := self._problem(entry)) and problem.code == NOT_CHECKED:
                # With no line in the reason, entries that share it are listed together.
                cause = problem.cause.removeprefix(f"{entry.index.shown}:{problem.at.line} ")
                reason = f"in {entry.index.shown} whose entry {cause}"
                report.not_checked.append(NotChecked(entry.name, reason, problem.fix, "name"))
        reason = "that a web index lists, and that only a build can make"
        report.not_checked += [NotChecked(file, reason, kind="file") for file in self._built_files]
        return report

    def questions(self, claims: list[Claim]) -> Iterator[RealInstall]:
        top, new_folder = self.repository.commit.top, self.context.new_folder
        if self._entries:
            yield RealInstall(self.route, self.request, top, self._clients, new_folder)

    @property
    def _install(self) -> Install:
        return self.context.installs.run(INSTALLER, self.request)

    @cached_property
    def _with_a_skill(self) -> set[Entry]:
        """Return the entries that are checked with a skill of the repository."""
        skills = (skill for skill in self.context.contents.skills if not skill.passed_over)
        return {entry for skill in skills for entry in self.entries_of(skill)}

    def _installed(self, entry: Entry) -> list[str]:
        """Return each SKILL.md that the entry installed."""
        install = self._install
        copies = () if entry.label in install.errors else install.changed
        real = (install.disk.resolve(path) for path in copies if basename(path) == entry.name)
        return [f"{folder}/{SKILL_FILE}" for folder in dict.fromkeys(real)]

    def _at_entry(self, answer: Observation, claim: Claim) -> Problem | None:
        """Return the answer's problem at the index's line, since the file itself is not here."""
        at = self._made[claim.skill].problem("name", "", "").at
        return answer.problem and answer.problem._replace(at=at, edits=(), mending=None)

    def _stale_archives(self, skill: FoundSkill) -> Iterator[Observation]:
        source = (skill.disk.content(skill.file) or b"").decode("utf-8-sig", "replace")
        for entry in self.entries_of(skill):
            copies = self._installed(entry) if entry.is_archive else ()
            if any(self._install.disk.text(copy) != source for copy in copies):
                cause = f"leads to an archive whose {SKILL_FILE} differs from {skill.shown}"
                fix = "pack the skill again, and update the digest"
                problem = entry.problem("url", cause, fix, "stale-artifact")
                yield fault(skill.shown, f"is not what users get {self.via}", problem)

    @cached_property
    def _built_files(self) -> list[str]:
        """Return the files that an index without `$schema` lists, and that git ignores."""
        files = (
            f"{entry.index.folder}/{entry.name}/{name}"
            for entry in self._entries
            if entry.index.is_legacy and not entry.index.problem and not self._problem(entry)
            for name in entry.fields["files"]
        )
        return [self.repository.show(f) for f in files if self.repository.ignored_by_git(f)]

    def _problem(self, entry: Entry) -> Problem | None:
        """Return why the entry is not installed, which is no loss if the other index stands in."""
        errors = self._install.errors
        if entry.label not in errors:
            return None
        for other in self._by_name[entry.name] if len(self.indexes) > 1 else ():
            problems = errors.get(other.label, ())
            if other.index is not entry.index and all(p.code == NOT_CHECKED for p in problems):
                cause = f"gives way to its namesake in {other.index.shown}"
                return entry.problem("name", cause, "keep the two indexes alike", NOT_CHECKED)
        return errors[entry.label][0]

    @cached_property
    def _by_name(self) -> dict[str, list[Entry]]:
        by_name: dict[str, list[Entry]] = {}
        for entry in self._entries:
            by_name.setdefault(entry.name, []).append(entry)
        return by_name


def _is_loss(problem: Problem) -> bool:
    return problem.code not in (NOT_CHECKED, "disabled")
