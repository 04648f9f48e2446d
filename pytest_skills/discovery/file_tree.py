"""Files, links and folders in memory, each knowing where in the user's repository it came from.

A tree is never changed once it is shared, so copying a folder costs nothing.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# What a checkout did to a file: CRLF line ends, an LFS pointer for its content, or a link as text.
Alteration = Literal["", "crlf", "pointer", "link-text"]


class File(NamedTuple):
    # The real file that it is a copy of, whose bytes it has unless there is `content`.
    origin: str | None = None
    content: bytes | None = None
    executable: bool = False
    altered: Alteration = ""


class Symlink(NamedTuple):
    # As it is written: relative to the link's folder, or absolute.
    target: str
    origin: str | None = None


@dataclass(slots=True, eq=False)
class Folder:
    children: dict[str, Node] = field(default_factory=dict)
    origin: str | None = None


Node = File | Symlink | Folder


def walk(node: Node, path: str) -> Iterator[tuple[str, Node]]:
    """`node` and all below it, each with its path. No link is followed."""
    waiting = [(path, node)]
    while waiting:
        path, node = waiting.pop()
        yield path, node
        if isinstance(node, Folder):
            waiting += [(f"{path}/{name}", child) for name, child in node.children.items()]
