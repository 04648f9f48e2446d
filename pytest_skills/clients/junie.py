"""Junie, by JetBrains. A project's skill wins over a personal one."""

import re

from pytest_skills.clients.declared import (
    by_manual,
    read_folders,
    read_with_optional_description,
    up_to_root,
)
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Header, body_of

FOLDERS = (".junie/skills", ".agents/skills", "~/.junie/skills", "~/.agents/skills")
_HEADING = re.compile(r"^#{1,6}(?:[ \t].*)?$", re.MULTILINE)


def discover(scan: Scan) -> None:
    skills = read_folders(scan, FOLDERS, up_to_root(scan)[-1:], reader=_read_header)
    scan.load(scan.first_wins(skills))


def _read_header(data: bytes) -> Header:
    """Return the header, in which the body's first paragraph stands in for a description."""
    header = read_with_optional_description(data)
    if header.description:
        return header
    body = body_of(data.decode("utf-8-sig", "replace").replace("\r\n", "\n"))
    paragraph = _HEADING.sub("", body).strip().partition("\n\n")[0]
    if not paragraph:
        raise frontmatter.missing("description")
    return header._replace(description=" ".join(paragraph.split()))


CLIENT = Client("junie", discover, FOLDERS[0], evidence=by_manual("Junie"), owns=(".junie",))
