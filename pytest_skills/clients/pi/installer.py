"""`pi install`, which fetches a package whole and lists it in the settings.

It then runs `npm install` in a clone. The dependencies and scripts of that are not simulated.
"""

import json
import re

from pytest_skills.base.paths import basename
from pytest_skills.clients.pi.settings import home_of
from pytest_skills.discovery.file_tree import Folder
from pytest_skills.discovery.install import Install
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.settings import items, table

LOCAL = "--local"
# pi keeps a clone under its host and owner, which change nothing that it loads.
_OWNER = "127.0.0.1/owner"


def address_of(folder: str) -> str:
    """Return the git address that stands for the package in `folder`."""
    name = re.sub(r"[^A-Za-z0-9_-]", "-", basename(folder))
    return f"https://{_OWNER}/{name}.git"


def run(install: Install) -> None:
    place, disk = install.place, install.disk
    package = disk.follow(install.start)
    if not isinstance(package, Folder):
        return
    _require_json(install, f"{install.start}/package.json")
    scope = f"{place.project}/.pi" if LOCAL in install.request.flags else home_of(place)
    address = address_of(f"{install.commit.top}/{install.request.path}".rstrip("/"))
    install.put(f"{scope}/git/{_OWNER}/{basename(address).removesuffix('.git')}", package)
    try:
        settings = dict(table(_parsed(install, f"{scope}/settings.json")))
    except (ValueError, RecursionError):
        return
    listed = items(settings.get("packages"))
    if address not in listed:
        install.write(f"{scope}/settings.json", {**settings, "packages": [*listed, address]})


def _parsed(install: Install, file: str) -> object:
    text = install.disk.text(file)
    return None if text is None else json.loads(text.removeprefix("\ufeff"))


def _require_json(install: Install, file: str) -> None:
    try:
        _parsed(install, file)
    except (ValueError, RecursionError) as error:
        at = Setting(install, file, line=getattr(error, "lineno", None))
        cause = f"{at} is not valid JSON, so the `npm install` that pi runs fails"
        raise at.rejection(cause, "correct the JSON") from error
