"""What keeps a loaded skill from Claude Code's menu, or from its model."""

import re
from typing import Any

from pytest_skills.base.paths import within
from pytest_skills.base.patterns import IgnoreRules, expand_braces
from pytest_skills.base.problem import Problem
from pytest_skills.clients.claude_code.reader import flag
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import Layers, strings, table
from pytest_skills.discovery.skill import Candidate

PATHS = "2.1.38"
DESCRIPTIONLESS_OFFERED = "2.1.69"
HIDDEN_LEAVES_MENU = "2.1.74"
PATHS_LIST = "2.1.84"
OFF_LEAVES_MENU = "2.1.199"

MAX_DESCRIPTION = 1536
# For the largest model; the smallest has 8,000.
LISTING_BUDGET = 30_000
DEFAULT_BUDGET_FRACTION = 0.01


def apply_overrides(
    scan: Scan, skills: list[Candidate], settings: Layers, identities: dict[Candidate, str]
) -> list[Candidate]:
    """`identities` has each name before any prefix. Plugins' skills, not in it, are exempt."""
    overrides = table(settings.get("skillOverrides"))
    kept = []
    for skill in skills:
        keys = (skill.name, identities[skill]) if skill in identities else ()
        key = next((key for key in keys if key in overrides), None)
        override = None if key is None else overrides[key]
        if key is not None and override in ("off", "user-invocable-only"):
            setting = settings.origin("skillOverrides", key)
            cause = f'skillOverrides sets "{key}" to "{override}" in {setting}'
            skill.unoffered = setting.problem("disabled", cause, 'set it to "on"')
            if override == "off" and scan.client.since(OFF_LEAVES_MENU):
                scan.drop(skill, skill.unoffered)
                continue
        elif override == "name-only":
            skill.offered_description = ""
        kept.append(skill)
    return kept


def apply_paths(scan: Scan, skills: list[Candidate]) -> list[Candidate]:
    """Those with `paths` that wait until a matching file has been read."""
    waiting = []
    for skill in skills if scan.client.since(PATHS) else []:
        value = skill.header.fields.get("paths")
        listed = _texts(value) if isinstance(value, str) or scan.client.since(PATHS_LIST) else []
        patterns = [part.strip() for entry in listed for part in _split(entry) if part.strip()]
        if any(
            pattern.removesuffix("/**") not in ("**", "") for pattern in patterns
        ) and not _was_read(scan, patterns):
            cause = f"it appears only once a file matching {', '.join(patterns)} is read"
            skill.unlisted = skill.unoffered = Problem("disabled", cause, 'remove "paths:"')
            waiting.append(skill)
    return waiting


def _texts(value: Any) -> list[str]:
    if isinstance(value, list):
        return [text for item in value for text in _texts(item)]
    return strings(frontmatter.typed(value))


def _split(entry: str) -> list[str]:
    """At the commas outside braces."""
    parts = re.findall(r"(?:\{[^{}]*\}|[^,])+", entry)
    # Unlike a shell, it also opens braces that hold one choice.
    parts = [re.sub(r"\{([^{},]*)\}", r"\1", part) for part in parts]
    return [pattern for part in parts for pattern in expand_braces(part)]


def _was_read(scan: Scan, patterns: list[str]) -> bool:
    cwd = scan.place.cwd
    files = [file[len(cwd) + 1 :] for file in scan.place.files_read if within(file, cwd)]
    if not files:
        return False
    return any(map(IgnoreRules(patterns).ignores, files))


def apply_views(scan: Scan, skills: list[Candidate], settings: Layers) -> None:
    budget = _budget(scan, settings)
    for skill in skills:
        fields = skill.header.fields
        if not flag(scan, skill, "user-invocable", True) and scan.client.since(HIDDEN_LEAVES_MENU):
            cause = "user-invocable: false keeps it out of the menu"
            skill.unlisted = Problem("disabled", cause, "remove that line")
        if flag(scan, skill, "disable-model-invocation", False):
            cause = "disable-model-invocation: true keeps it from the model"
            skill.unoffered = Problem("disabled", cause, "remove that line")
        described = any(
            frontmatter.stringified(fields.get(key)) for key in ("description", "when_to_use")
        )
        if not described and not scan.client.since(DESCRIPTIONLESS_OFFERED):
            skill.unoffered = frontmatter.missing("description").problem
        if skill.unoffered is None and skill.offered_description is None:
            parts = skill.header.description, frontmatter.stringified(fields.get("when_to_use"))
            offered = " - ".join(filter(None, parts))[:MAX_DESCRIPTION]
            fits = len(offered) <= budget
            skill.offered_description = offered if fits else ""
            budget -= len(skill.name) + len(skill.offered_description)


def _budget(scan: Scan, settings: Layers) -> float:
    characters = scan.place.env.get("SLASH_COMMAND_TOOL_CHAR_BUDGET", "")
    if characters.isdecimal():
        return float(characters)
    fraction = settings.get("skillListingBudgetFraction")
    if isinstance(fraction, int | float):
        return LISTING_BUDGET * fraction / DEFAULT_BUDGET_FRACTION
    return LISTING_BUDGET
