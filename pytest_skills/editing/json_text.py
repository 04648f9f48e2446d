"""Setting values in JSON, with or without comments, and mending its punctuation."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pytest_skills.base.edits import Key
from pytest_skills.editing.errors import CannotEdit

_TOKEN = re.compile(r'(?s)//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:\\.|[^"\\])*+"?|[][{}:,]|[^][{}:,\s"/]+')
_CLOSERS = {"{": "}", "[": "]"}
_MAX_REPAIRS = 50


@dataclass
class _Value:
    start: int
    end: int
    # Where its key starts, in an object.
    lead: int
    children: dict[str | int, "_Value"] = field(default_factory=dict)


def set_key(text: str, key: Key, value: object) -> str:
    node, rest = _nearest(text, key)
    if not rest:
        return text[: node.start] + _spelled(value) + text[node.end :]
    if text[node.start] != "{" or not all(isinstance(step, str) for step in rest):
        raise CannotEdit("it has another kind of value where an object is needed")
    for step in reversed(rest[1:]):
        value = {step: value}
    return _added(text, node, f"{_spelled(rest[0])}: {_spelled(value)}")


def append_item(text: str, key: Key, item: object) -> str:
    node, rest = _nearest(text, key)
    if rest:
        return set_key(text, key, [item])
    if text[node.start] != "[":
        raise CannotEdit("it has another kind of value where a list is needed")
    spelled = _spelled(item)
    is_there = any(text[each.start : each.end] == spelled for each in node.children.values())
    return text if is_there else _added(text, node, spelled)


def mended(text: str) -> str:
    """With a comma too many or too few set right, and what is open at its end closed."""
    for _ in range(_MAX_REPAIRS):
        try:
            json.loads(text)
        except json.JSONDecodeError as error:
            text = _repaired(text, error)
        except (RecursionError, ValueError):
            break
        else:
            return text
    raise CannotEdit("it is too far from valid JSON")


def _repaired(text: str, error: json.JSONDecodeError) -> str:
    # From Python 3.13, the error is at a trailing comma and not after it.
    at = error.pos + ("trailing comma" in error.msg)
    before, after = text[:at].rstrip(), text[at:].lstrip()
    gap = text[len(before) : len(text) - len(after)]
    if before.endswith(",") and after[:1] in ("}", "]", ""):
        return before[:-1] + gap + after
    if "','" in error.msg and after.startswith(('"', "{")) and "\n" in gap:
        return f"{before},{gap}{after}"
    if "','" in error.msg and not after:
        unclosed: list[str] = []
        for token in (each[0] for each in _tokens(text)):
            if token in _CLOSERS:
                unclosed.append(token)
            elif token in "]}":
                unclosed.pop()
        return before + "".join(_CLOSERS[each] for each in reversed(unclosed)) + gap
    raise CannotEdit(f"line {error.lineno} is not valid JSON")


def _nearest(text: str, key: Key) -> tuple[_Value, Key]:
    """The deepest value on the way to `key`, and the steps that are missing."""
    tokens = _tokens(text)
    try:
        node = _value(next(tokens), tokens)
    except (StopIteration, ValueError, RecursionError):
        raise CannotEdit("it is not valid JSON") from None
    while key and key[0] in node.children:
        node, key = node.children[key[0]], key[1:]
    return node, key


def _tokens(text: str) -> Iterator[re.Match[str]]:
    return (token for token in _TOKEN.finditer(text) if not token[0].startswith("/"))


def _value(first: re.Match[str], tokens: Iterator[re.Match[str]]) -> _Value:
    node = _Value(first.start(), first.end(), first.start())
    if first[0] not in _CLOSERS:
        return node
    while (token := next(tokens))[0] != _CLOSERS[first[0]]:
        if token[0] == ",":
            continue
        if first[0] == "[":
            node.children[len(node.children)] = _value(token, tokens)
            continue
        name, _colon = json.loads(token[0]), next(tokens)
        child = node.children[name] = _value(next(tokens), tokens)
        child.lead = token.start()
    node.end = token.end()
    return node


def _added(text: str, holder: _Value, entry: str) -> str:
    """As the last entry, on a line of its own if the one before it has that."""
    if not holder.children:
        return text[: holder.start + 1] + entry + text[holder.start + 1 :]
    last = max(holder.children.values(), key=lambda child: child.end)
    before, after = text[: last.end], text[last.end :]
    indent = text[text.rfind("\n", 0, last.lead) + 1 : last.lead]
    rest = re.match(r"(,?)[ \t]*(?://[^\n]*)?(?=\r?\n)", after)
    if indent.strip():
        return f"{before}, {entry}{after}"
    if rest is None:
        return f"{before},\n{indent}{entry}{after}"
    comma = rest[1]
    return f"{before}{'' if comma else ','}{rest[0]}\n{indent}{entry}{comma}{after[rest.end() :]}"


def _spelled(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
