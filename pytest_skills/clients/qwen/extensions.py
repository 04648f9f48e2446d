"""The skills of Qwen Code's installed extensions, which it names `EXTENSION:NAME`."""

import re
from typing import Any, NamedTuple

from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.gemini.extensions import SWITCHES, is_enabled
from pytest_skills.clients.qwen import agent_plugins
from pytest_skills.clients.qwen.reader import NAME, read_header, search
from pytest_skills.clients.qwen.settings import Settings
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import dig, json_object, read_json, strings, table
from pytest_skills.discovery.skill import Candidate

_MANIFEST = "qwen-extension.json"
_INSTALL_RECORD = ".qwen-extension-install.json"


class _Extension(NamedTuple):
    name: str
    manifest: Setting
    skills: list[Candidate]
    # The keys of its `skillStates` that are false, by their names in lower case.
    off: dict[str, str]


def extension_skills(scan: Scan, settings: Settings) -> dict[Candidate, Problem | None]:
    """Each with what turns it off, beside a setting that has its full name."""
    store = f"{settings.folder}/extensions"
    switches = Setting(scan, f"{store}/{SWITCHES}")
    found = {}
    for extension in _installed(scan, store):
        inactive = settings.skipping("extension") or _inactive(scan, switches, extension.name)
        for skill in extension.skills:
            own_name, skill.name = skill.name, f"{extension.name}:{skill.name}"
            problem = inactive or settings.disabling(own_name)
            key = extension.off.get(own_name.lower())
            if key and not problem and not settings.enables(skill.name):
                at = extension.manifest.at("skillStates", key)
                cause = f'skillStates in {at} turns "{key}" off, and skills.enabled lacks it'
                problem = at.problem("disabled", cause, "make that true")
            found[skill] = problem
    state = f"{settings.folder}/extension-store/state.json"
    policies = table(json_object(scan, state).get("extensions")).values()
    if any(dig(policy, "skillWorkspaceOverrides") for policy in policies):
        scan.caveat(state, "turns single skills of extensions on or off, by workspace")
    return found


def _installed(scan: Scan, store: str) -> list[_Extension]:
    extensions: dict[str, _Extension] = {}
    for folder in scan.disk.subfolders(store):
        record = json_object(scan, f"{folder}/{_INSTALL_RECORD}")
        if record.get("type") == "link" and isinstance(source := record.get("source"), str):
            folder = scan.place.locate(source)
        try:
            extension = _read(scan, folder)
        except Rejected as rejected:
            scan.bar(folder, rejected.problem)
            continue
        if earlier := extensions.get(extension.name):
            cause = f'{extension.manifest} has the name "{extension.name}" too, and wins'
            for skill in earlier.skills:
                scan.drop(skill, Problem("shadowed", cause, "rename or uninstall one extension"))
        extensions[extension.name] = extension
    return list(extensions.values())


def _read(scan: Scan, folder: str) -> _Extension:
    manifest = Setting(scan, f"{folder}/{agent_plugins.MANIFEST}")
    if name := agent_plugins.name_in(manifest):
        return _Extension(name, manifest, agent_plugins.skills(scan, folder), {})
    manifest = Setting(scan, f"{folder}/{_MANIFEST}")
    if not scan.disk.exists(manifest.file):
        raise Rejected("bad-config", f"{manifest} is missing", "add it, with the extension's name")
    fields = table(read_json(scan, manifest.file))
    name, states = fields.get("name"), fields.get("skillStates", {})
    if not isinstance(name, str) or not re.fullmatch(r"[\w.-]+", name, re.ASCII):
        cause = f"{manifest} has no name made of letters, digits and _ . -"
        raise manifest.at("name").rejection(cause, "give it one")
    if not _are_states(states):
        cause = f"skillStates in {manifest} does not give names of skills true or false"
        raise manifest.at("skillStates").rejection(cause, "correct it, or remove it")
    off = {key.strip().lower(): key for key, is_on in states.items() if not is_on}
    return _Extension(name, manifest, scan.read(search(scan, f"{folder}/skills"), read_header), off)


def _are_states(states: Any) -> bool:
    return isinstance(states, dict) and all(
        NAME.fullmatch(name.strip()) and isinstance(state, bool) for name, state in states.items()
    )


def _inactive(scan: Scan, switches: Setting, name: str) -> Problem | None:
    for key, entry in json_object(scan, switches.file).items():
        overrides = strings(dig(entry, "overrides"))
        if key.lower() == name.lower() and not is_enabled(scan.place.cwd, overrides):
            cause = f'{switches} turns the extension "{name}" off here'
            fix = f"run: qwen extensions enable --scope=workspace {name}"
            return Problem("disabled", cause, fix, at=switches.at(key, "overrides").locate())
    return None
