"""`codex plugin marketplace add`, then `codex plugin add` for each plugin."""

import json
import re
from collections import Counter
from typing import Any

from pytest_skills.base.paths import basename
from pytest_skills.base.problem import Location, Problem, Rejected
from pytest_skills.clients.codex.catalog import (
    OWN_CATALOGS,
    Catalog,
    Entry,
    Source,
    find_catalog,
    first_usable,
    read_catalog,
)
from pytest_skills.clients.codex.commands import COMMAND_SKILLS, command_skills
from pytest_skills.clients.codex.manifest import (
    OWN_MANIFEST,
    PORTABLE_MANIFEST,
    PORTABLE_SCHEMA,
    Manifest,
    find_manifest,
    read_manifest,
    why_no_manifest,
)
from pytest_skills.clients.codex.shapes import wrong
from pytest_skills.clients.shapes import named
from pytest_skills.discovery.copying import copy_of, dropped_link
from pytest_skills.discovery.file_tree import File, Folder, Node, Symlink
from pytest_skills.discovery.install import Install
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.plugins import STAGED_MARKETPLACE
from pytest_skills.discovery.settings import dig, json_object, merged, read_toml

_VERSION = re.compile(r"(?!\.\.?$)[A-Za-z0-9._+-]+")


def run(install: Install) -> None:
    home = install.place.from_env("CODEX_HOME", f"{install.place.home}/.codex")
    config = f"{home}/config.toml"
    before = read_toml(install, config)
    catalog = _own_entry(install) if install.request.is_direct else _catalog(install, before)
    store = _Store(install, f"{home}/plugins/cache/{catalog.name}", catalog)
    added = [name for name, entries in _wanted(install, catalog).items() if store.add(entries)]
    store.explain_refusals()
    cause = "it lies outside the plugin's folder, and Codex copies only that folder"
    fix = "move it into the plugin's folder"
    install.leave_out(install.clone, Problem("outside-search-path", cause, fix))
    tables: dict[str, dict[str, dict[str, Any]]] = {
        "marketplaces": {catalog.name: {"source_type": "git", "source": install.commit.top}},
        "plugins": {f"{name}@{catalog.name}": {"enabled": True} for name in added},
    }
    install.write(config, _toml(before, tables))


def _catalog(install: Install, config: dict[str, Any]) -> Catalog:
    path = find_catalog(install, install.start)
    if path is None:
        file = install.show(f"{install.start}/{OWN_CATALOGS[0]}")
        cause = f"there is no {file}, nor another catalog that Codex reads"
        rejected = Rejected("not-installed", cause, f"add {file}, with an entry for each plugin")
        install.unmet.append(rejected.problem)
        raise rejected
    catalog = read_catalog(install, install.start, path)
    if dig(config, "marketplaces", catalog.name, "source") not in (None, install.commit.top):
        cause = f'Codex has a marketplace called "{catalog.name}" already, from another source'
        raise catalog.at.at("name").rejection(cause, "give it another name", code="not-installed")
    return catalog


def _own_entry(install: Install) -> Catalog:
    """The catalog that someone else would write for the plugin."""
    path = find_manifest(install, install.start)
    name = json_object(install, path).get("name") if path else None
    if not isinstance(name, str) or not name.strip():
        name = basename(install.source_of(install.start) or install.start)
    at = Setting(install, path or f"{install.start}/{OWN_MANIFEST}")
    entry = {"name": name, "source": {"source": "url", "url": "./"}}
    return Catalog(at, STAGED_MARKETPLACE, install.start, {name: [((), entry)]})


def _wanted(install: Install, catalog: Catalog) -> dict[str, list[Entry]]:
    request, offered = install.request, catalog.offered
    if request.is_direct:
        return {name: catalog.entries(name) for name in offered}
    if request.marketplace not in (None, catalog.name):
        install.refuse(install.wrong_marketplace(catalog.at, catalog.name))
        return {}
    for name in request.plugins:
        if name not in offered:
            from difflib import get_close_matches

            hint = "".join(f'; did you mean "{n}"?' for n in get_close_matches(name, offered, 1))
            cause = f'{catalog.at} offers no plugin "{name}"{hint}'
            fix = f"name a plugin that {catalog.at} lists, or add an entry for this one"
            install.unmet.append(Problem("not-installed", cause, fix))
    return {name: catalog.entries(name) for name in request.plugins or offered if name in offered}


