"""The parts of reading frontmatter that clients share. Fences and repairs are each client's."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from pytest_skills.base.problem import Rejected

if TYPE_CHECKING:
    from pytest_skills.base.yaml_tree import Node

BOM = "\ufeff"

# Nearly every real line looks like this, and needs no YAML parser.
_SIMPLE_LINE = re.compile(
    r"([A-Za-z][A-Za-z0-9_-]{0,63}): ([A-Za-z][^\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff-\uffff]*)"
)
_BLANK_LINE = re.compile(r"^ *\t[ \t]*(?=\r?$)", re.MULTILINE)
_CONTROL = re.compile(r"[\x01-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_BOOLEANS = {form: word == "true" for word in ("true", "false")
             for form in (word, word.title(), word.upper())}  # fmt: skip
_NUMBER = re.compile(
    r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?|0o[0-7]+|0x[0-9a-fA-F]+"
    r"|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)"
)


class Bare(str):
    """A scalar without quotes, whose type each client decides for itself."""

    __slots__ = ()


class Number(NamedTuple):
    spelling: str

    def as_javascript(self) -> str:
        spelling = self.spelling.lower()
        if spelling.startswith(("0x", "0o")):
            return str(int(spelling[:100], 0))
        if spelling.endswith((".inf", ".nan")):
            return spelling.lstrip("+").replace(".inf", "Infinity").replace(".nan", "NaN")
        value = float(spelling)
        return str(int(value)) if value.is_integer() and abs(value) < 1e21 else repr(value)


class Repeat(NamedTuple):
    key: str
    line: int
    nested: bool


class Document(NamedTuple):
    """`value` is made of dict, list, str and Bare. The last of a repeated key is kept."""

    value: Any
    repeats: tuple[Repeat, ...] = ()
    # Lines with what libyaml lets pass and some other parser does not.
    unknown_tag: int | None = None
    unindented_quote: int | None = None

    @property
    def fields(self) -> dict[str, Any]:
        return self.value if isinstance(self.value, dict) else {}

    def without_repeats(self) -> Document:
        if self.repeats:
            raise repeated(self.repeats[0])
        return self


@lru_cache(maxsize=4096)
def parse(block: str) -> Document:
    """Read the YAML that starts on the second line of a SKILL.md."""
    fields: dict[str, Any] = {}
    for line in block.removesuffix("\n").split("\n"):
        simple = _SIMPLE_LINE.fullmatch(line)
        if simple is None:
            return parse_in_full(block)
        key, value = simple[1], simple[2].rstrip(" ")
        if key in fields or ": " in value or " #" in value or value[-1] == ":":
            return parse_in_full(block)
        fields[key] = Bare(value)
    return Document(fields)


def parse_in_full(block: str) -> Document:
    from pytest_skills.base import yaml_tree

    lines = block.split("\n")
    repeats: list[Repeat] = []
    tags: list[int] = []
    quotes: list[int] = []

    def convert(node: Node | None, nested: bool = True) -> Any:
        if node and node.tag and node.tag != "!" and not node.tag.startswith("tag:yaml.org,"):
            tags.append(node.line + 1)
        if isinstance(node, yaml_tree.Scalar):
            last = node.end[0] + (node.end[1] > 0)
            if nested and any(line[:1].strip(" \r") for line in lines[node.line : last]):
                quotes.append(node.line + 1)
            is_text = not node.plain or node.tag == "tag:yaml.org,2002:str"
            return node.text if is_text else Bare(node.text)
        if isinstance(node, yaml_tree.Sequence):
            return [convert(child) for child in node.children]
        if not isinstance(node, yaml_tree.Mapping):
            return None
        mapping: dict[str, Any] = {}
        for key, value in node.pairs:
            name = str(convert(key))
            if name in mapping:
                repeats.append(Repeat(name, key.line + 1, nested))
            mapping[name] = convert(value)
        return mapping

    try:
        value = convert(yaml_tree.compose(block), nested=False)
    except yaml_tree.YamlLimitError as error:
        cause = f"in the frontmatter, {error.problem}"
        raise Rejected("could-not-check", cause, "simplify it", error.line + 1) from None
    except yaml_tree.YamlError as error:
        cause = f"the frontmatter is not valid YAML: {error.problem}"
        if re.search(r"^ *\t", block, re.MULTILINE):
            fix = "indent with spaces, not tabs"
            raise Rejected("bad-frontmatter", cause, fix, error.line + 1) from None
        raise needs_quotes(cause, error.line + 1) from None
    return Document(value, tuple(repeats), min(tags, default=None), min(quotes, default=None))


def parse_or_repair(
    block: str, repair: Callable[[str], str], parser: Callable[[str], Document] = parse
) -> Document:
    """Retry once after `repair`. If that fails too, the first error is the one to report."""
    try:
        return parser(block)
    except Rejected as first:
        try:
            return parser(repair(block))
        except Rejected:
            raise first from None


def parse_strictly(block: str) -> Document:
    return parse(block).without_repeats()


def parse_by_spec(block: str) -> Document:
    """As Bun and the npm package `yaml` read it, which keep closer to YAML 1.2 than libyaml."""
    document = parse(_CONTROL.sub("\ufffd", _without_tabs_on_blank_lines(block)))
    if document.unindented_quote:
        cause = "a quoted value runs on to a line that is not indented"
        raise Rejected("bad-frontmatter", cause, "indent that line", document.unindented_quote)
    return document


def parse_as_js_yaml(block: str) -> Document:
    document = parse_strictly(_without_tabs_on_blank_lines(block))
    if document.unknown_tag:
        cause = "a value starts with !, which YAML takes for an unknown tag"
        raise needs_quotes(cause, document.unknown_tag)
    return document


def _without_tabs_on_blank_lines(block: str) -> str:
    return _BLANK_LINE.sub("", block) if "\t" in block else block


def typed(value: Any) -> Any:
    """A scalar by the YAML 1.2 core schema: None, bool, Number or str."""
    if not isinstance(value, Bare):
        return value
    if value in _NULLS:
        return None
    if value in _BOOLEANS:
        return _BOOLEANS[value]
    return Number(str(value)) if _NUMBER.fullmatch(value) else str(value)


def stringified(value: Any) -> str | None:
    """JavaScript's `String()` of a scalar; None for null, a list or a mapping."""
    value = typed(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Number):
        return value.as_javascript()
    return value if isinstance(value, str) else None


