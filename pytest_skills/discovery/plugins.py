"""What a client with plugins declares: how they are found in a repository, and installed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from pytest_skills.base.problem import Problem
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.stage import Stage


@dataclass(frozen=True)
class Plugin:
    """A plugin or extension in a repository. Paths are absolute."""

    name: str
    folder: str
    # The file that says which skills it has: its manifest, or the catalog with its entry.
    manifest: str
    # The folders where its skills are, or seem meant to be.
    reaches: tuple[str, ...]
    # The folder of the marketplace that it is installed from. Its plugins are staged together.
    marketplace: str | None = None
    # Why it cannot be installed.
    refusal: Problem | None = None
    # Why users cannot find it: a catalog above it does not mention it.
    unlisted: Problem | None = None


class PluginSources(NamedTuple):
    """What a repository has, less its samples and dependencies."""

    disk: Disk
    # Those with a name in some client's `file_names`.
    files: list[str]
    skill_folders: list[str]
    # Spells a path for a message.
    show: Callable[[str], str]


class PluginSystem(NamedTuple):
    route: str
    # Of its manifests and catalogs, without their folders.
    file_names: tuple[str, ...]
    find: Callable[[PluginSources], list[Plugin]]
    # Leaves on the stage what an install leaves, and says how the client then starts.
    install: Callable[[Plugin, Disk, Stage], Place]
    # For a skill's folder that the plugin does not reach: the problem, at the manifest's line
    # and with the edit that lists the folder, where the manifest can do that.
    explain_unlisted: Callable[[Plugin, str, Problem, PluginSources], Problem]
    # What a user does to get the plugin, as the rest of the sentence "to get it, ...".
    how_to_install: Callable[[Plugin, PluginSources], str]
