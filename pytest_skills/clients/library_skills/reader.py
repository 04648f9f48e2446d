"""The frontmatter as library-skills reads it: PyYAML, then the Agent Skills spec."""

import re
from functools import lru_cache
from typing import Any

from pytest_skills.base.paths import basename
from pytest_skills.base.problem import Problem, Rejected
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate, Header

MAX_DESCRIPTION = 1024
_FENCES = re.compile(r"---(.*?)\n---", re.DOTALL)
_NAME = re.compile(r"(?=.{1,64}\Z)[a-z0-9]+(-[a-z0-9]+)*")


def read_skills(scan: Scan, found: list[Candidate]) -> list[Candidate]:
    kept = []
    for skill in scan.read(found, _read_header):
        folder = basename(skill.folder)
        if skill.name == folder:
            kept.append(skill)
        else:
            cause = f'{scan.client} needs the name "{skill.name}" to match the folder, "{folder}"'
            scan.drop(skill, Problem("bad-frontmatter", cause, "rename one of the two"))
    return kept


def _read_header(data: bytes) -> Header:
    try:
        text = data.decode("utf-8").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError:
        raise frontmatter.not_utf8("the file is not UTF-8") from None
    fields = _load(frontmatter.between_fences(text, _FENCES))
    name, description = _text(fields, "name"), _text(fields, "description")
    if not _NAME.fullmatch(name):
        fix = "use up to 64 lowercase letters, digits and single hyphens"
        raise Rejected("bad-frontmatter", f'the name "{name[:80]}" is not valid', fix)
    if len(description) > MAX_DESCRIPTION:
        raise frontmatter.too_long("description", len(description), MAX_DESCRIPTION)
    return Header(name, description, fields)


@lru_cache(maxsize=4096)
def _load(block: str) -> dict[str, Any]:
    import yaml

    # Our own parser first, for its limits and its explanations.
    frontmatter.parse(block.removeprefix("\n"))
    try:
        fields = yaml.safe_load(block)
    # PyYAML raises the last three for a value that does not fit its tag, as in `!!bool maybe`.
    except (yaml.YAMLError, ValueError, LookupError, AttributeError) as error:
        cause = f"the frontmatter is not valid YAML: {getattr(error, 'problem', error)}"
        raise frontmatter.needs_quotes(cause) from None
    return fields if isinstance(fields, dict) else {}


def _text(fields: dict[str, Any], key: str) -> str:
    value = fields.get(key)
    if value is not None and not isinstance(value, str):
        raise frontmatter.not_text(key)
    if not value or value.isspace():
        raise frontmatter.missing(key)
    return value.strip()
