"""A client's environment variables, with those that it takes from .env files."""

import re
from collections.abc import Collection, Mapping

from pytest_skills.base.problem import Problem
from pytest_skills.discovery.origins import Files, Setting
from pytest_skills.discovery.settings import read_text

_ASSIGNMENT = re.compile(
    r"^[ \t\ufeff]*+(?:export[ \t]++)?([\w.-]++)(?:[ \t]*+=|:[ \t])[ \t]*+"
    r"""('(?:\\'|[^'])*+'|"(?:\\"|[^"])*+"|`(?:\\`|[^`])*+`|[^#\n]*+)[ \t]*+(?:#.*)?$""",
    re.MULTILINE,
)
_REFERENCE = re.compile(r"\$(?:(\w+)|\{(\w+)(?::-([^}$]*))?\})", re.ASCII)


class Environment:
    def __init__(self, values: Mapping[str, str]) -> None:
        self.values = dict(values)
        self._sources: dict[str, Setting] = {}

    def add_file(self, files: Files, path: str, excluded: Collection[str]) -> None:
        """A variable that is set already, even to nothing, keeps its value."""
        text = re.sub(r"\r\n?", "\n", read_text(files, path) or "")
        line, position = 1, 0
        for found in _ASSIGNMENT.finditer(text):
            line, position = line + text.count("\n", position, found.start()), found.start()
            name = found[1]
            if name not in excluded and (name not in self.values or name in self._sources):
                self.values[name] = re.sub(r"(?s)\A(['\"`])(.*)\1\Z", r"\2", found[2].strip())
                self._sources[name] = Setting(files, path, line=line)

    def expand(self, text: str) -> str:
        """Fill in `$NAME`, `${NAME}` and `${NAME:-default}`. An unset name stays as written."""

        def value(found: re.Match[str]) -> str:
            given = self.values.get(found[1] or found[2])
            if found[3] is not None:
                return given or found[3]
            return found[0] if given is None else given

        return _REFERENCE.sub(value, text)

    def problem(self, name: str, code: str, effect: str, fix: str) -> Problem:
        """`effect` follows the variable's name."""
        source = self._sources.get(name)
        if source is None:
            return Problem(code, f"{name} {effect}", fix)
        return source.problem(code, f"{name} in {source} {effect}", fix)
