"""OpenCode's config files and switches. Its forks have the same under another name."""

import json
import re
from typing import Any

from pytest_skills.base.paths import parent
from pytest_skills.discovery.git import up_to_repository
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    Layers,
    bad_config,
    is_strings,
    not_an_object,
    parse_json,
    read_text,
)

_ON = ("1", "true", "yes", "on", "y")
_OFF = ("0", "false", "no", "off", "n")


class App:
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
        self.reads_project = self._env("DISABLE_PROJECT_CONFIG").lower() not in ("1", "true")
        self.config = Layers(scan)
        self._read_config(global_files)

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

    def _env(self, suffix: str) -> str:
        return self.scan.place.env.get(f"{self.prefix}_{suffix}", "")

    def _read_config(self, global_files: tuple[str, ...]) -> None:
        """Earliest first: a later list replaces an earlier one."""
        place, name = self.scan.place, self.name
        files = f"{name}.json", f"{name}.jsonc"
        walk = self.walk if self.reads_project else []
        self._merge_files(self.global_folder, global_files)
        if self._env("CONFIG"):
            self._merge_file(place.locate(self._env("CONFIG")))
        for folder in reversed(walk):
            self._merge_files(folder, files)
        for folder in dict.fromkeys([*walk, place.home]):
            self._merge_files(f"{folder}/.{name}", files)
        if self.custom_folder:
            self._merge_files(self.custom_folder, files)
        self._merge(self._env("CONFIG_CONTENT"), f"{self.prefix}_CONFIG_CONTENT")
        self._merge_files(f"{place.etc}/{name}", files)

    def _merge_files(self, folder: str, names: tuple[str, ...]) -> None:
        present = self.scan.disk.listing(folder)
        for name in names:
            if name in present:
                self._merge_file(f"{folder}/{name}")

    def _merge_file(self, path: str) -> None:
        scan = self.scan

        def included(reference: re.Match[str]) -> str:
            file = scan.place.locate(reference[1], parent(path), tilde=True)
            return json.dumps((read_text(scan, file) or "").strip())[1:-1]

        text = (read_text(scan, path) or "").removeprefix("\ufeff")
        self._merge(re.sub(r"\{file:([^{}]+)\}", included, text), path)

    def _merge(self, text: str, origin: str) -> None:
        if not text:
            return
        source = Setting(self.scan, origin)
        env = self.scan.place.env
        variables = {"HOME": self.scan.place.home, **env}
        text = re.sub(r"\{env:([^{}]+)\}", lambda name: variables.get(name[1], ""), text)
        layer = parse_json(text, source, comments=True)
        if not isinstance(layer, dict):
            raise not_an_object(source)
        if "skills" in layer:
            layer["skills"] = _skills_setting(layer["skills"], source)
        self.config.add(origin, layer)


def _skills_setting(skills: Any, source: Setting) -> dict[str, Any]:
    if is_strings(skills):
        urls = [entry for entry in skills if re.match(r"https?://", entry)]
        return {"paths": [entry for entry in skills if entry not in urls], "urls": urls}
    if isinstance(skills, dict) and all(
        is_strings(skills.get(key, [])) for key in ("paths", "urls")
    ):
        return skills
    cause = f'"skills" in {source} has the wrong type, which stops the client from starting'
    raise source.at("skills").rejection(cause, 'write "skills": {"paths": ["folder"]}')
