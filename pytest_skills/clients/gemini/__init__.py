"""Gemini CLI. It never walks up, and reads a project only if that is trusted."""

import re

from pytest_skills.clients.gemini import extension_installer, skills_installer
from pytest_skills.clients.gemini.extensions import active_extensions
from pytest_skills.clients.gemini.plugin_system import PLUGINS
from pytest_skills.clients.gemini.reader import read_header, search
from pytest_skills.clients.gemini.settings import VERIFIED, home_of, read_settings
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    Layers,
    dig,
    strings,
)

FOLDERS = (".agents/skills", ".gemini/skills")

_VARIABLE = re.compile(r"\$(?:(\w+)|\{(\w+)\})")


def discover(scan: Scan) -> None:
    place = scan.place
    home = home_of(place)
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
    found = [skill for root in roots for skill in search(scan, root)]
    disabled = _disabled(scan, settings)
    for skill in scan.first_wins(scan.read(found, read_header)):
        if item := disabled.get(skill.name.lower()):
            cause = f'skills.disabled in {item} lists "{skill.name}"'
            scan.drop(skill, item.problem("disabled", cause, "take it off that list"))
        else:
            scan.load([skill])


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
    ("0.72.0", VERIFIED),
    owns=(".gemini",),
    variables=("GEMINI_CLI_HOME",),
    plugins=PLUGINS,
    installers=(extension_installer.INSTALLER, skills_installer.INSTALLER),
)
