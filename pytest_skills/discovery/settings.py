"""Reading clients' settings files, whose shape is never taken on trust."""

import json
import re
from typing import Any

from pytest_skills.base import limits
from pytest_skills.base.problem import Rejected
from pytest_skills.discovery.disk import TooLarge, Unreadable
from pytest_skills.discovery.origins import Files, Setting

# An unclosed string or comment runs to the end, so that no text is scanned twice.
_STRING = r'"(?:[^"\\]|\\.)*"?'
_COMMENT = re.compile(rf"(?P<comment>//[^\r\n]*|/\*.*?\*/)|/\*.*|{_STRING}", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*[\]}}])", re.DOTALL)
_CATALOG = "marketplace.json"


class OverLimit(Rejected):
    """A file is too large for us. Its client would read it, so it must never pass for absent."""


class Layers:
    """Settings merged from several files, weakest first, that can tell which file decides."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._merged: dict[str, Any] = {}
        self.each: list[tuple[Setting, dict[str, Any]]] = []

    def add(self, file: str, values: dict[str, Any]) -> None:
        if values:
            self.each.append((Setting(self._files, file), values))
            self._merged = merged(self._merged, values)

    def get(self, *key: str | int) -> Any:
        return dig(self._merged, *key)

    def origin(self, *key: str | int, default: str = "") -> Setting:
        """The key in the strongest file that sets it, or else in `default`."""
        setters = (file for file, values in reversed(self.each) if dig(values, *key) is not None)
        return next(setters, Setting(self._files, default)).at(*key)


def read_text(files: Files, path: str) -> str | None:
    """None if the file is absent. Raises OverLimit."""
    try:
        content = files.disk.read(path)
        is_catalog = path.endswith(_CATALOG)
        if is_catalog and _count_plugins(files, content) > limits.CATALOG_ENTRIES:
            raise TooLarge(f"passes the limit of {limits.CATALOG_ENTRIES:,} entries")
        return content.decode("utf-8", "replace")
    except TooLarge as limit:
        shown, file = files.show(path), files.disk.resolve(path)
        cause, fix = f"{shown} {limit}", f"make {shown} smaller"
        raise OverLimit("could-not-check", cause, fix, file=file) from None
    except Unreadable:
        return None


def _count_plugins(files: Files, catalog: bytes) -> int:
    return len(items(dig(files.disk.reading(catalog, _parse_catalog), "plugins")))


def _parse_catalog(catalog: bytes) -> Any:
    try:
        return json.loads(catalog.decode("utf-8-sig", "replace"))
    except (RecursionError, ValueError):
        return None


def read_json(files: Files, path: str, *, comments: bool = False, bom: bool = False) -> Any:
    """None if the file is absent. Raises Rejected if the client would not parse it."""
    text = read_text(files, path)
    if text is None:
        return None
    text = text.removeprefix("\ufeff") if bom else text
    # A catalog is read for each of its plugins, so they all share one parse, and never change it.
    is_shared = path.endswith(_CATALOG) and not comments and not text.startswith("\ufeff")
    if is_shared and (catalog := files.disk.derive(path, _parse_catalog)):
        return catalog
    return parse_json(text, Setting(files, path), comments=comments)


def parse_json(text: str, source: Setting | str, *, comments: bool = False) -> Any:
    """`comments` allows trailing commas too."""
    if comments:
        text = _TRAILING_COMMA.sub(r"\1", without_comments(text))
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = error.lineno
        cause, fix = f"{source}:{line} is not valid JSON ({error.msg})", "correct that line"
        if text.startswith("\ufeff"):
            cause, fix = f"{source} starts with a byte-order mark", "remove that mark"
    except (RecursionError, ValueError):
        line, cause, fix = 1, f"{source} is too deeply nested to read", "nest less deeply"
    if isinstance(source, str):
        raise bad_config(cause, fix)
    raise source._replace(line=line).rejection(cause, fix)


def without_comments(text: str) -> str:
    """Every line keeps its number."""
    return _COMMENT.sub(lambda m: "\n" * m[0].count("\n") if m["comment"] else m[0], text)


def json_object(
    files: Files, path: str, *, comments: bool = False, bom: bool = False
) -> dict[str, Any]:
    """For files that a client ignores when they are broken."""
    try:
        return table(read_json(files, path, comments=comments, bom=bom))
    except OverLimit:
        raise
    except Rejected:
        return {}


def read_toml(files: Files, path: str) -> dict[str, Any]:
    text = read_text(files, path)
    if text is None:
        return {}
    import tomllib

    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        line = re.search(r"\(at line (\d+)", str(error))
        file = Setting(files, path, line=int(line[1]) if line else None)
        raise file.rejection(f"{file} is not valid TOML: {error}", "correct that") from None


def not_an_object(file: Setting) -> Rejected:
    cause = f"{file} is not a JSON object, which stops the client from starting"
    return file.rejection(cause, "wrap the settings in { }")


def bad_config(cause: str, fix: str) -> Rejected:
    """For what no file decides, such as an environment variable."""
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
