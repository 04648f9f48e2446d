"""Setting values in TOML."""

from collections.abc import Callable, Mapping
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
        tomlkit.parse(changed)
    except (TOMLKitError, LookupError, TypeError, AttributeError, ValueError) as error:
        raise CannotEdit(f"its TOML cannot take the change ({error})") from None
    return changed


def _inline(value: object) -> object:
    if not isinstance(value, Mapping):
        return list(value) if isinstance(value, tuple) else value
    table = tomlkit.inline_table()
    table.update(value)
    return table
