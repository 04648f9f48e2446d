"""The steps that install a catalog's plugins, which the plugin systems share."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pytest_skills.base.paths import basename
from pytest_skills.discovery.install import InstallRequest
from pytest_skills.discovery.plugins import STAGED_MARKETPLACE
from pytest_skills.discovery.settings import dig, items, without_comments
from pytest_skills.real import written
from pytest_skills.real.installer import Job, Step

OTHER_CATALOG = STAGED_MARKETPLACE
_OTHER_ADDRESS = "https://127.0.0.1/o/catalog.git"
_TRAILING_COMMA = re.compile(r",(?=\s*[]}])")
_FETCHED = ("github", "git", "url", "git-subdir", "npm", "pip", "archive", "command")


def is_of_catalog(request: InstallRequest) -> bool:
    return not request.is_direct


def from_catalog(
    job: Job, catalogs: Sequence[str], install: str, *, relative_urls: bool = False
) -> list[Step]:
    """`catalogs` are the files that the program looks for, in its order.

    With `relative_urls`, a git address that starts with a dot is in the catalog's repository.
    """
    catalog = _first(job.checkout, catalogs)
    entries = [e for e in items(dig(catalog, "plugins")) if isinstance(dig(e, "name"), str)]
    offered = {entry["name"] for entry in entries}
    local = [
        entry["name"]
        for entry in entries
        if _is_local(entry) or (relative_urls and str(dig(entry, "source", "url")).startswith("."))
    ]
    # An entry from another repository cannot be fetched offline.
    remote = offered.difference(local)
    names = [name for name in dict.fromkeys(job.request.plugins or local) if name not in remote]
    market = job.request.marketplace or dig(catalog, "name")
    is_its_name = market == dig(catalog, "name")
    return [
        step._replace(is_offered=is_its_name and step.plugin in offered) if step.plugin else step
        for step in _steps(job, job.source, market, names, install)
    ]


def name_of(job: Job, catalogs: Sequence[str]) -> object:
    """Return the name that the repository's catalog gives itself."""
    return dig(_first(job.checkout, catalogs), "name")


def from_other_catalog(
    job: Job, catalog: str, manifests: Sequence[str], install: str, subfolder: str = "git-subdir"
) -> list[Step]:
    """Through a catalog of our making, whose one bare entry leads to the request's folder."""
    path = job.request.path
    declared = dig(_first(job.checkout / path, manifests), "name")
    is_sound = isinstance(declared, str) and re.fullmatch(r"[\w.-]+", declared, re.ASCII)
    (name, *_) = job.request.plugins or [declared if is_sound else basename(path) or "plugin"]
    source = {"source": "url", "url": job.source}
    source |= {"source": subfolder, "path": path} if path else {}
    plugins = [{"name": name, "source": source}]
    text = json.dumps({"name": OTHER_CATALOG, "owner": {"name": "Test"}, "plugins": plugins})
    job.host.publish_file(catalog, text, _OTHER_ADDRESS)
    return _steps(job, _OTHER_ADDRESS, OTHER_CATALOG, [name], install)


def _steps(job: Job, address: str, market: str, plugins: list[str], install: str) -> list[Step]:
    add = Step(("plugin", "marketplace", "add", address), is_needed=True)
    # No command line can hold a null character.
    named = [plugin for plugin in plugins if "\0" not in f"{plugin}@{market}"]
    command = ("plugin", install, *job.flags, "--")
    installs = [Step((*command, f"{plugin}@{market}"), plugin=plugin) for plugin in named]
    for own in job.request.written:
        if own.adds_catalog:
            add = add._replace(arguments=written.arguments(own, address))
        elif len(installs) == 1 and not (own.source and own.source in own.plain[0]):
            # A `--marketplace` that names the source is stood in for by the step before.
            words = written.arguments(own, without=("--marketplace", "-m") if own.source else ())
            installs = [installs[0]._replace(arguments=words)]
    return [add, *installs]


def _first(folder: Path, names: Sequence[str]) -> Any:
    """Read more leniently than any client does, since it is for them to refuse."""
    file = next((folder / name for name in names if (folder / name).is_file()), None)
    if file is None:
        return None
    text = without_comments(file.read_text("utf-8-sig", "replace"))
    try:
        return json.loads(_TRAILING_COMMA.sub("", text), strict=False)
    except (ValueError, RecursionError):
        return None


def _is_local(entry: Any) -> bool:
    source = dig(entry, "source")
    if isinstance(source, str):
        return not re.match(r"[a-z+]+://|git@", source)
    return dig(source, "source") not in _FETCHED
