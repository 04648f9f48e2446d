"""A skill as it was found in a repository, and whatever else a finding can be about."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from pytest_skills.base.paths import parent
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.disk import Disk
from pytest_skills.repository.repository import Repository


class InClientFolder(NamedTuple):
    """A skill's `folder` lies at `base`/`client_folder`/skills/`slug`, or nearly so."""

    base: str
    client_folder: str
    slug: str
    folder: str
    owner: str


@dataclass(eq=False, kw_only=True)
class Subject:
    """What a finding is about: a skill, a package, an artifact or a setting."""

    name: str
    # As reports spell it, and as a headline starts.
    path: str
    shown: str
    # The real file to blame when a problem names none.
    source: str | None = None
    # Its folders, as the globs of the settings see them.
    spellings: list[str] = field(default_factory=list)


@dataclass(eq=False, kw_only=True)
class FoundSkill(Subject):
    """One skill, however many copies and links it has."""

    disk: Disk
    # The file that holds its text; it may be misnamed, or missing behind a broken link.
    file: str
    # The SKILL.md of each copy, as a scan knows it.
    keys: list[str]
    # Every folder that it is, or is reached as through links.
    folders: list[str]
    in_client_folders: list[InClientFolder] = field(default_factory=list)
    # Why it is for nobody.
    passed_over: str | None = None
    # The folder of a skill around it that names it, so that the model needs no client to find it.
    page_of: str | None = None

    @property
    def folder(self) -> str:
        return parent(self.keys[0])

    @property
    def is_page_of_another(self) -> bool:
        return self.page_of is not None

    def is_kept_back(self, repository: Repository) -> bool:
        """Whether its author has marked it as internal, or has git ignore just this skill."""
        is_ignored_alone = repository.ignored_by_git(self.folder) == self.folder
        return is_ignored_alone or as_authored(self.disk, self.file).is_internal
