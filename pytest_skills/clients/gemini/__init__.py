"""Gemini CLI. It never walks up, and reads a project only if that is trusted."""

import re

from pytest_skills.base.paths import parent
from pytest_skills.clients.gemini.extensions import active_extensions
from pytest_skills.clients.gemini.plugin_system import PLUGINS
from pytest_skills.clients.gemini.reader import read_header
from pytest_skills.clients.gemini.settings import read_settings
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    Layers,
    dig,
    strings,
)
from pytest_skills.discovery.skill import Candidate
from pytest_skills.discovery.walk import Walk

FOLDERS = (".agents/skills", ".gemini/skills")
WALK = Walk(max_depth=1, enters_hidden=False, skips=frozenset({"node_modules"}))

_VARIABLE = re.compile(r"\$(?:(\w+)|\{(\w+)\})")


def discover(scan: Scan) -> None:
    place = scan.place
    home = place.from_env("GEMINI_CLI_HOME", place.home)
    settings, distrust = read_settings(scan, home)
    roots = [f"{place.cwd}/{folder}" for folder in FOLDERS]
    if distrust:
        for root in roots:
            scan.bar(root, distrust)
        roots = []
    if settings.get("skills", "enabled") is False:
        setting = settings.origin("skills", "enabled")
        cause = f"skills.enabled is false in {setting}"
        raise setting.rejection(cause, "remove that setting", code="disabled")
    roots += [f"{home}/{folder}" for folder in FOLDERS]
    roots += [f"{folder}/skills" for folder in active_extensions(scan, home)]
    found = [skill for root in roots for skill in _search(scan, root)]
    disabled = _disabled(scan, settings)
    for skill in scan.first_wins(scan.read(found, read_header)):
        if item := disabled.get(skill.name.lower()):
            cause = f'skills.disabled in {item} lists "{skill.name}"'
            scan.drop(skill, item.problem("disabled", cause, "take it off that list"))
        else:
            scan.load([skill])


def _search(scan: Scan, root: str) -> list[Candidate]:
    """A subfolder beats a SKILL.md in the folder itself."""
    return sorted(scan.search(root, WALK), key=lambda skill: parent(skill.path) == root)


def _disabled(scan: Scan, settings: Layers) -> dict[str, Setting]:
    """Every file's list counts. Names are in lower case, with variables filled in."""
    env = scan.place.env
    disabled = {}
    for file, values in settings.each:
        listed = dig(values, "skills", "disabled")
        for name in strings(listed):
            filled = _VARIABLE.sub(lambda found: env.get(found[1] or found[2], found[0]), name)
            disabled[filled.lower()] = file.at("skills", "disabled").item(listed, name)
    return disabled


CLIENT = Client(
    "gemini",
    discover,
    ".gemini/skills",
    ("0.72.0", "0.72.0"),
    owns=(".gemini",),
    variables=("GEMINI_CLI_HOME",),
    plugins=PLUGINS,
)
