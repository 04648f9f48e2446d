"""What keeps a discovered skill from OpenCode's model."""

from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from pytest_skills.base.edits import Key
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.settings import Layers, table
from pytest_skills.discovery.skill import Candidate

DEFAULT_AGENT = "build"


class Rule(NamedTuple):
    pattern: str
    action: Any
    key: Key


def apply(config: Layers, skills: list[Candidate]) -> None:
    agent = str(config.get("default_agent") or DEFAULT_AGENT)
    rules = [*_rules(config), *_rules(config, "agent", agent)]
    for skill in skills:
        rule = next((rule for rule in reversed(rules) if _matches(rule.pattern, skill.name)), None)
        if skill.header.description is None:
            skill.unoffered = frontmatter.missing("description").problem
        elif rule and rule.action == "deny":
            setting = config.origin(*rule.key)
            cause = f'the skill permission "{rule.pattern}" is denied in {setting}'
            fix = 'allow it under "permission" or "tools"'
            skill.unoffered = setting.problem("disabled", cause, fix)


def _rules(config: Layers, *scope: str) -> list[Rule]:
    """In order; the last match wins."""
    rules = []
    if isinstance(enabled := config.get(*scope, "tools", "skill"), bool):
        rules.append(Rule("*", "allow" if enabled else "deny", (*scope, "tools", "skill")))
    key = (*scope, "permission")
    permission = config.get(*key)
    if isinstance(permission, str):
        rules.append(Rule("*", permission, key))
    for tool, setting in table(permission).items():
        if not _matches(tool, "skill"):
            continue
        if isinstance(setting, dict):
            rules += [Rule(name, action, (*key, tool, name)) for name, action in setting.items()]
        else:
            rules.append(Rule("*", setting, (*key, tool)))
    return rules


def _matches(pattern: str, name: str) -> bool:
    """Only `*` and `?` are special."""
    return fnmatchcase(name, pattern.replace("[", "[[]"))
