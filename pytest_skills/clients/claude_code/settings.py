"""Claude Code's settings files and start-up switches."""

from typing import Any

from pytest_skills.discovery.git import up_to
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import json_object, merged

_TRUE = ("1", "true", "yes", "on")


def config_folder(scan: Scan) -> str:
    return scan.place.from_env("CLAUDE_CONFIG_DIR", f"{scan.place.home}/.claude")


def is_safe_mode(scan: Scan) -> bool:
    return "--safe-mode" in scan.place.flags or _is_set(scan, "CLAUDE_CODE_SAFE_MODE")


def is_bare(scan: Scan) -> bool:
    return "--bare" in scan.place.flags or _is_set(scan, "CLAUDE_CODE_SIMPLE")


def setting_sources(scan: Scan) -> list[str]:
    words = [word for flag in scan.place.flags for word in flag.split("=", 1)]
    if "--setting-sources" in words[:-1]:
        return words[words.index("--setting-sources") + 1].split(",")
    return ["user", "project", "local"]


def read_settings(scan: Scan) -> dict[str, Any]:
    place, disk = scan.place, scan.disk
    in_git = up_to(disk.upward(place.cwd), lambda folder: disk.exists(f"{folder}/.git"))
    top = in_git[-1] if in_git and in_git[-1] != place.home else place.cwd
    weakest_first = [
        ("user", f"{config_folder(scan)}/settings.json"),
        ("project", f"{place.cwd}/.claude/settings.json"),
        ("local", f"{place.cwd}/.claude/settings.local.json"),
        ("local", f"{top}/.claude/settings.local.json"),
        ("managed", f"{place.etc}/claude-code/managed-settings.json"),
    ]
    sources = [*setting_sources(scan), "managed"]
    settings: dict[str, Any] = {}
    for source, path in weakest_first:
        if source in sources:
            settings = merged(settings, json_object(scan, path, bom=True))
    return settings


def _is_set(scan: Scan, variable: str) -> bool:
    return scan.place.env.get(variable, "").strip().lower() in _TRUE
