"""Read which folder semantic-release, Lerna, Changesets or pnpm publishes for a package."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from pytest_skills.artifacts import manifests
from pytest_skills.artifacts.folders import relative
from pytest_skills.artifacts.manifests import Manifest
from pytest_skills.artifacts.model import Package
from pytest_skills.artifacts.npm.packers import used_packer
from pytest_skills.base.paths import posix
from pytest_skills.base.problem import Location

_NPM_PLUGIN = "@semantic-release/npm"
_CODE = (".js", ".ts", ".cjs", ".mjs")
_ENDINGS = ("", ".json", ".yaml", ".yml", *_CODE)
# In the order in which semantic-release looks for them, after package.json.
_RELEASE_FILES = (
    *(f"{name}{ending}" for name in (".releaserc", ".config/releaserc") for ending in _ENDINGS),
    *(f"release.config{ending}" for ending in _CODE),
)


class PublishedFolder(NamedTuple):
    # From the package's folder.
    path: str
    publisher: str
    # The name of the setting that chooses the folder.
    setting: str
    at: Location


def published_folder(package: Package) -> PublishedFolder | None:
    """Return the folder that is published in place of the package's own, if we can pack it."""
    found = _semantic_release_folder(package) or lerna_folder(package)
    if found and found.publisher == "Lerna" and has_lerna_assets(package):
        return None
    found = found or _publish_config_folder(package)
    return found if found and found.path != "." else None


def release_tool(package: Package) -> str | None:
    """Return the name of the tool whose settings the repository has, if it has any."""
    if any(map(_release_settings, (package.folder, package.workspace))):
        return "semantic-release"
    signs = {".changeset/config.json": "Changesets", "lerna.json": "Lerna"}
    return next((signs[sign] for sign in signs if os.path.isfile(package.workspace / sign)), None)


def folder_in_code(package: Package) -> Location | None:
    """Return where settings that are a program give semantic-release a `pkgRoot`."""
    settings = _release_settings(package.folder)
    if not settings or settings.path.suffix not in _CODE:
        return None
    line = settings.line_matching(r"""^(?![ \t]*(?://|\*)).*\bpkgRoot\b(?!["']?: *["']\./?["'])""")
    return Location(posix(settings.path), line) if line else None


def lerna_folder(package: Package) -> PublishedFolder | None:
    """Return the folder that Lerna's `directory` or `contents` names for the package."""
    lerna = manifests.read(package.workspace / "lerna.json")
    places = (
        (manifests.read(package.manifest), ("lerna", "command", "publish", "directory")),
        (lerna, ("command", "publish", "directory")),
        (lerna, ("command", "publish", "contents")),
        (lerna, ("contents",)),
    )
    for manifest, key in places if lerna.text else ():
        if folder := manifest.string(*key):
            folder = folder.replace("{workspaceRoot}", str(package.workspace))
            folder = folder.replace("{projectRoot}", relative(package.folder, package.workspace))
            path = _from_package(package, folder.replace("{projectName}", package.name))
            return PublishedFolder(path, "Lerna", key[-1], manifest.location(*key))
    return None


def has_lerna_assets(package: Package) -> bool:
    """Return whether Lerna itself copies files into the folder that it publishes."""
    key = ("command", "publish", "assets")
    own = manifests.read(package.manifest).get("lerna", *key)
    return bool(own or manifests.read(package.workspace / "lerna.json").get(*key))


def _publish_config_folder(package: Package) -> PublishedFolder | None:
    manifest, key = manifests.read(package.manifest), ("publishConfig", "directory")
    if not (folder := manifest.string(*key)):
        return None
    publisher = "pnpm" if used_packer(package).name == "pnpm" else release_tool(package)
    if publisher is None or publisher == "semantic-release":
        return None
    path = _from_package(package, folder)
    return PublishedFolder(path, publisher, ".".join(key), manifest.location(*key))


def _semantic_release_folder(package: Package) -> PublishedFolder | None:
    for base in dict.fromkeys([package.folder, package.workspace]):
        if not (settings := _release_settings(base)):
            continue
        options = (
            settings.table("release") if settings.path.name == "package.json" else settings.data
        )
        paths = [_from_package(package, base / root) for root in _package_roots(options)]
        own = [
            path
            for path in paths
            if (base == package.folder or not path.startswith(".."))
            and not _is_another_package(package, path)
        ]
        if not own or "." in own:
            return None
        at = Location(posix(settings.path), settings.line_matching(r"^[^#\n]*pkgRoot"))
        return PublishedFolder(own[0], "semantic-release", "pkgRoot", at)
    return None


def _release_settings(folder: Path) -> Manifest | None:
    if (manifest := manifests.read(folder / "package.json")).table("release"):
        return manifest
    for name in _RELEASE_FILES:
        if not (file := manifests.read(folder / name)).text:
            continue
        if file.path.suffix in ("", ".yml"):
            # JSON that is indented with tabs is not YAML to every parser.
            as_json, as_yaml = (
                manifests.parse(Path(each), file.text.encode()) for each in ("a.json", "a.yaml")
            )
            return Manifest(file.path, file.text, as_json.data or as_yaml.data)
        return file
    return None


def _package_roots(options: dict[str, Any]) -> Iterator[str]:
    """Yield the folder of each use of the npm plugin that publishes."""
    plugins = options.get("publish") or options.get("plugins", [_NPM_PLUGIN])
    for plugin in plugins if isinstance(plugins, list) else [plugins]:
        name, own = plugin, {}
        if isinstance(plugin, dict):
            name, own = plugin.get("path"), plugin
        elif isinstance(plugin, list) and plugin:
            name, own = plugin[0], plugin[-1] if isinstance(plugin[-1], dict) else {}
        merged = options | own
        if name == _NPM_PLUGIN and merged.get("npmPublish") not in (False, "false"):
            root = merged.get("pkgRoot")
            yield root if isinstance(root, str) else "."


def _is_another_package(package: Package, path: str) -> bool:
    name = manifests.read(package.folder / path / "package.json").string("name")
    return name not in ("", package.name)


def _from_package(package: Package, folder: str | Path) -> str:
    return relative(Path(os.path.normpath(package.folder / folder)), package.folder)
