"""What is declared about a client, and its versions."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from pytest_skills.base.edits import Edit, SetKey
from pytest_skills.base.errors import SkillsError
from pytest_skills.discovery.verdict import DOCUMENTED, MEASURED

if TYPE_CHECKING:
    from semver import Version

    from pytest_skills.discovery.disk import Disk
    from pytest_skills.discovery.install import Installer
    from pytest_skills.discovery.path_variables import PathVariable
    from pytest_skills.discovery.plugins import PluginSystem

GUIDE = "guide"
GUARD_IN_FRONTMATTER = "add disable-model-invocation: true to its frontmatter"


class ManualOnlySkill(NamedTuple):
    """A skill that is to be kept from a model. Paths are real."""

    name: str
    file: str
    folder: str
    # Where the client is started; None if the skill is installed in other people's projects.
    project: str | None
    disk: Disk


def guard_in_frontmatter(skill: ManualOnlySkill) -> Edit:
    return SetKey(skill.file, ("disable-model-invocation",), True)


@dataclass(frozen=True, eq=False)
class Client:
    name: str
    # It is given a `Scan`, which holds a client and so cannot be imported here.
    scan: Callable[[Any], None]
    # The folder that it reads first of all, in a project or, for a consumer, in a package.
    folder: str
    # The oldest and newest version that its rules were checked against.
    verified: tuple[str, str] | None = None
    evidence: str = MEASURED
    # "npm" and "python", for a package consumer; empty for an agent.
    ecosystems: tuple[str, ...] = ()
    has_guide: bool = False
    pin: str | None = None
    # Folders in a project, such as ".acme", whose skills are meant for it.
    owns: tuple[str, ...] = ()
    # Of those, the ones that other tools use too, so that only their `skills` is its own.
    shares: tuple[str, ...] = ()
    # Beside the folders that it owns, files at a project's top that show it to be in use.
    settings_files: tuple[str, ...] = ()
    # Environment variables that move its folders, perhaps out of the home.
    variables: tuple[str, ...] = ()
    # Whether the list that it sends its model was held against the real request.
    knows_model_list: bool = False
    # How many characters of a skill's instructions reach its model, if not all do.
    body_limit: int | None = None
    # What keeps a skill from its model, as a fix; empty if it has no such switch.
    how_to_guard: str = ""
    # False if a link in its `folder` to a skill elsewhere does not serve it.
    follows_links: bool = True
    # The same as an edit, where a file of the skill or of its project can hold the switch.
    guard: Callable[[ManualOnlySkill], Edit | None] | None = None
    plugins: PluginSystem | None = None
    # Whether it loads a plugin in the Agent Plugins format.
    reads_agent_plugins: bool = False
    # Its own ways of installing from git.
    installers: tuple[Installer, ...] = ()
    # For a consumer: whether a package, by its package.json, asks to be read by it.
    is_chosen_by: Callable[[Mapping[str, Any]], bool] | None = None
    # For a consumer: by ecosystem, a regular expression for the folders of an installed package
    # whose skills are meant for it when the package chooses no consumer.
    default_for: tuple[tuple[str, str], ...] = ()
    # Files in a skill's folder that it alone reads, so that copies for others rightly lack them.
    own_skill_files: tuple[str, ...] = ()
    # The keys of a frontmatter that it reads, beyond those of the Agent Skills spec.
    frontmatter_keys: tuple[str, ...] = ()
    # The variables that it replaces with a path in a skill's text.
    path_variables: tuple[PathVariable, ...] = ()
    # Whether it runs each !`command` of a SKILL.md itself, in the folder where it was started.
    runs_inline_commands: bool = False

    def __eq__(self, other: object) -> bool:
        # The name nearly always decides, and checks compare clients for each skill.
        return isinstance(other, Client) and self.name == other.name and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.name)

    def __str__(self) -> str:
        return f"{self.name}@{self.pin}" if self.pin else self.name

    def at(self, pin: str) -> Client:
        if pin == GUIDE and self.has_guide:
            return replace(self, pin=pin)
        if self.verified is None:
            raise SkillsError(f'{self.name} has no versions; write "{self.name}" alone')
        try:
            _parse(pin)
        except ValueError:
            example = f"{self.name}@{self.verified[1]}"
            raise SkillsError(f'"{pin}" is not a version of {self.name}; try {example}') from None
        return replace(self, pin=pin)

    @property
    def is_guide(self) -> bool:
        return self.pin == GUIDE

    @property
    def version(self) -> str | None:
        if self.pin and not self.is_guide:
            return self.pin
        return self.verified[1] if self.verified else None

    def since(self, boundary: str) -> bool:
        """Whether this version has the change that came with `boundary`."""
        return self.pin is None or self.is_guide or _at_least(self.pin, boundary)

    def cite(self, evidence: str | None) -> str:
        """The evidence of a rule, with the versions that it holds for."""
        if self.is_guide:
            return f"{DOCUMENTED} in guides to {self.name}; the program differs"
        evidence = evidence or self.evidence
        if self.verified is None:
            return evidence
        oldest, newest = self.verified
        span = newest if oldest == newest else f"{oldest} to {newest}"
        pin = self.pin
        is_newer = pin and not _at_least(newest, pin) and not pin.startswith(f"{newest}.")
        if pin and (is_newer or not _at_least(pin, oldest)):
            return f"unverified for {self}; {evidence} for {span}"
        return f"{evidence} for {self.name} {span}"


def _parse(version: str) -> Version:
    from semver import Version

    return Version.parse(version, optional_minor_and_patch=True)


@cache
def _at_least(version: str, boundary: str) -> bool:
    return _parse(version) >= _parse(boundary)
