"""OpenCode's rules on which skills an agent may use. The last that matches wins."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from pytest_skills.clients.opencode.agents import Agents
from pytest_skills.clients.opencode.config import App
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.settings import merged, table

Locate = Callable[..., Setting]


class Rule(NamedTuple):
    pattern: str
    action: Any
    setting: Setting

    def covers(self, name: str) -> bool:
        return _matches(self.pattern, name)


def skill_rules(app: App, agents: Agents) -> list[Rule]:
    """Files are merged key by key, so a rule keeps the place where it was first written."""
    tools: dict[str, Any] = {}
    general: dict[str, Any] = {}
    for source, layer in app.config.each:
        tools |= _tools(layer, source.at)
        rules = _permission(layer, source.at)
        if app.keeps_general_rule(source):
            general |= {
                tool: {"*": rule}
                for tool, rule in general.items()
                if isinstance(rule, Rule) and isinstance(rules.get(tool), dict)
            }
        general = merged(general, rules)
    variable = f"{app.prefix}_PERMISSION"
    with suppress(ValueError, RecursionError):
        given = table(json.loads(app.scan.place.env.get(variable, "{}")))
        general = merged(
            general, _permission({"permission": given}, Setting(app.scan, variable).at)
        )
    own: dict[str, Any] = {}
    for defined in agents.definitions:
        if defined.name == agents.default:
            values = defined.values
            own = merged(own, _tools(values, defined.at) | _permission(values, defined.at))
    built_in = []
    if agents.default in agents.without_skills:
        changed = (each.source for each in agents.definitions if each.name == agents.default)
        built_in = [Rule("*", "deny", next(changed, app.config.origin("default_agent")))]
    for_all = list(_for_skills(merged(tools, general)))
    if agents.default in agents.keeping_denials:
        for_all.sort(key=lambda rule: rule.action == "deny")
    every = [*built_in, *for_all, *_for_skills(own)]
    # Where null is allowed, it takes an earlier file's rule away.
    return [rule for rule in every if rule.action is not None]


def _tools(values: dict[str, Any], at: Locate) -> dict[str, Any]:
    return {
        tool: Rule("*", "allow" if enabled else "deny", at("tools", tool))
        for tool, enabled in table(values.get("tools")).items()
        if isinstance(enabled, bool) and _matches(tool, "skill")
    }


def _permission(values: dict[str, Any], at: Locate) -> dict[str, Any]:
    """For each pattern of tools that takes in `skill`, one rule or a mapping of them."""
    permission = values.get("permission")
    if isinstance(permission, str):
        return {"*": Rule("*", permission, at("permission"))}
    return {
        tool: {name: Rule(name, each, at("permission", tool, name)) for name, each in rule.items()}
        if isinstance(rule, dict)
        else Rule("*", rule, at("permission", tool))
        for tool, rule in table(permission).items()
        if _matches(tool, "skill")
    }


def _for_skills(permission: dict[str, Any]) -> Iterator[Rule]:
    for rules in permission.values():
        if isinstance(rules, Rule):
            yield rules
        else:
            # JavaScript puts the keys that are whole numbers first.
            yield from sorted(rules.values(), key=lambda rule: not _is_index(rule.pattern))


def _is_index(key: str) -> bool:
    return key.isascii() and key.isdigit() and len(key) < 10 and key == str(int(key))


def _matches(pattern: str, name: str) -> bool:
    """Only `*` and `?` are special, and a closing " *" may match nothing."""
    pattern, name = pattern.replace("\\", "/").replace("[", "[[]"), name.replace("\\", "/")
    return fnmatchcase(name, pattern) or fnmatchcase(name, pattern.removesuffix(" *"))
