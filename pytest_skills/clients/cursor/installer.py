"""Copying plugins to ~/.cursor/plugins/local, the one way to install that needs no account."""

from pytest_skills.base.errors import unknown
from pytest_skills.base.paths import basename, within
from pytest_skills.base.problem import Location, Problem
from pytest_skills.clients.cursor.catalog import UNCERTAIN, Catalog, read_catalog
from pytest_skills.clients.cursor.manifest import NAME, read_manifests
from pytest_skills.clients.cursor.plugins import LOCAL_PLUGINS, unsafe_paths
from pytest_skills.discovery.file_tree import Folder, Symlink, walk
from pytest_skills.discovery.install import Install, InstallRequest
from pytest_skills.discovery.origins import Files


def chosen(files: Files, top: str, request: InstallRequest) -> dict[str, str]:
    """Return the folder of each plugin that is copied from the checkout `top`, by its name."""
    start = f"{top}/{request.path}".rstrip("/")
    if not files.disk.is_folder(start):
        return {}
    if catalog := _catalog(files, start, request):
        wanted = catalog.entries(request.plugins)
        found = {entry.name: entry.folder for entry in wanted if entry.folder}
    else:
        names = (manifest.fields.get("name") for manifest in read_manifests(files, start))
        name = next(filter(NAME.accepts, names), basename(request.path).lstrip(".") or "plugin")
        found = {str(name): files.disk.resolve(start)}
    return {name: folder for name, folder in found.items() if within(folder, top)}


def run(install: Install) -> None:
    if not install.disk.is_folder(install.start):
        cause = f'the repository has no folder "{install.request.path}"'
        install.unmet.append(Problem("not-installed", cause, "correct the path"))
        return
    for name, folder in chosen(install, install.clone, install.request).items():
        _copy(install, name, folder)
    if catalog := _catalog(install, install.start, install.request):
        _note_the_rest(install, catalog)
    cause = "it is outside the folder of the plugin, which is all that is installed"
    install.leave_out(install.clone, Problem("outside-search-path", cause, "move it in there"))


def _catalog(files: Files, folder: str, request: InstallRequest) -> Catalog | None:
    return None if request.is_direct else read_catalog(files, folder)


def _copy(install: Install, name: str, folder: str) -> None:
    """Copy the plugin with its links as they are, and record what it then cannot reach."""
    disk = install.disk
    tree = disk.follow(folder)
    assert isinstance(tree, Folder)
    for path, node in walk(tree, folder):
        is_link = isinstance(node, Symlink) and disk.exists(path)
        if is_link and not within(disk.resolve(path), folder):
            install.leave_out(path, _leads_out(install, path))
    for manifest in read_manifests(install, folder):
        for place, problem in unsafe_paths(manifest, folder):
            if within(place, install.clone) and not within(place, folder):
                install.leave_out(place, problem)
    install.put(f"{install.place.home}/{LOCAL_PLUGINS}/{name}", tree)


def _leads_out(install: Install, link: str) -> Problem:
    cause = (
        f"the link {install.show(link)} leads out of the plugin, so a copy of the plugin lacks it"
    )
    fix = "replace the link with the real files"
    return Problem("link-not-followed", cause, fix, UNCERTAIN, Location(link))


def _note_the_rest(install: Install, catalog: Catalog) -> None:
    """Record what the catalog does not bring, and why."""
    if catalog.flaw:
        install.refuse(catalog.flaw)
        return
    asked = install.request.plugins
    for name in (name for name in asked if not catalog.entries([name])):
        names = [entry.name for entry in catalog.entries()]
        install.unmet.append(Problem("not-installed", unknown("plugin", name, names), "correct it"))
    for entry in catalog.entries(asked):
        if entry.is_remote:
            install.elsewhere.add(entry.name)
        elif entry.folder is None:
            install.refuse(entry.refusal, entry.name)
