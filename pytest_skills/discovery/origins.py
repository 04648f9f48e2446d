"""Where a setting comes from, so that a problem can name the file and line that decide it."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from pytest_skills.base.edits import Edit, Key, SetKey
from pytest_skills.base.key_lines import key_lines
from pytest_skills.base.problem import Location, Problem, Rejected
from pytest_skills.discovery.disk import Disk, Unreadable


class Files(Protocol):
    """A disk, and how its paths are spelled in messages."""

    @property
    def disk(self) -> Disk: ...

    @property
    def show(self) -> Callable[[str], str]: ...


class Setting(NamedTuple):
    """A key in a settings file, manifest or catalog. In a message it reads as the file's path."""

    files: Files
    # A path, or the name of an environment variable that holds a whole file's text.
    file: str
    key: Key = ()
    # For what the key alone cannot place.
    line: int | None = None

    def __str__(self) -> str:
        return self.files.show(self.file)

    def at(self, *key: str | int) -> "Setting":
        return self._replace(key=(*self.key, *key))

    def item(self, value: object, item: str) -> "Setting":
        """`item` in this key's `value`, which is a list or the item alone."""
        return self.at(value.index(item)) if isinstance(value, list) else self

    def locate(self) -> Location:
        """On the key's line or, if it is absent, on that of the nearest key above it."""
        disk = self.files.disk
        if not disk.holds(self.file):
            return Location()
        return Location(disk.resolve(self.file), self.line or self._find_line(), self.key)

    def problem(self, code: str, cause: str, fix: str, *, value: str | None = None) -> Problem:
        """`fix` says what to do in the file; `value` is what the key should be set to."""
        at = self.locate()
        edits: tuple[Edit, ...] = (SetKey(at.file, at.key, value),) if at.file and value else ()
        return Problem(code, cause, f"in {self}, {fix}", at=at, edits=edits)

    def rejection(
        self, cause: str, fix: str, *, code: str = "bad-config", value: str | None = None
    ) -> Rejected:
        problem = self.problem(code, cause, fix, value=value)
        file, line, key = problem.at
        return Rejected(code, cause, problem.fix, line, file=file, key=key, edits=problem.edits)

    def _find_line(self) -> int | None:
        try:
            lines = self.files.disk.derive(self.file, _lines) if self.key else {}
        except Unreadable:
            return None
        keys = (self.key[:length] for length in range(len(self.key), 0, -1))
        return next((lines[key] for key in keys if key in lines), None)


def _lines(content: bytes) -> dict[Key, int]:
    return key_lines(content.decode("utf-8", "replace"))
