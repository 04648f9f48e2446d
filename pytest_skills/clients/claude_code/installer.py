"""`claude plugin marketplace add`, then `claude plugin install` for each plugin."""

import re
from collections import Counter
from functools import partial
from typing import Any

from pytest_skills.base import limits
from pytest_skills.base.paths import basename, parent, within
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.claude_code.catalog import (
    CATALOG,
    EntriesByName,
    Entry,
    check_catalog,
    entries_called,
    entries_in,
)
from pytest_skills.clients.claude_code.components import ID
from pytest_skills.clients.claude_code.copying import Copier, cloned
from pytest_skills.clients.claude_code.load_errors import load_errors
from pytest_skills.clients.claude_code.manifest import Plugin, dependencies, read_for_install
from pytest_skills.clients.claude_code.reserved import check_name
from pytest_skills.discovery.catalogs import once
from pytest_skills.discovery.install import Install
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.plugins import INSTALLED_AT, STAGED_MARKETPLACE
from pytest_skills.discovery.settings import json_object, merged, read_json

# A plugin with no version gets the commit's hash for one, which is not known before the commit.
_UNVERSIONED = "COMMIT"


def run(install: Install) -> None:
    cause = "it lies outside the plugin's folder, and Claude Code copies only that folder"
    fix = "move it into the plugin's folder, or link to it from there"
    install.leave_out(install.clone, Problem("outside-search-path", cause, fix))
    if install.request.is_direct:
        _install_directly(install)
    else:
        _install_from_catalog(install)


def _install_directly(install: Install) -> None:
    """As from someone else's catalog, with a bare entry."""
    if not install.disk.is_folder(install.start):
        cause = f'the repository has no folder "{install.request.path}"'
        raise _unmet(install, cause, "correct the path in the install command")
    if install.request.path:
        # It checks out that folder alone, without submodules.
        install.fetching = install.fetching._replace(submodules=False)
        install.disk.put(install.clone, install.commit.tree(install.fetching))
    _, manifest = read_for_install(install, install.start)
    name = manifest.get("name", "")
    if not re.fullmatch(ID, name):
        source = basename(install.source_of(install.start) or "")
        name = source if re.fullmatch(ID, source) else "plugin"
    (name, *_) = install.request.plugins or [name]
    entry = {"name": name, "source": {"source": "url", "url": install.commit.top}}
    store = _Store(install, STAGED_MARKETPLACE)
    install.write(store.catalog, {"name": store.name, "owner": {"name": "-"}, "plugins": [entry]})
    target = store.record(name, manifest, {})
    install.put(target, cloned(install, install.start))
    (staged,) = entries_in(install, parent(parent(store.catalog)), {"plugins": [entry]})
    _report_errors(install, name, Plugin(target, staged))
    store.save()


def _install_from_catalog(install: Install) -> None:
    file = Setting(install, f"{install.start}/{CATALOG}")
    if not install.disk.is_file(file.file):
        raise _unmet(install, f"there is no {file}", f"add {file}, with an entry for each plugin")
    content = read_json(install, file.file, bom=True)
    check_catalog(file, content, install.commit.top)
    name = content["name"]
    check_name(file.at("name"), name, install.commit.top)
    store = _Store(install, name)
    install.put(store.catalog, install.disk.follow(file.file))
    market = _Marketplace(install, store, content)
    if install.request.marketplace not in (None, name):
        store.save()
        install.refuse(install.wrong_marketplace(file, name, market.entries))
        return
    wanted = install.request.plugins
    if not wanted:
        wanted = market.local_names()
        install.elsewhere.update({*market.entries} - {*wanted})
    for plugin in wanted:
        if plugin in market.entries:
            market.add(plugin)
        else:
            from difflib import get_close_matches

            near = get_close_matches(plugin, market.entries, 1)
            cause = f'{file} offers no plugin "{plugin}"'
            cause += f'; did you mean "{near[0]}"?' if near else ""
            _unmet(install, cause, f"name a plugin that {file} lists, or add an entry for this one")
    if install.request.wants_causes:
        market.explain_refusals()
    store.save()


def _report_errors(install: Install, name: str, plugin: Plugin) -> None:
    for problem in load_errors(install, plugin) if install.request.wants_causes else ():
        install.report_error(problem, name)


def _unmet(install: Install, cause: str, fix: str) -> Rejected:
    rejected = Rejected("not-installed", cause, fix)
    install.unmet.append(rejected.problem)
    return rejected


