"""How Qwen Code finds the skills in a folder, and reads a SKILL.md."""

import re
from typing import Any

from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.frontmatter import Bare, typed
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate, Header
from pytest_skills.discovery.walk import Walk

NAME = re.compile(r"[\w:.-]+")
_WALK = Walk(min_depth=1, max_depth=1)
_LEFT_BY_INSTALL = re.compile(r"\.(backup|installing)-[0-9]+-[0-9]+$")
_FENCES = re.compile(r"---\n(.*?)\n---(?:\n|\Z)", re.DOTALL)
_OUTSIDE_PROJECT = re.compile(r"^[/\\]|^[A-Za-z]:|(^|[/\\])\.\.($|[/\\])")
_ITEM, _INDENT = "  - ", "  "


def search(scan: Scan, root: str) -> list[Candidate]:
    found = []
    for skill in scan.search(root, _WALK):
        if suffix := _LEFT_BY_INSTALL.search(skill.folder_name):
            cause = f'qwen takes a folder that ends in "{suffix[0]}" for the remains of an install'
            scan.drop(skill, Problem("skipped-folder", cause, "rename the folder"))
        else:
            found.append(skill)
    return found


def read_header(data: bytes) -> Header:
    fields, trouble = read_fields(data)
    name, description = (as_text(fields.get(key)) for key in ("name", "description"))
    for key, value in (("name", name), ("description", description)):
        if not value.strip():
            if trouble and fields.get(key) is not None:
                raise Rejected(
                    trouble.code,
                    trouble.cause,
                    trouble.fix,
                    trouble.own_line,
                    mending=trouble.mending,
                )
            raise frontmatter.missing(key)
    if not NAME.fullmatch(name):
        cause = f'qwen reads the name as "{name}", and takes only letters, digits and _ : . -'
        fix = "write the name with lowercase letters, digits and hyphens"
        if trouble:
            cause, fix = f"{trouble.cause}, so {cause}", f"{trouble.fix}; and {fix}"
        raise Rejected("bad-frontmatter", cause, fix)
    _check_types(fields)
    return Header(name, description, fields, trouble)


def read_fields(data: bytes) -> tuple[dict[str, Any], Problem | None]:
    """The fields that are not null; and why they were read line by line, if they were."""
    text = re.sub(r"\r\n?", "\n", data.decode("utf-8-sig", "replace"))
    block = frontmatter.between_fences(text, _FENCES)
    fields = trouble = None
    try:
        fields = frontmatter.parse_by_spec(block + "\n").without_repeats().value
    except Rejected as rejected:
        if rejected.problem.code == "could-not-check":
            raise
        trouble = rejected.problem
    if not isinstance(fields, dict):
        fields = _scan_lines(block)
    return {key: value for key, value in fields.items() if typed(value) is not None}, trouble


def as_text(value: Any) -> str:
    """JavaScript's `String()`, after nulls are dropped."""
    if isinstance(value, dict):
        cause = "YAML reads a value as a mapping, where qwen needs text"
        raise frontmatter.needs_quotes(cause)
    if isinstance(value, list):
        return ",".join(as_text(item) for item in value if typed(item) is not None)
    return frontmatter.stringified(value) or ""


def paths(fields: Any) -> list[str]:
    """The globs that a file must match before the model is told of the skill."""
    return [glob for item in fields.get("paths", ()) if (glob := as_text(item).strip())]


def _check_types(fields: dict[str, Any]) -> None:
    for key in ("allowedTools", "paths"):
        if not isinstance(fields.get(key, []), list):
            cause = f'qwen needs "{key}" to be a list'
            raise Rejected("bad-frontmatter", cause, f'write it as {key}: ["a", "b"]')
    as_text(fields.get("allowedTools"))
    if not isinstance(typed(fields.get("model", "")), str):
        raise frontmatter.not_text("model")
    for glob in filter(_OUTSIDE_PROJECT.search, paths(fields)):
        cause = f'"{glob}" under paths is absolute, or leads out of the project'
        raise Rejected("bad-frontmatter", cause, "make it relative to the project, without ..")


def _scan_lines(block: str) -> dict[str, Any]:
    """The fallback: `key: value` at any depth, and lists and mappings indented by two spaces."""
    lines = [line for line in block.split("\n") if line.strip()[:1] not in ("", "#")]
    fields: dict[str, Any] = {}
    list_key, items, mapping_key = "", None, None
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if line.startswith(_ITEM):
            if items is None:
                items = fields[list_key] = list[Any]()
            items.append(_scalar(line.removeprefix(_ITEM).strip()))
            continue
        if items is not None:
            list_key, items = "", None
        key, colon, value = (part.strip() for part in line.partition(":"))
        if mapping_key is not None and line.startswith(_INDENT):
            fields[mapping_key][key] = _scalar(value)
            continue
        mapping_key = None
        if value:
            fields[key] = _scalar(value)
        elif colon and following.startswith(_INDENT) and not following.startswith(_ITEM):
            list_key, mapping_key, fields[key] = "", key, {}
        elif colon:
            list_key = key
    return fields


def _scalar(text: str) -> str:
    if len(text) > 1 and text[0] == text[-1] == '"':
        return text[1:-1].replace('\\"', '"').replace("\\\\", "\\")
    is_number = isinstance(typed(Bare(text)), frontmatter.Number) and text[-1] not in "fFnN"
    is_hex = re.fullmatch(r"0x[0-9a-fA-F]+", text)
    return Bare(text) if is_number or is_hex or text in ("true", "false", "null") else text
