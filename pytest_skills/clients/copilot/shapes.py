"""The shapes that Copilot demands of the fields in its catalogs and manifests."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from pytest_skills.base.edits import Key
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.settings import is_strings


class Shape(NamedTuple):
    # Completes "it must be ...".
    wanted: str
    accepts: Callable[[Any], object]
    # For a value that is refused: what was plainly meant, or None.
    mend: Callable[[Any], object] = lambda value: None
    # For an object: the shapes of its fields, and those of them that it must have.
    fields: Mapping[str, "Shape"] = {}
    required: tuple[str, ...] = ()
    is_closed: bool = False
    # For an object whose keys are free: the shape of every value.
    each: "Shape | None" = None


class Fault(NamedTuple):
    key: Key
    # Completes a sentence about the field.
    what: str
    fix: str
    value: Any = None


def check(setting: Setting, value: Any, shape: Shape, effect: str) -> None:
    """Raises Rejected at the first fault. `effect` says what Copilot then does."""
    for fault in faults(value, shape):
        at = setting.at(*fault.key)
        path = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in at.key)
        subject = f'"{path.lstrip(".")}" in {at}' if path else str(at)
        raise at.rejection(f"{subject} {fault.what}, so {effect}", fault.fix, value=fault.value)


def faults(value: Any, shape: Shape, key: Key = ()) -> Iterator[Fault]:
    if not shape.accepts(value):
        meant = shape.mend(value)
        meant = meant if meant is not None and shape.accepts(meant) else None
        yield Fault(key, f"is not {shape.wanted}", f"make it {shape.wanted}", meant)
        return
    for name, inner in shape.fields.items():
        if name in value:
            yield from faults(value[name], inner, (*key, name))
        elif name in shape.required:
            yield Fault((*key, name), "is missing", f'add "{name}", as {inner.wanted}')
    if shape.each:
        for name, item in value.items():
            yield from faults(item, shape.each, (*key, name))
    for name in value if shape.is_closed else ():
        if name not in shape.fields:
            yield Fault((*key, name), "is no known field", f'remove "{name}"')


def record(wanted: str = "an object", *required: str, **fields: Shape) -> Shape:
    return Shape(wanted, lambda value: isinstance(value, dict), fields=fields, required=required)


def table_of(each: Shape) -> Shape:
    return record()._replace(each=each)


def person(*required: str, **fields: Shape) -> Shape:
    shape = record('an object such as {"name": "..."}', *required, name=TEXT, **fields)
    return shape._replace(mend=lambda value: {"name": value} if isinstance(value, str) else None)


def matching(wanted: str, pattern: str) -> Shape:
    return Shape(wanted, lambda value: isinstance(value, str) and re.fullmatch(pattern, value))


def name_like(wanted: str, pattern: str) -> Shape:
    return matching(wanted, pattern)._replace(
        mend=lambda value: isinstance(value, str) and slug(value)
    )


def slug(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")


def _is_address(value: Any) -> bool:
    """As a browser parses it: any scheme will do, but those of the web need a sound host."""
    match = isinstance(value, str) and re.match(r"([a-z][a-z0-9+.-]*):(.*)", value.strip(), re.I)
    if not match:
        return False
    needs_host = match[1].lower() in ("http", "https", "ftp", "ws", "wss")
    if not needs_host and not match[2].startswith("//"):
        return True
    try:
        parts = urlsplit("//" + match[2].lstrip("/\\") if needs_host else match[2])
        host, _ = parts.hostname or "", parts.port
    except ValueError:
        return False
    return bool(host or not needs_host) and not re.search(r"[\s<>^|]", host)


TEXT = Shape(
    "text",
    lambda value: isinstance(value, str),
    lambda value: str(value) if type(value) is int else None,
)
TEXTS = Shape("a list of texts", is_strings, lambda value: [value])
SWITCH = Shape("true or false", lambda value: isinstance(value, bool))
ADDRESS = Shape("a full address, such as https://example.com/kit", _is_address)
