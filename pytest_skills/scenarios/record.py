"""Rewriting a scenario's expected lists in place, and touching no other byte."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import yaml

from pytest_skills.base.files import write_whole
from pytest_skills.base.yaml_tree import Collection, Node, Position
from pytest_skills.clients.registry import Registry
from pytest_skills.discovery.compare import Entry, unmatched
from pytest_skills.scenarios.load import ScenarioError, load, read_text
from pytest_skills.scenarios.model import Expectation, Scenario

# A scenario's name, a client's and a key such as `expect`, to what the real program gave.
Answers = Mapping[tuple[str, str, str], list[Entry]]
# Where libyaml starts a new line.
_LINE = re.compile(r"[^\r\n\x85\u2028\u2029]*(?:\r\n|[\r\n\x85\u2028\u2029]|\Z)")


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


def record(path: Path, shown: str, answers: Answers, registry: Registry) -> int:
    """The number of lists that changed."""
    whole = read_text(path, shown)
    text = whole.removeprefix("\ufeff")
    before = _lists(load(text, shown, registry))
    given = {key: entries for key, entries in answers.items() if key in before}
    stale = {key: entries for key, entries in given.items() if _differ(before[key], entries)}
    if not stale:
        return 0
    editor = _Editor(text)
    edits = {edit for key, entries in stale.items() for edit in editor.edits(before[key], entries)}
    for edit in sorted(edits, reverse=True):
        text = text[: edit.start] + edit.text + text[edit.end :]
    try:
        after = _lists(load(text, shown, registry))
    except ScenarioError:
        after = {}
    for key, expectation in before.items():
        if key not in after or _differ(after[key], stale.get(key, expectation.entries)):
            problem = "a list shared through a YAML alias cannot be recorded; write it out"
            raise ScenarioError(shown, expectation.key.line, problem)
    write_whole(path, (whole[: whole.startswith("\ufeff")] + text).encode())
    return len(stale)


def _lists(scenarios: list[Scenario]) -> dict[tuple[str, str, str], Expectation]:
    return {
        (scenario.name, client, key): expectation
        for scenario in scenarios
        for client, case in scenario.cases.items()
        for key, expectation in case.lists.items()
    }


def _differ(expectation: Expectation, entries: list[Entry]) -> bool:
    return any(unmatched(expectation.entries, entries))


def _spell(entry: Entry, *, flow: bool) -> str:
    data = entry.name if entry.folder is None else {entry.name: entry.folder}
    text: str = yaml.safe_dump([data], default_flow_style=flow, allow_unicode=True, width=2**30)
    if text.count("\n") > 1:
        return json.dumps(data, ensure_ascii=False)
    return text[1:-2] if flow else text[2:-1]


def _order(entry: Entry) -> tuple[bool, str]:
    return entry.folder is not None, json.dumps(entry)


class _Editor:
    """Entries that still hold stay as they are written, and so does every comment."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.line_starts = [line.start() for line in _LINE.finditer(text)]
        self.newline = "\r\n" if "\r\n" in text else "\n"

    def edits(self, expectation: Expectation, entries: list[Entry]) -> list[_Edit]:
        node = expectation.value
        assert isinstance(node, Collection)
        gone, new = unmatched(expectation.entries, entries)
        new.sort(key=_order)
        dropped = []
        for entry, child in reversed(list(zip(expectation.entries, node.children, strict=True))):
            if entry in gone:
                gone.remove(entry)
                dropped.append(child)
        if not node.flow:
            return self._edit_block(expectation.key, node, dropped, new)
        line = self.text[self.line_starts[node.end[0]] : self._line_end(node.end)]
        if not node.children and re.fullmatch(r" *[^\s{,]+: +\[ *\]\s*(#.*)?", line):
            return self._fill_empty(expectation.key, node, new)
        return self._edit_flow(node, dropped, new)

    def _fill_empty(self, key: Node, node: Node, new: list[Entry]) -> list[_Edit]:
        start = len(self.text[: self._at(node.start)].rstrip(" "))
        end = self._line_end(node.end)
        return [
            _Edit(start, self._at(node.end), ""),
            _Edit(end, end, self._items(new, key.start[1])),
        ]

    def _edit_block(
        self, key: Node, node: Collection, dropped: list[Node], new: list[Entry]
    ) -> list[_Edit]:
        edits = []
        for child in dropped:
            dash = self.text.rindex("-", 0, self._at(child.start))
            end, line_end = self._at(_last(child)), self._line_end(_last(child))
            if comment := self.text[end:line_end].strip():
                edits.append(_Edit(dash, line_end - len(comment), ""))
            else:
                line_start = len(self.text[:dash].rstrip(" "))
                edits.append(_Edit(line_start - len(self.newline), line_end, ""))
        if new:
            end = self._line_end(_last(node))
            indent = self.text.rindex("-", 0, self._at(node.children[0].start))
            indent -= self.text.rfind("\n", 0, indent) + 1
            edits.append(_Edit(end, end, self._items(new, indent)))
        elif len(dropped) == len(node.children):
            colon = self.text.index(":", self._at(key.end)) + 1
            edits.append(_Edit(colon, colon, " []"))
        return edits

    def _edit_flow(self, node: Collection, dropped: list[Node], new: list[Entry]) -> list[_Edit]:
        edits = []
        for child in dropped:
            end = self._at(child.end)
            comma = re.compile(r"\s*, *").match(self.text, end)
            edits.append(_Edit(self._at(child.start), comma.end() if comma else end, ""))
        if new:
            start = self.text.index("[", self._at(node.start)) + 1
            more = ", " if len(dropped) < len(node.children) else ""
            edits.append(_Edit(start, start, ", ".join(_spell(e, flow=True) for e in new) + more))
        return edits

    def _items(self, entries: list[Entry], indent: int) -> str:
        return "".join(f"{self.newline}{' ' * indent}- {_spell(e, flow=False)}" for e in entries)

    def _at(self, position: Position) -> int:
        return self.line_starts[position[0]] + position[1]

    def _line_end(self, position: Position) -> int:
        line = _LINE.match(self.text, self.line_starts[position[0]])
        assert line
        return line.start() + len(line[0].rstrip("\r\n"))


def _last(node: Node) -> Position:
    """Where its text ends; a block collection's own end is the next token's start."""
    while isinstance(node, Collection) and not node.flow:
        node = node.children[-1]
    return node.end
