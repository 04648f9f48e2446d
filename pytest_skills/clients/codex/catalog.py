"""A marketplace's catalog, as Codex reads it."""

import re
from typing import Any, NamedTuple

from pytest_skills.base.edits import Key
from pytest_skills.base.paths import join
from pytest_skills.base.problem import Rejected
from pytest_skills.clients.codex.manifest import MANIFEST, Manifest
from pytest_skills.clients.codex.reader import PRODUCTS
from pytest_skills.clients.codex.shapes import (
    OPTIONAL_TEXT,
    Record,
    checked,
    one_of,
    read_strictly,
    wrong,
)
from pytest_skills.clients.shapes import ANYTHING, TEXT, Shape, named
from pytest_skills.discovery.catalogs import once
from pytest_skills.discovery.origins import Files, Setting
from pytest_skills.discovery.settings import dig, is_strings, table

OWN_CATALOGS = (".agents/plugins/marketplace.json", ".agents/plugins/api_marketplace.json")
CURSOR_CATALOG = ".cursor-plugin/marketplace.json"
# In order of preference. Only the first that is there is read.
CATALOGS = (*OWN_CATALOGS, ".claude-plugin/marketplace.json", CURSOR_CATALOG)
RESERVED_NAMES = (
    *("openai-curated", "openai-api-curated", "openai-curated-remote", "openai-primary-runtime"),
    *("openai-bundled", "openai-bundled-alpha", "created-by-me-remote", "workspace-directory"),
    *(f"workspace-shared-with-me{kind}" for kind in ("", "-private", "-unlisted")),
)
# The kinds of source that are fetched, each with the fields that it must and may have.
FETCHED = {
    "url": (("url",), ("path", "ref", "sha")),
    "git-subdir": (("url", "path"), ("ref", "sha")),
    "npm": (("package",), ("version", "registry")),
}

_SEGMENT = "[A-Za-z0-9_-]+"
_PRODUCTS = {*PRODUCTS, *map(str.upper, PRODUCTS)}
_POLICY = Record(
    {
        "installation": one_of("AVAILABLE", "INSTALLED_BY_DEFAULT", "NOT_AVAILABLE"),
        "authentication": one_of("ON_INSTALL", "ON_USE"),
        "products": Shape(
            f"a list of {', '.join(PRODUCTS)}",
            lambda value: value is None or (is_strings(value) and _PRODUCTS.issuperset(value)),
        ),
    }
)
_ENTRY = Record(
    {"name": TEXT, "source": ANYTHING, "policy": _POLICY, "category": OPTIONAL_TEXT},
    required=("name", "source"),
)
_CATALOG = Record(
    {
        "name": TEXT,
        "interface": Record({"displayName": OPTIONAL_TEXT}, may_be_null=True),
        "plugins": Shape("a list", lambda value: isinstance(value, list)),
    },
    required=("name", "plugins"),
)
# The key and the fields of each entry, by the entry's name.
_Offers = dict[str, list[tuple[Key, dict[str, Any]]]]


class Source(NamedTuple):
    folder: str
    # Codex clones the marketplace again, to a folder of no fixed name.
    is_cloned: bool = False


