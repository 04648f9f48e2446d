"""A Claude Code marketplace's catalog. A wrong entry costs one plugin; any other fault, all."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from pytest_skills.base import git
from pytest_skills.base.edits import SetKey
from pytest_skills.base.paths import join
from pytest_skills.clients.claude_code.components import ID, SHARED_FIELDS, file_or_inline
from pytest_skills.clients.claude_code.hooks import SOUND_HOOKS
from pytest_skills.clients.claude_code.shapes import (
    BOOLEAN,
    OBJECT,
    TEXT,
    TEXTS,
    URL,
    WORD,
    Fault,
    by_type,
    check,
    list_of,
    one_of,
    path,
    record,
    table_of,
    text,
)
from pytest_skills.discovery.catalogs import numbers_by_name, numbers_of, once
from pytest_skills.discovery.origins import Files, Setting
from pytest_skills.discovery.settings import dig, items, read_json, table

CATALOG = ".claude-plugin/marketplace.json"
REMOTE_SOURCES = ("github", "url", "git-subdir", "npm", "archive", "command")
NOT_ADDED = "so Claude Code does not add the marketplace"

_ID = text("a name made of letters, digits and ._-", ID)
_PERSON = record({"name": WORD, "email": TEXT, "url": TEXT}, "name")
_SIGNALS = {
    **dict.fromkeys(("cli", "hosts", "filesRead", "cwd"), TEXTS),
    "manifestDeps": list_of(record({"file": TEXT, "pattern": TEXT}, "file", "pattern")),
}
_RELEVANCE = record({"topic": text("a short text", ".{0,64}"), "signals": record(_SIGNALS)})
_ENTRY = record(
    {
        **SHARED_FIELDS,
        **dict.fromkeys(("$schema", "displayName", "description", "repository", "license"), TEXT),
        "name": _ID,
        "author": _PERSON,
        "homepage": URL,
        "keywords": TEXTS,
        "hooks": file_or_inline(SOUND_HOOKS),
        "category": TEXT,
        "tags": TEXTS,
        "strict": BOOLEAN,
        "headers": table_of(TEXT),
        "headersHelper": text("a command in plain ASCII", "[ -~]*"),
        "relevance": lambda given: _RELEVANCE(given) if isinstance(given, dict) else None,
    },
    "name",
    "source",
)
_SOURCE = by_type(
    "a path or an object",
    {str: path(), dict: record({"source": one_of(*REMOTE_SOURCES)}, "source")},
)
_CATALOG = record(
    {
        **dict.fromkeys(("$schema", "version", "description"), TEXT),
        "name": _ID,
        "owner": _PERSON,
        "plugins": list_of(lambda entry: None),
        "forceRemoveDeletedPlugins": BOOLEAN,
        "metadata": record(dict.fromkeys(("pluginRoot", "version", "description"), TEXT)),
        "allowCrossMarketplaceDependenciesOn": TEXTS,
    },
    "name",
    "plugins",
)


class Entry(NamedTuple):
    setting: Setting
    fields: dict[str, Any]
    # Where its source points, or seems meant to, unless it is fetched from elsewhere.
    folder: str | None
    # Its source as a path from the marketplace, with `metadata.pluginRoot` applied.
    path: str | None

    @property
    def name(self) -> Any:
        return self.fields.get("name")

    @property
    def source(self) -> Any:
        return self.fields.get("source")

    @property
    def is_remote(self) -> bool:
        return dig(self.source, "source") in REMOTE_SOURCES

    @property
    def is_whole_marketplace(self) -> bool:
        """Then a list of skills replaces the `skills` folder, and otherwise adds to it."""
        return isinstance(self.source, str) and {*self.source.split("/")} <= {"", "."}

    def check(self) -> None:
        """Raises Rejected."""
        outcome = "so Claude Code does not install the plugin"
        check(self.setting, self.fields, _ENTRY, outcome)
        check(self.setting.at("source"), self.source, self._source_fault, outcome)

    def _source_fault(self, source: Any) -> Fault | None:
        if source == "." or (isinstance(source, str) and str(self.path).startswith("./")):
            if "\\" not in source and not {".", ".."} & {*source.split("/")[1:]}:
                return None
            plain = posixpath.normpath(source.replace("\\", "/"))
            meant = None if plain.startswith("..") else "./" if plain == "." else f"./{plain}"
            fix = "give a folder inside the marketplace"
            return Fault("has a backslash, or . or .. after its start", fix, meant=meant)
        if self.path is not None and isinstance(source, dict):
            meant = "./" + self.path.removeprefix("./")
            return Fault("is an object, where a folder is given as text", "", meant=meant)
        return _SOURCE(source)


def read_catalog(files: Files, marketplace: str) -> list[Entry]:
    """Raises Rejected if it cannot be parsed."""
    return entries_in(files, marketplace, read_json(files, f"{marketplace}/{CATALOG}", bom=True))


def entries_in(files: Files, marketplace: str, content: Any) -> list[Entry]:
    indexes = range(len(items(dig(content, "plugins"))))
    return [_entry_at(index, files, marketplace, content) for index in indexes]


class EntriesByName(Mapping[str, Entry]):
    """The first of each name, made on demand: a catalog is read again for each of its plugins."""

    def __init__(self, files: Files, marketplace: str, content: Any) -> None:
        self._catalog = files, marketplace, content
        file = Setting(files, f"{marketplace}/{CATALOG}")
        self._indexes = once(file, _first_indexes, lambda: _first_indexes(content))

    def __getitem__(self, name: str) -> Entry:
        return _entry_at(self._indexes[name], *self._catalog)

    def __contains__(self, name: object) -> bool:
        return name in self._indexes

    def __iter__(self) -> Iterator[str]:
        return iter(self._indexes)

    def __len__(self) -> int:
        return len(self._indexes)


def entries_called(
    files: Files, marketplace: str, content: Any, names: Iterable[str]
) -> list[Entry]:
    """Return every entry with one of these names, in the catalog's order."""
    by_name = numbers_by_name(Setting(files, f"{marketplace}/{CATALOG}"), content)
    return [_entry_at(index, files, marketplace, content) for index in numbers_of(names, by_name)]


