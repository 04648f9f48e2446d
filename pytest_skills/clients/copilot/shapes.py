"""The shapes that Copilot demands of the fields in its catalogs and manifests."""

import re
from typing import Any
from urllib.parse import urlsplit

from pytest_skills.clients.shapes import Shape, mapping, matching, named, needing
from pytest_skills.discovery.origins import Setting
from pytest_skills.discovery.settings import is_strings

_UNKNOWN_FIELD = Shape("left out, as it is no known field", lambda value: False)


def check(setting: Setting, value: Any, shape: Shape, effect: str) -> None:
    """Raise Rejected at the first misfit. `effect` says what Copilot then does."""
    misfit = shape.misfit(value)
    if misfit is None:
        return
    at = setting.at(*misfit.key)
    what, fix = f"is not {misfit.expected}", f"make it {misfit.expected}"
    if misfit.is_missing:
        what, fix = "is missing", f'add "{at.key[-1]}", as {misfit.expected}'
    elif misfit.expected == _UNKNOWN_FIELD.name:
        what, fix = "is no known field", f'remove "{at.key[-1]}"'
    raise at.rejection(f"{named(at)} {what}, so {effect}", fix, value=misfit.meant)


def record(wanted: str = "an object", *required: str, **fields: Shape) -> Shape:
    return needing(*required, **fields)._replace(name=wanted)


def table_of(item: Shape) -> Shape:
    return mapping(item)._replace(name="an object")


def closed(shape: Shape) -> Shape:
    """Return the shape of an object that needs no field, and has none but those of `shape`."""
    return shape._replace(inside=mapping(_UNKNOWN_FIELD, **shape.known).inside)


def person(*required: str, **fields: Shape) -> Shape:
    shape = record('an object such as {"name": "..."}', *required, name=TEXT, **fields)
    return shape._replace(mend=lambda value: {"name": value} if isinstance(value, str) else None)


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
    mend=lambda value: str(value) if type(value) is int else None,
)
TEXTS = Shape("a list of texts", is_strings, mend=lambda value: [value])
ADDRESS = Shape("a full address, such as https://example.com/kit", _is_address)
