"""Clients that follow the Agent Skills spec, declared by their folders."""

import re
from collections.abc import Sequence
from typing import Literal

from pytest_skills.base.errors import SkillsError, unknown
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.git import up_to
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Header
from pytest_skills.discovery.walk import Walk

_FENCES = re.compile(r"---[ \t]*\r?\n(.*?\n)??---[ \t]*(?:\r?\n|\Z)", re.DOTALL)
_PRECEDENCES = ("first", "last", "all")


def declare_client(
    name: str,
    *,
    folders: Sequence[str],
    depth: int | None = 1,
    walk_up: bool = False,
    precedence: Literal["first", "last", "all"] = "first",
) -> Client:
    """A client of your own.

    `folders` are `~/x`, `/x`, or relative to the repository's root; with `walk_up`, relative to
    each folder from the working directory up to it. Skills lie at most `depth` folders below,
    None for any. Of two skills with one name, `precedence` keeps the first, the last or all.
    """
    if not re.fullmatch(r"[a-z0-9][a-z0-9._-]*", name):
        raise SkillsError(f'"{name}" cannot name a client; use lowercase letters, digits and -')
    if isinstance(folders, str) or not folders:
        raise SkillsError(f'{name}: folders is a list, such as [".{name}/skills"]')
    if depth is not None and depth < 1:
        raise SkillsError(f"{name}: depth is at least 1, or None for any")
    if precedence not in _PRECEDENCES:
        raise SkillsError(unknown("precedence", precedence, _PRECEDENCES))
    walk = Walk(min_depth=1, max_depth=depth)

    def discover(scan: Scan) -> None:
        roots = [root for folder in folders for root in _locate(scan, folder, walk_up)]
        reached = scan.once_each(found for root in roots for found in scan.search(root, walk))
        skills = scan.read(reached, read_by_spec)
        if precedence != "all":
            skills = scan.first_wins(skills if precedence == "first" else reversed(skills))
        scan.load(skills)

    in_project = [folder for folder in folders if not folder.startswith(("~", "/"))]
    first = (in_project or folders)[0].rstrip("/")
    top = first.partition("/")[0]
    owns = (top,) if top.startswith(".") and top.strip(".") else ()
    return Client(name, discover, first, evidence="declared", owns=owns)


def _locate(scan: Scan, folder: str, walk_up: bool) -> list[str]:
    place, disk = scan.place, scan.disk
    if folder.startswith(("~", "/")):
        return [place.path(folder)]
    upward = disk.upward(place.cwd)
    bases = (
        up_to(upward, lambda base: disk.exists(f"{base}/.git"))
        or up_to(upward, lambda base: base == place.project)
        or [place.cwd]
    )
    return [place.locate(folder, base) for base in (bases if walk_up else bases[-1:])]


def read_by_spec(data: bytes) -> Header:
    """Valid YAML with a name and a description. The spec's other rules lose no skill."""
    block = frontmatter.between_fences(data.decode("utf-8-sig", "replace"), _FENCES)
    fields = frontmatter.parse_strictly(block).fields
    for key in ("name", "description"):
        if isinstance(fields.get(key), list | dict):
            raise frontmatter.not_text(key)
        if frontmatter.typed(fields.get(key)) is None or not fields[key].strip():
            raise frontmatter.missing(key)
    return Header(fields["name"].strip(), fields["description"].strip(), fields)
