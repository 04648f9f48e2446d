"""What an administrator's managed settings forbid. The same keys do nothing in any other file."""

import re
from typing import Any

from pytest_skills.base.problem import Problem
from pytest_skills.clients.claude_code.settings_schema import (
    BLOCKED_SOURCE,
    FIELDS,
    ON_NEWEST,
    PLUGIN_STATE,
    SOURCE,
)
from pytest_skills.discovery.settings import Layers, items, table

PLUGINS_ONLY = "strictPluginOnlyCustomization"
ALLOWED = "strictKnownMarketplaces"
BLOCKED = "blockedMarketplaces"
NO_SIDELOADING = "disableSideloadFlags"
RESTRICTIONS = (PLUGINS_ONLY, ALLOWED, BLOCKED, NO_SIDELOADING)
SURFACES = ("skills", "agents", "hooks", "mcp")

_HOST = re.compile(r"(?:[\w+]+://)?(?:[^@/]*@)?([^:/]+)(?::\d+(?=/))?[:/](.*?)(?:\.git)?/*")


def salvaged(written: dict[str, Any]) -> dict[str, Any]:
    """A wrong value costs only its own key, and a wrong restriction is taken at its strictest."""
    given = {key: value for key, value in written.items() if value is not None}
    kept = {key: v for key, v in given.items() if key not in FIELDS or not FIELDS[key](v)}
    if isinstance(states := given.get("enabledPlugins"), dict):
        kept["enabledPlugins"] = {name: v for name, v in states.items() if not PLUGIN_STATE(v)}
    for key in ("permissions", "extraKnownMarketplaces"):
        if isinstance(given.get(key), dict):
            kept[key] = {k: v for k, v in given[key].items() if not FIELDS[key]({k: v})}
    for key, shape in ((ALLOWED, SOURCE), (BLOCKED, BLOCKED_SOURCE)):
        if key in given:
            kept[key] = [source for source in items(given[key]) if not shape(source)]
    if not isinstance(given.get(PLUGINS_ONLY, False), bool | list):
        kept[PLUGINS_ONLY] = True
    if NO_SIDELOADING in given:
        switch = given[NO_SIDELOADING]
        kept[NO_SIDELOADING] = switch is not False and switch != "false"
    return kept


class Policy(Layers):
    def plugins_only(self, *surfaces: str) -> Problem | None:
        locked = self._joined(PLUGINS_ONLY)
        if locked is not True and not any(surface in items(locked) for surface in surfaces):
            return None
        what = "skills come only from installed plugins and the administrator's folder"
        if locked is not True and "skills" not in locked:
            what = "no plugin is loaded from a skills folder"
        return self._problem(PLUGINS_ONLY, what, "lift it, or ship the skill in a marketplace")

    def refusal(self, source: dict[str, Any], name: str) -> Problem | None:
        """Why no plugin may come from `source`, which messages call `name`."""
        if any(_blocks(entry, source) for entry in items(self._joined(BLOCKED))):
            return self._problem(BLOCKED, f"no plugin is loaded from {name}", "remove its entry")
        allowed = self._joined(ALLOWED)
        if allowed is None or any(_allows(entry, source) for entry in allowed):
            return None
        return self._problem(ALLOWED, f"no plugin is loaded from {name}", "add its source")

    def lock(self, name: str) -> Problem | None:
        """A plugin that the policy turns on or off cannot be replaced by a local namesake."""
        for identity, state in table(self.get("enabledPlugins")).items():
            plugin, _, market = identity.partition("@")
            if plugin.lower() == name.lower() and market and isinstance(state, bool):
                at = self.origin("enabledPlugins", identity)
                cause = f'{at} decides on "{identity}", so no other plugin may be called "{name}"'
                problem = at.problem("disabled", cause, "remove that entry, or rename the plugin")
                return problem._replace(evidence=ON_NEWEST)
        return None

    def check_start(self, has_given_plugins: bool) -> None:
        """Raises Rejected if the policy keeps the client from starting."""
        if has_given_plugins and self.get(NO_SIDELOADING):
            at = self.origin(NO_SIDELOADING)
            cause = f"{NO_SIDELOADING} in {at} stops the client when it is given a plugin's folder"
            raise at.rejection(cause, "remove that key, or install the plugin from a marketplace")

    def _joined(self, key: str) -> Any:
        """The lists of several files add up; any other value replaces."""
        joined = None
        for value in (values[key] for _, values in self.each if key in values):
            joined = [*items(joined), *value] if isinstance(value, list) else value
        return joined

    def _problem(self, key: str, what: str, fix: str) -> Problem:
        at = self.origin(key)
        cause = f"by {key} in {at}, {what}"
        problem = at.problem("disabled", cause, f"have your administrator {fix}")
        return problem._replace(evidence=ON_NEWEST)


def _allows(entry: dict[str, Any], source: dict[str, Any]) -> bool:
    kind = entry["source"]
    if kind in ("hostPattern", "pathPattern"):
        return _fits_pattern(entry, source)
    if kind != source.get("source") or (entry.get("ref") or None) != (source.get("ref") or None):
        return False
    if kind == "github" and entry["repo"].endswith("/*"):
        is_owners = str(source.get("repo")).startswith(entry["repo"][:-1])
        return is_owners and entry.get("path") in (None, "", source.get("path"))
    same_path = (entry.get("path") or None) == (source.get("path") or None)
    if kind == "github":
        return same_path and _address(entry) == _address(source)
    return same_path and all(
        entry.get(key) == source.get(key) for key in ("url", "package", "name")
    )


def _blocks(entry: dict[str, Any], source: dict[str, Any]) -> bool:
    """Wider than an allowance: any spelling of a repository counts, and by default any ref."""
    kind = entry["source"]
    if kind in ("hostPattern", "pathPattern"):
        return _fits_pattern(entry, source)
    kinds = (kind, source.get("source"))
    if not ({*kinds} <= {"git", "github"} or kinds == ("url", "git")):
        return _allows(entry, source)
    (host, path), (its_host, its_path) = _address(entry), _address(source)
    is_owners = kind == "github" and path.endswith("/*") and its_path.startswith(path[:-1])
    is_narrower = any(entry.get(key) not in (None, "", source.get(key)) for key in ("ref", "path"))
    return host == its_host and (path == its_path or is_owners) and not is_narrower


def _fits_pattern(entry: dict[str, Any], source: dict[str, Any]) -> bool:
    kind = entry["source"]
    is_local = source.get("source") in ("file", "directory")
    if is_local != (kind == "pathPattern"):
        return False
    subject = str(source.get("path")) if is_local else _address(source)[0]
    try:
        return bool(subject and re.search(entry[kind], subject))
    except re.error:
        return False


def _address(source: dict[str, Any]) -> tuple[str, str]:
    """A remote source's host and path."""
    if source.get("source") == "github":
        return "github.com", str(source.get("repo")).lower()
    found = _HOST.fullmatch(str(source.get("url", "")))
    return (found[1].lower(), found[2].lower()) if found else ("", "")
