"""The kinds of value that clients' schemas are made of. Null fits only NULL and ANYTHING."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from pytest_skills.base.edits import Key
from pytest_skills.discovery.origins import Setting


class Misfit(NamedTuple):
    key: Key
    expected: str
    # What was plainly meant, or None.
    meant: Any = None
    is_missing: bool = False


class Shape(NamedTuple):
    name: str
    # Looks no deeper than the value itself.
    accepts: Callable[[Any], bool]
    inside: Callable[[Any], Misfit | None] = lambda value: None
    # Of a mapping, the keys that it knows.
    known: Mapping[str, "Shape"] = MappingProxyType({})

    # For a value that is refused: a guess at what was meant, which counts only if it is accepted.
    mend: Callable[[Any], object] = lambda value: None

    def misfit(self, value: Any) -> Misfit | None:
        if self.accepts(value):
            return self.inside(value)
        meant = self.mend(value)
        return Misfit((), self.name, meant if meant is not None and self.accepts(meant) else None)

    def fits(self, value: Any) -> bool:
        return self.misfit(value) is None


def named(at: Setting) -> str:
    """Return the words by which a message names a key of a file."""
    key = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in at.key)
    return f'"{key.removeprefix(".")}" in {at}' if key else str(at)


def _is_number(value: Any) -> bool:
    return type(value) is int or (type(value) is float and math.isfinite(value))


def whole_number(least: int, most: int = 2**53 - 1) -> Shape:
    return Shape(
        f"a whole number of at least {least}",
        lambda value: _is_number(value) and value % 1 == 0 and least <= value <= most,
    )


def matching(name: str, pattern: str) -> Shape:
    return Shape(name, lambda value: isinstance(value, str) and bool(re.fullmatch(pattern, value)))


def one_of(*words: str) -> Shape:
    return Shape(" or ".join(f'"{word}"' for word in words), lambda value: value in words)


ANYTHING = Shape("anything", lambda value: True)
TEXT = Shape("text", lambda value: isinstance(value, str))
BOOLEAN = Shape("true or false", lambda value: isinstance(value, bool))
TRUE = Shape("true", lambda value: value is True)
FALSE = Shape("false", lambda value: value is False)
NULL = Shape("null", lambda value: value is None)
NUMBER = Shape("a number", _is_number)


def _first(parts: Iterable[tuple[str | int, Shape, Any]]) -> Misfit | None:
    for key, shape, value in parts:
        if misfit := shape.misfit(value):
            return misfit._replace(key=(key, *misfit.key))
    return None


def list_of(item: Shape) -> Shape:
    return Shape(
        "a list",
        lambda value: isinstance(value, list),
        lambda value: _first((index, item, each) for index, each in enumerate(value)),
    )


def pair(first: Shape, second: Shape) -> Shape:
    return Shape(
        f"a list of {first.name} and {second.name}",
        lambda value: isinstance(value, list) and len(value) == 2,
        lambda value: _first([(0, first, value[0]), (1, second, value[1])]),
    )


def mapping(rest: Shape = ANYTHING, required: tuple[str, ...] = (), /, **known: Shape) -> Shape:
    """`rest` is for every key that is not `known`."""

    def inside(value: dict[str, Any]) -> Misfit | None:
        absent = (
            Misfit((key,), known[key].name, is_missing=True) for key in required if key not in value
        )
        present = ((key, known.get(key, rest), each) for key, each in value.items())
        return next(absent, None) or _first(present)

    name = "a mapping" if rest is ANYTHING else f"a mapping of names to {rest.name}"
    return Shape(name, lambda value: isinstance(value, dict), inside, known)


def changed(shape: Shape, **known: Shape) -> Shape:
    """A mapping that needs no key, and knows these beside or instead of those of `shape`."""
    return mapping(**{**shape.known, **known})


def needing(*required: str, **known: Shape) -> Shape:
    return mapping(ANYTHING, required, **known)


def either(*options: Shape) -> Shape:
    def inside(value: Any) -> Misfit | None:
        misfits = [option.inside(value) for option in options if option.accepts(value)]
        return misfits[0] if all(misfits) else None

    name = " or ".join(dict.fromkeys(option.name for option in options))
    return Shape(name, lambda value: any(option.accepts(value) for option in options), inside)
