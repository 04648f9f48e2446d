"""OpenCode's config files and switches. Its forks have the same under another name."""

import json
import re
from functools import partial
from typing import Any

from pytest_skills.base.paths import parent
from pytest_skills.base.problem import Rejected
from pytest_skills.clients.opencode.definitions import Definition, read_definitions
from pytest_skills.clients.opencode.schema import NEXT_AGENT
from pytest_skills.discovery.git import up_to_repository
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    Layers,
    OverLimit,
    bad_config,
    is_strings,
    not_an_object,
    parse_json,
    read_text,
    read_toml,
    table,
)

_ON = ("1", "true", "yes", "on", "y")
_OFF = ("0", "false", "no", "off", "n")
_FILE = re.compile(r"\{file:([^{}]+)\}")
_NEXT_AGENT_KEYS = {"mode": "mode", "hidden": "hidden", "disabled": "disable"}


class App:
    """A fork that reads its settings in another way replaces `read_config` and `merge`."""

    def __init__(self, scan: Scan, name: str, global_files: tuple[str, ...]) -> None:
        place, disk = scan.place, scan.disk
        self.scan = scan
        self.name = name
        self.prefix = name.upper()
        upward = disk.upward(place.cwd)
        self.walk = up_to_repository(disk, upward) or upward
        self.global_folder = f"{place.from_env('XDG_CONFIG_HOME', f'{place.home}/.config')}/{name}"
        self.cache = f"{place.from_env('XDG_CACHE_HOME', f'{place.home}/.cache')}/{name}/skills"
        self.custom_folder = place.from_env(f"{self.prefix}_CONFIG_DIR", "")
        self.reads_project = self.env("DISABLE_PROJECT_CONFIG").lower() not in ("1", "true")
        self.legacy_file = f"{self.global_folder}/config"
        self.config = Layers(scan)
        # The folders that may hold agents, commands and plugins.
        self.folders: list[str] = []
        # Weakest first.
        self.definitions: list[Definition] = []
        # Each {file:} that cannot be read, and the file that it names.
        self.missing_files: list[tuple[Setting, str]] = []
        self.read_config(global_files)

    def first_switch_on(self, *switches: str) -> str | None:
        on = []
        for variable in (f"{self.prefix}_DISABLE_{switch}" for switch in switches):
            value = self.scan.place.env.get(variable, "0")
            if value not in _ON and value not in _OFF:
                cause = f'{variable} is "{value}", which stops {self.scan.client} from starting'
                raise bad_config(cause, "set it to 1 or 0")
            if value in _ON:
                on.append(variable)
        return on[0] if on else None

    def keeps_general_rule(self, source: Setting) -> bool:
        """Whether this file's rules by name add to an earlier rule for all, or replace it."""
        return False

    def env(self, suffix: str) -> str:
        return self.scan.place.env.get(f"{self.prefix}_{suffix}", "")

    def read_config(self, global_files: tuple[str, ...]) -> None:
        """Earliest first: a later list replaces an earlier one."""
        place, name = self.scan.place, self.name
        files = f"{name}.json", f"{name}.jsonc"
        walk = self.walk if self.reads_project else []
        self.merge_files(self.global_folder, global_files)
        self.merge_legacy_file()
        if self.env("CONFIG"):
            self.merge_file(place.locate(self.env("CONFIG")))
        for folder in reversed(walk):
            self.merge_files(folder, files)
        dotted = [f"{folder}/.{name}" for folder in [*walk, place.home]]
        custom = [self.custom_folder] if self.custom_folder else []
        self.folders = list(dict.fromkeys([self.global_folder, *dotted, *custom]))
        for folder in self.folders:
            if folder in dotted or folder in custom:
                self.merge_files(folder, files)
            self.definitions += read_definitions(self.scan, folder)
        self.merge(self.env("CONFIG_CONTENT"), f"{self.prefix}_CONFIG_CONTENT", place.cwd)
        managed = place.from_env(f"{self.prefix}_TEST_MANAGED_CONFIG_DIR", f"{place.etc}/{name}")
        self.merge_files(managed, files)

    def merge_files(self, folder: str, names: tuple[str, ...]) -> None:
        present = self.scan.disk.listing(folder)
        for name in names:
            if name in present:
                self.merge_file(f"{folder}/{name}")

    def merge_file(self, path: str) -> None:
        text = (read_text(self.scan, path) or "").removeprefix("\ufeff")
        self.merge(text, path, parent(path))

    def merge_legacy_file(self) -> None:
        """It is TOML, and is ignored if it is broken."""
        source = Setting(self.scan, self.legacy_file)
        try:
            layer = read_toml(self.scan, self.legacy_file)
        except OverLimit:
            raise
        except Rejected:
            return
        self.add(layer, source)
        self._add_next_agents(layer, source)

    def substituted(self, text: str, origin: str, folder: str) -> str:
        scan = self.scan
        variables = {"HOME": scan.place.home, **scan.place.env}

        def included(number: int, reference: re.Match[str]) -> str:
            file = scan.place.locate(reference[1], folder, tilde=True)
            content = read_text(scan, file)
            if content is None:
                self.missing_files.append((Setting(scan, origin, line=number), file))
            return json.dumps((content or "").strip())[1:-1]

        text = re.sub(r"\{env:([^{}]+)\}", lambda name: variables.get(name[1], ""), text)
        return "\n".join(
            line if line.lstrip().startswith("//") else _FILE.sub(partial(included, number), line)
            for number, line in enumerate(text.split("\n"), 1)
        )

    def merge(self, text: str, origin: str, folder: str) -> None:
        if not text:
            return
        source = Setting(self.scan, origin)
        text = self.substituted(text, origin, folder)
        layer = parse_json(text, source, comments=True)
        if not isinstance(layer, dict):
            raise not_an_object(source)
        if "skills" in layer:
            layer["skills"] = _skills_setting(layer["skills"], source)
        self.add(layer, source)
        self._add_next_agents(layer, source)

    def add(self, layer: dict[str, Any], source: Setting) -> None:
        self.config.add(source.file, layer)
        for name, values in table(layer.get("agent")).items():
            self.definitions.append(
                Definition("agent", name, table(values), source.at("agent", name))
            )

    def _add_next_agents(self, layer: dict[str, Any], source: Setting) -> None:
        for name, values in table(layer.get("agents")).items():
            if name not in table(layer.get("agent")) and NEXT_AGENT.fits(values):
                kept = {old: values[new] for new, old in _NEXT_AGENT_KEYS.items() if new in values}
                self.definitions.append(Definition("agent", name, kept, source.at("agents", name)))


def _skills_setting(skills: Any, source: Setting) -> dict[str, Any]:
    if is_strings(skills):
        urls = [entry for entry in skills if re.match(r"(?i)https?://", entry)]
        return {"paths": [entry for entry in skills if entry not in urls], "urls": urls}
    if isinstance(skills, dict) and all(
        is_strings(skills.get(key, [])) for key in ("paths", "urls")
    ):
        return skills
    cause = f'"skills" in {source} has the wrong type, which stops the client from starting'
    raise source.at("skills").rejection(cause, 'write "skills": {"paths": ["folder"]}')
