"""Judging one skill of a repository, for each of its purposes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pytest_skills.base.paths import basename, lineage, parent
from pytest_skills.checks.opinions import Opinion, Sheet
from pytest_skills.checks.plugins import Plugin
from pytest_skills.checks.policy import Policy
from pytest_skills.checks.portability import judge_alone
from pytest_skills.checks.repository import Repository
from pytest_skills.checks.results import Finding, Result
from pytest_skills.checks.spec import check_spec
from pytest_skills.checks.stages import NewFolder, Stages
from pytest_skills.checks.subjects import Subject
from pytest_skills.checks.upkeep import Upkeep
from pytest_skills.discovery.client import Client

if TYPE_CHECKING:
    from pytest_skills.checks.shipped import Shipping

# A plugin that leaves out a folder with such a name does so on purpose.
_UNRELEASED = frozenset(
    {"archive", "archived", "deprecated", "draft", "drafts", "experimental", "in-progress"}
    | {"internal", "misc", "personal", "private", "wip"}
)


class Judge:
    def __init__(
        self,
        repository: Repository,
        subjects: list[Subject],
        policy: Policy,
        new_folder: NewFolder,
        shipping: Shipping | None,
    ) -> None:
        self.repository = repository
        self.show = repository.show
        self.policy = policy
        self.shipping = shipping
        self.stages = Stages(repository, new_folder)
        self.upkeep = Upkeep(repository, subjects)
        self._by_folder = {subject.folder: subject for subject in subjects}

    def judge(self, subject: Subject) -> Result:
        disk, policy = self.repository.disk, self.policy
        result = Result(subject.name, self.show(subject.folder), subject.purposes)
        sheet = Sheet(result, self.show(subject.file), subject.file)
        folders = [self.repository.relative(route) for route in subject.routes]
        if subject.homes:
            self._in_place(sheet, subject)
        if subject.plugins:
            self._in_plugins(sheet, subject)
        arrived = self._in_artifacts(sheet, subject, folders)
        exempt = not arrived and policy.ignores(folders, "not-in-artifact")
        # A skill that need not ship is installed from git, like one of a collection.
        if result.purposes == ["collection"] or (exempt and result.purposes == ["shipped"]):
            judge_alone(sheet, disk, subject.file, policy.agents, policy.named_agents)
        self.upkeep.check(sheet, subject)
        if policy.strict:
            check_spec(sheet, disk, subject.file)
        result.findings = policy.apply(result.findings, folders)
        return result

    def targets(self, subject: Subject) -> list[Client]:
        """Of a project skill."""
        owners = {home.owner for home in subject.homes}
        return self.policy.named_agents or [a for a in self.policy.agents if a.name in owners]

    def _in_place(self, sheet: Sheet, subject: Subject) -> None:
        opinions = [self.stages.in_place(agent, subject) for agent in self.policy.agents]
        targets = self.targets(subject)
        too_deep = [opinion.client for opinion in opinions if opinion.problem.code == "too-deep"]
        if too_deep and self._is_page_of_another(subject):
            targets = [target for target in targets if target not in too_deep]
        sheet.weigh([_mind_namesake(opinion, subject) for opinion in opinions], targets)

    def _in_plugins(self, sheet: Sheet, subject: Subject) -> None:
        for client in self.policy.agents:
            if plugins := [plugin for plugin in subject.plugins if plugin.client == client.name]:
                self._as_installed(sheet, subject, client, plugins)
        for plugin in subject.plugins:
            if catalog := plugin.unlisted_in:
                headline = f"{sheet.shown} cannot be installed from its marketplace"
                cause = f"{self.show(catalog)} has no entry for {self.show(plugin.folder)}"
                fix = 'add the plugin to "plugins" there'
                sheet.add(
                    Finding("warn", "outside-search-path", headline, cause, fix, file=catalog)
                )

    def _as_installed(
        self, sheet: Sheet, subject: Subject, client: Client, plugins: list[Plugin]
    ) -> None:
        opinion = self.stages.as_plugin(client, plugins, subject)
        plugin, code = plugins[0], opinion.problem.code
        setting = f"from the plugin in {self.show(plugin.manifest)}"
        if code not in ("too-deep", "outside-search-path"):
            sheet.weigh([opinion], [client], setting)
            return
        path = subject.folder[len(plugin.folder) + 1 :]
        groups = {step.strip("._") for step in parent(path).split("/")}
        on_purpose = not _UNRELEASED.isdisjoint(groups) or self._is_page_of_another(subject)
        finding = sheet.finding(opinion, "warn" if on_purpose else "fail", setting)
        if client.name != "gemini":  # Its manifest lists no skills.
            finding.fix = f'add "./{path}" to "skills" in {self.show(plugin.manifest)}'
        sheet.mark(client, code, overrule=True)
        sheet.add(finding)

    def _in_artifacts(self, sheet: Sheet, subject: Subject, folders: list[str]) -> bool:
        """Whether it arrived in one."""
        if not subject.claims and any(map(self.policy.must_ship, folders)):
            headline = f"{sheet.shown} is in skills_ship, but nothing ships it"
            cause = "no publishable package holds it"
            fix = "move it into a package that is not private, or take it out of skills_ship"
            sheet.add(Finding("fail", "not-in-artifact", headline, cause, fix))
        if self.shipping is None or not self.shipping.judge(sheet, subject):
            return False
        others = [each for each in subject.purposes if each not in ("collection", "shipped")]
        sheet.result.purposes = [*others, "shipped"]
        return True

    def _is_page_of_another(self, subject: Subject) -> bool:
        """A skill that sends the model to one nested in it needs no client to find that one."""
        above = lineage(parent(subject.folder))
        outer = next(filter(None, map(self._by_folder.get, above)), None)
        text = self.repository.disk.text(outer.file) if outer else None
        return basename(subject.folder) in (text or "")


def _mind_namesake(opinion: Opinion, subject: Subject) -> Opinion:
    """Advice to move a skill is no use when a namesake already sits there."""
    namesake = opinion.scan.named(subject.name)
    if namesake is None or opinion.problem.code != "outside-search-path":
        return opinion
    other = opinion.scan.show(namesake.key)
    cause = f"{opinion.client} does not look here, and takes the different {other}"
    fix = "keep one copy and make the other a link to its folder, or rename one"
    return opinion._replace(problem=opinion.problem._replace(cause=cause, fix=fix))
