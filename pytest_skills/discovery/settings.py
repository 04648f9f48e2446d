"""Reading clients' settings files, whose shape is never taken on trust."""

import json
import re
from collections.abc import Callable
from typing import Any, Protocol

from pytest_skills.base.problem import Location, Rejected
from pytest_skills.discovery.disk import Disk

# An unclosed string or comment runs to the end, so that no text is scanned twice.
_STRING = r'"(?:[^"\\]|\\.)*"?'
_COMMENT = re.compile(rf"(?P<comment>//[^\r\n]*|/\*.*?\*/)|/\*.*|{_STRING}", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])", re.DOTALL)


class Files(Protocol):
    """A disk, and how its paths are spelled in messages."""

    @property
    def disk(self) -> Disk: ...

    @property
    def show(self) -> Callable[[str], str]: ...


def locate(files: Files, file: str, *key: str | int) -> Location:
    return Location(file, None, key)


def read_json(files: Files, path: str, *, comments: bool = False, bom: bool = False) -> Any:
    """None if the file is absent. Raises Rejected if the client would not parse it."""
    text = files.disk.text(path)
    if text is None:
        return None
    return parse_json(
        text.removeprefix("\ufeff") if bom else text, files.show(path), comments=comments
    )


def parse_json(text: str, source: str, *, comments: bool = False) -> Any:
    """`comments` allows trailing commas too."""
    if comments:
        text = _TRAILING_COMMA.sub(r"\1", without_comments(text))
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if text.startswith("\ufeff"):
            raise bad_config(f"{source} starts with a byte-order mark", "remove it") from None
        cause = f"{source}:{error.lineno} is not valid JSON ({error.msg})"
        raise bad_config(cause, "correct that line") from None
    except (RecursionError, ValueError):
        raise bad_config(f"{source} is too deeply nested to read", "simplify it") from None


def without_comments(text: str) -> str:
    """Every line keeps its number."""
    return _COMMENT.sub(lambda m: "\n" * m[0].count("\n") if m["comment"] else m[0], text)


def json_object(
    files: Files, path: str, *, comments: bool = False, bom: bool = False
) -> dict[str, Any]:
    """For files that a client ignores when they are broken."""
    try:
        return table(read_json(files, path, comments=comments, bom=bom))
    except Rejected:
        return {}


def read_toml(files: Files, path: str) -> dict[str, Any]:
    text = files.disk.text(path)
    if text is None:
        return {}
    import tomllib

    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise bad_config(f"{files.show(path)} is not valid TOML: {error}", "correct it") from None


def bad_config(cause: str, fix: str) -> Rejected:
    return Rejected("bad-config", cause, fix)


def dig(value: Any, *keys: str | int) -> Any:
    for key in keys:
        if isinstance(key, str):
            value = table(value).get(key)
        else:
            value = value[key] if key < len(items(value)) else None
    return value


def table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def strings(value: Any) -> list[str]:
    """A string, or the strings of a list."""
    if isinstance(value, str):
        return [value]
    return [item for item in items(value) if isinstance(item, str)]


def is_strings(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def merged(earlier: dict[str, Any], later: dict[str, Any]) -> dict[str, Any]:
    """Tables are merged; anything else is replaced."""
    result = dict(earlier)
    for key, value in later.items():
        both = isinstance(value, dict) and isinstance(result.get(key), dict)
        result[key] = merged(result[key], value) if both else value
    return result
