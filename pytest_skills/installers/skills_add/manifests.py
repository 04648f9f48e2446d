"""The folders that Claude's manifests add to the search of `skills add`.

It checks no shapes. A value that its code trips over ends the reading of that file, and what
was gathered by then stays.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pytest_skills.base.paths import join, parent, within
from pytest_skills.discovery.install import Install
from pytest_skills.discovery.settings import dig, items, json_object, table

CATALOG = ".claude-plugin/marketplace.json"
MANIFEST = ".claude-plugin/plugin.json"


class _WrongShape(Exception):
    pass


def plugin_folders(install: Install) -> Iterator[str]:
    top = install.start
    with suppress(_WrongShape):
        yield from _of_catalog(top, json_object(install, f"{top}/{CATALOG}"))
    with suppress(_WrongShape):
        yield from _of_plugin(top, top, json_object(install, f"{top}/{MANIFEST}").get("skills"))


def _of_catalog(top: str, catalog: dict[str, Any]) -> Iterator[str]:
    root = table(catalog.get("metadata")).get("pluginRoot", "./")
    if not _is_local(root):
        return
    entries = catalog.get("plugins")
    # JavaScript walks a string by its letters, each of which is an entry with no source.
    for entry in entries if isinstance(entries, str) else items(entries):
        if entry is None:
            raise _WrongShape
        source = table(entry).get("source", "./")
        if isinstance(source, str) and _is_local(source):
            yield from _of_plugin(top, join(join(top, root), source), dig(entry, "skills"))


def _of_plugin(top: str, plugin: str, skills: Any) -> Iterator[str]:
    if within(plugin, top):
        above = (parent(join(plugin, path)) for path in items(skills) if _is_local(path))
        yield from (folder for folder in above if within(folder, top))
        yield f"{plugin}/skills"


def _is_local(path: Any) -> bool:
    if not isinstance(path, str):
        raise _WrongShape
    return path.startswith("./")
