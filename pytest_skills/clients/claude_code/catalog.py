"""A Claude Code marketplace's catalog."""

from typing import Any, NamedTuple

from pytest_skills.base.edits import Key
from pytest_skills.base.paths import join
from pytest_skills.discovery.settings import Files, dig, items, read_json, table

CATALOG = ".claude-plugin/marketplace.json"


class Entry(NamedTuple):
    catalog: str
    key: Key
    fields: dict[str, Any]
    # Where its source points, unless it is fetched from elsewhere.
    folder: str | None

    @property
    def name(self) -> Any:
        return self.fields.get("name")

    @property
    def source(self) -> Any:
        return self.fields.get("source")

    @property
    def is_whole_marketplace(self) -> bool:
        """Then a list of skills replaces the `skills` folder, and otherwise adds to it."""
        return self.source in ("./", ".")


def read_catalog(files: Files, marketplace: str) -> list[Entry]:
    """Raises Rejected if it cannot be parsed."""
    catalog = f"{marketplace}/{CATALOG}"
    content = read_json(files, catalog, bom=True)
    plugin_root = join(marketplace, str(dig(content, "metadata", "pluginRoot") or "."))
    entries = []
    for index, fields in enumerate(map(table, items(dig(content, "plugins")))):
        source, folder = fields.get("source"), None
        if isinstance(source, str):
            folder = join(marketplace if source.startswith(".") else plugin_root, source)
        entries.append(Entry(catalog, ("plugins", index), fields, folder))
    return entries
