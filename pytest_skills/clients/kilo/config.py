"""Kilo's config files. It passes over a broken one, unless that is a global or a managed one."""

import json
import re
from functools import cached_property
from typing import Any

from pytest_skills.base.paths import parent, within
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.kilo import schema, trust
from pytest_skills.clients.opencode.config import App
from pytest_skills.clients.opencode.definitions import read_definitions
from pytest_skills.discovery.git import git_folder, is_repository
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import OverLimit, dig, parse_json, table

OWN_FOLDERS = (".kilocode", ".kilo")
_GLOBAL_FILES = ("config.json", "kilo.json", "kilo.jsonc", "opencode.json", "opencode.jsonc")
_FILES_IN_FOLDER = ("kilo.jsonc", "kilo.json", "opencode.jsonc", "opencode.json")
# Found in the text, which may not be JSON.
_PATHS = re.compile(r'"(?:skills|paths)"\s*:\s*\[([^\[\]]*)')


class Kilo(App):
    def __init__(self, scan: Scan) -> None:
        # Files whose settings may reach outside the project.
        self.trusted_files: set[str] = set()
        # Each of `skills.paths` in a file that is passed over, and why it is.
        self.lost_paths: dict[str, Problem] = {}
        self._is_trusted = self._is_fatal = True
        super().__init__(scan, "kilo", _GLOBAL_FILES)

    @cached_property
    def root(self) -> str:
        """The project: the repository, or else the start folder."""
        return self.walk[-1 if is_repository(self.scan.disk, self.walk[-1]) else 0]

    def in_main_checkout(self) -> list[str]:
        """In a linked worktree, the places of `walk` in the main one. It ends with its root."""
        disk = self.scan.disk
        git = git_folder(disk, self.root) if is_repository(disk, self.root) else None
        common = (disk.text(f"{git}/commondir") or "").strip() if git else ""
        shared = disk.resolve(self.scan.place.locate(common, git)) if common else ""
        if not shared.endswith("/.git"):
            return []
        return [parent(shared) + folder[len(self.root) :] for folder in self.walk]

    def is_trusted_folder(self, folder: str) -> bool:
        is_projects = within(folder, self.root) or parent(folder) in self.in_main_checkout()
        return folder == self.custom_folder or not is_projects

    def keeps_general_rule(self, source: Setting) -> bool:
        return source.file in self.trusted_files and parent(source.file) != self.global_folder

    def read_config(self, global_files: tuple[str, ...]) -> None:
        """Earliest first: a later list replaces an earlier one."""
        place = self.scan.place
        self.merge_files(self.global_folder, global_files)
        self.merge_legacy_file()
        self.trusted_files.add(self.legacy_file)
        self._is_fatal = False
        if self.env("CONFIG"):
            self.merge_file(place.locate(self.env("CONFIG")))
        walk = self.walk if self.reads_project else []
        self._is_trusted = False
        for name in ("kilo", "opencode"):
            for folder in reversed(walk):
                self.merge_files(folder, (f"{name}.json", f"{name}.jsonc"))
        bases = [*(self.in_main_checkout() if walk else []), *walk, place.home]
        dotted = [f"{base}/{name}" for base in bases for name in OWN_FOLDERS]
        custom = [self.custom_folder] if self.custom_folder else []
        self.folders = list(dict.fromkeys([self.global_folder, *dotted, *custom]))
        for folder in self.folders:
            self._is_trusted = self.is_trusted_folder(folder)
            if folder in dotted or folder in custom:
                self.merge_files(folder, _FILES_IN_FOLDER)
            defined = read_definitions(self.scan, folder)
            self.definitions += [each for each in defined if schema.AGENT.fits(each.values)]
        self._is_trusted = True
        self.merge(self.env("CONFIG_CONTENT"), "KILO_CONFIG_CONTENT", place.cwd)
        self._is_fatal = True
        managed = place.from_env("KILO_TEST_MANAGED_CONFIG_DIR", f"{place.etc}/kilo")
        self.merge_files(managed, _FILES_IN_FOLDER)

    def merge(self, text: str, origin: str, folder: str) -> None:
        if not text:
            return
        source = Setting(self.scan, origin)
        outcome = "stops the client from starting" if self._is_fatal else "makes kilo ignore it"
        try:
            if not self._is_trusted:
                layer = _without_variable_headers(parse_json(text, source, comments=True))
                text = json.dumps(layer, ensure_ascii=False)
            self.missing_files.clear()
            layer = parse_json(self.substituted(text, origin, folder), source, comments=True)
            self._refuse_references(text, source, outcome)
            if misfit := schema.CONFIG.misfit(layer):
                key = f'"{".".join(map(str, misfit.key))}"' if misfit.key else "the whole"
                cause = f"{key} in {source} has an invalid value, which {outcome}"
                raise source.at(*misfit.key).rejection(cause, f"make {key} {misfit.expected}")
        except OverLimit:
            raise
        except Rejected as rejected:
            if self._is_fatal:
                raise
            listed = re.findall(r'"([^"]+)"', "".join(_PATHS.findall(text)))
            self.lost_paths |= dict.fromkeys(listed, rejected.problem)
            return
        if self._is_trusted:
            self.trusted_files.add(origin)
        self.add(table(layer), source)

    def _refuse_references(self, text: str, source: Setting, outcome: str) -> None:
        for _, path in self.missing_files:
            cause = f"{source} includes {self.scan.show(path)}, whose absence {outcome}"
            raise source.rejection(cause, "remove that {file:}, or add the file")
        if self._is_trusted:
            return
        folder = parent(source.file)
        for _, reference in trust.forbidden(self.scan, self.root, text, folder, trust.IN_SETTINGS):
            cause = f"a project's file may not use {reference}, and {source} does, which {outcome}"
            raise source.rejection(cause, "move that setting to ~/.config/kilo/kilo.json")


def _without_variable_headers(layer: Any) -> Any:
    """A project's server with a reference in its headers is dropped alone."""
    servers = table(dig(layer, "mcp"))
    kept = {
        name: server
        for name, server in servers.items()
        if not trust.IN_SETTINGS.search(json.dumps(table(dig(server, "headers"))))
    }
    return {**layer, "mcp": kept} if servers else layer
