"""The settings in which a repository's skills are put before clients. Each is scanned once."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from pytest_skills.base.paths import basename, parent
from pytest_skills.checks.opinions import Opinion, best_opinion
from pytest_skills.checks.plugins import Plugin
from pytest_skills.checks.repository import Repository
from pytest_skills.checks.subjects import Subject
from pytest_skills.discovery.authored import as_authored
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.disk import Disk
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.scan import Scan

NewFolder = Callable[[], Path]
_ALONE = Place("/alone", "/alone/home", "/alone/project", "/alone/project")


class Stages:
    def __init__(self, repository: Repository, new_folder: NewFolder) -> None:
        self._repository = repository
        self._new_folder = new_folder
        self._in_place: dict[tuple[str, str], Scan] = {}
        self._installed: dict[tuple[str, str], Scan] = {}

    def in_place(self, client: Client, subject: Subject) -> Opinion:
        """With an empty home, started beside the client folder that holds the skill."""
        repository = self._repository
        scans = []
        for base in dict.fromkeys(home.base for home in subject.homes):
            if (stage := (str(client), base)) not in self._in_place:
                self._in_place[stage] = Scan.run(client, repository.place(base), repository.disk)
            scans.append(self._in_place[stage])
        return best_opinion((scan, key) for scan in scans for key in subject.keys)

    def as_plugin(self, client: Client, plugins: list[Plugin], subject: Subject) -> Opinion:
        scans = [self._plugin_scan(client, plugin) for plugin in plugins]
        opinion = best_opinion((scan, key) for scan in scans for key in subject.keys)
        refusal = next((plugin.refusal for plugin in plugins if plugin.refusal), None)
        return opinion._replace(problem=refusal) if refusal and not opinion.is_fine else opinion

    def _plugin_scan(self, client: Client, plugin: Plugin) -> Scan:
        if (stage := (str(client), plugin.marketplace or plugin.folder)) not in self._installed:
            from pytest_skills.checks.plugin_install import install_plugin
            from pytest_skills.world.world import World

            world = World(self._new_folder())
            disk = self._repository.disk.widened(world.place.root)
            place = install_plugin(plugin, disk, world, disk.graft)
            # So that messages spell paths from the repository; the client starts elsewhere.
            place = replace(place, project=self._repository.root)
            self._installed[stage] = Scan.run(client, place, disk)
        return self._installed[stage]


def alone_folder(disk: Disk, file: str) -> str:
    """An installer names the copy after the skill's folder."""
    return basename(parent(file)).lstrip(".") or as_authored(disk, file).name or "skill"


def alone(client: Client, disk: Disk, file: str) -> Opinion:
    """As if the skill were copied alone into the client's own folder."""
    key = f"{_ALONE.path(client.folder)}/{alone_folder(disk, file)}/SKILL.md"
    imagined = Disk(_ALONE.root)
    imagined.imagine(f"{parent(key)}/{basename(file)}", disk.content(file) or b"")
    return best_opinion([(Scan.run(client, _ALONE, imagined), key)])
