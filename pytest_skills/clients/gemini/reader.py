"""How Gemini CLI finds the skills in a folder, and reads a SKILL.md."""

import re
from collections.abc import Iterator

from pytest_skills.base.paths import parent
from pytest_skills.base.problem import Rejected
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.scan import Scan
from pytest_skills.discovery.skill import Candidate, Header
from pytest_skills.discovery.walk import Walk

WALK = Walk(max_depth=1, enters_hidden=False, skips=frozenset({"node_modules"}))
_FENCES = re.compile(r"---[ \t]*\r?\n(.*?)\r?\n---[ \t]*(?:\r?\n|\Z)", re.DOTALL)
_FIELD_LINE = re.compile(r"([ \t]*)(name|description)[ \t]*:(.*)", re.IGNORECASE)
_KEY_LINE = re.compile(r"([ \t]*)[a-zA-Z0-9_-]+[ \t]*:")
_UNSAFE_IN_NAME = re.compile(r'[:\\/<>*?"|]')


def search(scan: Scan, root: str) -> list[Candidate]:
    """Strongest first: a subfolder beats a SKILL.md in the folder itself."""
    return sorted(scan.search(root, WALK), key=lambda skill: parent(skill.path) == root)


def read_header(data: bytes) -> Header:
    encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    block = frontmatter.between_fences(data.decode(encoding, "replace"), _FENCES)
    trouble = None
    try:
        fields = frontmatter.parse_as_js_yaml(block + "\n").fields
    except Rejected as rejected:
        if rejected.problem.code == "could-not-check":
            raise
        fields, trouble = {}, rejected.problem
    name, description = (frontmatter.typed(fields.get(key)) for key in ("name", "description"))
    if not (isinstance(name, str) and isinstance(description, str)):
        name, description = _scan_lines(block)
    return Header(_UNSAFE_IN_NAME.sub("-", name), description, fields, trouble)


def _scan_lines(block: str) -> tuple[str, str]:
    """The fallback: any case or indentation, the last wins, and a description may run on."""
    values: dict[str, str] = {}
    lines = block.split("\n")
    for index, line in enumerate(lines):
        if field := _FIELD_LINE.match(line):
            key, value = field[2].lower(), field[3].strip()
            if key == "description":
                first = [] if re.fullmatch(r"([>|][-+]?)?", value) else [value]
                value = " ".join([*first, *_run_on(lines[index + 1 :], len(field[1]))])
            values[key] = value
    for key in ("name", "description"):
        if key not in values:
            raise frontmatter.missing(key)
        values[key] = re.sub(r"^([\"'])(.*)\1$", r"\2", values[key])
    return values["name"], values["description"]


def _run_on(lines: list[str], indent: int) -> Iterator[str]:
    """Up to a blank line, a comment, a name or description, or a key that is no deeper."""
    for line in lines:
        key = _KEY_LINE.match(line)
        if (
            line.strip()[:1] in ("", "#")
            or _FIELD_LINE.match(line)
            or (key and len(key[1]) <= indent)
        ):
            return
        yield line.strip()
