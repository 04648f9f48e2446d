"""Gemini CLI's settings files, and its trust in the working directory."""

from typing import Any, NamedTuple

from pytest_skills.base.paths import parent, within
from pytest_skills.base.problem import Problem
from pytest_skills.clients.gemini.fatal_settings import check_settings
from pytest_skills.clients.gemini.values import Values
from pytest_skills.discovery.environment import Environment
from pytest_skills.discovery.install import Install
from pytest_skills.discovery.origins import Files, Setting
from pytest_skills.discovery.place import Place
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    Layers,
    not_an_object,
    parse_json,
    read_text,
    without_comments,
)

TRUST_LEVELS = ("TRUST_FOLDER", "TRUST_PARENT", "DO_NOT_TRUST")
_TRUST = "GEMINI_CLI_TRUST_WORKSPACE"


class Configuration(NamedTuple):
    settings: Values
    # Of the user's skills and extensions. A .env file can move it, but not the settings.
    home: str
    # Why the working directory is not trusted, if it is not.
    distrust: Problem | None


def home_of(place: Place) -> str:
    return place.from_env("GEMINI_CLI_HOME", place.home)


def read_settings(scan: Scan | Install) -> Configuration:
    """Raises Rejected for what stops the client."""
    place = scan.place
    home, env = home_of(place), Environment(place.env)
    system = place.from_env(
        "GEMINI_CLI_SYSTEM_SETTINGS_PATH", f"{place.etc}/gemini-cli/settings.json"
    )
    defaults = place.from_env(
        "GEMINI_CLI_SYSTEM_DEFAULTS_PATH", f"{parent(system)}/system-defaults.json"
    )
    user, project = f"{home}/.gemini/settings.json", f"{place.cwd}/.gemini/settings.json"
    # The project's file is read, and so can stop the client, even where it is not trusted.
    values = {file: _read(scan, file) for file in (defaults, user, system, project)}

    def layered(*files: str) -> Values:
        layers = Layers(scan)
        for file in files:
            layers.add(file, values[file])
        return Values(layers, env)

    # Trust is decided anew after each step, since a step can take it away.
    settings = layered(defaults, user, system)
    if not _distrust(scan, home, settings) and project != user:
        settings = layered(defaults, user, project, system)
    if not _distrust(scan, home, settings):
        _read_env_file(scan, home, settings)
    check_settings(settings)
    moved = env.values.get("GEMINI_CLI_HOME")
    distrust = _distrust(scan, home, settings)
    return Configuration(settings, place.locate(moved) if moved else home, distrust)


def _read_env_file(scan: Scan | Install, home: str, settings: Values) -> None:
    ignores_local = settings.is_on("advanced.ignoreLocalEnv", default=False)
    if file := _find_env_file(scan, scan.place.cwd, home, ignores_local=ignores_local):
        listed = [] if ".gemini" in file else settings.joined("advanced.excludedEnvVars")
        settings.env.add_file(scan, file, {str(name) for name, _ in listed})


def _find_env_file(files: Files, cwd: str, home: str, *, ignores_local: bool) -> str | None:
    """Only the nearest is read, and a folder of that name, such as a virtualenv, counts as one."""
    for folder in (*files.disk.upward(cwd), home):
        plain = () if ignores_local and folder != home else (f"{folder}/.env",)
        for path in (f"{folder}/.gemini/.env", *plain):
            if files.disk.exists(path):
                return path
    return None


def _read(scan: Scan | Install, file: str) -> dict[str, Any]:
    """Comments are allowed, and a trailing comma is not. Any error stops the client."""
    text = read_text(scan, file)
    if text is None:
        return {}
    # The end of the file closes a comment.
    settings = parse_json(without_comments(text + " /**/"), Setting(scan, file))
    if not isinstance(settings, dict):
        raise not_an_object(Setting(scan, file))
    return settings


def _distrust(scan: Scan | Install, home: str, settings: Values) -> Problem | None:
    place, env = scan.place, settings.env
    if env.values.get("GEMINI_RESTRICTED_MODE") == "true":
        return env.problem("GEMINI_RESTRICTED_MODE", "untrusted", "is true", "unset it")
    # Users answer the trust prompt once. We assume a yes, unless their own home records a no.
    forced = env.values.get(_TRUST) if place.is_real_home else place.env.get(_TRUST, "true")
    if forced == "false":
        return env.problem(_TRUST, "untrusted", "is false", "set it to true")
    if forced == "true" or not settings.is_on("security.folderTrust.enabled", default=True):
        return None
    usual = f"{home}/.gemini/trustedFolders.json"
    file = Setting(scan, place.from_env("GEMINI_CLI_TRUSTED_FOLDERS_PATH", usual))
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
