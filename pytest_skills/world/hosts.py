"""Pretend servers for `skills.urls`, and the cache that OpenCode and CoDev keep of them."""

import json
import shutil
from pathlib import Path, PurePosixPath
from typing import Any

from pytest_skills.discovery.settings import dig, is_strings, items
from pytest_skills.discovery.skill import SKILL_FILE
from pytest_skills.world.tree import DEFAULT_BODY, skill_text

INDEX = "index.json"
VERSION_FILE = ".opencode-version"


class Host:
    """`files` maps each path below the URL to its text; edit it to serve anything."""

    def __init__(self) -> None:
        self.files: dict[str, str] = {INDEX: '{"skills": []}'}
        self.reachable = True

    def publish(
        self, name: str, *, version: str | None = None, body: str = DEFAULT_BODY, **frontmatter: Any
    ) -> None:
        """Serve a skill, and list it with every file served below its name."""
        fields = {"name": name, "description": f"Hosted skill {name}", **frontmatter}
        self.files[f"{name}/{SKILL_FILE}"] = skill_text(fields, body)
        files = [path.partition("/")[2] for path in self.files if path.startswith(f"{name}/")]
        entry = {"name": name, "files": files, **({"version": version} if version else {})}
        self._list([*self._others(name), entry])

    def delist(self, name: str) -> None:
        self._list(self._others(name))

    def _others(self, name: str) -> list[Any]:
        return [entry for entry in _entries(self) if entry["name"] != name]

    def _list(self, entries: list[Any]) -> None:
        self.files[INDEX] = json.dumps({"skills": entries})


class Hosts:
    def __init__(self) -> None:
        self.declared: dict[str, Host] = {}

    def at(self, url: str) -> Host:
        return self.declared.setdefault(url.rstrip("/"), Host())

    def download(self, url: str, cache: str) -> list[str]:
        """An unreachable host gives nothing, even if its skills are cached."""
        host = self.declared.get(url.rstrip("/"))
        if host is None or not host.reachable:
            return []
        usable = [entry for entry in _entries(host) if SKILL_FILE in entry["files"]]
        return [_fetch(host, entry, Path(cache, entry["name"])) for entry in usable]


def _entries(host: Host) -> list[Any]:
    """What its index lists. One malformed entry spoils the whole index."""
    try:
        entries = items(dig(json.loads(host.files.get(INDEX, "")), "skills"))
    except ValueError:
        return []
    return entries if all(map(_is_well_formed, entries)) else []


def _is_well_formed(entry: Any) -> bool:
    name, files = dig(entry, "name"), dig(entry, "files")
    if not (is_strings(files) and is_strings([name, entry.get("version", "")])):
        return False
    paths = [PurePosixPath(path.replace("\\", "/").replace(":", "/../")) for path in [name, *files]]
    return all(path.parts and not path.is_absolute() and ".." not in path.parts for path in paths)


def _fetch(host: Host, entry: dict[str, Any], folder: Path) -> str:
    served = {file: host.files.get(f"{entry['name']}/{file}") for file in entry["files"]}
    version, marker = entry.get("version"), folder / VERSION_FILE
    if version is not None and not (marker.is_file() and marker.read_text("utf-8") == version):
        if None in served.values():
            return folder.as_posix()
        shutil.rmtree(folder, ignore_errors=True)
        served[VERSION_FILE] = version
    for file, text in served.items():
        if text is not None and not (folder / file).exists():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_bytes(text.encode())
    return folder.as_posix()
