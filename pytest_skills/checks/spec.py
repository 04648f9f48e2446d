"""The Agent Skills spec's own rules, which only `--skills-strict` enforces."""

import re
from collections.abc import Iterator

from pytest_skills.base.paths import basename, parent
from pytest_skills.base.problem import Rejected
from pytest_skills.checks.opinions import Sheet
from pytest_skills.checks.results import Finding
from pytest_skills.clients.declared import read_by_spec
from pytest_skills.discovery.disk import Disk

KEYS = ("name", "description", "license", "compatibility", "metadata", "allowed-tools")
MAX_LENGTHS = {"name": 64, "description": 1024, "compatibility": 500}


def check_spec(sheet: Sheet, disk: Disk, file: str) -> None:
    content = disk.content(file)
    for cause, fix in _violations(content, basename(parent(file))) if content is not None else ():
        headline = f"{sheet.shown} breaks the Agent Skills spec"
        sheet.add(Finding("fail", "spec-violation", headline, cause, fix))


def _violations(content: bytes, folder: str) -> Iterator[tuple[str, str]]:
    try:
        header = read_by_spec(content)
    except Rejected as rejected:
        yield rejected.problem.cause, rejected.problem.fix
        return
    name, fields = str(header.name), header.fields
    if name != name.lower() or not re.fullmatch(r"[^\W_]+(-[^\W_]+)*", name):
        yield f'the name is "{name}"', "use lowercase letters and digits, joined by single hyphens"
    if name != folder:
        yield f'the name "{name}" is not its folder\'s, "{folder}"', "rename one after the other"
    for key, limit in MAX_LENGTHS.items():
        if (length := len(str(fields.get(key, "")).strip())) > limit:
            yield f"the {key} has {length:,} characters, and the limit is {limit:,}", "shorten it"
    if extra := [key for key in fields if key not in KEYS]:
        yield f"the spec has no key {', '.join(extra)}", 'move it under "metadata:", or remove it'
    if not isinstance(fields.get("metadata", {}), dict):
        yield '"metadata" is not a mapping', "put indented key: value lines under it"
