"""The parts that Claude Code's schemas are made of, and the words for a value that misses one."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pytest_skills.base.edits import Key, SetKey
from pytest_skills.clients.shapes import named
from pytest_skills.discovery.origins import Setting


class Fault(NamedTuple):
    # Completes a sentence about the value.
    what: str
    fix: str
    key: Key = ()
    # What was plainly meant.
    meant: object = None

    def under(self, step: str | int) -> "Fault":
        return self._replace(key=(step, *self.key))


Shape = Callable[[Any], Fault | None]


def check(at: Setting, value: Any, shape: Shape, outcome: str) -> None:
    """Raises Rejected, whose cause ends with `outcome`."""
    fault = shape(value)
    if fault is None:
        return
    at = at.at(*fault.key)
    fix = f"write {_spelled(fault.meant)}" if fault.meant else fault.fix
    rejected = at.rejection(f"{named(at)} {fault.what}, {outcome}", fix)
    if fault.meant and (file := rejected.problem.at.file):
        rejected.problem = rejected.problem._replace(edits=(SetKey(file, at.key, fault.meant),))
    raise rejected


def value(wanted: str, accepts: Callable[[Any], object]) -> Shape:
    def shape(given: Any) -> Fault | None:
        return None if accepts(given) else _unlike(given, wanted, shape)

    return shape


def text(wanted: str, pattern: str) -> Shape:
    return value(
        wanted, lambda given: isinstance(given, str) and re.fullmatch(pattern, given, re.DOTALL)
    )


def path(*endings: str) -> Shape:
    def shape(given: Any) -> Fault | None:
        wanted = f"the path of a {' or '.join(endings)} file" if endings else "a path"
        if not isinstance(given, str) or not given.endswith(endings or ""):
            return Fault(f"is {_found(given)} instead of {wanted}", f"make it {wanted}")
        if given.startswith("./"):
            return None
        leads_out = given.startswith(("/", "~", "$")) or ".." in given.split("/")
        fix = "give a path that starts with ./ and stays inside"
        return Fault(f'is "{given}", which lacks ./', fix, (), None if leads_out else f"./{given}")

    return shape


def one_of(*words: str) -> Shape:
    return value(f"one of {', '.join(words)}", lambda given: given in words)


def list_of(item: Shape) -> Shape:
    def shape(given: Any) -> Fault | None:
        if not isinstance(given, list):
            return _unlike(given, "a list", shape)
        return next((f.under(i) for i, each in enumerate(given) if (f := item(each))), None)

    return shape


def table_of(item: Shape, keys: Shape | None = None) -> Shape:
    def shape(given: Any) -> Fault | None:
        if not isinstance(given, dict):
            return _unlike(given, "an object", shape)
        for key, each in given.items():
            if keys and (fault := keys(key)):
                return Fault(f"has a key that {fault.what}", "rename that key", (key,))
            if fault := item(each):
                return fault.under(key)
        return None

    return shape


def record(fields: Mapping[str, Shape], *required: str, is_closed: bool = False) -> Shape:
    def shape(given: Any) -> Fault | None:
        if not isinstance(given, dict):
            return _unlike(given, "an object", shape)
        for key in required:
            if key not in given:
                return Fault("is missing", f'add "{key}"', (key,))
        for key, each in given.items():
            if key in fields and (fault := fields[key](each)):
                return fault.under(key)
            if is_closed and key not in fields:
                return Fault("is no field that may stand there", "remove it", (key,))
        return None

    return shape


def by_type(wanted: str, shapes: Mapping[type, Shape]) -> Shape:
    def shape(given: Any) -> Fault | None:
        inner = shapes.get(type(given))
        return inner(given) if inner else _unlike(given, wanted, shape)

    return shape


def by_field(field: str, shapes: Mapping[str, Shape], default: str | None = None) -> Shape:
    """An object whose `field` says which kind it is."""
    kind = record({field: one_of(*shapes)}, *([] if default else [field]))
    return lambda given: kind(given) or shapes[given.get(field, default)](given)


def also(shape: Shape, holds: Callable[[Any], object], what: str, fix: str) -> Shape:
    return lambda given: shape(given) or (None if holds(given) else Fault(what, fix))


TEXT = value("text", lambda given: isinstance(given, str))
WORD = text("text that is not empty", ".+")
TEXTS = list_of(TEXT)
BOOLEAN = value("true or false", lambda given: isinstance(given, bool))
NUMBER = value("a number", lambda given: type(given) in (int, float))
POSITIVE = value("a number above 0", lambda given: not NUMBER(given) and given > 0)
COUNT = value("a whole number above 0", lambda given: not POSITIVE(given) and given % 1 == 0)
OBJECT = record({})
URL = text(
    "a full URL", r"(?i)\s*(https?:[/\\]*[^\s/\\?#<>]+([/\\?#].*)?|(?!https?:)[a-z][\w+.-]*:.*)\s*"
)


def _unlike(given: Any, wanted: str, shape: Shape) -> Fault:
    guesses: list[object] = []
    if isinstance(given, str) and given and wanted in ("a list", "an object"):
        guesses = [[given], {"name": given}]
    elif type(given) in (int, float) and wanted == "text":
        guesses = [str(given)]
    meant = next((guess for guess in guesses if not shape(guess)), None)
    return Fault(f"is {_found(given)} instead of {wanted}", f"make it {wanted}", (), meant)


def _found(given: Any) -> str:
    if isinstance(given, list | dict):
        return "a list" if isinstance(given, list) else "an object"
    return _spelled(given)[:80]


def _spelled(given: object) -> str:
    return json.dumps(given, ensure_ascii=False)
