"""How gh reads a SKILL.md, and what it writes in its place.

The values are those that Go's YAML writes. Its choice among kinds of quotes is not kept.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pytest_skills.base.problem import Rejected
from pytest_skills.discovery import frontmatter
from pytest_skills.discovery.frontmatter import Bare, Number
from pytest_skills.discovery.settings import table

_FENCED = re.compile(r"([\r\n]*+---[\r\n]*+)(.*?)\n---[\r\n]*", re.DOTALL)
_NOT_UTF8 = re.compile("[\udc80-\udcff]")
_UNPRINTABLE = r"\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff"
_PLAIN = re.compile(
    rf"(?!(?i:y|n|yes|no|on|off|true|false|null)$)(?!.*(: | #))[A-Za-z/][^{_UNPRINTABLE}]*(?<![ :])"
)
_OCTAL = re.compile(r"[-+]?0[0-7]{1,20}")
_DATE = re.compile(r"\d{4}-(0[1-9]|1[0-2])-([0-2]\d|3[01])")
_INDENT = "    "


class Page(NamedTuple):
    fields: dict[str, Any]
    body: str

    @property
    def name(self) -> str:
        name = self.fields.get("name")
        return "" if frontmatter.typed(name) is None else str(name)

    @property
    def buries_frontmatter(self) -> bool:
        """Whether the author's frontmatter is taken for body, for the mark before it."""
        return not self.fields and self.body.startswith(f"{frontmatter.BOM}---")

    def rewritten(self, note: dict[str, str]) -> bytes:
        """`note` is what gh adds under "metadata"."""
        fields = self.fields | {"metadata": table(self.fields.get("metadata")) | note}
        body = self.body if self.body[-1:] in ("", "\n") else self.body + "\n"
        return "\n".join(["---", *_lines(fields), "---", body]).encode(errors="surrogateescape")


def read_page(data: bytes) -> Page:
    """Raises Rejected. A file with no frontmatter is all body."""
    text = data.decode(errors="surrogateescape")
    fenced = _FENCED.match(text)
    if fenced is None:
        return Page({}, text)
    if _NOT_UTF8.search(fenced[2]):
        raise frontmatter.not_utf8("the frontmatter is not UTF-8", 1)
    # Padded, so that every line keeps its number.
    block = "\n" * (fenced[1].count("\n") - 1) + fenced[2]
    document = frontmatter.parse_strictly(block)
    if "{" in block or "?" in block:
        _check_brackets(block)
    if not _is_table_or_null(document.value):
        cause = "the frontmatter is not made of keys and values"
        raise Rejected("bad-frontmatter", cause, "write it as lines of key: value", 2)
    fields = _merged(document.fields)
    for key in ("name", "description", "license"):
        if isinstance(fields.get(key), dict | list):
            cause, fix = frontmatter.not_text(key).problem[1:3]
            raise Rejected("bad-frontmatter", cause, fix, key=(key,))
    if not _is_table_or_null(fields.get("metadata")):
        fix = "put key: value on indented lines under it"
        raise Rejected("bad-frontmatter", '"metadata" is not a mapping', fix, key=("metadata",))
    return Page(fields, text[fenced.end() :])


def _check_brackets(block: str) -> None:
    """Go's YAML refuses two things that libyaml reads: `{{name}}` and `[name?]`."""
    from pytest_skills.base.yaml_tree import Collection, Mapping, Scalar, compose

    waiting = [compose(block)]
    while waiting:
        node = waiting.pop()
        if not isinstance(node, Collection):
            continue
        waiting += node.children
        keys = node.children[::2] if isinstance(node, Mapping) else []
        bare = (each.text for each in node.children if isinstance(each, Scalar) and each.plain)
        if any(isinstance(key, Collection) for key in keys):
            cause = "YAML reads the brackets within braces as a key, which gh refuses"
        elif node.flow and any("?" in text for text in bare):
            cause = "gh's YAML refuses a question mark between brackets"
        else:
            continue
        raise frontmatter.needs_quotes(cause, node.line + 1)


def _is_table_or_null(value: Any) -> bool:
    return isinstance(value, dict) or frontmatter.typed(value) is None


def _merged(fields: dict[str, Any]) -> dict[str, Any]:
    inherited = fields.get("<<")
    if not isinstance(inherited, dict):
        return fields
    return inherited | {key: value for key, value in fields.items() if key != "<<"}


def _lines(value: dict[str, Any] | list[Any]) -> Iterator[str]:
    if isinstance(value, dict):
        entries = [(f"{_scalar(key)}:", each) for key, each in sorted(_merged(value).items())]
    else:
        entries = [("-", each) for each in value]
    for start, each in entries:
        if each and isinstance(each, dict | list):
            yield start
            yield from (_INDENT + line for line in _lines(each))
        else:
            yield f"{start} {_scalar(each)}"


def _scalar(value: Any) -> str:
    if isinstance(value, Bare):
        digits = Bare(value.replace("_", "")) if value[:1].isdigit() else value
        if _OCTAL.fullmatch(digits):
            return str(int(digits, 8))
        if _DATE.fullmatch(value):
            return f"{value}T00:00:00Z"
        if isinstance(number := frontmatter.typed(digits), Number):
            return value if value[-3:].lower() in ("inf", "nan") else number.as_javascript()
        value = frontmatter.typed(value)
    if isinstance(value, str) and _PLAIN.fullmatch(value):
        return value
    quoted = json.dumps(value, ensure_ascii=False)
    return re.sub(f"[{_UNPRINTABLE}]", lambda match: f"\\u{ord(match[0]):04x}", quoted)
