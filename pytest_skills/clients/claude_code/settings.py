"""Claude Code's settings files and start-up switches."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pytest_skills.base.paths import join, parent
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.claude_code.policy import RESTRICTIONS, Policy, salvaged
from pytest_skills.clients.claude_code.settings_schema import (
    OLDEST_FIELDS,
    ON_NEWEST,
    settings_fault,
)
from pytest_skills.clients.claude_code.shapes import check, record
from pytest_skills.discovery.git import git_folder
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    Layers,
    json_object,
    not_an_object,
    read_json,
    read_text,
    table,
)

SAFE_MODE = "2.1.169"
BROKEN_POLICY_STOPS = "2.1.128"
# The oldest release whose whole schema is known.
KNOWN_SCHEMA = "2.1.292"

PLUGIN_DIRS = "CLAUDE_CODE_PLUGIN_DIRS"
_ALIASES = {
    "additionalMarketplaces": "extraKnownMarketplaces",
    "allowedMarketplaces": "strictKnownMarketplaces",
}
_NOT_FOR_PROJECTS = (
    *("CLAUDE_CONFIG_DIR", "CLAUDE_CODE_SAFE_MODE", "CLAUDE_CODE_SIMPLE", PLUGIN_DIRS),
    *("CLAUDE_CODE_PLUGIN_CACHE_DIR", "CLAUDE_CODE_PLUGIN_SEED_DIR"),
    "CLAUDE_CODE_DISABLE_POLICY_SKILLS",
)
_TRUE = ("1", "true", "yes", "on")


class Settings(Layers):
    def __init__(self, scan: Scan) -> None:
        super().__init__(scan)
        self.policy = Policy(scan)
        # Those of added folders, of which only plugins and marketplaces count.
        self.added = Layers(scan)
        # The files that come with a project, and so are trusted less.
        self.of_projects: set[str] = set()
        # What each ignored file holds, and why it is ignored.
        self.ignored: list[tuple[dict[str, Any], Problem]] = []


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


@contextmanager
def started(scan: Scan) -> Iterator[Settings]:
    """The settings. Meanwhile, the scan's environment has the variables that they set."""
    place, config = scan.place, config_folder(scan)
    settings = read_settings(scan)
    try:
        scan.place = place._replace(env={**place.env, **_variables(scan, settings)})
        if config_folder(scan) != config:
            settings = read_settings(scan)
            scan.place = place._replace(env={**scan.place.env, **_variables(scan, settings)})
        yield settings
    finally:
        scan.place = place


def _variables(scan: Scan, settings: Settings) -> dict[str, str]:
    variables = {}
    for file, values in settings.each:
        for name, value in table(values.get("env")).items():
            is_barred = file.file in settings.of_projects and name in _NOT_FOR_PROJECTS
            if isinstance(value, str | int | float) and not is_barred:
                variables[name] = str(value)
    return variables


def read_settings(scan: Scan) -> Settings:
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
    settings = Settings(scan)
    for source, path in weakest_first:
        if source == "managed" and scan.client.since(BROKEN_POLICY_STOPS):
            _check_policy(scan, path)
        if source not in sources:
            continue
        settings.add(path, layer := _layer(scan, settings, path, is_managed=source == "managed"))
        if source == "managed":
            settings.policy.add(path, layer)
        elif source != "user" and (path != weakest_first[0][1] or "user" not in sources):
            settings.of_projects.add(path)
    for folder in place.add_dirs:
        for path in (f"{folder}/.claude/settings.json", f"{folder}/.claude/settings.local.json"):
            settings.added.add(path, _layer(scan, settings, path))
            if path != weakest_first[0][1]:
                settings.of_projects.add(path)
    return settings


def _layer(scan: Scan, settings: Settings, path: str, is_managed: bool = False) -> dict[str, Any]:
    """A file with one wrong value is ignored whole, unless it is an administrator's."""
    values = dict(json_object(scan, path, bom=True))
    for alias, key in _ALIASES.items():
        if values.get(alias) is not None and values.get(key) is None:
            values[key] = values[alias]
    is_known = scan.client.since(KNOWN_SCHEMA)
    is_restricting = is_managed and not values.keys().isdisjoint(RESTRICTIONS)
    if not is_known and (is_restricting or settings_fault(values)):
        scan.caveat(path, f"has settings whose effect is known only from {KNOWN_SCHEMA}")
    if is_managed and is_known:
        return salvaged(values)
    shape = settings_fault if is_known else record(OLDEST_FIELDS)
    try:
        check(Setting(scan, path), values, shape, "so Claude Code ignores the whole file")
    except Rejected as rejected:
        settings.ignored.append((values, rejected.problem._replace(evidence=ON_NEWEST)))
        return {}
    return salvaged(values) if is_managed else values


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


def is_set(scan: Scan, variable: str) -> bool:
    return scan.place.env.get(variable, "").strip().lower() in _TRUE
