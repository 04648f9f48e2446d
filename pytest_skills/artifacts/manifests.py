"""Read the files that configure a package, however an editor saved them."""

import json
import os
import re
import stat
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from pytest_skills.base import limits
from pytest_skills.base.edits import AppendItem, Edit, Key
from pytest_skills.base.errors import CouldNotCheck
from pytest_skills.base.key_lines import key_lines
from pytest_skills.base.paths import posix
from pytest_skills.base.problem import Location


@dataclass(frozen=True, eq=False)
class Manifest:
    """A configuration file. One that is absent or broken is empty."""

    path: Path
    text: str = ""
    data: dict[str, Any] = field(default_factory=dict)
    error: str | None = None
    error_line: int | None = None
    is_too_large: bool = False

    def get(self, *keys: str | int) -> Any:
        value: Any = self.data
        for key in keys:
            try:
                value = None if isinstance(value, str) else value[key]
            except (LookupError, TypeError):
                return None
        return value

    def string(self, *keys: str) -> str:
        value = self.get(*keys)
        return value if isinstance(value, str) else ""

    def strings(self, *keys: str) -> list[str]:
        return strings(self.get(*keys))

    def table(self, *keys: str) -> dict[str, Any]:
        value = self.get(*keys)
        return value if isinstance(value, dict) else {}

    def array(self, *keys: str) -> list[Any]:
        value = self.get(*keys)
        return value if isinstance(value, list) else []

    def line(self, *keys: str | int) -> int | None:
        """Where a JSON or TOML value is written, else the nearest table that would hold it."""
        while keys and keys not in self._lines:
            keys = keys[:-1]
        return self._lines.get(keys)

    def line_matching(self, pattern: str) -> int | None:
        found = re.search(pattern, self.text, re.MULTILINE)
        return self.text.count("\n", 0, found.start()) + 1 if found else None

    def problem(self, shown_as: str) -> CouldNotCheck | None:
        if self.error is None:
            return None
        place = shown_as + (f":{self.error_line}" if self.error_line else "")
        fix = f"make {shown_as} smaller" if self.is_too_large else f"correct {shown_as}"
        at = Location(posix(self.path), self.error_line)
        return CouldNotCheck(f"{place} cannot be read: {self.error}", fix, at)

    def append(self, key: Key, *items: object) -> tuple[Edit, ...]:
        """The edits that add `items` to the list at `key`, unless something else is there."""
        if not isinstance(self.get(*key), list | None):
            return ()
        return tuple(AppendItem(posix(self.path), key, item) for item in items)

    def location(self, *keys: str | int) -> Location:
        return Location(posix(self.path), self.line(*keys), keys)

    @cached_property
    def _lines(self) -> dict[Key, int]:
        return key_lines(self.text) if self.data and self.path.suffix in (".json", ".toml") else {}


def strings(value: Any) -> list[str]:
    """A setting that may be one string or several."""
    values = value if isinstance(value, list | tuple) else [value]
    return [each for each in values if isinstance(each, str)]


def read(path: Path) -> Manifest:
    """Parse `path` by its suffix, once for as long as it is unchanged."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return Manifest(path)
    if not stat.S_ISREG(status.st_mode):
        return Manifest(path)
    if status.st_size > limits.FILE_BYTES:
        limit = limits.megabytes(limits.FILE_BYTES)
        return Manifest(path, error=f"it is larger than the limit of {limit}", is_too_large=True)
    try:
        return _parse_once(path, path.read_bytes())
    except OSError as error:
        return Manifest(path, error=error.strerror)


def parse(path: Path, content: bytes) -> Manifest:
    """Read `content` in the format that the suffix of `path` names."""
    # Node replaces bytes that are not UTF-8; a backend that minds them says so itself.
    text = content.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    try:
        data = _PARSERS[path.suffix](text) if path.suffix in _PARSERS else {}
    except (ValueError, RecursionError) as error:
        reason = " ".join(str(error).split())
        line = re.search(r"line:? +(\d+)", reason)
        last = text.rstrip().count("\n") + 1
        return Manifest(path, text, error=reason, error_line=int(line[1]) if line else last)
    if not isinstance(data, dict):
        return Manifest(path, text, error="its top level is not a mapping", error_line=1)
    return Manifest(path, text, data)


_parse_once = lru_cache(maxsize=512)(parse)


def _toml(text: str) -> Any:
    import tomllib

    return tomllib.loads(text)


def _yaml(text: str) -> Any:
    import yaml

    try:
        # Every scalar stays a string, and merge keys are not expanded.
        return yaml.load(text, yaml.BaseLoader) or {}
    except yaml.YAMLError as error:
        raise ValueError(error) from error


def _ini(text: str) -> Any:
    import configparser

    parser = configparser.ConfigParser(interpolation=None)
    try:
        parser.read_string(text)
    except configparser.Error as error:
        raise ValueError(error) from error
    return {section: dict(parser[section]) for section in parser.sections()}


def _setup_arguments(text: str) -> Any:
    """The literal arguments of `setup()`, without running the file."""
    import ast
    import warnings
    from contextlib import suppress

    arguments: dict[str, Any] = {}
    with warnings.catch_warnings(action="ignore"), suppress(SyntaxError):
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("setup"):
                for keyword in node.keywords:
                    with suppress(ValueError, TypeError):
                        arguments[keyword.arg or ""] = ast.literal_eval(keyword.value)
    return arguments


_PARSERS: dict[str, Any] = {
    ".json": json.loads,
    ".toml": _toml,
    ".yaml": _yaml,
    ".cfg": _ini,
    ".py": _setup_arguments,
}
