"""Claude Code's settings files and start-up switches."""

from typing import Any

from pytest_skills.base.paths import join, parent
from pytest_skills.discovery.git import git_folder
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    Layers,
    json_object,
    not_an_object,
    read_json,
    read_text,
)

SAFE_MODE = "2.1.169"
BROKEN_POLICY_STOPS = "2.1.128"

OVERRIDES = ("on", "off", "name-only", "user-invocable-only")
# The commonest settings only; the client checks many more.
_TYPES = {
    **dict.fromkeys(("skillOverrides", "enabledPlugins", "permissions", "env"), dict),
    "model": str,
    "cleanupPeriodDays": int,
}
_TRUE = ("1", "true", "yes", "on")


def config_folder(scan: Scan) -> str:
    return scan.place.from_env("CLAUDE_CONFIG_DIR", f"{scan.place.home}/.claude")


def is_safe_mode(scan: Scan) -> bool:
    asked = "--safe-mode" in scan.place.flags or is_set(scan, "CLAUDE_CODE_SAFE_MODE")
    return asked and scan.client.since(SAFE_MODE)


def is_bare(scan: Scan) -> bool:
    return "--bare" in scan.place.flags or is_set(scan, "CLAUDE_CODE_SIMPLE")


def setting_sources(scan: Scan) -> list[str]:
    words = [word for flag in scan.place.flags for word in flag.split("=", 1)]
    if "--setting-sources" in words[:-1]:
        return words[words.index("--setting-sources") + 1].split(",")
    return ["user", "project", "local"]


def read_settings(scan: Scan) -> Layers:
    place = scan.place
    top = repository(scan) or place.cwd
    top = place.cwd if top == place.home else main_checkout(scan, top) or top
    managed = f"{place.etc}/claude-code/managed-settings"
    drop_ins = [name for name in scan.disk.listing(f"{managed}.d") if name.endswith(".json")]
    weakest_first = [
        ("user", f"{config_folder(scan)}/settings.json"),
        ("project", f"{place.cwd}/.claude/settings.json"),
        ("local", f"{place.cwd}/.claude/settings.local.json"),
        ("local", f"{top}/.claude/settings.local.json"),
        ("managed", f"{managed}.json"),
        *(("managed", f"{managed}.d/{name}") for name in drop_ins if name[0] != "."),
    ]
    sources = [*setting_sources(scan), "managed"]
    settings = Layers(scan)
    for source, path in weakest_first:
        if source == "managed" and scan.client.since(BROKEN_POLICY_STOPS):
            _check_policy(scan, path)
        if source in sources and _is_valid(layer := json_object(scan, path, bom=True)):
            settings.add(path, layer)
    return settings


def repository(scan: Scan) -> str | None:
    """The nearest folder with any .git entry."""
    upward = scan.disk.upward(scan.place.cwd)
    return next((folder for folder in upward if scan.disk.exists(f"{folder}/.git")), None)


def main_checkout(scan: Scan, worktree: str) -> str | None:
    disk = scan.disk
    git = git_folder(disk, worktree)
    common, back = disk.text(f"{git}/commondir"), disk.text(f"{git}/gitdir")
    if not (git and common and back):
        return None
    common = join(git, common.strip())
    points_back = disk.resolve(join(git, back.strip())) == disk.resolve(f"{worktree}/.git")
    return parent(common) if points_back and parent(git) == f"{common}/worktrees" else None


def _check_policy(scan: Scan, path: str) -> None:
    blank = not (read_text(scan, path) or "").strip()
    if not blank and not isinstance(read_json(scan, path, bom=True), dict):
        raise not_an_object(Setting(scan, path))


def _is_valid(layer: dict[str, Any]) -> bool:
    """A file with one value of the wrong type is ignored whole."""
    typed = all(isinstance(layer[key], kind) for key, kind in _TYPES.items() if key in layer)
    return typed and all(state in OVERRIDES for state in layer.get("skillOverrides", {}).values())


def is_set(scan: Scan, variable: str) -> bool:
    return scan.place.env.get(variable, "").strip().lower() in _TRUE
