"""Setting and quoting values in YAML, such as a frontmatter."""

import json
import re
from collections.abc import Callable

from pytest_skills.base import yaml_tree
from pytest_skills.base.edits import Key
from pytest_skills.editing.errors import CannotEdit

_FENCED = re.compile(r"(---[ \t]*\r?\n)((?:.*\n)*?)(?=---[ \t]*\r?(?:\n|\Z))")
# A key and its value, with any more deeply indented lines.
_ENTRY = r"(?m)^({indent}[\w-]+:[ \t]*)(.*(?:(?:\n[ \t\r]*(?=\n))*\n{indent}[ \t]+\S.*)*)"
_ALWAYS_TEXT = ("name", "description", "argument-hint", "when_to_use", "compatibility", "license")
_NOT_TEXT = re.compile(r"(?i)true|false|[-+]?[\d.]+(e[-+]?\d+)?")
_PLAIN = re.compile(r"(?!(?i:true|false|null|yes|no|on|off|y|n)$)[A-Za-z][\w-]*")


def in_frontmatter(text: str, change: Callable[[str], str]) -> str:
    fenced = _FENCED.match(text)
    if fenced is None:
        raise CannotEdit("it has no frontmatter")
    return fenced[1] + change(fenced[2]) + text[fenced.end() :]


def set_key(text: str, key: Key, value: object) -> str:
    """`value` is a scalar."""
    try:
        node = yaml_tree.compose(text)
    except yaml_tree.YamlError as error:
        raise CannotEdit(f"it is not valid YAML ({error.problem})") from None
    top, lines = node, text.splitlines(keepends=True)

    def offset(position: yaml_tree.Position) -> int:
        return sum(map(len, lines[: position[0]])) + position[1]

    while key and (inner := _under(node, key[0])):
        node, key = inner, key[1:]
    if node and not key:
        start, end = offset(node.start), offset(node.end)
        return f"{text[:start]}{' ' * (start == end)}{_spelled(value)}{text[end:]}"
    is_empty = isinstance(node, yaml_tree.Scalar) and node.plain and not node.text
    if isinstance(node, yaml_tree.Mapping) and node.flow:
        at = offset(node.start) + 1
        return f"{text[:at]}{_in_flow(key, value)}{', ' * bool(node.children)}{text[at:]}"
    if node is top and (node is None or isinstance(node, yaml_tree.Mapping)):
        at, indent = len(text), node.start[1] if node else 0
    elif isinstance(node, yaml_tree.Mapping):
        at, indent = offset((node.start[0], 0)), node.start[1]
    elif node and is_empty:
        line = lines[node.start[0]]
        at, indent = offset((node.start[0] + 1, 0)), len(line) - len(line.lstrip()) + 2
    else:
        raise CannotEdit("it has another kind of value where a mapping is needed")
    added = "\n".join(f"{' ' * (indent + 2 * n)}{step}:" for n, step in enumerate(key))
    before = text[:at] + "\n" * (text[:at][-1:] not in ("", "\n"))
    return f"{before}{added} {_spelled(value)}\n{text[at:]}"


def quote_values(text: str, indent: str = "") -> str:
    """Each entry is judged alone, so that those which are sound stay as they are."""

    def quoted(entry: re.Match[str]) -> str:
        lead, value = entry[1], entry[2].rstrip()
        name = lead.strip().removesuffix(":")
        is_text = not indent and name in _ALWAYS_TEXT
        if not value or value[0] in "|>" or _is_sound(entry[0], value, is_text):
            return entry[0]
        below = re.match(r"\r?\n( +)", value)
        if below and not is_text:
            return lead + quote_values(entry[2], below[1])
        words = value.lstrip()
        gap = value[: -len(words)] or " " * lead.endswith(":")
        return f"{lead}{gap}{_quoted(words)}{entry[2][len(value) :]}"

    return re.sub(_ENTRY.format(indent=indent), quoted, text)


def _is_sound(entry: str, value: str, is_text: bool) -> bool:
    try:
        node = yaml_tree.compose(entry)
    except yaml_tree.YamlError:
        return False
    if not isinstance(node, yaml_tree.Mapping):
        return False
    read = node.children[1]
    if read.tag or not is_text:
        return not read.tag
    if not isinstance(read, yaml_tree.Scalar):
        return isinstance(read, yaml_tree.Sequence) and not read.flow
    # "# like this" is a comment, and "#12" is a part of the sentence.
    is_cut = re.search(r"(^|\s)#\S", value) or value.startswith("&")
    return not (read.plain and (is_cut or _NOT_TEXT.fullmatch(read.text)))


def _quoted(words: str) -> str:
    if len(words) > 1 and words[0] == words[-1] and words[0] in "\"'":
        # They were meant to enclose it, and one within ended it early.
        words = words[1:-1]
    if '"' in words or "\\" in words:
        return "'" + words.replace("'", "''") + "'"
    return f'"{words}"'


def _under(node: yaml_tree.Node | None, step: str | int) -> yaml_tree.Node | None:
    pairs = node.pairs if isinstance(node, yaml_tree.Mapping) else []
    named = (v for k, v in reversed(pairs) if isinstance(k, yaml_tree.Scalar) and k.text == step)
    return next(named, None)


def _in_flow(key: Key, value: object) -> str:
    return f"{key[0]}: " + (f"{{{_in_flow(key[1:], value)}}}" if key[1:] else _spelled(value))


def _spelled(value: object) -> str:
    is_plain = isinstance(value, str) and _PLAIN.fullmatch(value)
    return str(value) if is_plain else json.dumps(value, ensure_ascii=False)
