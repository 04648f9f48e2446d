"""Gemini CLI's settings files, and its trust in the working directory."""

from typing import Any

from pytest_skills.base.paths import parent, within
from pytest_skills.base.problem import Problem
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    Layers,
    not_an_object,
    parse_json,
    read_text,
    without_comments,
)
from pytest_skills.discovery.verdict import SOURCE

VERIFIED = "0.72.0"
TRUST_LEVELS = ("TRUST_FOLDER", "TRUST_PARENT", "DO_NOT_TRUST")


def home_of(place: Place) -> str:
    return place.from_env("GEMINI_CLI_HOME", place.home)


def read_settings(scan: Scan, home: str) -> tuple[Layers, Problem | None]:
    """The settings that count, and why the working directory is not trusted, if it is not."""
    place = scan.place
    system = place.from_env(
        "GEMINI_CLI_SYSTEM_SETTINGS_PATH", f"{place.etc}/gemini-cli/settings.json"
    )
    defaults = place.from_env(
        "GEMINI_CLI_SYSTEM_DEFAULTS_PATH", f"{parent(system)}/system-defaults.json"
    )
    user, project = f"{home}/.gemini/settings.json", f"{place.cwd}/.gemini/settings.json"
    # The project's file is read, and so can stop the client, even where it is not trusted.
    values = {file: _read(scan, file) for file in (defaults, user, system, project)}

    def layered(*files: str) -> Layers:
        layers = Layers(scan)
        for file in files:
            layers.add(file, values[file])
        return layers

    outside_project = layered(defaults, user, system)
    distrust = _distrust(scan, home, outside_project)
    return outside_project if distrust else layered(defaults, user, project, system), distrust


def _read(scan: Scan, file: str) -> dict[str, Any]:
    """Comments are allowed, and a trailing comma is not. Any error stops the client."""
    text = read_text(scan, file)
    if text is None:
        return {}
    # The end of the file closes a comment.
    settings = parse_json(without_comments(text + " /**/"), Setting(scan, file))
    if not isinstance(settings, dict):
        raise not_an_object(Setting(scan, file))
    return settings


def _distrust(scan: Scan, home: str, settings: Layers) -> Problem | None:
    place = scan.place
    if place.env.get("GEMINI_RESTRICTED_MODE") == "true":
        return Problem("untrusted", "GEMINI_RESTRICTED_MODE is true", "unset it", SOURCE)
    # Users answer the trust prompt once. We assume a yes, unless their own home records a no.
    forced = place.env.get("GEMINI_CLI_TRUST_WORKSPACE", None if place.is_real_home else "true")
    if forced == "false":
        return Problem("untrusted", "GEMINI_CLI_TRUST_WORKSPACE is false", "set it to true")
    if forced == "true" or settings.get("security", "folderTrust", "enabled") is False:
        return None
    file = Setting(scan, f"{home}/.gemini/trustedFolders.json")
    rules = _read(scan, file.file)
    for path, level in rules.items():
        if level not in TRUST_LEVELS:
            cause = f"{file} has an unknown trust level, which stops the client"
            raise file.at(path).rejection(cause, f"use one of {', '.join(TRUST_LEVELS)}")
    for path in sorted(rules, key=len, reverse=True):
        folder = scan.disk.resolve(place.locate(path))
        if within(place.cwd, parent(folder) if rules[path] == "TRUST_PARENT" else folder):
            if rules[path] != "DO_NOT_TRUST":
                return None
            cause = f"the working directory is not a trusted folder: {file} says DO_NOT_TRUST"
            return file.at(path).problem("untrusted", cause, "give that folder TRUST_FOLDER")
    if forced is None:
        return None
    cause = f"the working directory is not a trusted folder: {file} has no rule for it"
    return Problem("untrusted", cause, f"trust it when asked, or in {file}", at=file.locate())
