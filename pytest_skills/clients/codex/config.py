"""Codex's config.toml: the project's root, trust, and switched-off skills."""

import re
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pytest_skills.discovery.git import up_to
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    Layers,
    bad_config,
    dig,
    is_strings,
    items,
    merged,
    read_toml,
)
from pytest_skills.discovery.skill import Candidate

PATH_OPTIONAL = "0.110.0"
SWITCH_BY_NAME = "0.117.0"

_ENTRY_HEADER = re.compile(r"\ufeff?\s*\[\[\s*skills\s*\.\s*config\s*]]")


class Switch(NamedTuple):
    name: str | None
    file: str | None
    enabled: bool
    # Among the [[skills.config]] entries.
    number: int


@dataclass
class Config:
    home: str
    values: Layers
    # From the working directory up to the project's root.
    agents_walk: list[str]
    codex_walk: list[str]
    switches: list[Switch]

    @property
    def user_file(self) -> str:
        return f"{self.home}/config.toml"

    @property
    def system_skills(self) -> str:
        return f"{self.home}/skills/.system"

    def switched_off(self, name: str, file: str) -> Switch | None:
        matches = (s for s in reversed(self.switches) if s.name == name or s.file == file)
        switch = next(matches, None)
        return None if switch is None or switch.enabled else switch

    def check_enabled(self, scan: Scan, skill: Candidate) -> None:
        if switch := self.switched_off(skill.name, skill.file):
            entry = _entry(Setting(scan, self.user_file), switch.number)
            cause = f"a [[skills.config]] entry in {entry} turns it off"
            fix = "remove that entry, or set enabled = true"
            raise entry.rejection(cause, fix, code="disabled")


def read_config(scan: Scan) -> Config:
    place, disk = scan.place, scan.disk
    home = place.from_env("CODEX_HOME", f"{place.home}/.codex")
    if place.env.get("CODEX_HOME") and disk.holds(home) and not disk.is_folder(home):
        cause = f"CODEX_HOME is {scan.show(home)}, which does not exist, so Codex does not start"
        raise bad_config(cause, "make that folder, or unset the variable")
    user = _checked(scan, f"{home}/config.toml", {})
    system = f"{place.etc}/codex/config.toml"
    of_both = _checked(scan, system, user)
    markers = of_both.get("project_root_markers", [".git"])
    values = Layers(scan)
    values.add(system, of_both)
    values.add(f"{home}/config.toml", user)

    def is_marked(folder: str) -> bool:
        return any(disk.exists(f"{folder}/{marker}") for marker in markers)

    def is_root(folder: str) -> bool:
        headless = disk.is_folder(f"{folder}/.git") and not disk.exists(f"{folder}/.git/HEAD")
        usable = [marker for marker in markers if marker != ".git" or not headless]
        return any(disk.exists(f"{folder}/{marker}") for marker in usable)

    upward = disk.upward(place.cwd)
    agents_walk = up_to(upward, is_marked) or [place.cwd]
    codex_walk = up_to(upward, is_root) or [place.cwd]
    projects = values.get("projects")
    for folder in reversed(codex_walk):
        levels = [dig(projects, known, "trust_level") for known in (folder, codex_walk[-1])]
        if (levels[0] or levels[1]) == "trusted":
            file = f"{folder}/.codex/config.toml"
            values.add(file, _checked(scan, file, {}))
    return Config(home, values, agents_walk, codex_walk, _switches(scan, user, home))


def _checked(scan: Scan, path: str, stronger: dict[str, Any]) -> dict[str, Any]:
    """The file's settings under `stronger`. A mistake that is overridden does no harm."""
    file, layer = Setting(scan, path), merged(read_toml(scan, path), stronger)
    if not is_strings(layer.get("project_root_markers", [])):
        cause = f"project_root_markers in {file} is not a list of names"
        raise file.at("project_root_markers").rejection(cause, 'write it as [".git"]')
    skills = layer.get("skills", {})
    entries = skills.get("config", []) if isinstance(skills, dict) else None
    selectors = [dig(entry, key) for entry in items(entries) for key in ("name", "path")]
    if not isinstance(entries, list) or not all(isinstance(s, str | None) for s in selectors):
        cause = f"[skills] in {file} has the wrong shape, so no skill loads"
        fix = "write [[skills.config]] tables, with a quoted name or path"
        raise file.at("skills").rejection(cause, fix)
    for number, entry in enumerate(entries):
        if not isinstance(dig(entry, "enabled"), bool):
            cause = f'a [[skills.config]] entry in {file} lacks "enabled"'
            raise _entry(file, number).rejection(
                f"{cause}, so no skill loads", "add enabled = true or false"
            )
        if "path" not in entry and not scan.client.since(PATH_OPTIONAL):
            cause = f'a [[skills.config]] entry in {file} lacks "path"'
            raise _entry(file, number).rejection(
                f"{cause}, so no skill loads", "give the path of its SKILL.md"
            )
    return layer


def _entry(file: Setting, number: int) -> Setting:
    """An entry of skills.config. As tables, they have one key and differ only in their order."""
    lines = (file.files.disk.text(file.file) or "").split("\n")
    headers = [line for line, text in enumerate(lines, 1) if _ENTRY_HEADER.match(text)]
    line = headers[number] if number < len(headers) else None
    return replace(file.at("skills", "config", number), line=line)


def _switches(scan: Scan, user: dict[str, Any], home: str) -> list[Switch]:
    switches = []
    for number, entry in enumerate(items(dig(user, "skills", "config"))):
        name, path = entry.get("name"), entry.get("path")
        if isinstance(name, str) and path is None and scan.client.since(SWITCH_BY_NAME):
            switches.append(Switch(name.strip(), None, entry["enabled"], number))
        elif isinstance(path, str) and name is None:
            file = scan.disk.resolve(scan.place.locate(path, home, tilde=True))
            switches.append(Switch(None, file, entry["enabled"], number))
    return switches
