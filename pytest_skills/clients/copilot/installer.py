"""`copilot plugin install`, from a marketplace or directly."""

from typing import Any

from pytest_skills.base import git, limits
from pytest_skills.base.errors import unknown
from pytest_skills.base.paths import basename, join
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.clients.copilot.catalog import (
    BUILT_IN_MARKETPLACES,
    Catalog,
    Entry,
    read_catalog,
)
from pytest_skills.clients.copilot.manifest import component_folders, path_setting, read_manifest
from pytest_skills.clients.copilot.shapes import slug
from pytest_skills.discovery.file_tree import Folder, Symlink
from pytest_skills.discovery.install import Install
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.plugins import INSTALLED_AT
from pytest_skills.discovery.settings import items, json_object, strings, table

# It stands for the address in the user's command.
_SOURCE = {"source": "github", "repo": "owner/repository"}


def run(install: Install) -> None:
    if not install.disk.is_folder(install.start):
        _unmet(install, f'the repository has no folder "{install.request.path}"')
    elif install.request.is_direct:
        _install_directly(install)
    else:
        _install_from_catalog(install)


def _install_directly(install: Install) -> None:
    folder, path = install.start, install.request.path
    manifest = read_manifest(install, folder, strictly=True)
    if manifest.content is None:
        cause = f"a direct install needs a manifest, and {manifest.file} gives none"
        raise manifest.file.rejection(cause, f'write {{"name": "{basename(path) or "kit"}"}}')
    _check_skills(install, manifest.file.at("skills"), manifest.declared("skills"), folder)
    given = manifest.fields.get("name")
    name = (isinstance(given, str) and slug(given)) or basename(folder)
    # Copilot names the folder after the address that the user types.
    record = _put(install, folder, name, "", f"_direct/{basename(folder)}")
    _record(install, [{**record, "source": _SOURCE | ({"path": path} if path else {})}], {})
    cause = f"only the plugin in {install.show(folder)} is installed"
    install.leave_out(install.clone, Problem("outside-search-path", cause, "move it in there"))


def _install_from_catalog(install: Install) -> None:
    catalog = _sound_catalog(install)
    wanted, records = _wanted(install, catalog), []
    for entry in catalog.entries(wanted):
        if entry.folder is None:
            install.elsewhere.add(entry.name)
            continue
        try:
            records.append(_install_entry(install, catalog, entry, entry.folder))
        except Rejected as rejected:
            install.refuse(rejected.problem, entry.name)
            if catalog.holds(entry):
                folder = install.disk.resolve(entry.folder)
                install.leave_out(folder, rejected.problem, replace=True)
    install.explain_later(lambda: _leave_out_others(install, catalog, wanted))
    cause = f"it is in no plugin that is installed from {catalog.file}"
    fix = 'add an entry for its plugin to "plugins"'
    unlisted = catalog.file.at("plugins").problem("outside-search-path", cause, fix)
    install.leave_out(install.clone, unlisted)
    _record(install, records, {catalog.name: {"source": _SOURCE}})


def _leave_out_others(install: Install, catalog: Catalog, wanted: set[str]) -> None:
    for entry in catalog.entries():
        if entry.folder and entry.name not in wanted and catalog.holds(entry):
            cause = f'the command does not install the plugin "{entry.name}"'
            problem = Problem("not-installed", cause, f"install {entry.name}@{catalog.name}")
            install.leave_out(install.disk.resolve(entry.folder), problem)


def _wanted(install: Install, catalog: Catalog) -> set[str]:
    request, offered = install.request, catalog.numbers
    if request.marketplace not in (None, catalog.name):
        install.wrong_marketplace(catalog.file, catalog.name)
        return set()
    for name in request.plugins:
        if name not in offered:
            advice = unknown("plugin", name, offered).partition("; ")[2]
            cause = f'{catalog.file} offers no plugin "{name}"'
            _unmet(install, f"{cause}; {advice}" if offered else cause)
    return set(request.plugins or offered)


def _sound_catalog(install: Install) -> Catalog:
    catalog = read_catalog(install, install.start)
    if catalog is None:
        usual = install.show(f"{install.start}/.github/plugin/marketplace.json")
        cause = "the repository has no catalog that Copilot reads"
        raise Rejected("not-installed", cause, f"add {usual}, with an entry for the plugin")
    catalog.check()
    # GitHub's own are there from the start, and nobody has to add them.
    is_built_in = catalog.name in BUILT_IN_MARKETPLACES
    if is_built_in and not git.is_on_github_under(install.commit.top, "github"):
        cause = f'"{catalog.name}" in {catalog.file} is the name of a marketplace of Copilot\'s own'
        raise catalog.file.at("name").rejection(cause, "give the marketplace another name")
    return catalog


