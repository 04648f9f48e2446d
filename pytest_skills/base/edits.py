"""Changes to a repository's files, as data. Paths are absolute."""

from dataclasses import dataclass

# The keys and indexes that lead to a value in JSON, TOML or frontmatter.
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
class Move:
    source: str
    target: str


@dataclass(frozen=True)
class Link:
    link: str
    target: str


Edit = SetKey | AppendItem | DeleteLine | Move | Link
