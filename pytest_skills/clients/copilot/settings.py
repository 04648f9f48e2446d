"""Copilot's settings: the user's, a trusted repository's, and an administrator's."""

import re
from functools import cached_property
from typing import Any, NamedTuple

from pytest_skills.base.paths import basename, is_rooted, join, within
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.copilot.settings_shapes import (
    BORROWED,
    INSTALLED,
    MANAGED,
    REPOSITORY,
    USER,
)
from pytest_skills.clients.copilot.shapes import check
from pytest_skills.clients.shapes import Shape
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    OverLimit,
    dig,
    is_strings,
    items,
    json_object,
    read_json,
    strings,
    table,
)

# Weakest first.
_IN_REPOSITORY = {
    ".claude/settings.json": BORROWED,
    ".claude/settings.local.json": BORROWED,
    ".github/copilot/settings.json": REPOSITORY,
    ".github/copilot/settings.local.json": REPOSITORY,
}
# For a marketplace's source they rank otherwise, around the user's file. The rest have rank 0.
_SOURCE_RANKS = {
    ".claude/settings.local.json": -3,
    ".github/copilot/settings.json": -2,
    ".github/copilot/settings.local.json": -1,
    ".claude/settings.json": 1,
    "managed-settings.json": 2,
}
_IGNORED = "Copilot ignores the whole file"


class Layer(NamedTuple):
    file: Setting
    # Only the keys that Copilot takes from such a file.
    values: dict[str, Any]
    # Where its relative paths start, if it is a repository's.
    repository: str | None = None

    @property
    def is_local(self) -> bool:
        return self.file.file.endswith(".local.json")

    @property
    def source_rank(self) -> int:
        """Of two files that give one marketplace a source, the higher wins."""
        path, top = self.file.file, self.repository
        return _SOURCE_RANKS.get(path.removeprefix(f"{top}/") if top else basename(path), 0)

    def marketplace_path(self, name: str) -> str | None:
        """As it is written, for a marketplace that is a folder."""
        source = dig(self.values, "extraKnownMarketplaces", name, "source")
        path = dig(source, "path")
        return path if dig(source, "source") == "directory" and isinstance(path, str) else None

    def marketplace_folder(self, scan: Scan, name: str) -> str | None:
        if (path := self.marketplace_path(name)) is None:
            return None
        has_a_base = self.repository or is_rooted(path)
        return scan.place.locate(path, self.repository) if has_a_base else None


