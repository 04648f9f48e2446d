"""What a skill's `metadata.openclaw` asks of the machine before OpenClaw uses it."""

from typing import Any

from pytest_skills.base.problem import Problem
from pytest_skills.clients.openclaw import json5
from pytest_skills.clients.openclaw.config import Config
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import dig, items, json_object, table
from pytest_skills.discovery.skill import Candidate

# We never look at this machine, so any other program must be in the world, on its PATH.
USUAL_PROGRAMS = ("node", "git", "sh", "bash", "env", "ls", "cat", "grep", "sed")
_ON_BY_DEFAULT = ("browser.enabled", "browser.evaluateEnabled")


def entry_key(scan: Scan, skill: Candidate) -> str:
    """Its name under skills.entries in the config."""
    origin = json_object(scan, f"{skill.folder}/.openclaw/source-origin.json")
    for key in (_manifest(skill).get("skillKey"), origin.get("slug")):
        if isinstance(key, str) and key.strip():
            return key
    return skill.name


def unmet(scan: Scan, config: Config, skill: Candidate) -> Problem | None:
    manifest = _manifest(skill)
    if (systems := _names(manifest.get("os"))) and "linux" not in systems:
        return _problem(f"runs only on {', '.join(systems)}", "add linux to os")
    if manifest.get("always") is True:
        return None
    needs = table(manifest.get("requires"))
    for name in _names(needs.get("env")):
        entry = table(config.get("skills", "entries", entry_key(scan, skill)))
        key = entry.get("apiKey") if manifest.get("primaryEnv") == name else None
        if not any(map(_is_set, (config.env.get(name), dig(entry, "env", name), key))):
            return _problem(f"needs the variable {name}, which is not set", "set it")
    for path in _names(needs.get("config")):
        value = config.get(*filter(None, path.split(".")))
        if not (_is_set(value) or (value is None and path in _ON_BY_DEFAULT)):
            return _problem(f"needs {path} in {config.file}, which is not on", "turn it on")
    choices = [[name] for name in _names(needs.get("bins"))]
    for names in filter(None, [*choices, _names(needs.get("anyBins"))]):
        if not any(_is_on_path(scan, name) for name in names):
            return _problem(f"needs the program {' or '.join(names)}", "put it on PATH")
    return None


def _problem(need: str, fix: str) -> Problem:
    return Problem("disabled", f"by its metadata it {need}", f"{fix}, or drop that requirement")


def _manifest(skill: Candidate) -> dict[str, Any]:
    metadata = table(json5.value_of(skill.header.fields.get("metadata", "")))
    sections = (metadata.get(key) for key in ("openclaw", "clawdbot"))
    return table(next((each for each in sections if isinstance(each, dict | list)), None))


def _names(value: Any) -> list[str]:
    names = value.split(",") if isinstance(value, str) else map(str, items(value))
    return [name.strip() for name in names if name.strip()]


def _is_set(value: Any) -> bool:
    return isinstance(value, dict | list) or bool(
        value.strip() if isinstance(value, str) else value
    )


def _is_on_path(scan: Scan, name: str) -> bool:
    place = scan.place
    folders = filter(None, place.env.get("PATH", "").split(":"))
    return name in USUAL_PROGRAMS or any(
        scan.disk.exists(place.locate(f"{folder}/{name}")) for folder in folders
    )
