"""Changes to a repository's files, as data. Paths are absolute."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

# The keys and indexes that lead to a value in JSON, TOML, YAML or frontmatter.
Key = tuple[str | int, ...]


@dataclass(frozen=True)
class SetKey:
    file: str
    key: Key
    value: object


@dataclass(frozen=True)
class AppendItem:
    """Add to the list at `key`, which is made if it is absent."""

    file: str
    key: Key
    item: object


@dataclass(frozen=True)
class DeleteLine:
    file: str
    line: int


@dataclass(frozen=True)
class AppendLine:
    file: str
    text: str


@dataclass(frozen=True)
class ReplaceText:
    """Wherever `old` stands whole on that line."""

    file: str
    line: int
    old: str
    new: str


@dataclass(frozen=True)
class QuoteValues:
    """Quote each value of the frontmatter that YAML does not read as it is written."""

    file: str


@dataclass(frozen=True)
class Resave:
    """As UTF-8, with no byte-order mark or blank line before the frontmatter."""

    file: str


@dataclass(frozen=True)
class EndLinesWithLf:
    """Replace each CRLF in the file with LF."""

    file: str


@dataclass(frozen=True)
class MendJson:
    """Correct its commas, close its brackets, and drop a byte-order mark."""

    file: str


@dataclass(frozen=True)
class Move:
    source: str
    target: str


@dataclass(frozen=True)
class Copy:
    """With real files in place of links. `target` may be a link, which the copy replaces."""

    source: str
    target: str


@dataclass(frozen=True)
class Link:
    """Make a relative link, perhaps in place of an absolute one to the same target."""

    link: str
    target: str


TextEdit = (
    SetKey
    | AppendItem
    | DeleteLine
    | AppendLine
    | ReplaceText
    | QuoteValues
    | Resave
    | EndLinesWithLf
    | MendJson
)
Edit = TextEdit | Move | Copy | Link
_PATH_FIELDS = ("file", "source", "target", "link")


def relocated(edit: Edit, new_path: Callable[[str], str | None]) -> Edit | None:
    """The same edit at other paths; None if one of them has no counterpart."""
    moved: dict[str, Any] = {name: new_path(path) for name, path in paths_of(edit).items()}
    return None if None in moved.values() else replace(edit, **moved)


def paths_of(edit: Edit) -> dict[str, str]:
    """By the names of their fields."""
    return {name: path for name, path in vars(edit).items() if name in _PATH_FIELDS}
