"""Codex's layers of config.toml: the project's root, trust, and switched-off skills."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from pytest_skills.clients.codex.config_checks import MEASURED_ON, check_config, check_requirements
from pytest_skills.discovery.git import up_to
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    Layers,
    bad_config,
    dig,
    is_strings,
    items,
    read_toml,
)
from pytest_skills.discovery.skill import Candidate

PATH_OPTIONAL = "0.110.0"
SWITCH_BY_NAME = "0.117.0"
# Codex drops these from a project's file before it reads their values.
NOT_FOR_PROJECTS = (
    *("openai_base_url", "chatgpt_base_url", "apps_mcp_product_sku", "responses_api_metadata"),
    *("model_provider", "model_providers", "notify", "profile", "profiles", "otel"),
    *("experimental_realtime_webrtc_call_base_url", "experimental_realtime_ws_base_url"),
)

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
    # What the machine's requirements.toml holds.
    required: Layers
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
    machine = f"{place.etc}/codex"
    system, own, managed = (
        (file, read_toml(scan, file))
        for file in (
            f"{machine}/config.toml",
            f"{home}/config.toml",
            f"{machine}/managed_config.toml",
        )
    )
    outside = _layered(scan, system, own, managed)
    markers = outside.get("project_root_markers")
    if markers is None:
        markers = [".git"]
    elif not is_strings(markers):
        at = outside.origin("project_root_markers")
        cause = f"project_root_markers in {at} is not a list of names"
        raise at.rejection(cause, 'write it as [".git"]')

    def is_marked(folder: str) -> bool:
        return any(disk.exists(f"{folder}/{marker}") for marker in markers)

    def is_root(folder: str) -> bool:
        headless = disk.is_folder(f"{folder}/.git") and not disk.exists(f"{folder}/.git/HEAD")
        usable = [marker for marker in markers if marker != ".git" or not headless]
        return any(disk.exists(f"{folder}/{marker}") for marker in usable)

    upward = disk.upward(place.cwd)
    agents_walk = up_to(upward, is_marked) or [place.cwd]
    codex_walk = up_to(upward, is_root) or [place.cwd]
    projects = outside.get("projects")
    of_project = []
    for folder in reversed(codex_walk):
        levels = [dig(projects, known, "trust_level") for known in (folder, codex_walk[-1])]
        if (levels[0] or levels[1]) == "trusted" and f"{folder}/.codex" != home:
            file = f"{folder}/.codex/config.toml"
            layer = read_toml(scan, file)
            of_project.append((file, {k: v for k, v in layer.items() if k not in NOT_FOR_PROJECTS}))
    # A mistake that a stronger file overrides does no harm.
    values = _layered(scan, system, own, *of_project, managed)
    _check_switches(scan, values)
    check_config(scan, values)
    file = f"{machine}/requirements.toml"
    required = _layered(scan, (file, read_toml(scan, file)))
    check_requirements(scan, required)
    if not scan.client.since(MEASURED_ON):
        for path, settings in (managed, (file, required.get())):
            if settings:
                scan.caveat(path, f"is read as Codex {MEASURED_ON} reads it")
    # Whatever else sets a feature, it has the value that is required.
    pinned = required.get("features") or required.get("feature_requirements")
    values.add(file, {"features": pinned} if pinned else {})
    return Config(home, values, required, agents_walk, codex_walk, _switches(scan, own[1], home))


def _layered(scan: Scan, *files: tuple[str, dict[str, Any]]) -> Layers:
    layers = Layers(scan)
    for file, values in files:
        layers.add(file, values)
    return layers


def _check_switches(scan: Scan, values: Layers) -> None:
    skills = values.get("skills")
    if not skills:
        return
    entries = skills.get("config", []) if isinstance(skills, dict) else None
    file = Setting(scan, values.origin("skills", *([] if entries is None else ["config"])).file)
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


def _entry(file: Setting, number: int) -> Setting:
    """An entry of skills.config. As tables, they have one key and differ only in their order."""
    lines = (file.files.disk.text(file.file) or "").split("\n")
    headers = [line for line, text in enumerate(lines, 1) if _ENTRY_HEADER.match(text)]
    line = headers[number] if number < len(headers) else None
    return file.at("skills", "config", number)._replace(line=line)


def _switches(scan: Scan, user: dict[str, Any], home: str) -> list[Switch]:
    entries = items(dig(user, "skills", "config"))
    # A stronger file hides such a mistake from Codex's start, and then no entry counts.
    if not all(isinstance(dig(entry, "enabled"), bool) for entry in entries):
        return []
    switches = []
    for number, entry in enumerate(entries):
        name, path = entry.get("name"), entry.get("path")
        if isinstance(name, str) and path is None and scan.client.since(SWITCH_BY_NAME):
            switches.append(Switch(name.strip(), None, entry["enabled"], number))
        elif isinstance(path, str) and name is None:
            file = scan.disk.resolve(scan.place.locate(path, home, tilde=True))
            switches.append(Switch(None, file, entry["enabled"], number))
    return switches
