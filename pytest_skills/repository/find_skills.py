"""Turning a repository's files into skills, each counted once."""

from collections.abc import Iterator, Mapping

from pytest_skills.base.paths import basename, lineage, parent, within
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository import samples
from pytest_skills.repository.client_folders import in_client_folder
from pytest_skills.repository.hidden import hidden_in
from pytest_skills.repository.references import gives_path
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.shell_lines import is_renamed_on_install
from pytest_skills.repository.skill import FoundSkill, InClientFolder


def find_skills(repository: Repository, owners: Mapping[str, Client]) -> list[FoundSkill]:
    """Every skill of the repository, in the order of their paths."""
    return _Finder(repository, owners).skills()


def skill_at(
    repository: Repository, file: str, passed_over: str | None = None, disk: Disk | None = None
) -> FoundSkill:
    """`disk` is for a file outside the repository."""
    folder, disk = parent(file), disk or repository.disk
    return FoundSkill(
        name=as_authored(disk, file).name or basename(folder),
        path=repository.show(folder),
        shown=repository.show(file),
        source=file,
        disk=disk,
        file=file,
        keys=[f"{folder}/{SKILL_FILE}"],
        folders=[folder],
        passed_over=passed_over,
    )


class _Finder:
    def __init__(self, repository: Repository, owners: Mapping[str, Client]) -> None:
        self.repository = repository
        self.owners = owners
        self.disk = repository.disk
        self.inventory = repository.inventory
        self.files = {parent(file): file for file in self.inventory.skill_files}

    def skills(self) -> list[FoundSkill]:
        in_place = self._in_place()
        for skill in in_place:
            self._classify(skill)
        near_misses = [*self._behind_links(), *self._without_a_folder()]
        for skill in near_misses:
            skill.in_client_folders = self._client_folders(self._meant(skill.folders))
        installed = dict.fromkeys(self.inventory.in_dependencies)
        skills = [
            *self._with_mirrors_joined(in_place),
            *(skill for skill in near_misses if skill.in_client_folders),
            *(skill_at(self.repository, file, samples.IN_DEPENDENCY) for file in installed),
        ]
        for skill in skills:
            skill.spellings = self.repository.spellings(skill.folders)
        return sorted(skills, key=lambda skill: skill.keys[0])

    def _in_place(self) -> list[FoundSkill]:
        by_file: dict[str, FoundSkill] = {}
        # Real files first, so that a link joins its target.
        for file in sorted(self.inventory.skill_files, key=self.disk.is_link):
            skill = skill_at(self.repository, file)
            skill.folders = self.inventory.aliases(skill.folder)
            if basename(file) == SKILL_FILE or self._is_misnamed_skill(skill):
                first = by_file.setdefault(self.disk.resolve(file), skill)
                if first is not skill:
                    _join(first, skill)
        return list(by_file.values())

    def _is_misnamed_skill(self, skill: FoundSkill) -> bool:
        """Return whether a `skill.md` in other capitals goes to the clients, as some load it.

        `misnamed_files` accounts for the rest.
        """
        in_skills_folder = any(basename(parent(folder)) == "skills" for folder in skill.folders)
        is_meant = in_skills_folder or basename(skill.file).startswith("SKILL.")
        has_header = as_authored(self.disk, skill.file).description is not None
        return is_meant and has_header and not is_renamed_on_install(self.repository, skill.file)

    def _meant(self, folders: list[str]) -> list[str]:
        """Those that are in no sample, dependency or build output."""
        relative = self.repository.relative
        return [folder for folder in folders if not samples.why_passed_over(relative(folder))]

    def _client_folders(self, folders: list[str]) -> list[InClientFolder]:
        found = (in_client_folder(folder, self.repository, self.owners) for folder in folders)
        return [each for each in found if each]

    def _classify(self, skill: FoundSkill) -> None:
        folders = self._meant(skill.folders)
        outer = self._enclosing_skill(skill.folder)
        if not folders:
            skill.passed_over = samples.why_passed_over(self.repository.relative(skill.folder))
        elif outer and samples.is_material(skill.folder[len(outer) + 1 :]):
            skill.passed_over = samples.IN_SAMPLES
        else:
            skill.folders, skill.in_client_folders = folders, self._client_folders(folders)
            if nearest := self._nearest_skill(skill.folder):
                text = self.disk.text(self.files[nearest]) or ""
                skill.page_of = nearest if gives_path(text, nearest, skill.folder) else None

    def _nearest_skill(self, path: str) -> str | None:
        return next((step for step in lineage(parent(path)) if step in self.files), None)

    def _enclosing_skill(self, path: str) -> str | None:
        """The skill that owns `path`. One atop the project, or a skills folder, owns nothing."""
        outer = self._nearest_skill(path)
        owns = outer and outer != self.repository.root and basename(outer) != "skills"
        return outer if owns else None

    def _with_mirrors_joined(self, skills: list[FoundSkill]) -> Iterator[FoundSkill]:
        """Count byte-identical copies in several clients' folders as one skill."""
        first: dict[tuple[str, str, bytes], FoundSkill] = {}
        for skill in skills:
            content = self.disk.content(skill.file) if skill.in_client_folders else None
            places = [(at.base, at.slug, content) for at in skill.in_client_folders if content]
            twin = next((first[place] for place in places if place in first), None)
            if twin:
                _join(twin, skill)
            else:
                first |= dict.fromkeys(places, skill)
                yield skill

    def _behind_links(self) -> Iterator[FoundSkill]:
        """Where a link in a skills folder leads nowhere, or out of the folder under test."""
        disk, inventory = self.disk, self.inventory
        places = [(link, link) for link in inventory.broken_links if not link.endswith(".md")]
        for target, links in inventory.links.items():
            for link in links if not within(target, self.repository.root) else ():
                reached = [link, *disk.subfolders(link)]
                places += [
                    (r, disk.resolve(r)) for r in reached if disk.exists(f"{r}/{SKILL_FILE}")
                ]
        for alias, folder in places:
            if "skills" in alias.split("/")[-2:] and not self._enclosing_skill(alias):
                reason = self._why_rightly_broken(alias) if alias == folder else None
                skill = skill_at(self.repository, f"{folder}/{SKILL_FILE}", reason)
                skill.folders = inventory.aliases(alias)
                yield skill

    def _why_rightly_broken(self, link: str) -> str | None:
        """Return why a link may lead nowhere: this checkout lacks its target, or git ignores it."""
        target = self.disk.link_target(link)
        if hidden_in(self.repository).covers(target):
            return samples.NOT_CHECKED_OUT
        is_installed = not samples.DEPENDENCY_FOLDERS.isdisjoint(target.split("/"))
        is_own = self.repository.ignored_by_git(link) is not None
        return samples.IN_DEPENDENCY if is_installed or is_own else None

    def _without_a_folder(self) -> Iterator[FoundSkill]:
        """`skills/deploy.md`, with a skill's frontmatter."""
        for file in self.inventory.loose_pages:
            authored, folder = as_authored(self.disk, file), file.removesuffix(".md")
            is_skill = basename(file) != "README.md" and not self.disk.exists(folder)
            if is_skill and authored.name and authored.description:
                skill = skill_at(self.repository, file)
                skill.path = self.repository.show(folder)
                skill.keys = [f"{folder}/{SKILL_FILE}", file]
                skill.folders = self.inventory.aliases(folder)
                yield skill


def _join(skill: FoundSkill, copy: FoundSkill) -> None:
    skill.keys += copy.keys
    skill.folders += copy.folders
    skill.in_client_folders += copy.in_client_folders
