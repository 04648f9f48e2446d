"""Qwen Code's settings files, its .env files, and its trust in the working directory."""

import re
from collections.abc import Iterator
from typing import Any

from pytest_skills.base.paths import parent, within
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.discovery.environment import Environment
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    Layers,
    not_an_object,
    parse_json,
    read_text,
    table,
    without_comments,
)

_MODES = {"QWEN_CODE_SIMPLE": "bare mode", "QWEN_CODE_SAFE_MODE": "safe mode"}
_REFERENCE = re.compile(r"\$(?:(\w+)|\{([^}]+)\})", re.ASCII)
_TRUST_SWITCH = ("security", "folderTrust", "enabled")
_LEVELS = ("TRUST_FOLDER", "TRUST_PARENT", "DO_NOT_TRUST")


class Settings:
    """Raises Rejected for what stops the client, or keeps every skill from it."""

    def __init__(self, scan: Scan) -> None:
        self._scan = scan
        place = scan.place
        self._env = self._environment(f"{place.home}/.qwen/.env", f"{place.home}/.env")
        moved = self._env.values.get("QWEN_HOME")
        # The user's own folder.
        self.folder = place.locate(moved, tilde=True) if moved else f"{place.home}/.qwen"
        plain = () if moved else (f"{place.home}/.env",)
        self._env = self._environment(f"{self.folder}/.env", *plain)
        system = place.from_env(
            "QWEN_CODE_SYSTEM_SETTINGS_PATH", f"{place.etc}/qwen-code/settings.json"
        )
        defaults = place.from_env(
            "QWEN_CODE_SYSTEM_DEFAULTS_PATH", f"{parent(system)}/system-defaults.json"
        )
        user, project = f"{self.folder}/settings.json", f"{place.cwd}/.qwen/settings.json"
        files = {file: self._read(file) for file in (defaults, user, system)}
        self._layers = self._layered(*files.items())
        # The project's file is read, and so can stop the client, even where it is not trusted.
        own = (project, {} if place.cwd == place.home else self._read(project, may_be_broken=True))
        self._distrust = self._why_untrusted()
        self._ignored = self._layered(own) if self._distrust else self._layered()
        if not self._distrust:
            weaker = ((file, files[file]) for file in (defaults, user))
            self._layers = self._layered(*weaker, own, (system, files[system]))
        self._refuse_modes()

    def directories(self) -> list[str]:
        return [folder for folder, _ in self._directories(self._layers)]

    def untrusted_directories(self) -> Iterator[tuple[str, Problem]]:
        """Those that only the file of a project that is not trusted names."""
        for folder, at in self._directories(self._ignored):
            assert self._distrust
            cause = f"{at} names its folder, and is ignored: {self._distrust.cause}"
            yield folder, self._distrust._replace(cause=cause)

    def skipping(self, level: str) -> Problem | None:
        for value, at in self._joined(self._layers, "disabledLevels"):
            if value == level:
                cause = f'skills.disabledLevels in {at} lists "{level}"'
                return at.problem("disabled", cause, "take it off that list")
        return None

    def disabling(self, name: str) -> Problem | None:
        if at := self._listing("disabled", name):
            cause = f'skills.disabled in {at} lists "{name}"'
            return at.problem("disabled", cause, "take it off that list")
        if (at := self._listing("defaultDisabled", name)) and not self.enables(name):
            cause = f'skills.defaultDisabled in {at} lists "{name}", and skills.enabled does not'
            return at.problem("disabled", cause, "take it off that list")
        return None

    def enables(self, name: str) -> bool:
        return self._listing("enabled", name) is not None

    def _listing(self, key: str, name: str) -> Setting | None:
        listed = self._joined(self._layers, key)
        return next((at for value, at in listed if value.strip().lower() == name.lower()), None)

    def _directories(self, layers: Layers) -> Iterator[tuple[str, Setting]]:
        for value, at in self._joined(layers, "directories"):
            if spelled := re.sub(r"(?i)^%userprofile%", "~", value.strip()):
                yield self._scan.place.locate(spelled, tilde=True), at

    def _joined(self, layers: Layers, key: str) -> list[tuple[str, Setting]]:
        """The texts in a list to which every file adds. A lone one counts only after a list."""
        found: list[tuple[Any, Setting]] | None = None
        for file, values in layers.each:
            section, at = values.get("skills", {}), file.at("skills", key)
            if not isinstance(section, dict):
                found = None
            elif isinstance(value := section.get(key), list):
                found = [*(found or ()), *((item, at.at(n)) for n, item in enumerate(value))]
            elif found is not None:
                found.append((value, at))
        return [(self._expand(text), at) for text, at in found or () if isinstance(text, str)]

    def _expand(self, text: str) -> str:
        return _REFERENCE.sub(
            lambda found: self._env.values.get(found[1] or found[2], found[0]), text
        )

    def _layered(self, *files: tuple[str, dict[str, Any]]) -> Layers:
        layers = Layers(self._scan)
        for file, values in files:
            layers.add(file, values)
        return layers

    def _read(self, file: str, *, may_be_broken: bool = False) -> dict[str, Any]:
        """Comments are allowed, and a trailing comma is not."""
        text = read_text(self._scan, file)
        if text is None:
            return {}
        source = Setting(self._scan, file)
        try:
            # The end of the file closes a comment.
            values = parse_json(without_comments(text.removeprefix("\ufeff") + " /**/"), source)
        except Rejected:
            if may_be_broken:
                return {}
            raise
        if not isinstance(values, dict):
            raise not_an_object(source)
        return values

    def _why_untrusted(self) -> Problem | None:
        scan, place = self._scan, self._scan.place
        if self._layers.get(*_TRUST_SWITCH) in (None, False, ""):
            return None
        usual = f"{self.folder}/trustedFolders.json"
        file = Setting(scan, place.from_env("QWEN_CODE_TRUSTED_FOLDERS_PATH", usual))
        matches = []
        for path, level in self._read(file.file).items():
            spelled = place.locate(path)
            folder = scan.disk.resolve(parent(spelled) if level == "TRUST_PARENT" else spelled)
            if level in _LEVELS and within(place.cwd, folder):
                matches.append((len(folder), level == "DO_NOT_TRUST", path))
        if not matches:
            cause = f"folder trust is on, and {file} has no rule for the working directory"
            return Problem("untrusted", cause, f"trust it when asked, or in {file}")
        _, is_refused, path = max(matches)
        cause = f"folder trust is on, and {file} says DO_NOT_TRUST"
        fix = "give that folder TRUST_FOLDER"
        return file.at(path).problem("untrusted", cause, fix) if is_refused else None

    def _environment(self, *files: str) -> Environment:
        """The first of `files` to set a variable decides."""
        given = {"HOME": self._scan.place.home, **self._scan.place.env}
        env = Environment({name: value for name, value in given.items() if value})
        for file in reversed(files):
            env.add_file(self._scan, file, ())
        return env

    def _refuse_modes(self) -> None:
        home = self._scan.place.home
        personal = f"{self.folder}/.env", f"{home}/.qwen/.env", f"{home}/.env"
        env = self._environment(*self._nearest_env_file(), *personal)
        for name, mode in _MODES.items():
            effect = f"turns on {mode}, which loads none but built-in skills"
            if _is_on(env.values.get(name)):
                problem = env.problem(name, "disabled", effect, "unset it")
                file, line, _ = problem.at
                raise Rejected(problem.code, problem.cause, problem.fix, line, file=file)
            if not env.values.get(name) and _is_on(table(self._layers.get("env")).get(name)):
                at = self._layers.origin("env", name)
                raise at.rejection(f"env.{name} in {at} {effect}", "remove it", code="disabled")

    def _nearest_env_file(self) -> list[str]:
        disk, place = self._scan.disk, self._scan.place
        for folder in () if self._distrust else disk.upward(place.cwd):
            if folder == place.home:
                break
            for file in filter(disk.exists, (f"{folder}/.qwen/.env", f"{folder}/.env")):
                return [file]
        return []


def _is_on(value: object) -> bool:
    return isinstance(value, str) and value.strip().lower() in ("1", "true", "yes", "on")