def _from_elsewhere(at: Setting, dependency: str) -> Rejected:
    cause = f'the plugin needs "{dependency}", which comes from elsewhere'
    fix = "try the install with Claude Code itself"
    return at.at("dependencies").rejection(cause, fix, code="could-not-check")


def _too_deep() -> Rejected:
    cause = f"plugins depend on one another past the limit of {limits.DEPENDENCY_DEPTH} levels"
    return Rejected("could-not-check", cause, "shorten that chain")


def _is_sound(entry: Entry) -> bool:
    try:
        entry.check()
    except Rejected:
        return False
    return True


class _Store:
    """What Claude Code keeps of one marketplace. Of its clone, only the catalog is ever read."""

    def __init__(self, install: Install, name: str) -> None:
        self._install = install
        self._config = install.place.from_env("CLAUDE_CONFIG_DIR", f"{install.place.home}/.claude")
        self._clone = f"{self._config}/plugins/marketplaces/{name}"
        self._records: dict[str, Any] = {}
        self._enabled: dict[str, bool] = {}
        self.name = name
        self.catalog = f"{self._clone}/{CATALOG}"

    def record(self, plugin: str, manifest: dict[str, Any], entry: dict[str, Any]) -> str:
        """Gives the folder for the plugin's files."""
        version = manifest.get("version") or entry.get("version") or _UNVERSIONED
        steps = [self.name.replace(".", "-"), plugin.replace(".", "-")]
        steps.append(re.sub(r"^\.\.?$|[^A-Za-z0-9._-]", "-", version))
        folder = "/".join([f"{self._config}/plugins/cache", *steps])
        identity = f"{plugin}@{self.name}"
        self._records[identity] = [{"scope": "user", "installPath": folder, "version": version}]
        self._enabled[identity] = entry.get("defaultEnabled", manifest.get("defaultEnabled", True))
        return folder

    def enable(self, plugin: str) -> None:
        self._enabled[f"{plugin}@{self.name}"] = True

    def save(self) -> None:
        install = self._install
        source = {"source": "git", "url": install.commit.top}
        market = {"source": source, "installLocation": self._clone, "lastUpdated": INSTALLED_AT}
        files: dict[str, dict[str, Any]] = {
            "plugins/known_marketplaces.json": {self.name: market},
            "plugins/installed_plugins.json": {"version": 2, "plugins": self._records},
            "settings.json": {"enabledPlugins": self._enabled},
        }
        for name, added in files.items():
            file = f"{self._config}/{name}"
            install.write(file, merged(json_object(install, file, bom=True), added))