def _install_entry(install: Install, catalog: Catalog, entry: Entry, folder: str) -> dict[str, Any]:
    if not (catalog.holds(entry) and install.disk.is_folder(folder)):
        raise _wrong_source(install, catalog, entry, folder)
    # The entry's list is only counted. The manifest's decides what loads.
    _check_skills(install, entry.setting.at("skills"), entry.fields.get("skills"), folder)
    return _put(install, folder, entry.name, catalog.name, f"{catalog.name}/{entry.name}")


def _wrong_source(install: Install, catalog: Catalog, entry: Entry, folder: str) -> Rejected:
    what = "is no folder" if catalog.holds(entry) else "leads out of the marketplace"
    cause = f'the source "{entry.fields["source"]}" in {catalog.file} {what}'
    if catalog.plugin_root != catalog.folder:
        cause += ', taken from "metadata.pluginRoot"'
    root, names = catalog.plugin_root, (basename(folder), entry.name)
    guesses = (f"./{above}{name}" for name in names for above in ("", "plugins/"))
    meant = next((each for each in guesses if install.disk.is_folder(join(root, each))), None)
    fix = f'set it to "{meant}"' if meant else "set it to the plugin's folder"
    return entry.setting.at("source").rejection(cause, fix, value=meant)


def _check_skills(install: Install, setting: Setting, declared: Any, folder: str) -> None:
    """The installer counts the skills, and fails on a file where it expects a folder."""
    for path in filter(install.disk.is_file, component_folders(setting, declared, folder)):
        cause = f"{install.show(path)} is a file, where Copilot needs a folder of skills"
        listed = strings(declared.get("paths") if isinstance(declared, dict) else declared)
        given = next((each for each in listed if join(folder, each) == path), None)
        if given is None:
            raise Rejected("not-installed", cause, "make it a folder, or rename it", file=path)
        above = given.rstrip("/").rpartition("/")[0] or "."
        fix = f'write "{above}" for "{given}"'
        raise path_setting(setting, declared, given).rejection(cause, fix, value=above)


def _put(install: Install, folder: str, name: str, marketplace: str, place: str) -> dict[str, Any]:
    target = f"{_home(install)}/installed-plugins/{place}"
    install.put(target, _without_links(install, install.disk.resolve(folder), {}, {}))
    record = {"name": name, "marketplace": marketplace, "installed_at": INSTALLED_AT}
    return {**record, "enabled": True, "cache_path": target}


def _without_links(
    install: Install, path: str, entered: dict[str, str | None], done: dict[str, Folder]
) -> Folder:
    """Every link becomes what it leads to, and one that cannot fails the whole install.

    `entered` holds the folders being copied, each with the last link that was taken to it.
    """
    disk, folder = install.disk, install.disk.follow(path)
    assert isinstance(folder, Folder)
    entered.setdefault(path, None)
    children = dict(folder.children)
    for name, child in folder.children.items():
        inner = f"{path}/{name}"
        link = inner if isinstance(child, Symlink) else entered[path]
        target = disk.follow(inner) if isinstance(child, Symlink) else child
        if target is None:
            raise _bad_link(install, inner, "leads to nothing in a clone")
        if isinstance(target, Folder):
            real = disk.resolve(inner)
            if real in entered or len(entered) > 2 * limits.FOLDER_DEPTH:
                raise _bad_link(install, link or inner, "leads back to a folder above it")
            target = done.get(real) or _without_links(install, real, {**entered, real: link}, done)
        children[name] = target
    is_same = all(children[name] is child for name, child in folder.children.items())
    done[path] = folder if is_same else Folder(children, folder.origin)
    return done[path]


def _bad_link(install: Install, link: str, what: str) -> Rejected:
    cause = f"the link {install.show(link)} {what}, so Copilot fails to copy the plugin"
    fix = "remove the link, or replace it with the real files"
    return Rejected("broken-link", cause, fix, file=link)


def _record(install: Install, records: list[dict[str, Any]], marketplaces: dict[str, Any]) -> None:
    state_file, settings_file = f"{_home(install)}/config.json", f"{_home(install)}/settings.json"
    state = json_object(install, state_file, comments=True)
    settings = json_object(install, settings_file, comments=True, bom=True)
    earlier = map(table, items(state.get("installedPlugins")))
    installed = {f"{r.get('name')}@{r.get('marketplace')}": r for r in (*earlier, *records)}
    switches = {key: r.get("enabled") for key, r in installed.items() if r.get("marketplace")}
    switches |= table(settings.get("enabledPlugins"))
    switches |= {f"{r['name']}@{r['marketplace']}": True for r in records if r["marketplace"]}
    if marketplaces:
        known = table(settings.get("extraKnownMarketplaces"))
        settings["extraKnownMarketplaces"] = known | marketplaces
    if records:
        settings["enabledPlugins"] = switches
        install.write(state_file, {**state, "installedPlugins": list(installed.values())})
    install.write(settings_file, settings)


def _unmet(install: Install, cause: str) -> None:
    install.unmet.append(Problem("not-installed", cause, "correct the command"))


def _home(install: Install) -> str:
    return install.place.from_env("COPILOT_HOME", f"{install.place.home}/.copilot")
