"""Setting values in TOML."""

import tomllib
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import dropwhile, takewhile
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from pytest_skills.base.edits import Key
from pytest_skills.editing.errors import CannotEdit


def set_key(text: str, key: Key, value: object) -> str:
    def change(holder: Any) -> None:
        holder[key[-1]] = _inline(value)

    return _changed(text, key, change)


def append_item(text: str, key: Key, item: object) -> str:
    def change(holder: Any) -> None:
        if key[-1] not in holder:
            holder[key[-1]] = [_inline(item)]
        elif item not in holder[key[-1]]:
            holder[key[-1]].append(_inline(item))

    return _changed(text, key, change)


def _changed(text: str, key: Key, change: Callable[[Any], None]) -> str:
    """`change` is given the table or list that holds `key`."""
    try:
        document = tomlkit.parse(text)
        holder: Any = document
        for depth, step in enumerate(key[:-1], 2):
            if isinstance(step, str) and step not in holder:
                is_inline = isinstance(holder, tomlkit.items.InlineTable)
                new = tomlkit.inline_table() if is_inline else tomlkit.table(depth < len(key))
                holder[step] = new
            holder = holder[step]
        change(holder)
        changed = tomlkit.dumps(document)
        changed = _above_comments(text, changed, tomllib.loads(changed))
    except (TOMLKitError, LookupError, TypeError, AttributeError, ValueError) as error:
        raise CannotEdit(f"its TOML cannot take the change ({error})") from None
    return changed


def _above_comments(text: str, changed: str, meaning: dict[str, Any]) -> str:
    """Move added lines above the comments of the next table, which tomlkit puts them below."""
    old, new = text.split("\n"), changed.split("\n")
    start = next((n for n, pair in enumerate(zip(old, new, strict=False)) if len({*pair}) > 1), 0)
    added = "\n".join(new[start : start + len(new) - len(old)]).strip("\n")
    gap = list(takewhile(_holds_no_value, reversed(old[:start])))[::-1]
    header = next(dropwhile(_holds_no_value, old[start:]), "")
    # A comment that touches the value above it and ends with a blank line is about that value.
    kept = next((n for n, line in enumerate(gap) if not line.strip()), 0)
    if not (added and header.lstrip().startswith("[") and "".join(gap[kept:]).strip()):
        return changed
    at = start - len(gap) + kept
    before, after = [""] * (at > 0 and added.startswith("[")), [""] * bool(old[at].strip())
    moved = "\n".join([*old[:at], *before, added, *after, *old[at:]])
    with suppress(tomllib.TOMLDecodeError):
        return moved if tomllib.loads(moved) == meaning else changed
    return changed


def _holds_no_value(line: str) -> bool:
    return line.strip()[:1] in ("", "#")


def _inline(value: object) -> object:
    if not isinstance(value, Mapping):
        return list(value) if isinstance(value, tuple) else value
    table = tomlkit.inline_table()
    table.update(value)
    return table