def _first_indexes(content: Any) -> dict[str, int]:
    indexes: dict[str, int] = {}
    for index, fields in enumerate(items(dig(content, "plugins"))):
        if isinstance(fields, dict) and isinstance(name := fields.get("name"), str):
            indexes.setdefault(name, index)
    return indexes


def _entry_at(index: int, files: Files, marketplace: str, content: Any) -> Entry:
    fields = table(content["plugins"][index])
    plugin_root = _plugin_root(dig(content, "metadata", "pluginRoot"))
    source = fields.get("source")
    if isinstance(source, dict) and source.get("source") not in REMOTE_SOURCES:
        source = source.get("path")
    elif plugin_root and not _ID(source) and ".." not in str(source):
        source = f"{plugin_root}/{source}"
    where = source if isinstance(source, str) else None
    folder = None if where is None else join(marketplace, where)
    setting = Setting(files, f"{marketplace}/{CATALOG}", ("plugins", index))
    return Entry(setting, fields, folder, where)


def check_catalog(file: Setting, content: Any, repository: str | None = None) -> None:
    """All but its entries. Raises Rejected."""
    check(file, content, OBJECT, NOT_ADDED)
    if "owner" not in content:
        cause = f'{file} has no "owner", {NOT_ADDED}'
        owner = repository and git.owner(repository)
        fix = f'add "owner": {{"name": "{owner or "YOUR NAME"}"}}'
        rejected = file.at("name").rejection(cause, fix)
        if owner and (real := rejected.problem.at.file):
            edit = SetKey(real, ("owner",), {"name": owner})
            rejected.problem = rejected.problem._replace(edits=(edit,))
        raise rejected
    once(file, check_catalog, lambda: check(file, content, _CATALOG, NOT_ADDED))


def _plugin_root(given: Any) -> str | None:
    if not isinstance(given, str) or not given or re.search(r"^/|[\\:]", given):
        return None
    folder = given.removeprefix("./").rstrip("/")
    if folder in ("", "."):
        return "."
    return None if {"", ".", ".."} & {*folder.split("/")} else f"./{folder}"