class _Marketplace:
    def __init__(self, install: Install, store: _Store, content: dict[str, Any]) -> None:
        self._install = install
        self._store = store
        self._allowed = content.get("allowCrossMarketplaceDependenciesOn", [])
        self._root = install.disk.resolve(install.start)
        self._copier = Copier(install, self._root)
        self._tried: set[str] = set()
        # The entries whose own dependencies were all found.
        self._resolved: set[str] = set()
        self._content = content
        self._file = Setting(install, f"{install.start}/{CATALOG}")
        self.entries = EntriesByName(install, install.start, content)

    def local_names(self) -> tuple[str, ...]:
        return tuple(name for name, entry in self.entries.items() if not entry.is_remote)

    def add(self, name: str, depth: int = 0) -> bool:
        """Install a plugin with those that it depends on, or record why not."""
        if name not in self._tried:
            self._tried.add(name)
            try:
                self._add(self.entries[name], depth)
            except Rejected as rejected:
                self._install.refuse(rejected.problem, name)
        return name not in self._install.refusals

    def explain_refusals(self) -> None:
        """Record what is wrong with the entries that were asked for or tried."""
        install, asked = self._install, self._install.request.plugins
        is_alone = len(self._content["plugins"]) == 1
        if asked and not is_alone:
            entries = entries_called(install, install.start, self._content, {*asked, *self._tried})
        else:
            entries = entries_in(install, install.start, self._content)
        for entry in entries:
            problem = self._problem(entry)
            is_asked = not asked or str(entry.name) in asked
            if problem and is_asked and not isinstance(entry.name, str):
                install.refuse(problem, str(entry.name))
            elif problem and problem.code == "shadowed" and entry.name in self._tried:
                install.report_error(problem, entry.name)
            if problem and is_alone:
                install.refuse(problem)
        install.explain_later(self._explain_folders)

    def _explain_folders(self) -> None:
        """A refusal accounts for a folder's files, unless another plugin has that folder too."""
        install = self._install
        entries = entries_in(install, install.start, self._content)
        users = Counter(entry.folder for entry in entries)
        for entry in entries:
            if entry.folder and users[entry.folder] == 1 and (problem := self._problem(entry)):
                install.leave_out(entry.folder, problem, replace=True)

    def _problem(self, entry: Entry) -> Problem | None:
        if not isinstance(entry.name, str):
            cause = f"an entry in {entry.setting} has no name, so Claude Code passes it over"
            return entry.setting.at("name").problem("bad-config", cause, 'give it a "name"')
        if self.entries[entry.name].setting.key != entry.setting.key:
            cause = f'an earlier entry in {entry.setting} is called "{entry.name}" too, and wins'
            return entry.setting.at("name").problem("shadowed", cause, "give it another name")
        if entry.name not in self._tried:
            cause = "the install command names other plugins"
            return Problem("not-installed", cause, f'install "{entry.name}" too')
        return self._install.refusals.get(entry.name)

    def _add(self, entry: Entry, depth: int) -> None:
        install = self._install
        if depth > limits.DEPENDENCY_DEPTH:
            raise _too_deep()
        entry.check()
        folder = self._folder(entry)
        self._check_dependencies(entry, (entry.name,))
        copy = self._copier.copy(folder)
        manifest_file, manifest = read_for_install(install, folder)
        target = self._store.record(entry.name, manifest, entry.fields)
        install.put(target, copy)
        is_on = entry.fields.get("defaultEnabled", manifest.get("defaultEnabled", True))
        for at, fields in ((entry.setting, entry.fields), (manifest_file, manifest)):
            for name, market in dependencies(fields):
                is_ours = market in ("", self._store.name) and name in self.entries
                if is_ours and self.entries[name].is_remote:
                    install.put(self._store.record(entry.name, manifest, entry.fields), None)
                    raise _from_elsewhere(at, name)
                if not install.request.wants_dependencies:
                    continue
                if is_ours and self.add(name, depth + 1) and is_on:
                    self._store.enable(name)
                if is_ours and install.refusals.get(name) == _too_deep().problem:
                    install.put(self._store.record(entry.name, manifest, entry.fields), None)
                    raise _too_deep()
        _report_errors(install, entry.name, Plugin(target, entry))

    def _folder(self, entry: Entry) -> str:
        install, at = self._install, entry.setting.at("source")
        if entry.folder is None:
            install.elsewhere.add(entry.name)
            cause = f'{at} fetches the plugin "{entry.name}" from elsewhere'
            raise at.rejection(cause, 'give it the source "./FOLDER"', code="not-installed")
        folder = install.disk.resolve(entry.folder)
        if install.disk.is_folder(folder) and within(folder, self._root):
            return folder
        cause = f'{at} gives the source "{entry.source}", which is no folder of the marketplace'
        meant = self._meant(entry)
        fix = (
            f'set it to "{meant}"'
            if meant
            else "give the plugin's folder, from the marketplace's root"
        )
        raise at.rejection(cause, fix, value=meant)

    def _meant(self, entry: Entry) -> str | None:
        """The one folder with skills that has the name of the entry, or of its source."""
        disk, names = self._install.disk, (entry.name, basename(str(entry.folder)))
        above = [self._root, *disk.subfolders(self._root)]
        folders = {f"{each}/{name}" for each in above for name in names}
        meant = [folder for folder in folders if disk.is_folder(f"{folder}/skills")]
        return f".{meant[0][len(self._root) :]}" if len(meant) == 1 else None

    def _check_dependencies(self, entry: Entry, chain: tuple[str, ...]) -> None:
        """Those of the entry must all be found. A manifest's are missed only at the start."""
        if len(chain) > limits.DEPENDENCY_DEPTH:
            raise _too_deep()
        for name, market in dependencies(entry.fields):
            is_ours = market in ("", self._store.name)
            if is_ours and name in self._resolved:
                continue
            if not is_ours and market in self._allowed:
                raise _from_elsewhere(entry.setting, name)
            if not is_ours:
                reason = f'is in "{market}", which "allowCrossMarketplaceDependenciesOn" lacks'
            elif name in chain:
                reason = "depends on it in turn"
            elif name not in self.entries:
                reason = "has no entry"
            else:
                needed = self.entries[name]
                if once(self._file, (_is_sound, name), partial(_is_sound, needed)):
                    self._check_dependencies(needed, (*chain, name))
                self._resolved.add(name)
                continue
            cause = f'"{entry.name}" in {entry.setting} depends on "{name}", which {reason}'
            raise entry.setting.at("dependencies").rejection(
                cause, "mend or remove that dependency"
            )
