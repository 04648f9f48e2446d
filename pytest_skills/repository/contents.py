"""All that a repository holds: its skills, packages, plugins and install commands."""

import re
from collections.abc import Iterator
from functools import cached_property

from pytest_skills.artifacts.model import Package
from pytest_skills.base.paths import basename, lineage, posix, within
from pytest_skills.base.records import NotChecked
from pytest_skills.repository import readme, samples
from pytest_skills.repository.find_skills import find_skills
from pytest_skills.repository.hidden import hidden_in
from pytest_skills.repository.misnamed import misnamed_files
from pytest_skills.repository.packages import not_packed, packages_of
from pytest_skills.repository.plugins import Plugins
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.skill import FoundSkill, InClientFolder
from pytest_skills.repository.skill_files import SkillFiles
from pytest_skills.settings.options import CheckOptions

_AGENTS_FOLDER = re.compile(r"/(\.(?!well-known/)[^/]+)/skills(?=/|$)")


class Contents:
    def __init__(self, repository: Repository, options: CheckOptions) -> None:
        self.repository, self._options = repository, options
        self._files: dict[str, SkillFiles] = {}
        self.skills = find_skills(repository, options.clients.owners)
        self.commands = readme.install_commands(repository)
        self.plugins = Plugins(repository, options, self.skills, self.commands)
        for skill in self._named_samples():
            skill.passed_over = None
        self.misnamed = misnamed_files(repository, self.skills, options.clients.owners)
        self.packages = packages_of(repository, self.skills)
        self._importers = {
            posix(folder): package
            for package in self.packages
            for folder in package.import_packages
        }

    def files_in(self, folder: str) -> SkillFiles:
        """Return the files of the skill in a folder of the repository, which are read only once."""
        if folder not in self._files:
            self._files[folder] = SkillFiles(self.repository.disk, folder)
        return self._files[folder]

    @cached_property
    def by_folder(self) -> dict[str, FoundSkill]:
        return {skill.folder: skill for skill in self.skills}

    @cached_property
    def npm_packages(self) -> dict[str, Package]:
        """Return the npm packages that can be published, by name."""
        return {p.name: p for p in self.packages if p.ecosystem == "npm" and p.publishable}

    def importer(self, folder: str) -> Package | None:
        """Return the Python package whose import package holds `folder`."""
        steps = lineage(folder) if self._importers else ()
        return next((self._importers[step] for step in steps if step in self._importers), None)

    def project_folders(self, skill: FoundSkill) -> list[InClientFolder]:
        """Return its places in clients' folders, less those that a package or a plugin holds."""
        return [
            at
            for at in skill.in_client_folders
            if not self._is_packaged(at.folder, f"{at.base}/{at.client_folder}")
        ]

    def is_for_one_agent(self, skill: FoundSkill, folder: str) -> bool:
        """Return whether that folder of the skill is for an agent's users in this repository."""
        if folder in (at.folder for at in skill.in_client_folders):
            return any(at.folder == folder for at in self.project_folders(skill))
        return self._agents_folder(folder) is not None

    def is_public(self, skill: FoundSkill) -> bool:
        return not all(self.is_for_one_agent(skill, folder) for folder in skill.folders)

    def not_checked(self, checked: list[FoundSkill]) -> Iterator[NotChecked]:
        """Yield what the repository holds beside the `checked` skills, and we cannot follow."""
        show = self.repository.show
        yield from not_packed(self.repository, checked, self.packages)
        yield from self.plugins.not_checked(self.npm_packages)
        yield from hidden_in(self.repository).not_checked()
        yield from (file.not_checked(self.repository) for file in self.misnamed if not file.target)
        for page in readme.unread_pages(self.repository):
            yield NotChecked(show(page), readme.WHY_UNREAD, readme.REMEDY, "page")
        for skill in checked:
            folder = self._agents_folder(skill.folder)
            is_known = not folder or basename(folder) in self._options.clients.owners
            if not (is_known or self.plugins.reaching(skill.folders)):
                reason = "of an agent that we do not know, whose skills are judged as if copied"
                remedy = "to check that agent, describe it with declare_client"
                yield NotChecked(show(f"{folder}/skills"), reason, remedy, "folder")

    def _agents_folder(self, folder: str) -> str | None:
        """Return the `.NAME` whose `skills` holds `folder`, unless a package or plugin is in it."""
        top = self.repository.top
        found = _AGENTS_FOLDER.search(folder, len(top)) if within(folder, top) else None
        holder = folder[: found.end(1)] if found else None
        return None if holder is None or self._is_packaged(folder, holder) else holder

    def _is_packaged(self, folder: str, agents_folder: str) -> bool:
        """Return whether an import package, or a plugin inside `agents_folder`, has the skill."""
        tops = (reach.plugin.folder for reach in self.plugins.reaching([folder]))
        is_in_plugin = any(top != folder and within(top, agents_folder) for top in tops)
        return is_in_plugin or self.importer(folder) is not None

    def _named_samples(self) -> Iterator[FoundSkill]:
        """Yield the skills in sample folders that a catalog, a command or a setting names."""
        candidates = [skill for skill in self.skills if skill.passed_over == samples.IN_SAMPLES]
        if not candidates:
            return
        repository = self.repository
        plugins = (plugin for found in self.plugins.by_system.values() for plugin in found)
        places = {place for plugin in plugins for place in (plugin.folder, *plugin.reaches)}
        places.update(f"{repository.commit.top}/{c.request.path}" for c in self.commands)
        names = {name for command in self.commands for name in command.request.skills}
        names -= {skill.name for skill in self.skills if not skill.passed_over}
        globs = [glob for glob in self._options.ship if samples.why_passed_over(glob.pattern)]
        for skill in candidates:
            is_in_named_place = any(
                samples.why_passed_over(repository.relative(step))
                and not samples.why_passed_over(skill.folder[len(step) + 1 :])
                for step in lineage(skill.folder)
                if step in places
            )
            is_to_ship = any(glob.matches(skill.spellings) for glob in globs)
            if is_in_named_place or is_to_ship or skill.name in names:
                yield skill
