"""Cline's own folder, and the lists in its one settings file, which it ignores if broken."""

from pytest_skills.base.problem import Problem
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import items, json_object


class Settings:
    def __init__(self, scan: Scan) -> None:
        place = scan.place
        self.folder = place.from_env("CLINE_DIR", f"{place.home}/.cline")
        data = place.from_env("CLINE_DATA_DIR", f"{self.folder}/data")
        file = place.from_env("CLINE_GLOBAL_SETTINGS_PATH", f"{data}/settings/global-settings.json")
        self._source = Setting(scan, file)
        self._values = json_object(scan, file)

    def switched_off(self, key: str, name: str) -> Problem | None:
        """The problem, if the list at `key` has `name`."""
        for index, listed in enumerate(items(self._values.get(key))):
            if isinstance(listed, str) and listed.strip() == name:
                cause = f'"{key}" in {self._source} has "{self._source.files.show(name)}"'
                return self._source.at(key, index).problem(
                    "disabled", cause, "take it off that list"
                )
        return None