class _Store:
    """One marketplace's part of the cache of plugins."""

    def __init__(self, install: Install, folder: str, catalog: Catalog) -> None:
        self._install = install
        self._folder = folder
        self._catalog = catalog
        self._copies: dict[str, Folder] = {}
        # By plugin: the folder that it is, or seems meant to be.
        self._sources: dict[str, str | None] = {}

    def add(self, entries: list[Entry]) -> bool:
        """Install the plugin that these entries name, or record why not."""
        install, name = self._install, entries[0].name
        self._sources[name] = entries[0].meant_folder()
        try:
            entry, source = first_usable(entries)
            if source is None:
                install.elsewhere.add(name)
                cause = f'{entry.at} fetches the plugin "{name}" from elsewhere'
                fix = 'give it the source {"source": "local", "path": "./FOLDER"}'
                raise entry.at.at("source").rejection(cause, fix, code="not-installed")
            self._sources[name] = source.folder
            entry.check_offered()
            self._copy(entry, source)
        except Rejected as rejected:
            install.refuse(rejected.problem, name)
        return name not in install.refusals

    def explain_refusals(self) -> None:
        """A refusal accounts for a folder's files, unless another plugin has that folder too."""
        install, users = self._install, Counter(self._sources.values())
        for name, folder in self._sources.items():
            refusal = install.refusals.get(name)
            if refusal and len(self._sources) == 1:
                install.refuse(refusal)
            if refusal and folder and users[folder] == 1:
                install.leave_out(folder, refusal)

    def _copy(self, entry: Entry, source: Source) -> None:
        install = self._install
        if not install.disk.is_folder(source.folder):
            cause = f"{named(entry.path_at)} leads to {install.show(source.folder)}"
            fix = "give the path of the plugin's folder, from the marketplace's root"
            raise entry.path_at.rejection(f"{cause}, which is no folder of the repository", fix)
        folder = install.disk.resolve(source.folder)
        path = find_manifest(install, folder)
        manifest = read_manifest(install, folder, path) if path else entry.as_manifest()
        if manifest is None:
            problem = why_no_manifest(install, folder) or _needs_manifest(install, entry, folder)
            install.refuse(problem, entry.name)
            return
        self._check_name(entry, source, manifest)
        target = f"{self._folder}/{entry.name}/{_version(manifest)}"
        if folder not in self._copies:
            self._copies[folder] = copy_of(install, folder, self._without_links)
        install.put(f"{self._folder}/{entry.name}", None)
        install.put(target, self._copies[folder])
        if path is None:
            text = json.dumps(manifest.fields, indent=2, ensure_ascii=False)
            install.put(f"{target}/{OWN_MANIFEST}", File(content=text.encode(errors="replace")))
        if not manifest.is_portable:
            made = command_skills(install.disk, target, manifest.fields)
            if made or install.disk.exists(f"{target}/{COMMAND_SKILLS}"):
                install.put(f"{target}/{COMMAND_SKILLS}", made)

    def _without_links(self, path: str, node: Node) -> Node | Problem:
        return dropped_link(self._install, path) if isinstance(node, Symlink) else node

    def _check_name(self, entry: Entry, source: Source, manifest: Manifest) -> None:
        """A manifest without a name has its folder's, and a clone is named for its marketplace."""
        name = manifest.name
        if name is None and source.folder != self._install.clone:
            name = basename(source.folder)
        elif name is None and not source.is_cloned:
            name = self._catalog.name
        if name != entry.name:
            calls = f'calls the plugin "{name}"' if manifest.name else "gives the plugin no name"
            cause = f'{manifest.at} {calls}, and Codex wants its entry\'s, "{entry.name}"'
            fix = f'set "name" to "{entry.name}"'
            raise manifest.at.at("name").rejection(cause, fix, value=entry.name)


def _needs_manifest(install: Install, entry: Entry, folder: str) -> Problem:
    cause = f'the plugin "{entry.name}" has no manifest that Codex reads'
    fix = f'add {install.show(f"{folder}/{OWN_MANIFEST}")}, with {{"name": "{entry.name}"}}'
    at = entry.at.locate() if install.disk.is_file(entry.at.file) else Location()
    if install.disk.is_file(root := f"{folder}/{PORTABLE_MANIFEST}"):
        cause += f', since {install.show(root)} lacks "$schema": "{PORTABLE_SCHEMA}"'
    return Problem("bad-config", cause, fix, at=at)


def _version(manifest: Manifest) -> str:
    """The name of the installed plugin's folder."""
    given: str | None = manifest.fields.get("version")
    version = (given or "").strip()
    if _VERSION.fullmatch(version):
        return version
    if manifest.is_portable:
        from hashlib import sha256

        digest = sha256(version.encode(errors="replace")).hexdigest()
        return f"agent-plugins-{digest[:24]}" if version else "1.0.0"
    if given is None:
        return "local"
    raise wrong(
        manifest.at.at("version"), given, "a version made of ASCII letters, digits and .+_-"
    )


def _toml(before: dict[str, Any], tables: dict[str, dict[str, dict[str, Any]]]) -> str:
    if before:
        import tomli_w

        return tomli_w.dumps(merged(before, tables))
    # Importing the library would take longer than the whole install.
    return "".join(
        f'[{section}."{name}"]\n'
        + "".join(f"{key} = {json.dumps(v, ensure_ascii=False)}\n" for key, v in values.items())
        for section, each in tables.items()
        for name, values in each.items()
    )
