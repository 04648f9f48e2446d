"""pmcp's two frontmatter readers: flat lines at first, YAML 1.2 later."""

import json
import re

from pytest_skills.base.problem import Problem
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.client import Client
from pytest_skills.discovery.skill import Header

# The first release known to have it.
YAML_READER = "0.13.1"

_FLAT_FENCES = re.compile(r"---\n(.*?\n)??---", re.DOTALL)
_FENCES = re.compile(r"---\r?\n(.*?\n)??---", re.DOTALL)
_FLAT_PAIR = re.compile(r"^([\w-]+):(.*)$", re.MULTILINE)
_UNQUOTED_VALUE = re.compile(r"^([\w-]+):[ \t]+([^\s\"'|>\[{][^\r\n]*)", re.MULTILINE)


def read_header(client: Client, data: bytes) -> Header:
    flat = client.is_guide or not client.since(YAML_READER)
    header = _read_flat(data) if flat else _read_yaml(data)
    if not header.description:
        raise frontmatter.missing("description")
    return header


def _read_flat(data: bytes) -> Header:
    block = frontmatter.between_fences(data.decode("utf-8", "replace"), _FLAT_FENCES)
    fields = {
        key: re.sub(r"^([\"'])(.*)\1$", r"\2", value.strip())
        for key, value in _FLAT_PAIR.findall(block)
    }
    trouble = Problem(
        "", "only the value's first line is read", "write the description on one line"
    )
    return Header(fields.get("name") or None, fields.get("description"), fields, trouble)


def _read_yaml(data: bytes) -> Header:
    block = frontmatter.between_fences(data.decode("utf-8-sig", "replace"), _FENCES)
    fields = frontmatter.parse_or_repair(block, _repair, frontmatter.parse_strictly).fields
    name, description = (
        (frontmatter.stringified(fields.get(key)) or "").strip() for key in ("name", "description")
    )
    return Header(name or None, description, fields)


def _repair(block: str) -> str:
    def quote(line: re.Match[str]) -> str:
        key, value = line.groups()
        return (
            f"{key}: {json.dumps(value.strip(), ensure_ascii=False)}" if ": " in value else line[0]
        )

    return _UNQUOTED_VALUE.sub(quote, block)
