"""Turning a repository's files into skills, each counted once."""

from collections.abc import Iterator

from pytest_skills.base.paths import basename, lineage, parent, within
from pytest_skills.checks import bystanders
from pytest_skills.checks.homes import Homes
from pytest_skills.checks.repository import Repository
from pytest_skills.checks.subjects import Subject
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.skill import SKILL_FILE


class Census:
    def __init__(self, repository: Repository, agents: list[Client]) -> None:
        self.repository = repository
        self.disk = repository.disk
        self.inventory = repository.inventory
        self.homes = Homes(repository, agents)
        self.folders = set(map(parent, self.inventory.skill_files))

    def subjects(self) -> list[Subject]:
        in_place = self._in_place()
        for subject in in_place:
            self._sort_out(subject)
        strays = [*self._behind_links(), *self._without_a_folder()]
        for subject in strays:
            subject.homes = self.homes.of(self._in_use(subject.routes))
        installed = dict.fromkeys(self.inventory.in_dependencies)
        subjects = [
            *self._with_mirrors_joined(in_place),
            *(subject for subject in strays if subject.homes),
            *(Subject.at(self.disk, file, bystanders.IN_DEPENDENCY) for file in installed),
        ]
        return sorted(subjects, key=lambda subject: subject.keys[0])

    def _in_place(self) -> list[Subject]:
        by_file: dict[str, Subject] = {}
        # Real files first, so that a link joins its target.
        for file in sorted(self.inventory.skill_files, key=self.disk.is_link):
            subject = Subject.at(self.disk, file)
            subject.routes = self.inventory.routes(subject.folder)
            if basename(file) == SKILL_FILE or self._is_misnamed_skill(subject):
                first = by_file.setdefault(self.disk.resolve(file), subject)
                if first is not subject:
                    first.absorb(subject)
        return list(by_file.values())

    def _is_misnamed_skill(self, subject: Subject) -> bool:
        """A `skill.md` elsewhere is most likely a page of documentation."""
        in_skills_folder = any(basename(parent(route)) == "skills" for route in subject.routes)
        return in_skills_folder and as_authored(self.disk, subject.file).description is not None

    def _in_use(self, routes: list[str]) -> list[str]:
        relative = self.repository.relative
        return [route for route in routes if not bystanders.why_other(relative(route))]

    def _sort_out(self, subject: Subject) -> None:
        routes = self._in_use(subject.routes)
        outer = self._enclosing_skill(subject.folder)
        if not routes:
            subject.passed_over = bystanders.why_other(self.repository.relative(subject.folder))
        elif outer and bystanders.is_material(subject.folder[len(outer) + 1 :]):
            subject.passed_over = bystanders.IN_SAMPLES
        else:
            subject.routes, subject.homes = routes, self.homes.of(routes)

    def _enclosing_skill(self, path: str) -> str | None:
        """A SKILL.md at the top of the project, or of a skills folder, owns nothing below it."""
        outer = next((step for step in lineage(parent(path)) if step in self.folders), None)
        return (
            None
            if outer in (None, self.repository.root) or basename(str(outer)) == "skills"
            else outer
        )

    def _with_mirrors_joined(self, subjects: list[Subject]) -> Iterator[Subject]:
        """Byte-identical copies in several clients' folders are one skill."""
        first: dict[tuple[str, str, bytes], Subject] = {}
        for subject in subjects:
            content = self.disk.content(subject.file) if subject.homes else None
            places = [(home.base, home.slug, content) for home in subject.homes if content]
            twin = next((first[place] for place in places if place in first), None)
            if twin:
                twin.absorb(subject)
            else:
                first |= dict.fromkeys(places, subject)
                yield subject

    def _behind_links(self) -> Iterator[Subject]:
        """Where a link in a skills folder leads nowhere, or out of the folder under test."""
        disk, inventory = self.disk, self.inventory
        places = [(link, link) for link in inventory.broken_links if not link.endswith(".md")]
        for target, links in inventory.links.items():
            for link in links if not within(target, self.repository.root) else ():
                reached = [link, *disk.subfolders(link)]
                places += [
                    (r, disk.resolve(r)) for r in reached if disk.exists(f"{r}/{SKILL_FILE}")
                ]
        for route, folder in places:
            if "skills" in route.split("/")[-2:] and not self._enclosing_skill(route):
                expected = route == folder and self._is_rightly_broken(route)
                reason = bystanders.IN_DEPENDENCY if expected else None
                subject = Subject.at(disk, f"{folder}/{SKILL_FILE}", reason)
                subject.routes = inventory.routes(route)
                yield subject

    def _is_rightly_broken(self, link: str) -> bool:
        """A fresh clone has no dependencies or submodules, and an ignored link is someone's own."""
        target = self.disk.link_target(link)
        absent = [folder for folder in self.repository.submodules if not self.disk.listing(folder)]
        return (
            not bystanders.DEPENDENCY_FOLDERS.isdisjoint(target.split("/"))
            or any(within(target, folder) for folder in absent)
            or self.repository.ignored_by_git(link) is not None
        )

    def _without_a_folder(self) -> Iterator[Subject]:
        """`skills/deploy.md`, with a skill's frontmatter."""
        for file in self.inventory.loose_pages:
            intent, folder = as_authored(self.disk, file), file.removesuffix(".md")
            is_skill = basename(file) != "README.md" and not self.disk.exists(folder)
            if is_skill and intent.name and intent.description:
                keys = [f"{folder}/{SKILL_FILE}", file]
                yield Subject(intent.name, file, keys, self.inventory.routes(folder))