class Entry(NamedTuple):
    at: Setting
    fields: dict[str, Any]
    # The marketplace's folder.
    root: str

    @property
    def name(self) -> str:
        return str(self.fields["name"])

    @property
    def path_at(self) -> Setting:
        source = self.fields.get("source")
        key = next((key for key in ("path", "url") if key in table(source)), None)
        return self.at.at("source", key) if key else self.at.at("source")

    @property
    def is_relative_address(self) -> bool:
        """Return whether it clones a folder below the marketplace. Codex tries that, and fails."""
        source = table(self.fields.get("source"))
        url = str(source.get("url"))
        is_bare = source.get("source") == "url" and source.keys() == {"source", "url"}
        return is_bare and url.startswith("./") and _stays_inside(url[2:])

    def source(self) -> Source | None:
        """None if it lies in another repository or commit. Raises Rejected if Codex skips it."""
        source = self.fields.get("source")
        kind, path = dig(source, "source"), dig(source, "path")
        if isinstance(source, str) or (kind == "local" and isinstance(path, str)):
            return Source(self._local(source if isinstance(source, str) else path))
        if not isinstance(kind, str) or kind not in FETCHED:
            cause = f"{named(self.at.at('source'))} is of no kind that Codex knows"
            fix = 'write {"source": "local", "path": "./FOLDER"}, or use the kind "url"'
            raise self.at.at("source").rejection(f"{cause}, so it skips the entry", fix)
        required, optional = FETCHED[kind]
        shapes = dict.fromkeys(required, TEXT) | dict.fromkeys(optional, OPTIONAL_TEXT)
        checked(self.at.at("source"), dict(table(source)), Record(shapes, required))
        pin = str(dig(source, "sha") or dig(source, "ref") or "").strip()
        if kind == "npm" or pin not in ("", "HEAD", "main", "master"):
            return None
        return self._cloned(dig(source, "url").strip(), path)

    def meant_folder(self) -> str | None:
        """The folder that the source names or, if Codex skips the entry, seems meant to."""
        try:
            source = self.source()
        except Rejected:
            given = self.fields.get("source")
            path = given if isinstance(given, str) else dig(given, "path")
            url = dig(given, "url") or dig(given, "repo") or "."
            path = url if path is None and dig(given, "url") else path
            is_here = isinstance(path, str) and "://" not in path and str(url).startswith(".")
            return join(self.root, _meant_path(path)) if is_here else None
        return source.folder if source else None

    def check_offered(self) -> None:
        if not re.fullmatch(rf"{_SEGMENT}(\.{_SEGMENT})*", self.name):
            wanted = "ASCII letters, digits, - and _, with single dots between them"
            raise wrong(self.at.at("name"), self.name, wanted)
        policy = self.at.at("policy")
        if dig(self.fields, "policy", "installation") == "NOT_AVAILABLE":
            cause = f'{policy} marks the plugin "{self.name}" NOT_AVAILABLE'
            fix = "set its installation to AVAILABLE"
            raise policy.at("installation").rejection(cause, fix, code="disabled")
        products = dig(self.fields, "policy", "products")
        if products is not None and "codex" not in map(str.lower, products):
            cause = f"{named(policy.at('products'))} leaves out codex"
            raise policy.at("products").rejection(cause, "add codex to that list", code="disabled")

    def as_manifest(self) -> Manifest | None:
        """What stands in for a missing manifest, if the entry says more than it must."""
        fields = {key: value for key, value in self.fields.items() if key not in _ENTRY.fields}
        if not fields and self.fields.get("category") is None:
            return None
        fields["name"] = self.name
        if self.fields.get("category") is not None:
            fields["category"] = self.fields["category"]
        if interface := _interface(fields):
            fields["interface"] = interface
        return Manifest(self.at, checked(self.at, fields, MANIFEST))

    def _local(self, path: str) -> str:
        if path in (".", "./"):
            return self.root
        may_be_bare = bool(path) and self.at.file.endswith(CURSOR_CATALOG)
        if (path.startswith("./") or may_be_bare) and _stays_inside(path.removeprefix("./")):
            return join(self.root, path)
        meant = f"./{_meant_path(path)}"
        is_there = bool(path) and self.at.files.disk.is_folder(join(self.root, meant))
        wanted = "a path from the marketplace's root that starts with ./ and stays inside it"
        raise wrong(self.path_at, path, wanted, meant if is_there else None)

    def _cloned(self, url: str, path: str | None) -> Source | None:
        steps = re.split(r"[/\\]", url)
        if steps[0] not in ("", ".", "..") or url.startswith("/"):
            return None
        if len(steps) < 2 or {*steps} - {"", "."}:
            cause = f"{named(self.at.at('source', 'url'))} names no git repository"
            fix = 'write the source as {"source": "local", "path": "./FOLDER"}'
            raise self.at.at("source", "url").rejection(cause, fix)
        inner = "" if path is None else path.strip().removeprefix("./")
        if path is not None and not (inner and _stays_inside(inner)):
            raise wrong(self.path_at, path, "a folder below the repository's root")
        return Source(join(self.root, inner), is_cloned=True)


class Catalog(NamedTuple):
    at: Setting
    name: str
    root: str
    offered: _Offers

    def entries(self, name: str) -> list[Entry]:
        """Return the entries of a name that it offers."""
        return [Entry(self.at.at(*key), fields, self.root) for key, fields in self.offered[name]]


def find_catalog(files: Files, root: str) -> str | None:
    return next(filter(files.disk.is_file, (f"{root}/{name}" for name in CATALOGS)), None)


def read_catalog(files: Files, root: str, path: str) -> Catalog:
    """Raises Rejected. One entry of the wrong shape spoils the whole catalog."""
    file = Setting(files, path)
    name, offered = once(file, _read_offers, lambda: _read_offers(file))
    return Catalog(file, name, root, offered)


def _read_offers(file: Setting) -> tuple[str, _Offers]:
    fields = checked(file, read_strictly(file), _CATALOG)
    offered: _Offers = {}
    for number, value in enumerate(fields["plugins"]):
        entry = checked(file.at("plugins", number), value, _ENTRY)
        offered.setdefault(str(entry["name"]), []).append((("plugins", number), entry))
    name = fields["name"]
    if not re.fullmatch(_SEGMENT, name):
        mended = "-".join(re.findall(_SEGMENT, name))
        raise wrong(file.at("name"), name, "ASCII letters, digits, - and _", mended)
    if name in RESERVED_NAMES:
        cause = f'Codex keeps the name "{name}", in {file}, for a marketplace of its own'
        raise file.at("name").rejection(cause, "give the marketplace another name")
    return name, offered


def first_usable(entries: list[Entry]) -> tuple[Entry, Source | None]:
    """Of the entries of one name, the one that Codex takes. Raises why the first is skipped."""
    skipped = []
    for entry in entries:
        try:
            return entry, entry.source()
        except Rejected as rejected:
            if entry.is_relative_address:
                raise
            skipped.append(rejected)
    raise skipped[0]


def _interface(fields: dict[str, Any]) -> dict[str, Any]:
    """An entry's `interface`, filled in from its other fields."""
    interface = dict(table(fields.get("interface")))
    if isinstance(fields.get("displayName"), str):
        interface.setdefault("displayName", fields["displayName"])
    if isinstance(author := dig(fields, "author", "name"), str) and author.strip():
        interface.setdefault("developerName", author.strip())
    if isinstance(fields.get("homepage"), str) and "websiteURL" not in interface:
        interface.setdefault("websiteUrl", fields["homepage"])
    if category := fields.get("category", "").strip():
        interface["category"] = category
    return interface


def _meant_path(path: str) -> str:
    """A wrong path, as it was probably meant: from the marketplace's root."""
    return "/".join(step for step in re.split(r"[/\\]", path.strip()) if step.strip("."))


def _stays_inside(path: str) -> bool:
    steps = path.split("/")
    return steps[0] not in ("", ".") and ".." not in steps