def between_fences(text: str, fences: re.Pattern[str]) -> str:
    """The first group of `fences`, matched at the start of the file."""
    match = fences.match(text)
    if match is None:
        raise unfenced(text)
    return match[1] or ""


def unfenced(text: str) -> Rejected:
    """Explain why a client saw no frontmatter in `text`."""
    if "\0" in text[:100]:
        return not_utf8("the file is UTF-16 or binary", 1)
    if text.startswith(BOM):
        return has_mark("the file starts with a byte-order mark")
    if re.fullmatch(r"\.\./\S+", text):
        cause = "the file holds only a path: it is a link that git checked out as text"
        fix = "set core.symlinks to true and check it out again, or copy the file"
    elif text.startswith("---\r") and not re.match(r"---\r\n(?!.*\n---)", text, re.DOTALL):
        cause, fix = "its lines end in a carriage return", "save it with LF line ends"
    elif re.match(r"---\r?\n", text):
        cause, fix = "the frontmatter is never closed", "end it with a line of only ---"
    elif re.search(r"^\s*---", text[:2000], re.MULTILINE) and "description:" in text[:4000]:
        cause, fix = "the first line is not exactly ---", "start the file with its frontmatter"
        return Rejected("bad-frontmatter", cause, fix, 1, mending="resave")
    else:
        cause = "the file has no frontmatter"
        fix = "start it with name: and description: between two lines of ---"
    return Rejected("bad-frontmatter", cause, fix, 1)


def needs_quotes(cause: str, line: int | None = None) -> Rejected:
    """Return the rejection of a value that would be read as it is written if it were quoted."""
    fix = "put the value in double quotes, or under >- on indented lines"
    return Rejected("bad-frontmatter", cause, fix, line, mending="quote-values")


def not_utf8(cause: str, line: int | None = None) -> Rejected:
    """Return the rejection of a file in another encoding."""
    return Rejected("bad-frontmatter", cause, "save it as UTF-8", line, mending="resave")


def has_mark(cause: str) -> Rejected:
    """Return the rejection of a file that starts with a byte-order mark, as `cause` must say."""
    return Rejected("bad-frontmatter", cause, "save it as UTF-8 without one", 1, mending="resave")


def repeated(repeat: Repeat) -> Rejected:
    cause = f'the key "{repeat.key}" appears twice'
    return Rejected("bad-frontmatter", cause, "keep one of them", repeat.line)


def missing(key: str) -> Rejected:
    example = "the folder's name" if key == "name" else "what it does and when to use it"
    fix = f'add a line "{key}:" with {example}'
    return Rejected(f"missing-{key}", f"the frontmatter has no {key}", fix, 1)


def not_text(key: str) -> Rejected:
    cause = f'YAML reads the value of "{key}" as something other than text'
    return needs_quotes(cause)


def too_long(key: str, length: int, limit: int) -> Rejected:
    cause = f"the {key} has {length:,} characters, and the limit is {limit:,}"
    return Rejected("bad-frontmatter", cause, f"shorten the {key}")
