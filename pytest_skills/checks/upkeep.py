"""Warnings about a skill's source: mirrors, git and links that lead nowhere."""

from functools import cached_property

from pytest_skills.base.paths import join
from pytest_skills.checks.homes import Home
from pytest_skills.checks.markdown import links
from pytest_skills.checks.opinions import Sheet
from pytest_skills.checks.references import companions
from pytest_skills.checks.repository import Repository
from pytest_skills.checks.results import Finding
from pytest_skills.checks.subjects import Subject
from pytest_skills.discovery.skill import SKILL_FILE

# Read by one client alone, so mirrors rightly differ in it.
_CLIENT_ONLY_FILE = "agents/openai.yaml"


class Upkeep:
    def __init__(self, repository: Repository, subjects: list[Subject]) -> None:
        self.repository = repository
        self.disk = repository.disk
        self.show = repository.show
        self.subjects = subjects

    def check(self, sheet: Sheet, subject: Subject) -> None:
        for home in subject.homes[:1]:
            self._check_mirrors(sheet, home)
        self._check_git(sheet, subject)
        self._check_links(sheet, subject)

    @cached_property
    def _folders(self) -> dict[str, dict[str, dict[str, Home]]]:
        """Base, then client folder, then slug."""
        folders: dict[str, dict[str, dict[str, Home]]] = {}
        for home in (home for subject in self.subjects for home in subject.homes):
            folders.setdefault(home.base, {}).setdefault(home.client_folder, {})[home.slug] = home
        return folders

    @cached_property
    def _mirrored(self) -> set[tuple[str, str, str]]:
        """Two client folders of one base mirror each other if they share a skill."""
        return {
            (base, one, other)
            for base, folders in self._folders.items()
            for one in folders
            for other in folders
            if one != other and not folders[one].keys().isdisjoint(folders[other])
        }

    def _check_mirrors(self, sheet: Sheet, home: Home) -> None:
        for client_folder, homes in self._folders[home.base].items():
            if (home.base, home.client_folder, client_folder) not in self._mirrored:
                continue
            mirror = homes.get(home.slug)
            here = self.show(home.route)
            if mirror is None:
                owner = next(iter(homes.values())).owner
                if sheet.result.clients.get(owner) == "found":
                    continue
                there = self.show(f"{home.base}/{client_folder}/skills")
                headline = f"{here} has no mirror in {there}"
                cause = f"other skills are in both folders, and {owner} does not get this one"
                fix = f"link {there}/{home.slug} to it"
                sheet.add(Finding("warn", "mirror-partial", headline, cause, fix))
            elif difference := self._difference(home.route, mirror.route):
                headline = f"{here} has drifted from its mirror {self.show(mirror.route)}"
                fix = "keep one copy, and make the other a link to its folder"
                sheet.add(
                    Finding("warn", "mirror-drift", headline, f"they differ in {difference}", fix)
                )

    def _difference(self, one: str, other: str) -> str | None:
        disk = self.disk
        # A copy that cannot be read has a failure of its own.
        both_exist = all(disk.is_file(f"{folder}/{SKILL_FILE}") for folder in (one, other))
        if not both_exist or disk.resolve(one) == disk.resolve(other):
            return None
        names = {*companions(disk, one), *companions(disk, other)} - {_CLIENT_ONLY_FILE}
        differing = (
            name
            for name in [SKILL_FILE, *sorted(names)]
            if disk.content(f"{one}/{name}") != disk.content(f"{other}/{name}")
        )
        return next(differing, None)

    def _check_git(self, sheet: Sheet, subject: Subject) -> None:
        paths = [*(f"{home.route}/{SKILL_FILE}" for home in subject.homes), subject.keys[0]]
        ignored = next(filter(None, map(self.repository.ignored_by_git, paths)), None)
        if ignored is None:
            return
        # A shipped skill in an ignored `dist` is made by the build.
        if subject.claims and not subject.homes and "skills" not in ignored.split("/"):
            return
        headline = f"git ignores {self.show(ignored)}, so a fresh clone lacks {sheet.shown}"
        finding = Finding("warn", "git-ignored", headline, "an ignore rule matches it", "")
        finding.fix = "narrow that rule, or add the skill with git add --force"
        if rule := self.repository.ignore_rule(ignored):
            finding.file, finding.line, pattern = rule
            finding.cause = f'{self.show(finding.file)}:{finding.line} is "{pattern}"'
        sheet.add(finding)

    def _check_links(self, sheet: Sheet, subject: Subject) -> None:
        disk, folder = self.disk, subject.folder
        headline = f"a link in {self.show(folder)} leads nowhere"
        # Authors also write paths from the top of the repository.
        bases = [
            *subject.routes,
            folder,
            self.repository.root,
            *(home.base for home in subject.homes),
        ]
        for line, target in links(disk.text(subject.file) or ""):
            if not any(disk.exists(join(base, target)) for base in bases):
                cause = f"{sheet.shown}:{line} links to {target}, which does not exist"
                fix = "correct the link, or add the file"
                sheet.add(Finding("warn", "broken-link", headline, cause, fix, line=line))
        for link in self._broken_by_skill.get(folder, ()):
            cause = f"{self.show(link)} links to {self.show(disk.link_target(link))}"
            sheet.add(Finding("warn", "broken-link", headline, cause, "replace it with the file"))

    @cached_property
    def _broken_by_skill(self) -> dict[str, list[str]]:
        broken: dict[str, list[str]] = {}
        for link in sorted(self.repository.inventory.broken_links):
            above = (f for f in self.disk.upward(link)[1:] if SKILL_FILE in self.disk.listing(f))
            broken.setdefault(next(above, ""), []).append(link)
        return broken
