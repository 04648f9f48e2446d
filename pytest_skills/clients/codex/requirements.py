"""The marketplaces that a machine's requirements.toml lets Codex load plugins from."""

from pytest_skills.base.problem import Problem
from pytest_skills.clients.codex.catalog import RESERVED_NAMES
from pytest_skills.clients.codex.config import Config
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import dig, table


def why_forbidden(scan: Scan, config: Config, market: str) -> Problem | None:
    key = ("marketplaces", "restrict_to_allowed_sources")
    if config.required.get(*key) is not True:
        return None
    setting = config.required.origin(*key)
    added = table(config.values.get("marketplaces", market))
    kind, source = added.get("source_type"), str(added.get("source"))
    allowed = table(config.required.get("marketplaces", "allowed_sources")).values()
    folders = [dig(each, "path") for each in allowed if dig(each, "source") == "local"]

    def real(path: object) -> str:
        return scan.disk.resolve(scan.place.locate(str(path)))

    if kind == "local" and real(source) in map(real, folders):
        return None
    if market in RESERVED_NAMES or (kind == "git" and len(folders) < len(allowed)):
        scan.caveat(setting.file, "allows only some marketplaces, by rules that we do not follow")
        return None
    cause = f'{setting} restricts marketplaces, and does not allow the source of "{market}"'
    return setting.problem("disabled", cause, "add its source to marketplaces.allowed_sources")
