"""skills-lock.json, which tells the skills that a sync made from those that were added."""

from typing import Any

from pytest_skills.clients.node_packages import is_truthy
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.settings import dig, json_object, table


def read_entries(file: Setting) -> dict[str, Any]:
    """By skill name. Any flaw makes the whole file count as empty."""
    lock = json_object(file.files, file.file)
    version, entries = lock.get("version"), table(lock.get("skills"))
    is_current = type(version) in (int, float) and lock["version"] >= 1
    return entries if is_current and not any(map(_is_broken, entries.values())) else {}


def is_from_sync(entry: Any) -> bool:
    return dig(entry, "sourceType") == "node_modules" or "via" in table(entry)


def is_added(entry: Any) -> bool:
    return is_truthy(entry) and not is_from_sync(entry)


def _is_broken(entry: Any) -> bool:
    is_local = dig(entry, "sourceType") == "local"
    return entry is None or (is_local and not isinstance(dig(entry, "source"), str))
