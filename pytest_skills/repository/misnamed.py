"""Files that have a skill's frontmatter, and a name that is nearly SKILL.md."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from pytest_skills.artifacts.find import MANIFESTS
from pytest_skills.base.paths import basename, parent, within
from pytest_skills.base.records import NotChecked
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.repository import samples
from pytest_skills.repository.client_folders import in_client_folder
from pytest_skills.repository.readme import install_commands
from pytest_skills.repository.repository import Repository
from pytest_skills.repository.shell_lines import is_renamed_on_install
from pytest_skills.repository.skill import FoundSkill

MISNAMED_FILE = "misnamed file"
_REASON = f"with a skill's frontmatter, which would have to be called {SKILL_FILE}"
_REMEDY = f"to have one checked, save it as skills/NAME/{SKILL_FILE}"
_FLAT_ENDING = ".skill.md"


class MisnamedFile(NamedTuple):
    file: str
    # The name in its frontmatter.
    name: str
    # The SKILL.md that it should be, or None if no delivery looks for a skill there.
    target: str | None

    def not_checked(self, repository: Repository) -> NotChecked:
        return NotChecked(repository.show(self.file), _REASON, _REMEDY, MISNAMED_FILE)


def misnamed_files(
    repository: Repository, skills: list[FoundSkill], owners: Mapping[str, Client]
) -> list[MisnamedFile]:
    """Return each such file that is not already one of `skills`."""
    disk = repository.disk
    places = _Places(repository, skills, owners)
    found = []
    for file in repository.inventory.near_names:
        authored = as_authored(disk, file)
        if authored.name and authored.description and not _is_known(repository, file, skills):
            found.append(MisnamedFile(file, authored.name, places.target(file, authored.name)))
    return found


def _is_known(repository: Repository, file: str, skills: list[FoundSkill]) -> bool:
    """Return whether the file holds the text of one of `skills`, or of a mirror of one."""
    disk, key = repository.disk, f"{parent(file)}/{SKILL_FILE}"
    return any(
        disk.resolve(file) == disk.resolve(skill.file)
        or (key in skill.keys and file in repository.inventory.skill_files)
        for skill in skills
    )


class _Places:
    """Where the repository's deliveries look for a SKILL.md."""

    def __init__(
        self, repository: Repository, skills: list[FoundSkill], owners: Mapping[str, Client]
    ) -> None:
        self._repository = repository
        self._skills = [skill for skill in skills if not skill.passed_over]
        self._owners = owners

    def target(self, file: str, name: str) -> str | None:
        """Return the SKILL.md that `file` must become for a delivery to find it, if one looks."""
        repository, folder = self._repository, parent(file)
        is_sample = samples.why_passed_over(repository.relative(folder))
        if is_sample or self._is_in_a_skill(folder) or is_renamed_on_install(repository, file):
            return None
        is_flat = basename(file).lower().endswith(_FLAT_ENDING)
        slug = basename(file)[: -len(_FLAT_ENDING)] if is_flat else _as_folder_name(name)
        if collection := self._skills_folder(folder):
            has_own_folder = folder != collection and (
                not is_flat or basename(folder) in (slug, name)
            )
            folder = folder if has_own_folder else f"{collection}/{slug}"
        elif not self._is_searched(file, name):
            return None
        elif is_flat and basename(folder) not in (slug, name):
            folder = f"{repository.root}/skills/{slug}"
        target = f"{folder}/{SKILL_FILE}"
        return None if repository.disk.exists(target) else target

    def _is_in_a_skill(self, folder: str) -> bool:
        """Return whether it is among a skill's own files. A skill at the top owns no folder."""
        tops = (parent(key) for skill in self._skills for key in skill.keys)
        return any(within(folder, top) and top != self._repository.root for top in tops)

    def _skills_folder(self, folder: str) -> str | None:
        """Return the skills folder of a client, plugin, package or the top that holds `folder`."""
        repository = self._repository
        for step in reversed(repository.disk.upward(folder)):
            for alias in repository.inventory.aliases(step):
                at = in_client_folder(f"{alias}/any", repository, self._owners)
                is_of_a_client = at is not None and basename(parent(alias)) == at.client_folder
                if basename(alias) == "skills" and (is_of_a_client or self._ships(parent(alias))):
                    return step
        return None

    def _ships(self, folder: str) -> bool:
        """Return whether the folder is the top, a package or a plugin."""
        repository = self._repository
        holders = (parent(file) for file in repository.plugin_files)
        plugins = (parent(h) if basename(h).startswith(".") else h for h in holders)
        is_package = any(repository.disk.is_file(f"{folder}/{name}") for name in MANIFESTS)
        is_top = folder in (repository.root, repository.top)
        return is_top or is_package or folder in plugins

    def _is_searched(self, file: str, name: str) -> bool:
        """Return whether it lies alone at the root, or where an install command looks first."""
        repository, folder = self._repository, parent(file)
        if folder == repository.root:
            return not self._skills
        # Under the right file name, a second copy would only clash with the skill.
        if any(skill.name == name for skill in self._skills):
            return False
        of_plugins = {owner.plugins.route for owner in self._owners.values() if owner.plugins}
        for command in install_commands(repository):
            request = command.request
            start = f"{repository.top}/{request.path}".rstrip("/")
            is_wanted = not request.skills or not {name, basename(folder)}.isdisjoint(
                request.skills
            )
            if command.route not in of_plugins and is_wanted and start in (folder, parent(folder)):
                return True
        return False


def _as_folder_name(name: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", name.lower())) or "skill"
