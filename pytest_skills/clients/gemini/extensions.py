"""Which of Gemini CLI's installed extensions are on."""

import re
from typing import Any

from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.gemini.extension_policy import REMOTE, refusal
from pytest_skills.clients.gemini.manifest import MANIFEST, check_for_start, read_manifest
from pytest_skills.clients.gemini.values import Values
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import (
    dig,
    json_object,
    strings,
)

INSTALL_RECORD = ".gemini-extension-install.json"
SWITCHES = "extension-enablement.json"


def active_extensions(scan: Scan, home: str, settings: Values) -> list[str]:
    """Their folders, strongest first."""
    store = f"{home}/.gemini/extensions"
    switches = Setting(scan, f"{store}/{SWITCHES}")
    enablement = json_object(scan, switches.file)
    active = []
    manifests: dict[str, Setting] = {}
    for folder in scan.disk.subfolders(store):
        record = Setting(scan, f"{folder}/{INSTALL_RECORD}")
        install = json_object(scan, record.file)
        if install.get("type") == "link":
            folder = scan.place.locate(str(install.get("source")))
        if problem := refusal(scan, settings, install) or _flaw(record, install):
            scan.bar(folder, problem)
            continue
        manifest = Setting(scan, f"{folder}/{MANIFEST}")
        try:
            fields = read_manifest(manifest)
        except Rejected as rejected:
            scan.bar(folder, rejected.problem)
            continue
        name = fields["name"]
        if name in manifests:
            cause = f'two extensions are called "{name}", in {manifests[name]} and {manifest}'
            fix = "give it another name, or uninstall one of them"
            raise manifest.at("name").rejection(f"{cause}, which stops the client", fix)
        manifests[name] = manifest
        if is_enabled(scan.place.cwd, strings(dig(enablement, name, "overrides"))):
            check_for_start(manifest, fields)
            active.append(folder)
        else:
            cause = f'{switches} turns the extension "{name}" off here'
            fix = f"run: gemini extensions enable {name}, which edits {switches}"
            at = switches.at(name, "overrides").locate()
            scan.bar(folder, Problem("disabled", cause, fix, at=at))
    return active[::-1]


def _flaw(record: Setting, install: dict[str, Any]) -> Problem | None:
    source = install.get("source")
    if not isinstance(source, str) and (source is not None or install.get("type") in REMOTE):
        cause = f'{record} has no "source" that is text'
        return record.at("source").problem("bad-config", cause, "give the extension's address")
    return None


def is_enabled(cwd: str, overrides: list[str]) -> bool:
    for override in reversed(overrides):
        # Matched against the path with a slash at each end, so `/path` alone matches nothing.
        steps = re.split(r"(/?\*+)", override.removeprefix("!"))
        pattern = "".join(f"({s.rstrip('*')}.*)?" if "*" in s else re.escape(s) for s in steps)
        if re.fullmatch(pattern, f"/{cwd.strip('/')}/"):
            return not override.startswith("!")
    return True
