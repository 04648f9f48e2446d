"""The marketplaces that a machine's requirements.toml lets Codex load plugins from."""

from typing import Any

from pytest_skills.base.paths import is_rooted
from pytest_skills.base.problem import Problem
from pytest_skills.clients.codex.catalog import RESERVED_NAMES
from pytest_skills.clients.codex.config import Config
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import table

# By a rule's kind of source, the key that it needs.
NEEDS = {"local": "path", "git": "url", "host_pattern": "host_pattern"}


def why_forbidden(scan: Scan, config: Config, market: str) -> Problem | None:
    key = ("marketplaces", "restrict_to_allowed_sources")
    if config.required.get(*key) is not True:
        return None
    setting = config.required.origin(*key)
    rules = table(config.required.get("marketplaces", "allowed_sources"))
    for name, rule in rules.items():
        needed = NEEDS.get(str(table(rule).get("source")), "source")
        if not str(table(rule).get(needed) or "").strip():
            at = config.required.origin("marketplaces", "allowed_sources", name)
            cause = f'the allowed source "{name}" in {at} lacks "{needed}", so none is allowed'
            return at.problem("disabled", cause, f'add "{needed}"')
    added = table(config.values.get("marketplaces", market))
    answers = [_allows(scan, table(rule), added) for rule in rules.values()]
    if any(answers):
        return None
    if market in RESERVED_NAMES or None in answers:
        scan.caveat(setting.file, "allows only some marketplaces, by rules that we do not follow")
        return None
    cause = f'{setting} restricts marketplaces, and does not allow the source of "{market}"'
    return setting.problem("disabled", cause, "add its source to marketplaces.allowed_sources")


def _allows(scan: Scan, rule: dict[str, Any], added: dict[str, Any]) -> bool | None:
    """None for git sources, whose addresses Codex rewrites before it compares them."""
    kind = "local" if rule.get("source") == "local" else "git"
    if added.get("source_type") != kind:
        return False
    if kind == "git":
        return None
    paths = (str(added.get("source")), str(rule["path"]))
    one, other = (scan.disk.resolve(scan.place.locate(path)) for path in paths)
    return is_rooted(paths[1]) and one == other
