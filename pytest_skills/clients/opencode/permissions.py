"""What keeps a discovered skill from OpenCode's model."""

from fnmatch import fnmatchcase
from typing import Any

from pytest_skills.base.problem import Problem
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.settings import dig, table
from pytest_skills.discovery.skill import Candidate

DEFAULT_AGENT = "build"


def apply(config: dict[str, Any], skills: list[Candidate]) -> None:
    agent = table(dig(config, "agent", str(config.get("default_agent", DEFAULT_AGENT))))
    rules = [*_rules(config), *_rules(agent)]
    for skill in skills:
        matching = [(pattern, action) for pattern, action in rules if _matches(pattern, skill.name)]
        if skill.header.description is None:
            skill.unoffered = frontmatter.missing("description").problem
        elif matching and matching[-1][1] == "deny":
            cause = f'the skill permission "{matching[-1][0]}" is denied'
            skill.unoffered = Problem("disabled", cause, 'allow it under "permission" or "tools"')


def _rules(scope: dict[str, Any]) -> list[tuple[str, Any]]:
    """Pattern and action, in order; the last match wins."""
    rules: list[tuple[str, Any]] = []
    if isinstance(enabled := dig(scope, "tools", "skill"), bool):
        rules.append(("*", "allow" if enabled else "deny"))
    permission = scope.get("permission")
    for tool, setting in (
        {"*": permission} if isinstance(permission, str) else table(permission)
    ).items():
        if _matches(tool, "skill"):
            rules += setting.items() if isinstance(setting, dict) else [("*", setting)]
    return rules


def _matches(pattern: str, name: str) -> bool:
    """Only `*` and `?` are special."""
    return fnmatchcase(name, pattern.replace("[", "[[]"))
