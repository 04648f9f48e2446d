"""Clients that follow the Agent Skills spec, declared by their folders."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal

from pytest_skills.base.errors import SkillsError, unknown
from pytest_skills.base.paths import is_rooted
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.git import up_to
from pytest_skills.discovery.races import race
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate, Header
from pytest_skills.discovery.verdict import DOCUMENTED, SOURCE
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

    def discover(scan: Scan) -> None:
        bases = up_to_root(scan)
        skills = read_folders(scan, folders, bases if walk_up else bases[-1:], depth)
        if precedence != "all":
            skills = scan.first_wins(skills if precedence == "first" else reversed(skills))
        scan.load(skills)

    in_project = [folder for folder in folders if not folder.startswith("~") or is_rooted(folder)]
    first = (in_project or folders)[0].rstrip("/")
    top = first.partition("/")[0]
    owns = (top,) if top.startswith(".") and top.strip(".") else ()
    return Client(name, discover, first, evidence="declared", owns=owns)


def by_manual(program: str) -> str:
    """The evidence for a client of ours that cannot be asked."""
    return f"{DOCUMENTED} in the manual of {program}, which was not run"


def by_source(repository: str, commit: str) -> str:
    """Return the evidence for a client of ours that follows a commit of its public source."""
    return f"{SOURCE} at commit {commit} of {repository}, which was not run"


def up_to_root(scan: Scan) -> list[str]:
    """The working directory and its parents, as far as the repository's root."""
    place, disk = scan.place, scan.disk
    upward = disk.upward(place.cwd)
    return (
        up_to(upward, lambda base: disk.exists(f"{base}/.git"))
        or up_to(upward, lambda base: base == place.project)
        or [place.cwd]
    )


def read_by_spec(data: bytes) -> Header:
    """Valid YAML with a name and a description. The spec's other rules lose no skill."""
    fields = _fields(data)
    return Header(_text(fields, "name"), _text(fields, "description"), fields)


def read_with_optional_name(data: bytes) -> Header:
    fields = _fields(data)
    name = None if frontmatter.typed(fields.get("name")) is None else _text(fields, "name")
    return Header(name, _text(fields, "description"), fields)


def read_with_optional_description(data: bytes) -> Header:
    """Return a header whose description is None if the frontmatter has none."""
    fields = _fields(data)
    is_given = frontmatter.typed(fields.get("description")) not in (None, "")
    return Header(_text(fields, "name"), _text(fields, "description") if is_given else None, fields)


def read_folders(
    scan: Scan,
    folders: Sequence[str],
    bases: Sequence[str],
    depth: int | None = 1,
    reader: Callable[[bytes], Header] = read_by_spec,
) -> list[Candidate]:
    """The skills in `folders`, in that order. A relative one is read in each of `bases`."""
    place, walk = scan.place, Walk(min_depth=1, max_depth=depth)
    roots: list[str] = []
    for folder in folders:
        is_absolute = folder.startswith("~") or is_rooted(folder)
        roots += [place.path(folder)] if is_absolute else [place.locate(folder, b) for b in bases]
    reached = scan.once_each(found for root in roots for found in scan.search(root, walk))
    return scan.read(reached, reader)


def without_stated_winner(scan: Scan, skills: list[Candidate]) -> list[Candidate]:
    """One of each name, for a client whose documents give no rule for a clash."""
    namesakes: dict[str, list[Candidate]] = {}
    for skill in skills:
        namesakes.setdefault(skill.name, []).insert(0, skill)
    outcome = f"the documents of {scan.client} do not say which wins"
    return [race(scan, rivals, outcome) for rivals in namesakes.values()]


def _fields(data: bytes) -> dict[str, Any]:
    block = frontmatter.between_fences(data.decode("utf-8-sig", "replace"), _FENCES)
    return frontmatter.parse_strictly(block).fields


def _text(fields: dict[str, Any], key: str) -> str:
    if isinstance(fields.get(key), list | dict):
        raise frontmatter.not_text(key)
    if frontmatter.typed(fields.get(key)) is None or not fields[key].strip():
        raise frontmatter.missing(key)
    return str(fields[key].strip())
