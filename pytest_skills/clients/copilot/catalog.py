"""A Copilot marketplace's catalog. One field of the wrong shape rejects all of it."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from pytest_skills.base.paths import join, within
from pytest_skills.clients.copilot.shapes import (
    ADDRESS,
    TEXT,
    TEXTS,
    check,
    name_like,
    person,
    record,
)
from pytest_skills.clients.shapes import BOOLEAN, Shape, matching
from pytest_skills.discovery.catalogs import numbers_by_name, numbers_of, once
from pytest_skills.discovery.origins import Files, Setting
from pytest_skills.discovery.settings import dig, is_strings, items, read_json, table

# The first that exists is the only one read.
CATALOGS = (
    "marketplace.json",
    ".plugin/marketplace.json",
    ".github/plugin/marketplace.json",
    ".claude-plugin/marketplace.json",
)
BUILT_IN_MARKETPLACES = ("awesome-copilot",)

_REFUSED = "Copilot refuses the whole marketplace"
_NAME = name_like(
    "a name of up to 64 letters, digits, hyphens and inner dots",
    r"(?=.{1,64}\Z)[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*",
)
_EMAIL = matching(
    "an email address",
    r"|(?!\.)(?!.*\.\.)[A-Za-z0-9_'+.-]*[A-Za-z0-9_+-]@([A-Za-z0-9][A-Za-z0-9-]*\.)+[A-Za-z]{2,}",
)
_PATHS_OBJECT = record("an object", "paths", paths=TEXTS, exclusive=BOOLEAN)
_PATH_LIST = Shape("a path or a list of paths", lambda v: isinstance(v, str) or is_strings(v))
_PATHS = _PATH_LIST._replace(
    accepts=lambda value: _PATH_LIST.accepts(value) or _PATHS_OBJECT.fits(value)
)
_PATH_OR_OBJECT = Shape("a path or an object", lambda value: isinstance(value, str | dict))
_REPOSITORY = matching("of the form owner/repo", r"[^/]+/[^/]+")
_GIT_ADDRESS = Shape(
    "the address of a git repository",
    lambda value: bool(
        ADDRESS.accepts(value)
        or (isinstance(value, str) and re.fullmatch(r"[\w.-]+(/[\w.-]+|@[\w.-]+:.+)", value))
    ),
)
_PINS = {"ref": TEXT, "sha": matching("a commit's 40 digits", r"[0-9a-fA-F]{40}")}
_REMOTE_SOURCES = {
    "github": record("an object", "repo", repo=_REPOSITORY, path=TEXT, **_PINS),
    "url": record("an object", "url", url=ADDRESS, path=TEXT, **_PINS),
    "git-subdir": record(
        "an object", "url", "path", url=_GIT_ADDRESS, path=matching("a path", r"(?s).+"), **_PINS
    ),
}
_SOURCE = Shape(
    'a path such as "./plugins/kit", or a source of the kind github, url or git-subdir',
    lambda value: isinstance(value, str) or str(dig(value, "source")) in _REMOTE_SOURCES,
    mend=lambda value: (
        dig(value, "path") if dig(value, "source") in ("local", "directory") else None
    ),
)
_ENTRY = record(
    "an object",
    "name",
    "source",
    name=_NAME,
    source=_SOURCE,
    author=person("name", email=_EMAIL, url=ADDRESS),
    strict=BOOLEAN,
    outputStyles=_PATH_LIST,
    **dict.fromkeys(("description", "version", "license", "category"), TEXT),
    **dict.fromkeys(("postInstallMessage", "logo"), TEXT),
    **dict.fromkeys(("homepage", "repository"), ADDRESS),
    **dict.fromkeys(("keywords", "tags"), TEXTS),
    **dict.fromkeys(("skills", "commands", "agents", "rules", "extensions"), _PATHS),
    **dict.fromkeys(("hooks", "mcpServers", "lspServers"), _PATH_OR_OBJECT),
)
_CATALOG = record(
    "an object",
    "name",
    "owner",
    "plugins",
    name=_NAME,
    owner=person("name", email=_EMAIL),
    metadata=record(description=TEXT, version=TEXT, pluginRoot=TEXT),
    plugins=Shape("a list", lambda value: isinstance(value, list)),
)


class Entry(NamedTuple):
    setting: Setting
    fields: dict[str, Any]
    # Where its source points, unless it is fetched from elsewhere.
    folder: str | None

    @property
    def name(self) -> str:
        return str(self.fields.get("name"))

    @property
    def is_remote(self) -> bool:
        return str(dig(self.fields, "source", "source")) in _REMOTE_SOURCES


class Catalog(NamedTuple):
    file: Setting
    folder: str
    content: Any

    @property
    def name(self) -> str:
        return str(dig(self.content, "name"))

    @property
    def plugin_root(self) -> str:
        """The folder that sources start from."""
        given = dig(self.content, "metadata", "pluginRoot")
        return join(self.folder, given) if isinstance(given, str) else self.folder

    @property
    def numbers(self) -> dict[str, list[int]]:
        """Return the positions of its entries, by name."""
        return numbers_by_name(self.file, self.content)

    def entries(self, names: Iterable[str] | None = None) -> list[Entry]:
        """Return all its entries, or only those with one of `names`."""
        found, root, listed = [], self.plugin_root, items(dig(self.content, "plugins"))
        for index in range(len(listed)) if names is None else numbers_of(names, self.numbers):
            fields = table(listed[index])
            source = fields.get("source")
            folder = join(root, source) if isinstance(source, str) else None
            found.append(Entry(self.file.at("plugins", index), fields, folder))
        return found

    def holds(self, entry: Entry) -> bool:
        return entry.folder is not None and within(entry.folder, self.folder)

    def check(self) -> None:
        """Raises Rejected unless Copilot accepts it."""
        once(self.file, Catalog.check, self._check)

    def _check(self) -> None:
        check(self.file, self.content, _CATALOG, _REFUSED)
        names = set()
        for entry in self.entries():
            check(entry.setting, self.content["plugins"][entry.setting.key[1]], _ENTRY, _REFUSED)
            if isinstance(source := entry.fields["source"], dict):
                shape = _REMOTE_SOURCES[source["source"]]
                check(entry.setting.at("source"), source, shape, _REFUSED)
            if entry.name in names:
                cause = f'{self.file} has two plugins called "{entry.name}", so {_REFUSED}'
                raise entry.setting.at("name").rejection(cause, "rename or remove one of them")
            names.add(entry.name)


def catalog_file(files: Files, folder: str) -> str | None:
    return next(filter(files.disk.exists, (f"{folder}/{name}" for name in CATALOGS)), None)


def read_catalog(files: Files, folder: str) -> Catalog | None:
    """Raises Rejected if it cannot be parsed."""
    file = catalog_file(files, folder)
    return Catalog(Setting(files, file), folder, read_json(files, file)) if file else None
