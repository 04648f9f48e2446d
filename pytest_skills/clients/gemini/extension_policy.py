"""The security settings by which Gemini CLI refuses an extension for where it came from."""

import json
import re
import warnings
from typing import Any

from pytest_skills.base.problem import Problem
from pytest_skills.clients.gemini.fatal_settings import refuse
from pytest_skills.clients.gemini.values import Values
from pytest_skills.discovery.scan import Scan

REMOTE = ("git", "github-release")
_ALLOWED, _BLOCKED = "security.allowedExtensions", "security.blockGitExtensions"
# A repeated group may take for ever, and the rest means something else to JavaScript.
_NOT_EVALUATED = re.compile(r"\)[*+{]|\(\?[^:=!]|\[\^?\]|\{,|[*+?]\+|\\[^\WbBdDsSwW]")
_MOST_REPEATS = 4


def git_ban(settings: Values) -> Problem | None:
    """A list of allowed sources replaces the ban."""
    if _has_allowed_list(settings) or not settings.is_on(_BLOCKED, default=False):
        return None
    at = settings.origin(_BLOCKED)
    cause = f"{_BLOCKED} in {at} refuses every extension that comes from git"
    return at.problem("disabled", cause, "remove that setting")


def refusal(scan: Scan, settings: Values, record: dict[str, Any]) -> Problem | None:
    """`record` is what the installer wrote beside the extension."""
    if not _has_allowed_list(settings):
        return git_ban(settings) if record.get("type") in REMOTE else None
    at, patterns, source = settings.origin(_ALLOWED), settings.get(_ALLOWED), record.get("source")
    if not (source and isinstance(source, str)):
        cause = f"{_ALLOWED} in {at} refuses an extension that has no record of its source"
        return at.problem("disabled", cause, "remove that setting, or install the extension anew")
    if isinstance(patterns, str):
        refuse(at, "is no list", "make it a list")
    path = scan.disk.resolve(scan.place.locate(source))
    matches = [_matches(pattern, path) for pattern in patterns]
    if any(matches):
        return None
    if None in matches:
        scan.caveat(at.file, f"has a pattern in {_ALLOWED} that is not evaluated here")
        return None
    cause = f"no pattern of {_ALLOWED} in {at} matches the extension's source"
    if "://" in source:
        # An address too is resolved as a path, from the working directory.
        tail = re.sub("/+", "/", source).rstrip("/")
        cause += f', which gemini reads as a path that ends in "{tail}"'
        return at.problem(
            "disabled", cause, f"add {json.dumps(re.escape(tail) + '$')} to that list"
        )
    return at.problem("disabled", f"{cause}, {scan.show(path)}", "add a pattern for that folder")


def _has_allowed_list(settings: Values) -> bool:
    patterns = settings.get(_ALLOWED)
    return isinstance(patterns, list | str) and bool(patterns)


def _matches(pattern: Any, path: str) -> bool | None:
    """None if we cannot tell."""
    if not isinstance(pattern, str) or _NOT_EVALUATED.search(pattern):
        return None
    if sum(map(pattern.count, "*+?{")) > _MOST_REPEATS:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return bool(re.search(pattern, path, re.ASCII))
    except re.error:
        return False
    except (OverflowError, RecursionError):
        return None
