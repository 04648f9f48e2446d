"""What keeps a loaded skill from Claude Code's menu, or from its model."""

import re
from fnmatch import fnmatchcase
from typing import Any

from pytest_skills.base.paths import within
from pytest_skills.base.patterns import IgnoreRules, expand_braces
from pytest_skills.base.problem import Problem
from pytest_skills.clients.claude_code.listing_budget import flag_values
from pytest_skills.clients.claude_code.listing_text import when_to_use
from pytest_skills.clients.claude_code.names import (
    OUTSIDE_NAMES_REFUSED,
    Origins,
    is_above_trust,
    spellings,
)
from pytest_skills.clients.claude_code.reader import flag
from pytest_skills.clients.claude_code.settings import is_bare
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import Layers, dig, strings, table
from pytest_skills.discovery.skill import Candidate

PATHS = "2.1.38"
DESCRIPTIONLESS_OFFERED = "2.1.69"
HIDDEN_LEAVES_MENU = "2.1.74"
PATHS_LIST = "2.1.84"
OFF_LEAVES_MENU = "2.1.199"

_NOT_FROM_ABOVE_TRUST = ("auto-mode-setup", "clear", "mcp")
_NOT_FROM_ADDED = (*_NOT_FROM_ABOVE_TRUST, "loop", "proactive")


def apply_refused_names(scan: Scan, skills: list[Candidate], origins: Origins) -> list[Candidate]:
    """A skill from a folder that is trusted less may not stand in for some built-in commands."""
    if not scan.client.since(OUTSIDE_NAMES_REFUSED):
        return skills
    kept = []
    for skill in skills:
        origin = origins[skill]
        refused = spellings(skill).intersection(_NOT_FROM_ADDED)
        if refused and origin.source == "added" and not within(scan.place.cwd, origin.base):
            where = "in an added folder"
        elif (refused := refused & {*_NOT_FROM_ABOVE_TRUST}) and is_above_trust(scan, origin):
            where = "above the trusted folder"
        else:
            kept.append(skill)
            continue
        cause = f'the built-in command "{min(refused)}" wins over a skill {where}'
        scan.drop(skill, Problem("shadowed", cause, "rename it"))
    return kept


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
            setting = settings.origin("skillOverrides", str(key))
            cause = f'skillOverrides sets "{key}" to "name-only" in {setting}'
            skill.offered_description = ""
            skill.undescribed = setting.problem("disabled", cause, 'set it to "on"')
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


def apply_views(scan: Scan, skills: list[Candidate], settings: Layers, origins: Origins) -> None:
    no_tool = _without_skill_tool(scan, settings)
    for skill in skills:
        if not flag(scan, skill, "user-invocable", True) and scan.client.since(HIDDEN_LEAVES_MENU):
            cause = "user-invocable: false keeps it out of the menu"
            skill.unlisted = Problem("disabled", cause, "remove that line")
        if flag(scan, skill, "disable-model-invocation", False):
            cause = "disable-model-invocation: true keeps it from the model"
            skill.unoffered = Problem("disabled", cause, "remove that line")
            skill.is_manual_only = True
        needs_text = origins[skill].source == "plugin" or not scan.client.since(
            DESCRIPTIONLESS_OFFERED
        )
        if needs_text and not _is_described(skill):
            skill.unoffered = skill.unoffered or frontmatter.missing("description").problem
        skill.unoffered = skill.unoffered or no_tool


def _is_described(skill: Candidate) -> bool:
    description = frontmatter.stringified(skill.header.fields.get("description")) or ""
    return bool(description.strip() or when_to_use(skill))


def _without_skill_tool(scan: Scan, settings: Layers) -> Problem | None:
    """The list is sent only with the tool that runs a skill."""
    if switch := _flag_against_skill_tool(scan):
        cause = f"{switch} leaves the model without the Skill tool"
        return Problem("disabled", cause, f"start without {switch}")
    for file, values in reversed(settings.each):
        rules = dig(values, "permissions", "deny")
        for rule in strings(rules) if isinstance(rules, list) else []:
            if _covers_skill_tool(rule):
                setting: Setting = file.at("permissions", "deny").item(rules, rule)
                cause = f'permissions.deny has "{rule}" in {setting}, so no skill is offered'
                return setting.problem("disabled", cause, "remove that rule")
    return None


def _flag_against_skill_tool(scan: Scan) -> str | None:
    if is_bare(scan):
        return "--bare"
    if "--disable-slash-commands" in scan.place.flags:
        return "--disable-slash-commands"
    for switch in ("--disallowedTools", "--disallowed-tools"):
        if any(map(_covers_skill_tool, _tools(scan, switch))):
            return switch
    chosen = _tools(scan, "--tools")
    return "--tools" if chosen and {"Skill", "default"}.isdisjoint(chosen) else None


def _tools(scan: Scan, switch: str) -> list[str]:
    return [tool for value in flag_values(scan, switch) for tool in re.split("[, ]+", value)]


def _covers_skill_tool(rule: str) -> bool:
    return fnmatchcase("Skill", rule.removesuffix("(*)").replace("[", "[[]"))
