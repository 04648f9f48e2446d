"""Rules such as `Skill(deploy)` in `permissions.deny`, which refuse the model's call."""

import re
from fnmatch import fnmatchcase

from pytest_skills.clients.claude_code.settings_schema import ON_NEWEST
from pytest_skills.discovery.settings import Layers, dig, strings
from pytest_skills.discovery.skill import Candidate

_RULE = re.compile(r"Skill\((?P<parameter>skill: *)?/?(?P<name>.+)\)")
_PREFIX_MARKS = (" *", ":*")


def apply(settings: Layers, names: dict[Candidate, str]) -> None:
    """Mark each skill that a rule names. It stays in the list. `names` has no labels."""
    for file, values in reversed(settings.each):
        rules = dig(values, "permissions", "deny")
        for rule in strings(rules) if isinstance(rules, list) else []:
            parsed = _RULE.fullmatch(rule)
            for skill, name in names.items():
                if parsed and not skill.refused and _covers(parsed, skill, name):
                    setting = file.at("permissions", "deny").item(rules, rule)
                    cause = f'permissions.deny has "{rule}" in {setting}'
                    problem = setting.problem("disabled", cause, "remove that rule")
                    skill.refused = problem._replace(evidence=ON_NEWEST)


def _covers(rule: re.Match[str], skill: Candidate, name: str) -> bool:
    """Return whether the rule has the skill's name or label, with or without its plugin's."""
    spellings = {name, skill.header.name or name}
    if skill.plugins and skill.header.name:
        spellings.add(skill.header.name.rpartition(":")[2])
    given = rule["name"]
    if rule["parameter"]:
        return any(_matches(given, spelling) for spelling in spellings)
    if given.endswith(_PREFIX_MARKS):
        return any(spelling.startswith(given[:-2]) for spelling in spellings)
    return given in spellings


def _matches(pattern: str, name: str) -> bool:
    """Return whether the name fits a pattern in which only `*` is special."""
    return fnmatchcase(name, re.sub(r"[\[?]", r"[\g<0>]", pattern))
