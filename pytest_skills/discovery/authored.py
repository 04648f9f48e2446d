"""What the author of a SKILL.md meant, against which a client's reading is held."""

import re
from functools import lru_cache
from typing import NamedTuple

from pytest_skills.base import limits
from pytest_skills.base.problem import Location, Problem, Rejected
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.disk import Disk, Unreadable
from pytest_skills.discovery.skill import Candidate

# Tolerates a banner or heading above the frontmatter.
_BLOCK = re.compile(r"(?:.*\n){0,8}?[ \t]*---.*\n((?:.*\n)*?)(?:---|.*\Z)")
_LOOSE_LINES = r"^{key}:[ \t]*(?:[|>][-+]?)?(.*(?:\n+[ \t].*)*)"
# A comment is "# like this"; "#kitchen" and "#12" are part of the sentence.
_HASH_IN_TEXT = re.compile(r"^description:[ \t]+((?:[^\s\"'|>#][^#\n]* )?#[^\s#].*)", re.MULTILINE)
_OPENING = re.compile(rb"(\xef\xbb\xbf)?[ \t]*---")
_CLOSING = re.compile(rb"\n---[ \t]*\r?\n")
_NOT_A_WORD = re.compile(r"\\[ntr]|[\W_]")


class Authored(NamedTuple):
    name: str | None = None
    description: str | None = None
    description_line: int | None = None
    is_internal: bool = False


def check_size(data: bytes) -> None:
    """Refuse a frontmatter so long that reading it, once for each client, would be slow."""
    limit = limits.FRONTMATTER_BYTES
    if len(data) > limit and _OPENING.match(data) and not _CLOSING.search(data, 0, limit):
        cause = f"the frontmatter does not end within the limit of {limits.megabytes(limit)}"
        raise Rejected("could-not-check", cause, "end it sooner, with a line of only ---", 1)


# A skill is read again on each stage that it is copied to.
@lru_cache(maxsize=64)
def read_authored(data: bytes) -> Authored:
    # Dropping NULs lets us see that a UTF-16 file, too, has a description to lose.
    text = data[: limits.FRONTMATTER_BYTES].decode("utf-8-sig", "ignore").replace("\0", "")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    match = _BLOCK.match(text)
    if match is None:
        return Authored()
    block = match[1]
    try:
        fields = frontmatter.parse(block).fields
    except Rejected:
        fields = {}
    hashed = _HASH_IN_TEXT.search(block) if "#" in block else None
    description = hashed[1] if hashed else _value("description", fields, block)
    line = text.count("\n", 0, text.find("description:")) + 1
    metadata = fields.get("metadata")
    is_internal = isinstance(metadata, dict) and frontmatter.typed(metadata.get("internal")) is True
    return Authored(_value("name", fields, block), description, line, is_internal)


def as_authored(disk: Disk, file: str) -> Authored:
    try:
        return disk.derive(file, read_authored)
    except Unreadable:
        return Authored()


def _value(key: str, fields: dict[str, object], block: str) -> str | None:
    value = fields.get(key)
    if isinstance(value, str):
        return None if frontmatter.typed(value) is None else value.strip() or None
    loose = re.search(_LOOSE_LINES.format(key=key), block, re.MULTILINE)
    return " ".join(loose[1].split()).strip("\"'") or None if loose else None


def misreading(disk: Disk, loaded: Candidate, client: str) -> Problem | None:
    """The problem for a loaded skill whose description did not arrive as written."""
    authored = as_authored(disk, loaded.file)
    meant, read = authored.description, loaded.header.description or ""
    if not meant or meant == read or _words(meant) in _words(read):
        return None
    if frontmatter.stringified(frontmatter.Bare(meant)) == read:
        return None
    shown = read if len(read) <= 60 else f"{read[:57]}..."
    result = f'reads the description as "{shown}"' if read else "loses the description"
    trouble = loaded.header.trouble
    if trouble and trouble.code == "could-not-check":
        return trouble
    if trouble is None:
        cut = '" #" starts a YAML comment' if "#" in meant else "YAML reads the value otherwise"
        trouble = frontmatter.needs_quotes(cut).problem
    cause = f"{trouble.cause}, so {client} {result}"
    line = trouble.own_line or authored.description_line
    return trouble._replace(code="description-misread", cause=cause, at=Location(line=line))


def _words(text: str) -> str:
    return _NOT_A_WORD.sub("", text)
