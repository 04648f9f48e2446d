"""A Claude Code marketplace's catalog."""

from typing import Any, NamedTuple

from pytest_skills.base.paths import join
from pytest_skills.discovery.origins import Files, Setting
from pytest_skills.discovery.settings import dig, items, read_json, table

CATALOG = ".claude-plugin/marketplace.json"


class Entry(NamedTuple):
    setting: Setting
    fields: dict[str, Any]
    # Where its source points, unless it is fetched from elsewhere.
    folder: str | None
    # Whether its source is the name of a folder in `metadata.pluginRoot`, and so needs no `./`.
    is_in_plugin_root: bool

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

    def check_source(self) -> None:
        source = self.source
        if self.folder is None or self.is_in_plugin_root or source == "." or source[:2] == "./":
            return
        cause = f'the source "{source}" in {self.setting} lacks ./'
        value = with_dot(source)
        raise self.setting.at("source").rejection(cause, f'write "./{source}"', value=value)


def with_dot(path: str) -> str | None:
    """`path` as Claude Code wants it, unless it leads out of its folder."""
    return None if path.startswith(("/", "~")) or ".." in path.split("/") else f"./{path}"


def read_catalog(files: Files, marketplace: str) -> list[Entry]:
    """Raises Rejected if it cannot be parsed."""
    catalog = f"{marketplace}/{CATALOG}"
    content = read_json(files, catalog, bom=True)
    plugin_root = dig(content, "metadata", "pluginRoot")
    entries = []
    for index, fields in enumerate(map(table, items(dig(content, "plugins")))):
        source, folder = fields.get("source"), None
        is_bare = bool(plugin_root) and isinstance(source, str) and not source.startswith(".")
        if isinstance(source, str):
            folder = join(join(marketplace, str(plugin_root)) if is_bare else marketplace, source)
        entries.append(Entry(Setting(files, catalog, ("plugins", index)), fields, folder, is_bare))
    return entries
