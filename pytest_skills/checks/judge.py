"""Judging one skill of a repository, for each of its purposes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from pytest_skills.checks.opinions import Opinion, Sheet
from pytest_skills.checks.policy import Policy
from pytest_skills.checks.portability import judge_alone
from pytest_skills.checks.repository import Repository
from pytest_skills.checks.results import Finding, Result
from pytest_skills.checks.spec import check_spec
from pytest_skills.checks.stages import NewFolder, Stages
from pytest_skills.checks.subjects import Subject
from pytest_skills.checks.upkeep import Upkeep
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import basename, lineage, parent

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
        self.policy = policy
        self.shipping = shipping
        self.stages = Stages(repository, new_folder)
        self.upkeep = Upkeep(repository, subjects)
        self._folders = {subject.folder: subject for subject in subjects}

    def judge(self, subject: Subject) -> Result:
        repository, policy = self.repository, self.policy
        result = Result(subject.name, repository.show(subject.folder), subject.purposes)
        shown = subject.file if basename(subject.file).lower() == "skill.md" else subject.keys[0]
        sheet = Sheet(result, repository.show(shown), shown)
        if subject.homes:
            self._in_place(sheet, subject)
        if subject.plugins:
            self._as_plugin(sheet, subject)
        arrived = self.shipping is not None and self.shipping.judge(sheet, subject)
        if arrived and "shipped" not in result.purposes:
            result.purposes = [
                *(each for each in result.purposes if each != "collection"),
                "shipped",
            ]
        folders = [repository.relative(route) for route in subject.routes]
        from_git = (
            result.purposes == ["shipped"]
            and not arrived
            and policy.ignores(folders, "not-in-artifact")
        )
        if result.purposes == ["collection"] or from_git:
            judge_alone(sheet, repository.disk, subject.file, policy.agents, policy.named_agents)
        if not subject.claims and any(
            glob.matches(each) for glob in policy.ship for each in folders
        ):
            headline = f"{sheet.shown} is in skills_ship, but nothing ships it"
            cause = "no publishable package holds it"
            fix = "move it into a package that is not private, or take it out of skills_ship"
            sheet.add(Finding("fail", "not-in-artifact", headline, cause, fix))
        self.upkeep.check(sheet, subject)
        if policy.strict:
            check_spec(sheet, repository.disk, subject.file)
        result.findings = policy.apply(result.findings, folders)
        return result

    def targets(self, subject: Subject) -> list[Client]:
        """Of a project skill."""
        owners = {home.owner for home in subject.homes}
        return self.policy.named_agents or [a for a in self.policy.agents if a.name in owners]

    def _in_place(self, sheet: Sheet, subject: Subject) -> None:
        opinions = [
            self._in_context(self.stages.in_place(agent, subject), subject)
            for agent in self.policy.agents
        ]
        targets = self.targets(subject)
        if self._is_page_of_another(subject):
            too_deep = [opinion.client for opinion in opinions if opinion.ruling.code == "too-deep"]
            targets = [target for target in targets if target not in too_deep]
        sheet.weigh(opinions, targets)

    def _in_context(self, opinion: Opinion, subject: Subject) -> Opinion:
        """Advice to move a skill is no use when a namesake already sits there."""
        if opinion.ruling.code != "outside-search-path":
            return opinion
        namesake = opinion.scan.named(subject.name)
        if namesake is None:
            return opinion
        other = opinion.scan.show(namesake.key)
        cause = f"{opinion.client} does not look here, and takes the different {other}"
        fix = "keep one copy and make the other a link to its folder, or rename one"
        return opinion._replace(ruling=opinion.ruling._replace(cause=cause, fix=fix))

    def _as_plugin(self, sheet: Sheet, subject: Subject) -> None:
        for client in self.policy.agents:
            plugins = [plugin for plugin in subject.plugins if plugin.client == client.name]
            if not plugins:
                continue
            opinion = self.stages.as_plugin(client, plugins, subject)
            manifest = self.repository.show(plugins[0].manifest)
            left_out = opinion.ruling.code in ("too-deep", "outside-search-path")
            if not left_out:
                sheet.weigh([opinion], [client], f"from the plugin in {manifest}")
                continue
            listed = f"./{subject.folder[len(plugins[0].folder) + 1 :]}"
            steps = {step.strip("._") for step in listed.split("/")[:-1]}
            on_purpose = not _UNRELEASED.isdisjoint(steps) or self._is_page_of_another(subject)
            sheet.mark(client, opinion.ruling.code, overrule=True)
            finding = sheet.finding(opinion, "warn" if on_purpose else "fail", "from its plugin")
            finding.fix = f'add "{listed}" to "skills" in {manifest}'
            sheet.add(finding)
        for plugin in subject.plugins:
            if plugin.unlisted_in:
                catalog = self.repository.show(plugin.unlisted_in)
                headline = f"{sheet.shown} cannot be installed from its marketplace"
                cause = f"{catalog} has no entry for {self.repository.show(plugin.folder)}"
                fix = 'add the plugin to "plugins" there'
                sheet.add(
                    Finding(
                        "warn", "outside-search-path", headline, cause, fix, file=plugin.unlisted_in
                    )
                )

    def _is_page_of_another(self, subject: Subject) -> bool:
        """A skill that sends the model to one nested in it needs no client to find that one."""
        outer = next(
            (step for step in lineage(parent(subject.folder)) if step in self._folders), None
        )
        if outer is None:
            return False
        return basename(subject.folder) in (
            self.repository.disk.text(self._folders[outer].file) or ""
        )
