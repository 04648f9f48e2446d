"""The "skills" list of a package.json, which refers to other packages and to git sources."""

import re
from collections.abc import Iterator
from typing import Any

from pytest_skills.clients import node_packages
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.settings import is_strings, items, table

_LOCAL_PATH = re.compile(r"/|\.\.?(/|$)|[a-zA-Z]:[/\\]")
_WEB_ADDRESS = re.compile(r"https?://")
_GIT_ADDRESS = re.compile(r"git(hub|lab)\.com/|/_git/|/-/tree/|\.git(#|$)")
_OWN_REF = re.compile(r"/tree/.|[/:].*#[^@]")


def referrals(scan: Scan, folder: str, *, is_project: bool) -> Iterator[tuple[str, list[str]]]:
    """Each package referred to, with the skills picked from it.

    A bad entry stops the sync if it is the project's own, and is otherwise passed over.
    """
    listing = node_packages.setting(scan, folder, "skills")
    listed = node_packages.manifest(scan, folder).get("skills", [])
    if is_project and not isinstance(listed, list):
        cause = f'"skills" in {listing} is not a list'
        raise listing.rejection(cause, 'write it as ["npm:PACKAGE"]')
    for index, written in enumerate(items(listed)):
        entry = table({"source": written} if isinstance(written, str) else written)
        if flaw := _flaw(entry):
            if is_project:
                cause = f'an entry of "skills" in {listing} {flaw}, which stops the sync'
                raise listing.at(index).rejection(cause, "correct or remove that entry")
        elif entry["source"].startswith("npm:"):
            yield entry["source"].removeprefix("npm:"), entry.get("skills", [])
        elif "--no-remote" not in scan.place.flags:
            scan.caveat(listing.file, "adds skills from a git source, which is not fetched")


def _flaw(entry: dict[str, Any]) -> str | None:
    source = entry.get("source")
    if not isinstance(source, str):
        return 'has no "source"'
    if not is_strings(entry.get("skills", [])):
        return 'has "skills" that are not a list of names'
    if not isinstance(entry.get("ref", ""), str):
        return 'has a "ref" that is not text'
    if source.startswith("npm:"):
        return 'has a "ref" on an npm source' if "ref" in entry else None
    if _LOCAL_PATH.match(source) or (
        _WEB_ADDRESS.match(source) and not _GIT_ADDRESS.search(source)
    ):
        return "is neither an npm nor a git source"
    return 'has a "ref" twice' if "ref" in entry and _OWN_REF.search(source[:2000]) else None