class Settings:
    def __init__(self, scan: Scan, repository: str | None) -> None:
        self._scan = scan
        place = scan.place
        self.home = place.from_env("COPILOT_HOME", f"{place.home}/.copilot")
        self._state = json_object(scan, f"{self.home}/config.json", comments=True)
        # The folders that a file would add, with why it does not.
        self._unheeded: list[tuple[str, Problem]] = []
        self.user = self._read(f"{self.home}/settings.json", USER)
        self.records = self._records()
        top = repository or place.cwd
        at_top = self._layers_in(top)
        self.shared = self._if_trusted(place.cwd, at_top) if repository else []
        # For skillDirectories it is the top that must be trusted, and no repository is needed.
        self._with_folders = self._if_trusted(top, at_top)
        # Of these only the local marketplaces count, and only against installed copies.
        self.nearby = self._of_working_directory() if place.cwd != repository else []
        # Only a session heeds these, not `copilot skill list`.
        self.managed = self._read(f"{place.etc}/github-copilot/managed-settings.json", MANAGED)
        self._note_caveats()

    @cached_property
    def disabled_skills(self) -> dict[str, Setting]:
        return {
            name: layer.file.at("disabledSkills", index)
            for layer in (*self.shared, self.user)
            for index, name in enumerate(layer.values.get("disabledSkills", []))
        }

    def own_skill_folders(self) -> list[str]:
        paths = self._scan.place.env.get("COPILOT_SKILLS_DIRS", "").split(",")
        paths += self.user.values.get("skillDirectories", [])
        return list(filter(None, map(str.strip, paths)))

    def shared_skill_folders(self) -> list[str]:
        """A repository's last list replaces its others."""
        listing = [layer for layer in self._with_folders if "skillDirectories" in layer.values]
        shared = self._folders_inside(listing[-1]) if listing else []
        for layer in listing[:-1]:
            cause = f"skillDirectories in {listing[-1].file} replaces the list in {layer.file}"
            setting = listing[-1].file.at("skillDirectories")
            problem = setting.problem("outside-search-path", cause, "list the folder too")
            self._unheeded += [(folder, problem) for folder in self._folders_inside(layer)]
        return shared

    def ignores(self, root: str) -> bool:
        place = self._scan.place
        for index, location in enumerate(self.user.values.get("ignoredSkillsLocations", [])):
            # Compared as written, so a relative path on either side matches nothing.
            comparable = is_rooted(root) and (is_rooted(location) or location[:1] == "~")
            if comparable and within(place.locate(root), place.locate(location, tilde=True)):
                cause = f'ignoredSkillsLocations in {self.user.file} lists "{location}"'
                setting = self.user.file.at("ignoredSkillsLocations", index)
                self._scan.bar(root, setting.problem("disabled", cause, "take it off that list"))
                return True
        return False

    def plugins_only(self) -> Problem | None:
        """Why a session takes no skill but those of plugins."""
        key = "strictPluginOnlyCustomization"
        value = self.managed.values.get(key)
        if value is not True and not (isinstance(value, list) and "skills" in value):
            return None
        cause = f"{key} in {self.managed.file} leaves a session only the skills of plugins"
        at = self.managed.file.at(key).locate()
        return Problem("disabled", cause, "ship the skill in a plugin", at=at)

    def no_marketplaces(self) -> Problem | None:
        """Why a session takes no plugin from a local marketplace."""
        key = "strictKnownMarketplaces"
        if self.managed.values.get(key) != []:
            return None
        cause = f"{key} in {self.managed.file} allows a session no marketplace"
        return self.managed.file.at(key).problem("disabled", cause, "list the marketplace")

    def account_for_unheeded(self) -> None:
        """Call it last, so that no nearer cause is displaced."""
        for folder, problem in self._unheeded:
            # A catalog at the top of the project says nothing of the project's other skills.
            if not within(self._scan.place.cwd, folder):
                self._scan.bar(folder, problem)

    def _in_state(self, key: str, older: str) -> tuple[Setting, Any]:
        spelled = key if key in self._state else older
        return Setting(self._scan, f"{self.home}/config.json", (spelled,)), self._state.get(spelled)

    def _records(self) -> list[tuple[Setting, dict[str, Any]]]:
        """The installed plugins, each by where it is written."""
        setting, written = self._in_state("installedPlugins", "installed_plugins")
        records = [(setting.at(index), each) for index, each in enumerate(items(written))]
        try:
            for at, each in records:
                check(at, each, INSTALLED, "Copilot ignores every installed plugin")
        except Rejected as rejected:
            paths = strings([dig(each, "cache_path") for _, each in records])
            self._unheeded += [(self._scan.place.locate(path), rejected.problem) for path in paths]
            return []
        return records

    def _folders_inside(self, layer: Layer) -> list[str]:
        top, folders = str(layer.repository), []
        for index, path in enumerate(map(str.strip, layer.values["skillDirectories"])):
            folder = self._scan.place.locate(path, top)
            resolve = self._scan.disk.resolve
            if (
                not is_rooted(path)
                and within(join(top, path), top)
                and within(resolve(folder), resolve(top))
            ):
                folders += [folder] if path else []
                continue
            cause = f'"{path}" in {layer.file} is not a relative path inside the repository'
            setting = layer.file.at("skillDirectories", index)
            fix = "give a path from the repository's top that stays inside it"
            self._unheeded.append((folder, setting.problem("bad-config", cause, fix)))
        return folders

    def _layers_in(self, top: str) -> list[Layer]:
        return [
            self._read(f"{top}/{name}", shape, top)
            for name, shape in _IN_REPOSITORY.items()
            if shape is not BORROWED or top != self._scan.place.home
        ]

    def _if_trusted(self, folder: str, layers: list[Layer]) -> list[Layer]:
        place = self._scan.place
        _, written = self._in_state("trustedFolders", "trusted_folders")
        trusted = map(place.locate, written if is_strings(written) else [])
        if place.env.get("COPILOT_ALLOW_ALL") == "true" or any(
            within(folder, each) for each in trusted
        ):
            return layers
        for layer in layers:
            cause = f"Copilot heeds {layer.file} only in a folder that is trusted"
            fix = "start Copilot at the project's top, and have it remember that you trust it"
            self._pass_over(layer, Problem("untrusted", cause, fix))
        return []

    def _of_working_directory(self) -> list[Layer]:
        # Neither trust nor mending would make the folders in these files count.
        unheeded, cwd = list(self._unheeded), self._scan.place.cwd
        layers = self._if_trusted(cwd, self._layers_in(cwd))
        self._unheeded = unheeded
        return layers

    def _read(self, path: str, shape: Shape, repository: str | None = None) -> Layer:
        file, is_users = Setting(self._scan, path), shape is USER
        try:
            written = table(read_json(self._scan, path, comments=is_users, bom=is_users))
        except OverLimit:
            raise
        except Rejected:
            written = {}
        # A key may be in snake_case. In the user's file, such keys are skipped if one is wrong.
        respelled = {_camel_case(key, shape): value for key, value in written.items()}
        for values in (respelled, written) if is_users else (respelled,):
            known = {key: value for key, value in values.items() if key in shape.known}
            layer = Layer(file, known, repository)
            try:
                check(file, known, shape, _IGNORED)
            except Rejected as rejected:
                self._pass_over(layer, rejected.problem)
            else:
                return layer
        return Layer(file, {}, repository)

    def _pass_over(self, layer: Layer, problem: Problem) -> None:
        scan, values = self._scan, layer.values
        paths = strings(values.get("skillDirectories"))
        folders = [
            *(scan.place.locate(path, layer.repository) for path in paths),
            *(
                layer.marketplace_folder(scan, name)
                for name in table(values.get("extraKnownMarketplaces"))
            ),
        ]
        self._unheeded += [(folder, problem) for folder in folders if folder]

    def _note_caveats(self) -> None:
        managed = self.managed
        if "policyHelper" in managed.values:
            self._scan.caveat(managed.file.file, "names a program that gives more settings")
        limit = managed.values.get("strictKnownMarketplaces")
        if limit is not None and (limit != [] or self.records):
            self._scan.caveat(managed.file.file, "limits the marketplaces that a session may use")
        if dig(self.user.values, "dynamicRetrieval", "skills"):
            self._scan.caveat(self.user.file.file, "lets a search choose the skills to offer")


def _camel_case(key: str, shape: Shape) -> str:
    return key if key in shape.known else re.sub(r"_([a-z])", lambda m: m[1].upper(), key)
