"""Rules such as `Skill(deploy)` in `permissions.deny`, which refuse the model's call."""

import re

from pytest_skills.discovery.settings import Layers, dig, strings
from pytest_skills.discovery.skill import Candidate

_RULE = re.compile(r"Skill\(/?(?P<name>.+?)(?P<prefix>[: ]\*)?\)")


def apply(settings: Layers, names: dict[Candidate, str]) -> None:
    """Mark each skill that a rule names. It stays in the list. `names` has no labels."""
    for file, values in reversed(settings.each):
        rules = dig(values, "permissions", "deny")
        for rule in strings(rules) if isinstance(rules, list) else []:
            parsed = _RULE.fullmatch(rule)
            for skill, name in names.items():
                if parsed and not skill.refused and _covers(parsed, name):
                    setting = file.at("permissions", "deny").item(rules, rule)
                    cause = f'permissions.deny has "{rule}" in {setting}'
                    skill.refused = setting.problem("disabled", cause, "remove that rule")


def _covers(rule: re.Match[str], name: str) -> bool:
    return name.startswith(rule["name"]) if rule["prefix"] else name == rule["name"]
