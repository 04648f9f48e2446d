"""YAML as a tree of located, untyped nodes, within the limits.

Typing is left to the caller: every client has its own idea of `no`, `010` and repeated keys.
PyYAML's events and errors are told by name, because pytester imports modules afresh for each
run while the C extension keeps the classes of the first.
"""

from dataclasses import dataclass, field
from typing import Any

import yaml

from pytest_skills.base import limits

Position = tuple[int, int]


class YamlError(Exception):
    def __init__(self, problem: str, line: int) -> None:
        super().__init__(problem, line)
        self.problem = problem
        self.line = line


class YamlLimitError(YamlError):
    """The text may be valid, but we do not read that much."""


@dataclass(slots=True)
class Node:
    """`start` and `end` are a zero-based line and column."""

    start: Position
    end: Position
    tag: str | None
    size: int = field(default=1, kw_only=True)
    height: int = field(default=0, kw_only=True)

    @property
    def line(self) -> int:
        return self.start[0] + 1


@dataclass(slots=True)
class Scalar(Node):
    text: str
    plain: bool


@dataclass(slots=True)
class Collection(Node):
    flow: bool
    children: list[Node] = field(default_factory=list)


class Sequence(Collection):
    pass


class Mapping(Collection):
    @property
    def pairs(self) -> list[tuple[Node, Node]]:
        return list(zip(self.children[::2], self.children[1::2], strict=True))


def compose(text: str) -> Node | None:
    """The one document in `text`. An alias is the same object as its anchor."""
    try:
        return _compose(text)
    except Exception as error:
        if mark := getattr(error, "problem_mark", None):
            line = min(mark.line + 1, text.rstrip().count("\n") + 1)
            problem = vars(error)["problem"]
            if "nesting depth" in problem:  # Newer libyaml looks ahead, and stops before we do.
                _check_limits(limits.YAML_DEPTH + 1, 0, line)
            raise YamlError(problem, line) from None
        if type(error).__name__ == "ReaderError":
            line = text.encode()[: vars(error)["position"]].count(b"\n") + 1
            raise YamlError("control characters are not allowed", line) from None
        raise


def _compose(text: str) -> Node | None:
    documents: list[Node] = []
    anchors: dict[str, Node] = {}
    unclosed: list[tuple[Collection, str | None]] = []
    total = 0
    event: Any
    # libyaml, as in Codex. Its events, because its composer recurses without limit.
    for event in yaml.parse(text, Loader=yaml.CSafeLoader):
        start = event.start_mark.line, event.start_mark.column
        end = event.end_mark.line, event.end_mark.column
        line = start[0] + 1
        node: Node
        name = type(event).__name__
        if name in ("MappingStartEvent", "SequenceStartEvent"):
            kind = Mapping if name == "MappingStartEvent" else Sequence
            unclosed.append((kind(start, end, event.tag, bool(event.flow_style)), event.anchor))
            _check_limits(len(unclosed), total, line)
            continue
        if name in ("MappingEndEvent", "SequenceEndEvent"):
            node, anchor = unclosed.pop()
            node.end = end
            total += 1
        elif name == "ScalarEvent":
            node, anchor = Scalar(start, end, event.tag, event.value, not event.style), event.anchor
            total += 1
        elif name == "AliasEvent":
            if event.anchor not in anchors:
                raise YamlError(f"*{event.anchor} is an alias with no anchor before it", line)
            node, anchor = anchors[event.anchor], None
            total += node.size
        else:
            continue
        _check_limits(len(unclosed) + node.height, total, line)
        if anchor:
            anchors[anchor] = node
        if unclosed:
            parent = unclosed[-1][0]
            parent.children.append(node)
            parent.size += node.size
            parent.height = max(parent.height, node.height + 1)
        elif documents:
            raise YamlError("a second YAML document starts here", node.line)
        else:
            documents.append(node)
    return documents[0] if documents else None


def _check_limits(depth: int, nodes: int, line: int) -> None:
    if depth > limits.YAML_DEPTH:
        raise YamlLimitError(f"nesting passes the limit of {limits.YAML_DEPTH} levels", line)
    if nodes > limits.YAML_NODES:
        problem = f"it passes the limit of {limits.YAML_NODES:,} values, aliases expanded"
        raise YamlLimitError(problem, line)
