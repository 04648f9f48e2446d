"""The lines of `expected-skills.txt`: how one is written, and how it is read back."""

import json
import re
from collections.abc import Iterator
from unicodedata import normalize

from pytest_skills.base.codes import CODES, Level
from pytest_skills.base.errors import unknown
from pytest_skills.expectations.state import Arrival, Fault, State, Way

# What a line is about. A comment stays with this when the rest of its line changes.
LineKey = Way | Fault

_OWN_FILES = "its own files"
_REACHES, _UNOFFERED = "reaches ", "not offered to the model of "
_LEVELS: dict[str, Level] = {"failure": "fail", "warning": "warn"}
_ACCEPTED = re.compile(r"accepted (failure|warning) (\S+)")
_DELIVERY = re.compile(r"(.+) \(([a-z-]+)\)", re.DOTALL)
_CLIENT = re.compile(r"[^\s,|\"#]+")
_FIELD = re.compile(r'\s*+(?:("(?:[^"\\]|\\.)*+")\s*+|((?:[^|"#]|(?<=\S)#)*+))(\||#.*|$)')
_NEEDS_QUOTES = re.compile(r'[|"]|(?:^|\s)#|^\s|\s$|\s\s|[^\S ]|^[<=>]{7}|^$')
_SHAPE = 'write "SKILL | DELIVERY (ROUTE) | reaches CLIENT, CLIENT"'


class Malformed(Exception):
    """The text says what is wrong with the line."""


def lines_of(state: State) -> dict[LineKey, str]:
    """Return the lines that record the state, in the order of the file."""
    lines: list[tuple[tuple[str, ...], LineKey, str]] = []
    for way, by_client in state.arrivals.items():
        if clients := sorted(client for client, arrival in by_client.items() if arrival.reach):
            fields = [_REACHES + ", ".join(clients)]
            if unoffered := [client for client in clients if by_client[client].reach == "loaded"]:
                fields.append(_UNOFFERED + ", ".join(unoffered))
            lines.append((way, way, _line(way, fields)))
    for fault, levels in state.faults.items():
        if levels:
            lines.append(
                ((*fault.way, *fault[1:]), fault, _line(fault.way, _of_fault(fault, levels)))
            )
    return {key: text for _, key, text in sorted(lines, key=lambda line: line[2])}


def read_line(text: str, state: State) -> tuple[LineKey, str]:
    """Add what the line says to `state`, and return its key and the comment at its end."""
    fields, comment = _fields(text)
    if len(fields) < 3 or not fields[0]:
        raise Malformed(f"it does not have three parts; {_SHAPE}")
    named = _DELIVERY.fullmatch(fields[1])
    if not named and fields[1] != _OWN_FILES:
        raise Malformed(f'"{fields[1][:80]}" does not end with a route in parentheses; {_SHAPE}')
    way = Way(fields[0], named[2], named[1]) if named else Way(fields[0], "", "")
    if accepted := _ACCEPTED.fullmatch(fields[2]):
        return _read_fault(way, accepted, fields[3:], state), comment
    parts = _labelled(fields[2:], (_REACHES, _UNOFFERED))
    if not named:
        raise Malformed(f'only an accepted finding can be about "{_OWN_FILES}"; {_SHAPE}')
    by_client = state.arrivals.setdefault(way, {})
    by_client |= dict.fromkeys(_clients(parts.get(_REACHES)), Arrival("offered"))
    by_client |= dict.fromkeys(_clients(parts.get(_UNOFFERED)), Arrival("loaded"))
    return way, comment


def _of_fault(fault: Fault, levels: dict[str, Level]) -> list[str]:
    word = "failure" if "fail" in levels.values() else "warning"
    warned = sorted(c for c, level in levels.items() if level == "warn" and word == "failure")
    clients = [] if "" in levels else sorted(set(levels) - set(warned))
    return [
        f"accepted {word} {fault.code}",
        *([f"for {', '.join(clients)}"] if clients else []),
        *([f"warning for {', '.join(warned)}"] if clients and warned else []),
        *([f"file {fault.file}"] if fault.file else []),
        *([f"command {fault.command}"] if fault.command else []),
    ]


def _read_fault(way: Way, accepted: re.Match[str], fields: list[str], state: State) -> Fault:
    word, code = accepted.groups()
    if code not in CODES:
        raise Malformed(f"it has an {unknown('code', code[:80], CODES)}")
    parts = _labelled(fields, ("for ", "warning for ", "file ", "command "))
    fault = Fault(way, code, parts.get("file ", ""), parts.get("command ", ""))
    levels = state.faults.setdefault(fault, {})
    levels |= dict.fromkeys(_clients(parts.get("warning for ")), "warn")
    levels |= dict.fromkeys(_clients(parts.get("for ")) or [""], _LEVELS[word])
    return fault


def _line(way: Way, fields: list[str]) -> str:
    delivery = f"{way.delivery} ({way.route})" if way.route else _OWN_FILES
    return " | ".join(map(_quoted, [way.skill, delivery, *fields]))


def _quoted(field: str) -> str:
    if not field.isprintable():
        return json.dumps(field)
    return json.dumps(field, ensure_ascii=False) if _NEEDS_QUOTES.search(field) else field


def _fields(text: str) -> tuple[list[str], str]:
    text = text if text.isascii() else normalize("NFC", text)
    if '"' not in text and "#" not in text:
        return [" ".join(field.split()) for field in text.split("|")], ""
    *fields, comment = _with_quotes(text)
    return fields, comment


def _with_quotes(text: str) -> Iterator[str]:
    """Yield each field of a line, and then its comment."""
    position, end = 0, "|"
    while end == "|":
        found = _FIELD.match(text, position)
        if not found:
            raise Malformed("a quotation mark is not closed, or does not enclose a whole part")
        quoted, bare, end = found.groups()
        try:
            yield json.loads(quoted) if quoted else " ".join(bare.split())
        except ValueError:
            raise Malformed(f"{quoted[:80]} is not a JSON string") from None
        position = found.end()
    yield end


def _labelled(fields: list[str], labels: tuple[str, ...]) -> dict[str, str]:
    parts = {}
    for field in fields:
        label = next((label for label in labels if field.startswith(label)), None)
        if label is None or label in parts:
            starts = ", ".join(f'"{label.strip()}"' for label in labels)
            also = ', "accepted failure", "accepted warning"' if _REACHES in labels else ""
            raise Malformed(f'"{field[:80]}" is repeated, or starts with none of {starts}{also}')
        parts[label] = field[len(label) :]
    return parts


def _clients(listed: str | None) -> list[str]:
    clients = [client.strip() for client in listed.split(",")] if listed else []
    if not all(map(_CLIENT.fullmatch, clients)):
        raise Malformed(f'"{str(listed)[:80]}" is not a list of clients with commas between them')
    return clients
