"""A Cursor marketplace's catalog, as the SDK's source reads it. No marketplace can be run."""

import re
from collections.abc import Collection
from typing import Any, NamedTuple

from pytest_skills.base.paths import basename, join
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.cursor.manifest import is_safe
from pytest_skills.discovery.catalogs import numbers_by_name
from pytest_skills.discovery.observation import SUSPECTED
from pytest_skills.discovery.origins import Files, Setting
from pytest_skills.discovery.settings import dig, read_json, table

OWN_CATALOG = ".cursor-plugin/marketplace.json"
# Strongest first.
CATALOGS = (OWN_CATALOG, ".claude-plugin/marketplace.json")
UNCERTAIN = (
    f"{SUSPECTED}: it is uncertain, since an install from Cursor's marketplace cannot be run"
)


class Entry(NamedTuple):
    setting: Setting
    fields: dict[str, Any]
    name: str
    # The plugin's folder, if the source leads to one in the marketplace.
    folder: str | None

    @property
    def is_remote(self) -> bool:
        return any(dig(self.fields, "source", key) for key in ("repo", "url"))

    @property
    def refusal(self) -> Problem:
        """Return why an entry that has no folder, and is not fetched, cannot be installed."""
        cause = f'the source of "{self.name}" in {self.setting} is no folder of the marketplace'
        fix = 'set it to the path of the plugin\'s folder, such as "./plugins/kit"'
        problem = self.setting.at("source").problem("bad-config", cause, fix)
        return problem._replace(evidence=UNCERTAIN)


class Catalog(NamedTuple):
    file: Setting
    folder: str
    content: dict[str, Any]
    # Why it cannot be parsed.
    flaw: Problem | None = None

    @property
    def plugin_root(self) -> str:
        """Return the folder that sources start from."""
        given = dig(self.content, "metadata", "pluginRoot")
        return join(self.folder, given) if isinstance(given, str) else self.folder

    @property
    def numbers(self) -> dict[str, list[int]]:
        """Return the positions of its entries, by name. Those without one are under ""."""
        return numbers_by_name(self.file, self.content, _name_of)

    def entries(self, names: Collection[str] = ()) -> list[Entry]:
        """Return the first entry of each of `names`, or else of each name that it has."""
        numbers, found = self.numbers, []
        firsts = {(numbers[name][0], name) for name in names or numbers if name and name in numbers}
        for index, name in sorted(firsts):
            fields = self.content["plugins"][index]
            folder = self._folder_of(fields.get("source"))
            found.append(Entry(self.file.at("plugins", index), fields, name, folder))
        return found

    def _folder_of(self, source: object) -> str | None:
        root = dig(self.content, "metadata", "pluginRoot")
        if not (isinstance(source, str) and is_safe(source) and is_safe(str(root))):
            return None
        disk, folder = self.file.files.disk, join(self.plugin_root, source)
        return disk.resolve(folder) if disk.is_folder(folder) else None


def read_catalog(files: Files, folder: str) -> Catalog | None:
    """Return the strongest catalog of the marketplace in `folder`, if it has one."""
    file = next(filter(files.disk.is_file, (f"{folder}/{name}" for name in CATALOGS)), None)
    if file is None:
        return None
    try:
        return Catalog(Setting(files, file), folder, table(read_json(files, file)))
    except Rejected as rejected:
        flaw = rejected.problem._replace(evidence=UNCERTAIN)
        return Catalog(Setting(files, file), folder, {}, flaw)


def _name_of(entry: Any) -> str:
    if not (fields := table(entry)):
        return ""
    return _slug(fields.get("name")) or _slug(basename(str(fields.get("source")).rstrip("/")))


def _slug(name: object) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-") if isinstance(name, str) else ""
