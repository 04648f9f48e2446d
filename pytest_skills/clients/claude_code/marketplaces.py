"""The marketplaces that Claude Code knows when it starts, and what their catalogs offer."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pytest_skills.base.paths import is_rooted, parent
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.claude_code.catalog import CATALOG, EntriesByName, Entry, check_catalog
from pytest_skills.clients.claude_code.settings import (
    KNOWN_SCHEMA,
    Settings,
    config_folder,
)
from pytest_skills.clients.claude_code.settings_schema import MARKETPLACE, ON_NEWEST
from pytest_skills.clients.claude_code.trust import distrust
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import dig, json_object, read_json, table

_DECLARED = "extraKnownMarketplaces"
_LOCAL = ("directory", "file")
_MOST_RENAMES = 16


class Marketplace(NamedTuple):
    # None if it is unknown, or was never fetched.
    location: str | None = None
    # Its plugins are read where they lie, and need no install.
    is_in_place: bool = False
    entries: Mapping[str, Entry] = {}
    renames: dict[str, Any] = {}  # noqa: RUF012
    # Why none of its plugins is loaded.
    problem: Problem | None = None

    def current_name(self, name: str) -> str:
        """What a plugin that the catalog no longer lists is called now."""
        current: Any = name
        for _ in range(0 if name in self.entries else _MOST_RENAMES):
            if current not in self.renames:
                return str(current) if current in self.entries else name
            current = self.renames[current]
        return name


def store_folder(scan: Scan) -> str:
    moved = scan.place.env.get("CLAUDE_CODE_PLUGIN_CACHE_DIR")
    return scan.place.locate(moved, tilde=True) if moved else f"{config_folder(scan)}/plugins"


def find(scan: Scan, settings: Settings, name: str) -> Marketplace:
    known = json_object(scan, f"{store_folder(scan)}/known_marketplaces.json").get(name)
    if known is None:
        market = _declared(scan, settings, name)
        return market._replace(
            problem=market.problem and market.problem._replace(evidence=ON_NEWEST)
        )
    where = dig(known, "installLocation") or dig(known, "source", "path")
    return _read(scan, settings, name, table(dig(known, "source")), str(where))


def _declared(scan: Scan, settings: Settings, name: str) -> Marketplace:
    """One that settings name, but that no `marketplace add` or earlier session has recorded."""
    declarations = [
        (file.at(_DECLARED, name), market["source"])
        for file, values in (*settings.added.each, *settings.each)
        if not MARKETPLACE(market := dig(values, _DECLARED, name))
    ]
    if not declarations:
        return _ignored(scan, settings, name)
    untrusted = distrust(scan, f'the marketplace "{name}" of a project\'s settings is read')
    own = [each for each in declarations if each[0].file not in settings.of_projects]
    at, source = (own if untrusted and own else declarations)[-1]
    add = f'or run "claude plugin marketplace add" for "{name}" first'
    if source["source"] not in _LOCAL:
        scan.caveat(at.file, f'names the marketplace "{name}", which a session may fetch later')
        return Marketplace()
    if not scan.client.since(KNOWN_SCHEMA):
        scan.caveat(at.file, f"declares a marketplace, which is known only from {KNOWN_SCHEMA}")
    path = source["path"]
    market = _read(scan, settings, name, source, path)
    if untrusted and not own:
        return market._replace(problem=untrusted._replace(fix=f"{untrusted.fix}, {add}"))
    if not is_rooted(path):
        cause = (
            f'{at} gives the marketplace "{name}" a relative path, so a first run has no plugins'
        )
        problem = at.problem("not-installed", f"{cause} from it", f"make it absolute, {add}")
        return market._replace(problem=problem)
    catalog = Setting(scan, f"{market.location}/{CATALOG}", ("name",))
    if not market.problem and json_object(scan, catalog.file, bom=True).get("name") != name:
        cause = f'{at} declares the marketplace "{name}", but {catalog} does not call it so'
        return market._replace(problem=at.problem("bad-config", cause, "use the catalog's name"))
    return market


def _ignored(scan: Scan, settings: Settings, name: str) -> Marketplace:
    """One that only an ignored file declares, so that its skills can be told why."""
    for values, problem in settings.ignored:
        source = table(dig(values, _DECLARED, name, "source"))
        if source.get("source") in _LOCAL and isinstance(path := source.get("path"), str):
            return _read(scan, settings, name, source, path)._replace(problem=problem)
    return Marketplace()


def _read(
    scan: Scan, settings: Settings, name: str, source: dict[str, Any], where: str
) -> Marketplace:
    location = scan.place.locate(where)
    if location.endswith(f"/{CATALOG}"):
        location = parent(parent(location))
    market = Marketplace(location, source.get("source") in _LOCAL)
    file = Setting(scan, f"{location}/{CATALOG}")
    try:
        content = read_json(scan, file.file, bom=True)
        if content is not None:
            check_catalog(file, content)
    except Rejected as broken:
        return market._replace(problem=broken.problem)
    renames = table(dig(content, "renames"))
    return market._replace(
        entries=EntriesByName(scan, location, content),
        renames=renames if all(isinstance(to, str | None) for to in renames.values()) else {},
        problem=settings.policy.refusal(source, f'the marketplace "{name}"'),
    )
