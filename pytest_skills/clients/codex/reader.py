"""Codex's frontmatter, and the agents/openai.yaml beside it."""

import re
from typing import Any, NamedTuple

from pytest_skills.base.problem import Rejected
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.settings import dig, is_strings
from pytest_skills.discovery.skill import Header

NAME_OPTIONAL = "0.110.0"
COLON_REPAIR = "0.142.0"
LONG_DESCRIPTIONS = "0.142.0"

OLD_MAX_DESCRIPTION = 1024
PRODUCTS = ("codex", "chatgpt", "atlas")
POLICY_SECTIONS = ("interface", "dependencies", "policy")
_FENCES = re.compile(r"[^\S\n]*---[^\S\n]*\n((?:.*\n)*?)[^\S\n]*---[^\S\n]*(?:\n|\Z)")
# The value runs up to a word that starts a comment.
_KEY_AND_VALUE = re.compile(r"(\s*+[^:\s][^:]*+:\s++)(\S++(?:\s++[^\s#]\S*+)*+)")


class Policy(NamedTuple):
    products: tuple[str, ...] = ()
    implicit: bool = True


def read_header(client: Client, data: bytes) -> Header:
    try:
        text = data.decode("utf-8")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise frontmatter.not_utf8("the file is not UTF-8", line) from None
    block = frontmatter.between_fences(text, _FENCES).replace("\r\n", "\n")
    if client.since(COLON_REPAIR):
        fields = frontmatter.parse_or_repair(block, _repair, _parse).fields
    else:
        fields = _parse(block).fields
    name, description = _line(fields.get("name")), _line(fields.get("description"))
    if not name and not client.since(NAME_OPTIONAL):
        raise frontmatter.missing("name")
    if not description:
        raise frontmatter.missing("description")
    short = _line(dig(fields, "metadata", "short-description"))
    for key, value in (("description", description), ("short-description", short)):
        if len(value) > OLD_MAX_DESCRIPTION and not client.since(LONG_DESCRIPTIONS):
            raise frontmatter.too_long(key, len(value), OLD_MAX_DESCRIPTION)
    return Header(name or None, description, fields)


def _parse(block: str) -> frontmatter.Document:
    document = frontmatter.parse(block)
    for repeat in document.repeats:
        known = ("short-description",) if repeat.nested else ("name", "description", "metadata")
        if repeat.key in known:
            raise frontmatter.repeated(repeat)
    fields = document.fields
    metadata = fields.get("metadata", {})
    if not isinstance(metadata, dict) and metadata != frontmatter.Bare(""):
        fix = "put indented key: value lines under it, or remove it"
        raise Rejected("bad-frontmatter", '"metadata" is not a mapping', fix)
    for key, owner in (("name", fields), ("description", fields), ("short-description", metadata)):
        if isinstance(dig(owner, key), list | dict):
            raise frontmatter.not_text(key)
    return document


def _line(value: Any) -> str:
    """Numbers and booleans keep their spelling."""
    return "" if frontmatter.typed(value) is None else " ".join(value.split())


def _repair(block: str) -> str:
    lines = []
    block_indent = None
    for line in block.split("\n"):
        indent = len(line) - len(line.lstrip(" "))
        if block_indent is not None and (not line.strip() or indent > block_indent):
            lines.append(line)
            continue
        pair = _KEY_AND_VALUE.match(line)
        block_indent = indent if pair and pair[2][0] in "|>" else None
        if pair and block_indent is None and _needs_quotes(pair[2]):
            line = "{}'{}'".format(pair[1], pair[2].replace("'", "''"))
        lines.append(line)
    return "\n".join(lines)


def _needs_quotes(value: str) -> bool:
    if value[0] in "\"'#":
        return False
    if re.search(r":\s", value):
        return True
    if value[0] not in "[{@`":
        return False
    try:
        frontmatter.parse(value)
    except Rejected:
        return True
    return False


def read_policy(text: str) -> Policy:
    """A file with anything wrong in it is ignored whole."""
    try:
        document = frontmatter.parse(text)
    except Rejected:
        return Policy()
    sections = [frontmatter.typed(document.fields.get(key)) for key in POLICY_SECTIONS]
    if not all(isinstance(section, dict | None) for section in sections):
        return Policy()
    if any(repeat.nested or repeat.key in POLICY_SECTIONS for repeat in document.repeats):
        return Policy()
    policy = document.fields.get("policy")
    products = dig(policy, "products") or []
    implicit = frontmatter.typed(dig(policy, "allow_implicit_invocation"))
    spellings = {*PRODUCTS, *map(str.upper, PRODUCTS)}
    if not is_strings(products) or not spellings.issuperset(products):
        return Policy()
    if implicit not in (None, True, False):
        return Policy()
    return Policy(tuple(map(str.lower, products)), implicit is not False)
